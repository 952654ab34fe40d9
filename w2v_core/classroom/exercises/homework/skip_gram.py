"""The functions of assignment 2."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

import w2v_core as w2v
from w2v_core.arrays import Ids, Matrix, Vector
from w2v_core.classroom.exercises.exercise import Dice, numbers
from w2v_core.classroom.exercises.homework.questions import lessons_mistakes, question


def pair_loss(h: Vector, outputs: Matrix) -> float:
    u = h @ outputs
    return float(np.logaddexp(0, -u[0]) + np.logaddexp(0, u[1:]).sum())


def pair_grad_h(h: Vector, outputs: Matrix) -> Vector:
    e = 1 / (1 + np.exp(-h @ outputs))
    e[0] -= 1
    return outputs @ e


def pair_grad_outputs(h: Vector, outputs: Matrix) -> Matrix:
    e = 1 / (1 + np.exp(-h @ outputs))
    e[0] -= 1
    return np.outer(h, e)


def _pair(d: Dice) -> tuple[Vector, Matrix]:
    return d.numbers(d.N), d.numbers(d.N, d.V)


def _from_errors(finish: Any) -> dict[str, Any]:
    """The ways to get e wrong, for a function that ends with finish(h, outputs, e)."""

    def built(h: Vector, outputs: Matrix, sigmoid: Any = w2v.sigmoid, t: Any = None) -> Any:
        y = sigmoid(h @ outputs)
        return finish(h, outputs, y - (w2v.one_hot(0, len(y)) if t is None else t))

    return {
        "the target is treated as a noise word.": lambda h, o: built(h, o, t=0),
        "the noise words are treated as targets.": lambda h, o: built(h, o, t=1),
        **lessons_mistakes(built, sigmoid="σ"),
    }


PAIRS = [(numbers(2), numbers(2, 3)), (numbers(3), numbers(3, 5))]
question(
    pair_loss,
    [*PAIRS, (np.array([30.0, 10]), np.array([[-30.0, 30, -1], [0, 1, 0]]))],
    {
        "σ rounds to 0 or 1 before the log. See np.logaddexp.": [
            lambda h, o: (
                -np.log(w2v.sigmoid(h @ o[:, 0])) - np.log(w2v.sigmoid(-h @ o[:, 1:])).sum()
            ),
            lambda h, o: (
                -np.log(w2v.sigmoid(h @ o[:, 0])) - np.log(1 - w2v.sigmoid(h @ o[:, 1:])).sum()
            ),
        ],
        "the noise words are treated as targets.": lambda h, o: np.logaddexp(0, -h @ o).sum(),
        "the target is treated as a noise word.": lambda h, o: np.logaddexp(0, h @ o).sum(),
        "yes and no are swapped.": lambda h, o: pair_loss(-h, o),
        "the noise words are left out.": lambda h, o: pair_loss(h, o[:, :1]),
        "a mean for a sum.": lambda h, o: pair_loss(h, o) / o.shape[1],
    },
    _pair,
)
question(pair_grad_h, [*PAIRS], _from_errors(lambda h, o, e: o @ e), _pair)
question(pair_grad_outputs, [*PAIRS], _from_errors(lambda h, o, e: np.outer(h, e)), _pair)


@dataclass(frozen=True, repr=False)
class Cubic:
    """A function whose slopes depend on all its inputs at once."""

    def __call__(self, x: Matrix) -> float:
        return float((x**3).sum() + x.sum() ** 3)

    def __repr__(self) -> str:
        return "f(x) = (x**3).sum() + x.sum()**3"


def slopes(f: Any, x: Matrix, nudge: float) -> Matrix:
    result = np.zeros(x.shape)
    for place in np.ndindex(x.shape):
        step = np.zeros(x.shape)
        step[place] = nudge
        result[place] = (f(x + step) - f(x - step)) / (2 * nudge)
    return result


def _nudged(slope: Any) -> Any:
    def built(f: Any, x: Matrix, nudge: float) -> Matrix:
        steps = nudge * np.eye(x.size).reshape(-1, *x.shape)
        return np.reshape([slope(f, x, step) / nudge for step in steps], x.shape)

    return built


question(
    slopes,
    [(Cubic(), numbers(2), 0.1), (Cubic(), numbers(2, 3), 0.01)],
    {
        "it nudges one way only.": _nudged(lambda f, x, s: f(x + s) - f(x)),
        "the two points are 2 nudges apart, not 1.": _nudged(lambda f, x, s: f(x + s) - f(x - s)),
        "all the numbers are nudged at once.": lambda f, x, n: (f(x + n) - f(x - n)) / (2 * n),
    },
    lambda d: (Cubic(), d.numbers(*[d.N, d.V][: d.whole(1, 2)]), d.whole(1, 9) / 20),
)


def noise_words(counts: Ids, dice: Vector) -> Ids:
    softened = counts**0.75
    return np.searchsorted(np.cumsum(softened / softened.sum()), dice)


def _drawn(counts: Ids, dice: Vector, noise_distribution: Any) -> Ids:
    return np.searchsorted(np.cumsum(noise_distribution(counts, 0.75)), dice)


question(
    noise_words,
    [
        (np.array([16, 1]), np.array([0.1, 0.87, 0.9])),
        (np.array([81, 16, 1]), np.arange(1, 40, 4) / 40),
    ],
    {
        **lessons_mistakes(_drawn, noise_distribution="the shares"),
        "every id is one too high.": lambda counts, dice: noise_words(counts, dice) + 1,
        "every id is one too low.": lambda counts, dice: noise_words(counts, dice) - 1,
    },
    lambda d: (d.counts(d.V), d.rng.random(8)),
)


def training_pairs(sentences: list[list[int]], m: int) -> list[tuple[int, int]]:
    return [
        (centre, target)
        for sentence in sentences
        for p, centre in enumerate(sentence)
        for target in sentence[max(p - m, 0) : p] + sentence[p + 1 : p + 1 + m]
    ]


question(
    training_pairs,
    [([[0, 1, 2], [3, 4]], 1), ([[0, 1, 2, 0, 3], [4], [2, 2]], 2)],
    {
        "windows run from one sentence into the next.": lambda s, m: training_pairs(
            [[*chain(*s)]], m
        ),
        "it compares words, where it should compare positions.": lambda s, m: [
            (a, b) for a, b in training_pairs(s, m) if a != b
        ],
        "only the first sentence is used.": lambda s, m: training_pairs(s[:1], m),
        "the target comes first, and it should come second.": lambda s, m: [
            (b, a) for a, b in training_pairs(s, m)
        ],
    },
    lambda d: ([d.ids(d.whole(2, 6)) for _ in range(3)], d.whole(1, 3)),
)


def one_epoch(
    W_in: Matrix, W_out: Matrix, pairs: Any, noise: Ids, rate: float
) -> tuple[Matrix, Matrix]:
    W_in, W_out = W_in.copy(), W_out.copy()
    for (centre, target), words in zip(pairs, noise, strict=True):
        columns = [target, *words]
        e = 1 / (1 + np.exp(-W_in[centre] @ W_out[:, columns]))
        e[0] -= 1
        grad_h = W_out[:, columns] @ e
        for column, error in zip(columns, e, strict=True):
            W_out[:, column] -= rate * error * W_in[centre]
        W_in[centre] -= rate * grad_h
    return W_in, W_out


def _epoch(slip: str) -> Any:
    def built(W_in: Matrix, W_out: Matrix, pairs: Any, noise: Ids, rate: float) -> Any:
        W_in, W_out = W_in.copy(), W_out.copy()
        for (i, target), words in zip(pairs, noise, strict=True):
            h, columns = W_in[i].copy(), [target, *words]
            moved_h = h - rate * pair_grad_h(h, W_out[:, columns])
            gradient = pair_grad_outputs(moved_h if slip == "h" else h, W_out[:, columns])
            if slip == "repeats":
                W_out[:, columns] -= rate * gradient
            else:
                np.subtract.at(W_out.T, columns, rate * gradient.T)
            W_in[i] = h - rate * pair_grad_h(h, W_out[:, columns]) if slip == "W′" else moved_h
        return W_in, W_out

    return built


question(
    one_epoch,
    [
        (numbers(3, 2), numbers(2, 3), [(0, 1)], np.array([[2]]), 0.5),
        (numbers(4, 2), numbers(2, 4), [(0, 1), (1, 2)], np.array([[3, 3], [0, 2]]), 0.1),
    ],
    {
        "updates are lost when a column is asked twice.": _epoch("repeats"),
        "h moves before the gradient of W′ is worked out.": _epoch("h"),
        "W′ moves before ∂E/∂h is worked out.": _epoch("W′"),
        "a flipped sign: the gradient points uphill.": lambda A, B, p, n, r: one_epoch(
            A, B, p, n, -r
        ),
        "only the first pair is used.": lambda A, B, p, n, r: one_epoch(A, B, p[:1], n[:1], r),
    },
    lambda d: (
        d.numbers(d.V, d.N),
        d.numbers(d.N, d.V),
        [tuple(d.ids(2)) for _ in range(3)],
        np.array([d.ids(3) for _ in range(3)]),
        d.whole(1, 9) / 10,
    ),
)
