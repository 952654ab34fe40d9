"""Lesson 09's widgets: pull and push, the noise distribution, and subsampling."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from w2v_core.classroom.drawing.grids import bars, table
from w2v_core.classroom.drawing.markup import FAINT, Html, chip, join, line, note, side_by_side, tag
from w2v_core.classroom.drawing.numerals import number
from w2v_core.classroom.widgets import controls as c
from w2v_core.classroom.widgets.panel import Panel
from w2v_core.classroom.widgets.toy_examples import hand_weights
from w2v_core.network import backprop_yes_no
from w2v_core.sampling import keep_probability, noise_distribution
from w2v_core.text.tokens import tokenize
from w2v_core.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from w2v_core.classroom.drawing.charts.pull_push import PullPushChart

RATE = 0.15


def pull_push_view(
    chart: "PullPushChart", vocabulary: Vocabulary, words: list[str], negatives: int, steps: int
) -> Html:
    """`words` are the input, the target and then the noise words."""
    centre, *asked = words[: 2 + negatives]
    (i,), columns, answers = vocabulary.ids([centre]), vocabulary.ids(asked), [1] + [0] * negatives
    W_in, W_out = hand_weights(len(vocabulary), 2)
    trails = []
    for _ in range(steps + 1):
        step = backprop_yes_no(W_in, W_out, [i], columns, answers)
        trails.append(np.vstack([step.h, W_out[:, columns].T]))
        W_in, W_out = W_in - RATE * step.grad_W_in, W_out - RATE * step.grad_W_out
    rows = [
        (chip("target", word) if t else word, "yes" if t else "no", u, y, e)
        for word, t, u, y, e in zip(asked, answers, step.u, step.y, step.e, strict=True)
    ]
    numbers = join(
        line("Is this word near ", chip("input", centre), "?"),
        table(["word", "truth", "u", "σ(u)", "e"], rows),
        line("E = ", tag("b", number(step.loss, 3))),
        note("The arrow is h, and the points are columns of W′."),
        note("On the dashed line u = 0, so σ(u) = ½."),
    )
    alt = f"The vectors of {centre} and of {', '.join(asked)} after {steps} steps."
    return side_by_side(chart.with_trails([centre, *asked], np.array(trails), alt), numbers)


def pull_push_explorer(vocabulary: Vocabulary, centre: str, target: str, noise: list[str]) -> Panel:
    """Repeat one step of negative sampling with N = 2, where the vectors can be drawn whole."""
    from w2v_core.classroom.drawing.charts.pull_push import PullPushChart

    row = {
        "steps": c.slider("steps taken", 0, 0, 12, width=380),
        "negatives": c.slider("noise words k", len(noise), 1, len(noise), width=300),
    }
    view = partial(pull_push_view, PullPushChart(), vocabulary, [centre, target, *noise])
    return Panel("Pull and push", [row], view)


def noise_view(vocabulary: Vocabulary, power: float) -> Html:
    V, noise = len(vocabulary), noise_distribution(vocabulary.counts, power)
    starts = [start for start in (0, 10, 100, 1000) if start < V]
    ranks = [f"words {a + 1:,} to {b:,}:" for a, b in zip(starts, [*starts[1:], V], strict=True)]

    def shares(of: np.ndarray, title: str, role: str) -> Html:
        pairs = zip(ranks, np.add.reduceat(of, starts) / of.sum(), strict=True)
        return bars(pairs, title, role=role, width=220)

    draws = noise.cumsum()[:-1].searchsorted(np.random.default_rng(0).random(15))
    return join(
        line("The words, ranked from the commonest:"),
        side_by_side(
            shares(vocabulary.counts, "share of the text", "input"),
            shares(noise, f"share of the noise, count to the power {power:g}", "error"),
        ),
        line(tag("b", "15 noise words: "), ", ".join(vocabulary.words[id_] for id_ in draws)),
    )


def noise_explorer(vocabulary: Vocabulary) -> Panel:
    """Change the power that counts are raised to, and see which words get drawn as noise."""
    power = c.stepped("power", 0.75, (np.arange(21) / 20).tolist(), width=400)
    return Panel("Noise explorer", [{"power": power}], partial(noise_view, vocabulary))


def subsample_view(vocabulary: Vocabulary, tokens: list[str], subsample: float, epoch: int) -> Html:
    keep = keep_probability(vocabulary.counts, subsample)
    chances, dice = keep[vocabulary.ids(tokens)], np.random.default_rng(epoch).random(len(tokens))

    def token(word: str, chance: float, kept: bool) -> Html:
        shown = chip("input", word) if kept else tag("s", word, style=f"{FAINT};padding:0 3px")
        return tag("div", shown, note(number(chance, 2)), style="text-align:center")

    share = keep @ vocabulary.counts / vocabulary.counts.sum()
    return join(
        side_by_side(*map(token, tokens, chances, dice < chances)),
        note(
            "Under each word is its chance of being kept. Struck-out words were dropped this time."
        ),
        line(
            tag("b", f"{share:.0%} of the corpus's tokens are kept."),
            f" {np.count_nonzero(keep < 1):,} of its {len(vocabulary):,} words are thinned.",
        ),
    )


def subsample_explorer(vocabulary: Vocabulary, sentence: str) -> Panel:
    """Change the threshold, and see which of a sentence's words survive."""
    stops = (0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.1)
    tokens = [token for tokens in tokenize(sentence) for token in tokens]
    row = {
        "subsample": c.stepped("threshold s", 0.01, stops, width=400),
        "epoch": c.slider("epoch", 1, 1, 10),
    }
    return Panel("Subsampling explorer", [row], partial(subsample_view, vocabulary, tokens))
