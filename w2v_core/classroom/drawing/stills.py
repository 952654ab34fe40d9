"""Still pictures for the lessons. matplotlib is imported only by those that need it."""

import inspect
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from IPython.display import Markdown

from w2v_core.classroom.drawing.answers import analogy_answer, analogy_sketch, fitted_sketch
from w2v_core.classroom.drawing.grids import bar, table
from w2v_core.classroom.drawing.markup import Html, image, join, note, shorten, side_by_side, tag
from w2v_core.classroom.drawing.network_diagram import Layer, Links, network
from w2v_core.classroom.drawing.numerals import number
from w2v_core.classroom.drawing.small_corpus_groups import GROUPS, NOUNS
from w2v_core.vectors.word_vectors import WordVectors

if TYPE_CHECKING:
    from w2v_core.classroom.drawing.charts.points import ScatterChart
    from w2v_core.classroom.drawing.charts.word_map import MapChart


def show_source(*functions: Callable[..., object]) -> Markdown:
    """The package's own code for these functions, as it is installed."""
    return Markdown("```python\n" + "\n\n".join(map(inspect.getsource, functions)) + "```")


def show_plot(description: str) -> Html:
    """What `plt.show()` would show, but it follows the theme, and has a text for screen readers."""
    import matplotlib.pyplot as plt
    from PIL import Image

    from w2v_core.classroom.drawing.charts.canvas import SHARPNESS

    if not plt.get_fignums():
        raise ValueError("There is no plot to show: draw it in this cell, with no plt.show().")
    figure, file = plt.gcf(), io.BytesIO()
    plt.close(figure)  # or Jupyter would show it a second time
    figure.savefig(file, format="png", dpi=figure.dpi * SHARPNESS, bbox_inches="tight")
    width, height = (round(side / SHARPNESS) for side in Image.open(file).size)
    return image(file.getvalue(), "png", description, width, height)


def show_network(words: Sequence[str], dim: int) -> Html:
    """The three layers and the two sets of weights, with no numbers in them."""
    layers = [
        Layer("x", [""] * len(words)),
        Layer("h", [""] * dim),
        Layer("u, y", [""] * len(words)),
    ]
    alt = (
        f"{len(words)} input nodes, each linked to {dim} hidden nodes, each linked to every output."
    )
    return network(words, layers, [Links(), Links()], "forward →", alt)


def _word_list(words: Iterable[str]) -> list[str]:
    """Words from a list, an array or a string with spaces between them."""
    return words.split() if isinstance(words, str) else list(map(str, words))


def show_neighbours(vectors: WordVectors, words: Iterable[str], count: int = 5) -> Html:
    """Each word's nearest words, with their cosines."""

    def entry(word: str, cosine: float) -> Html:
        return join(tag("bdi", shorten(word, 18)), " ", tag("small", number(cosine, 2)))

    rows = [
        [tag("b", shorten(word, 18)), *(entry(*pair) for pair in vectors.nearest(word, count))]
        for word in _word_list(words)
    ]
    return table(["word", "nearest", *[""] * (min(count, len(vectors) - 1) - 1)], rows)


def show_losses(
    curves: Sequence[float] | Mapping[str, Sequence[float]], floor: float | None = None
) -> Html:
    """One loss curve, or up to four by name."""
    from w2v_core.classroom.drawing.charts.canvas import Chart
    from w2v_core.classroom.drawing.charts.losses import LINES, LossPlot

    named = curves if isinstance(curves, Mapping) else {"": curves}
    if not 1 <= len(named) <= len(LINES) or not all(map(len, named.values())):
        raise ValueError(f"Give 1 to {len(LINES)} loss curves, each with at least one value.")
    chart = Chart(560, 270)
    plot = LossPlot(chart.axes(56, 485, "epoch", "mean loss per example"))
    losses = np.concatenate([np.asarray(curve, float) for curve in named.values()])
    drawn = np.abs(losses) < 1e300  # false for NaN too
    top = 1.1 * max(losses[drawn].max(initial=0), floor or 0) or 1
    plot.show(named, floor, max(map(len, named.values())), top)
    ends = (f"{name or 'Loss'}: from {c[0]:.1f} to {c[-1]:.1f}." for name, c in named.items())
    blown = "Where a curve leaves the top, its loss is infinite or not a number: it blew up."
    return join(chart.picture(" ".join(ends)), "" if drawn.all() else note(blown))


def show_map(
    vectors: WordVectors,
    words: Iterable[str] | None = None,
    groups: Sequence[Sequence[str]] | None = None,
    size: tuple[int, int] = (390, 320),
) -> Html:
    """Words flattened to 2D: those given, those of the `groups`, or the 30 commonest."""
    from w2v_core.classroom.drawing.charts.word_map import MapChart

    groups = None if groups is None else list(map(_word_list, groups))
    grouped = [word for group in groups or () for word in group]
    words = _word_list(() if words is None else words) or grouped or vectors.words[:30]
    if groups is None and set(words) >= set(NOUNS):
        groups = list(GROUPS.values())
    points, units = vectors.project(words), vectors.units[vectors.vocabulary.ids(words)]
    spread = ((units - units.mean(axis=0)) ** 2).sum()
    kept = (points**2).sum() / spread if spread > 1e-12 else 1
    chart = MapChart(*size)
    picture = chart.with_sketch(fitted_sketch(words, points, chart.shape), groups or ())
    return join(picture, note(f"These two directions hold {kept:.0%} of the words' spread."))


def show_analogy(vectors: WordVectors, a: str, b: str, c: str) -> Html:
    """a is to b as c is to what? Drawn as arrows, beside the best answers."""
    from w2v_core.classroom.drawing.charts.word_map import MapChart

    return analogy_view(MapChart(420, 300), vectors, a, b, c)


def analogy_view(chart: "MapChart", vectors: WordVectors, a: str, b: str, c: str) -> Html:
    words = [vectors.words[vectors.vocabulary[w if w in vectors else w.strip()]] for w in (a, b, c)]
    picture = chart.with_sketch(analogy_sketch(vectors, vectors, *words))
    return side_by_side(picture, tag("div", analogy_answer(vectors, *words), style="width:230px"))


def scatter_chart(
    xlabel: str, ylabel: str, limits: tuple[float, float, float, float]
) -> "ScatterChart":
    """A chart for a view of your own. `limits` are left, right, bottom and top."""
    from w2v_core.classroom.drawing.charts.points import ScatterChart

    return ScatterChart(xlabel, ylabel, limits)


def show_spread(runs: Mapping[str, Sequence[float]], measure: str, full: float) -> Html:
    """One measure for several seeds of each kind of run: the mean as a bar, and every value."""
    rows = [
        (
            name,
            tag("b", number(float(np.mean(values)), 1)),
            bar(float(np.mean(values) / full), "input", 220),
            ", ".join(number(value, 1) for value in values),
        )
        for name, values in runs.items()
    ]
    return table([measure, "mean", "", "each seed"], rows)
