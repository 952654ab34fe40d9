"""The exercises of lesson 18."""

import numpy as np

import w2v_core as w2v
from w2v_core.arrays import Matrix, Vector
from w2v_core.classroom.exercises.exercise import exercise, numbers


def tied_prediction(W: Matrix, h: Vector) -> Vector:
    return w2v.softmax(W @ h)


exercise(
    tied_prediction,
    [(numbers(V, N), numbers(N)) for V, N in [(3, 2), (5, 3)]],
    {"these are the scores. Softmax is missing.": lambda W, h: W @ h},
    ["W′ is W.T, so what is W′ᵀ?", "Dot each row of W with h, and then use w2v.softmax."],
    random_case=lambda d: (d.numbers(d.V, d.N), d.numbers(d.N)),
)


def with_temperature(u: Vector, temperature: float) -> Vector:
    return w2v.softmax(u / temperature)


exercise(
    with_temperature,
    [(np.array([1.0, 2, 3]), 2), (numbers(4), 0.5), (np.array([10.0, 20, 30]), 0.01)],
    {
        "it divides the probabilities. Divide the scores.": lambda u, T: w2v.softmax(u) / T,
        "it multiplies the scores, so a high temperature sharpens.": lambda u, T: w2v.softmax(
            u * T
        ),
        "an overflow at a low temperature. Use w2v.softmax, which is safe from it.": lambda u, T: (
            np.exp(u / T) / np.exp(u / T).sum()
        ),
    },
    ["Does the result add up to 1?", "Divide before softmax, and not after."],
    random_case=lambda d: (d.numbers(d.V), d.whole(1, 12) / 4),
)
