"""A searchable map of any word vectors, with neighbours and analogies."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import ipywidgets

from w2v_core.classroom.drawing.answers import fitted_sketch, neighbours_answer
from w2v_core.classroom.drawing.markup import Html, join, line, note, side_by_side, tag
from w2v_core.classroom.drawing.stills import analogy_view, show_neighbours
from w2v_core.classroom.widgets import controls as c
from w2v_core.classroom.widgets.panel import Panel
from w2v_core.training.running import one_blas_thread
from w2v_core.vectors.word_vectors import WordVectors

if TYPE_CHECKING:
    from w2v_core.classroom.drawing.charts.word_map import MapChart

MAX_SEARCH = 4
SEARCH_CONTROLS = {"neighbours": ("search",), "analogy": ("a", "b", "c")}


def _split_search(vectors: WordVectors, typed: str) -> list[str]:
    """The words in a search box. Spaces or commas separate them."""
    pieces = [typed] if typed in vectors else [piece for piece in typed.split(" ") if piece]
    words = [w for p in pieces for w in ([p] if p in vectors else p.split(",")) if w]
    if not 1 <= len(words) <= MAX_SEARCH:
        raise ValueError(f"Type 1 to {MAX_SEARCH} words and press Enter: try {vectors.words[0]!r}.")
    return words


def typed_words(vectors: WordVectors, typed: str) -> list[str]:
    """The words in a search box, spelt as in the vocabulary."""
    ids = vectors.vocabulary.ids(_split_search(vectors, typed))
    return list(dict.fromkeys(vectors.words[id_] for id_ in ids))


def neighbours_view(chart: "MapChart", vectors: WordVectors, search: str) -> Html:
    chosen = typed_words(vectors, search)
    nearest = {word: vectors.nearest(word, 20 // len(chosen)) for word in chosen}
    groups = [[word, *dict(nearest[word])] for word in chosen]
    words = list(dict.fromkeys(word for group in groups for word in group))
    sketch = fitted_sketch(words, vectors.project(words), chart.shape)._replace(chosen=chosen)
    listed = (15, 8, 5, 3)[len(chosen) - 1]
    answers = (neighbours_answer(word, nearest[word][:listed]) for word in chosen)
    return join(
        side_by_side(chart.with_sketch(sketch, groups), tag("div", *answers, style="width:230px")),
        note("The numbers are cosines. The map is a flat shadow of these few words, made afresh."),
    )


def search_controls(search: str, analogy: tuple[str, str, str]) -> dict[str, ipywidgets.Widget]:
    return {
        "question": c.menu("ask about", list(SEARCH_CONTROLS), width=190),
        "search": c.suggested_entry("words (then Enter)", search),
        "a": c.suggested_entry("", analogy[0], width=130),
        "b": c.suggested_entry("is to", analogy[1], width=170),
        "c": c.suggested_entry("as", analogy[2], width=160),
    }


def search_view(panel: Panel, chart: "MapChart", vectors: WordVectors) -> Html:
    """The answer to whatever a panel's `search_controls` ask."""
    view = neighbours_view if panel["question"] == "neighbours" else analogy_view
    with one_blas_thread():
        return view(chart, vectors, **panel.values(SEARCH_CONTROLS[panel["question"]]))


def idle_search_controls(panel: Panel) -> set[str]:
    return {"search", "a", "b", "c"} - set(SEARCH_CONTROLS[panel["question"]])


def suggestions(vectors: WordVectors) -> tuple[str, tuple[str, str, str]]:
    """A search and an analogy to start from, past the very commonest words."""
    start = min(len(vectors) // 10, 100)
    a, b, c = (vectors.words[(start + n) % len(vectors)] for n in range(3))
    return a, ("he", "his", "she") if all(w in vectors for w in ("he", "his", "she")) else (a, b, c)


class VectorExplorer(Panel):
    """Search for up to four words to see their neighbours, or ask an analogy."""

    def __init__(self, vectors: WordVectors, search: str = "", analogy: str = "") -> None:
        from w2v_core.classroom.drawing.charts.word_map import MapChart

        self.vectors, self.chart = vectors, MapChart(560, 380)
        word, usual = suggestions(vectors)
        a, b, c = analogy.split() or usual
        super().__init__("Vector explorer", [search_controls(search or word, (a, b, c))])

    def draw(self) -> Html:
        return search_view(self, self.chart, self.vectors)

    def idle_controls(self) -> set[str]:
        return idle_search_controls(self)


def comparison_view(named: Mapping[str, WordVectors], search: str) -> Html:
    """A word that one set lacks is still shown for the others."""
    parts = []
    for name, vectors in named.items():
        known, notes = [], []
        for word in _split_search(vectors, search):
            try:
                known.append(vectors.words[vectors.vocabulary[word]])
            except KeyError as error:
                notes.append(note("In this text, ", *error.args))
        parts += [
            line(tag("b", name)),
            show_neighbours(vectors, known) if known else Html(),
            *notes,
        ]
    return join(*parts)


def compare_neighbours(named: Mapping[str, WordVectors], search: str) -> Panel:
    """The same words' neighbours in several sets of vectors."""
    row = {"search": c.entry("words (then Enter)", search)}
    return Panel("Neighbours side by side", [row], partial(comparison_view, named))
