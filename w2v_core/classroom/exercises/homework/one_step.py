"""The functions of assignment 1."""

from typing import Any

import numpy as np

import w2v_core as w2v
from w2v_core.arrays import Matrix, Vector
from w2v_core.classroom.exercises.exercise import EXERCISES, Dice, numbers
from w2v_core.classroom.exercises.homework.questions import lessons_mistakes, question


def cbow_examples(tokens: list[str], m: int) -> list[tuple[list[str], str]]:
    return [
        (tokens[max(p - m, 0) : p] + tokens[p + 1 : p + 1 + m], centre)
        for p, centre in enumerate(tokens)
    ]


def _windows(context: Any) -> Any:
    return lambda t, m: [(context(t, p, m), centre) for p, centre in enumerate(t)]


question(
    cbow_examples,
    [(["the", "cat", "sat"], 1), (["the", "cat", "saw", "the", "dog"], 2)],
    {
        "a negative index, near the start of the sentence, counts from the end.": _windows(
            lambda t, p, m: t[p - m : p] + t[p + 1 : p + 1 + m]
        ),
        "the centre word is in its own context.": _windows(
            lambda t, p, m: t[max(p - m, 0) : p + 1 + m]
        ),
        "the window stops one word short on the right.": _windows(
            lambda t, p, m: t[max(p - m, 0) : p] + t[p + 1 : p + m]
        ),
        "it compares words, where it should compare positions.": _windows(
            lambda t, p, m: [w for w in t[max(p - m, 0) : p + 1 + m] if w != t[p]]
        ),
        "the target comes first, and it should come second.": lambda t, m: [
            example[::-1] for example in cbow_examples(t, m)
        ],
        "words near the ends get no example.": lambda t, m: cbow_examples(t, m)[m:-m],
    },
    lambda d: (d.tokens(d.whole(2, 7)), d.whole(1, 4)),
)


def predict(W_in: Matrix, W_out: Matrix, inputs: list[int]) -> Vector:
    u = W_in[inputs].mean(axis=0) @ W_out
    powers = np.exp(u - u.max())
    return powers / powers.sum()


def example_loss(W_in: Matrix, W_out: Matrix, inputs: list[int], target: int) -> float:
    u = W_in[inputs].mean(axis=0) @ W_out
    u = u - u.max()
    return float(np.log(np.exp(u).sum()) - u[target])


def _forward(W_in: Matrix, W_out: Matrix, inputs: list[int], *target: int, **own: Any) -> Any:
    step = {name: own.get(name, getattr(w2v, name)) for name in ("hidden", "softmax", "loss")}
    u = step["hidden"](W_in, inputs) @ W_out
    return step["loss"](u, list(target)) if target else step["softmax"](u)


def _network(d: Dice) -> tuple[Matrix, Matrix, list[int]]:
    return d.numbers(d.V, d.N), d.numbers(d.N, d.V), d.ids()


NETWORKS = [(numbers(3, 2), numbers(2, 3), [0, 2]), (numbers(5, 3), numbers(3, 5), [0, 1, 1, 2])]
NETWORKS += [(100 * numbers(4, 2), 100 * numbers(2, 4), [3])]  # exp overflows
question(predict, [*NETWORKS], lessons_mistakes(_forward, hidden="h", softmax="y"), _network)
question(
    example_loss,
    [(*network, target) for network in NETWORKS for target in range(len(network[0]))],
    {
        **lessons_mistakes(_forward, hidden="h", loss="E"),
        "a tiny number added to y hides the true loss. Work from the scores.": [
            lambda *given, tiny=tiny: -np.log(predict(*given[:3])[given[3]] + tiny)
            for tiny in (1e-8, 1e-9, 1e-10, 1e-12, 1e-15, 1e-300)
        ],
    },
    lambda d: (*_network(d), d.ids(1)[0]),
)


def output_gradient(h: Vector, y: Vector, target: int) -> Matrix:
    e = y.copy()
    e[target] -= 1
    return np.outer(h, e)


question(
    output_gradient,
    [(numbers(N), w2v.softmax(numbers(V)), 1) for N, V in [(2, 3), (3, 5)]],
    {
        "the truth t is not subtracted from y.": lambda h, y, t: np.outer(h, y),
        "1 is subtracted from every y, and not only the target's.": lambda h, y, t: np.outer(
            h, y - 1
        ),
        "it subtracts the target's id, and not its one-hot.": lambda h, y, t: np.outer(h, y - t),
        "only the target's column gets a gradient.": lambda h, y, t: (
            output_gradient(h, y, t) * w2v.one_hot(t, len(y))
        ),
    },
    lambda d: (d.numbers(d.N), w2v.softmax(d.numbers(d.V)), d.ids(1)[0]),
)


def input_gradient(W_out: Matrix, e: Vector, inputs: list[int]) -> Matrix:
    x = np.bincount(inputs, minlength=len(e)) / len(inputs)
    return np.outer(x, W_out @ e)


def _backward(W_out: Matrix, e: Vector, inputs: list[int], **own: Any) -> Matrix:
    step = {name: own.get(name, EXERCISES[name].solution) for name in ("grad_h", "grad_W_in")}
    return step["grad_W_in"](inputs, step["grad_h"](W_out, e), len(e))


question(
    input_gradient,
    [(numbers(2, 3), numbers(3), [0, 2]), (numbers(3, 5), numbers(5), [0, 1, 1, 2])],
    lessons_mistakes(_backward, grad_h="∂E/∂h", grad_W_in="∂E/∂W"),
    lambda d: (d.numbers(d.N, d.V), d.numbers(d.V), d.ids()),
)
