"""What the workbench says about a text that it has read."""

import numpy as np
import regex

from w2v_core.classroom.drawing.markup import Html, chip, join, line, note, notice, shorten, tag
from w2v_core.text.ids import Corpus
from w2v_core.text.reading import Reading
from w2v_core.text.spelling import UNSPACED
from w2v_core.training.model import Model

TOO_SMALL, ENOUGH = 100_000, 1_000_000  # tokens


def file_view(name: str, reading: Reading) -> Html:
    how = note(tag("bdi", name), f", read as {reading.encoding.lower()}.")
    return join(how, notice(reading.left_out) if reading.left_out else "")


def reading_view(corpus: Corpus, model: Model) -> Html:
    """What was read, and the settings that the untrained `model` was given for it."""
    words, counts = corpus.vocabulary.words, corpus.vocabulary.counts
    commonest = (
        join(tag("bdi", shorten(word)), " ", tag("small", f"×{count:,}"))
        for word, count in zip(words[:10], counts[:10], strict=True)
    )
    ids, numbers = corpus.ids[:1000], corpus.sentence[:1000]
    sentences = np.split(ids, 1 + np.flatnonzero(np.diff(numbers)))[:3]
    s, count = model.settings, int(corpus.sentence[-1]) + 1
    return join(
        line(
            tag("b", f"{count:,} sentence{'s' * (count != 1)}, {len(corpus.ids):,} tokens, "),
            tag("b", f"{len(words):,} different words."),
        ),
        size_warning(corpus),
        line("Commonest: ", join(*commonest, between=", ")),
        *(
            tag(
                "div",
                join(*(chip("input", shorten(words[i])) for i in sentence[:25]), between=" "),
                " …" * (len(sentence) > 25),
                style="margin:6px 0",
            )
            for sentence in sentences
        ),
        note("This script has no spaces between words, so each character is a token.")
        if _is_split_into_characters(words)
        else "",
        line(
            tag("b", "Chosen for this size: "),
            f"objective={s.objective!r}, dim={s.dim}, window={s.window}, epochs={s.epochs}, "
            f"learning_rate={s.learning_rate:g}, subsample={s.subsample:g}, "
            f"min_count={s.min_count}, which keeps {len(model.vocabulary):,} words.",
        ),
    )


def _is_split_into_characters(words: list[str]) -> bool:
    unspaced = [word for word in words[:100] if regex.match(UNSPACED, word)]
    return bool(unspaced) and all(regex.fullmatch(r".\p{M}*", word) for word in unspaced)


def size_warning(corpus: Corpus) -> Html:
    if len(corpus.ids) < TOO_SMALL:
        return notice(
            f"{len(corpus.ids):,} tokens are too few to give most words meaningful neighbours. "
            f"As a rule of thumb, bring {TOO_SMALL:,} or more: a long book, or several short ones."
        )
    if len(corpus.ids) < ENOUGH:
        return note(
            "With under a million tokens, only the commoner words will get good neighbours."
        )
    return Html()
