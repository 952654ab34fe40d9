"""The functions of assignment 3."""

from itertools import combinations
from typing import Any

import numpy as np

from w2v_core.arrays import Matrix, Vector
from w2v_core.classroom.exercises.exercise import Dice, numbers
from w2v_core.classroom.exercises.homework.questions import question
from w2v_core.vectors.word_vectors import unit


def share_right(units: Matrix, questions: list[list[int]], weight: float) -> float:
    right = 0
    for a, b, c, d in questions:
        closeness = units @ (units[c] + weight * (units[b] - units[a]))
        closeness[[a, b, c]] = -np.inf
        right += int(closeness.argmax() == d)
    return right / len(questions)


def _analogies(d: Dice) -> tuple[Matrix, list[list[int]], float]:
    questions = [d.rng.permutation(6)[:4].tolist() for _ in range(d.whole(5, 9))]
    return unit(d.rng.normal(size=(6, d.N))), questions, d.whole(-1, 2)


question(
    share_right,
    [
        (
            unit(np.array([[1.0, 0], [1, 1], [2, -1], [3, 1], [0, -1]])),
            [[0, 1, 2, 3], [1, 0, 2, 3]],
            1,
        )
    ],
    {
        "the question's own words are not ruled out.": lambda U, Q, w: np.mean(
            [(U @ (U[c] + w * (U[b] - U[a]))).argmax() == d for a, b, c, d in Q]
        ),
        "c is ruled out, but a and b are not.": lambda U, Q, w: np.mean(
            [
                np.where(np.arange(len(U)) == c, -np.inf, U @ (U[c] + w * (U[b] - U[a]))).argmax()
                == d
                for a, b, c, d in Q
            ]
        ),
        "the arrow points from b to a.": lambda U, Q, w: share_right(U, Q, -w),
        "the weight is not used.": lambda U, Q, w: share_right(U, Q, 1),
        "a count, where a share is wanted.": lambda U, Q, w: share_right(U, Q, w) * len(Q),
        "a percentage, where a share is wanted.": lambda U, Q, w: 100 * share_right(U, Q, w),
    },
    _analogies,
)


def without(vector: Vector, other: Vector) -> Vector:
    return vector - (vector @ other) / (other @ other) * other


question(
    without,
    [(np.array([3.0, 4]), np.array([1.0, 0])), (numbers(3), numbers(2, 3)[0])],
    {
        "it takes away all of the other vector, and not the shared part.": lambda v, o: v - o,
        "it assumes that the other vector has length 1.": lambda v, o: v - (v @ o) * o,
        "it divides by the length, and not by its square.": lambda v, o: v - (v @ o) * unit(o),
        "it returns the part that should be removed.": lambda v, o: v - without(v, o),
    },
    lambda d: (*d.numbers(2, d.N),),
)


def leans(rows: Matrix, A: Matrix, B: Matrix) -> Vector:
    rows, A, B = (M / np.linalg.norm(M, axis=1, keepdims=True) for M in (rows, A, B))
    return (rows @ A.T).mean(axis=1) - (rows @ B.T).mean(axis=1)


question(
    leans,
    [(numbers(4, 3), numbers(2, 3), numbers(5, 3))],
    {
        "dot products, where cosines are wanted.": lambda R, A, B: R @ (A.mean(0) - B.mean(0)),
        "a sum for a mean, so the longer list wins.": lambda R, A, B: (
            unit(R) @ (unit(A).sum(0) - unit(B).sum(0))
        ),
        "the mean is taken before the cosine.": lambda R, A, B: (
            unit(R) @ (unit(A.mean(0)) - unit(B.mean(0)))
        ),
    },
    lambda d: (d.numbers(d.V, d.N), d.numbers(d.whole(1, 4), d.N), d.numbers(3, d.N)),
)


def exact_p(first: Vector, second: Vector) -> float:
    values, gaps = np.concatenate([first, second]), []
    for chosen in combinations(range(len(values)), len(first)):
        gaps.append(values[list(chosen)].mean() - np.delete(values, chosen).mean())
    return float(np.mean(np.abs(gaps) >= abs(gaps[0]) - 1e-9))


def _counted(counts: Any) -> Any:
    def built(first: Vector, second: Vector) -> float:
        values = np.concatenate([first, second])
        deals = map(list, combinations(range(len(values)), len(first)))
        gaps = np.round([values[d].mean() - np.delete(values, d).mean() for d in deals], 9)
        return float(np.mean(counts(gaps, gaps[0])))

    return built


question(
    exact_p,
    [
        (np.array([3.0, 4]), np.array([1.0, 2])),
        (numbers(2), numbers(3)),
        (np.array([0.8, 0.7]), np.array([0.7, 0.7, 0.1])),  # equal gaps that round differently
    ],
    {
        "it looks in one direction only.": [
            _counted(lambda gaps, gap: gaps >= gap),
            _counted(lambda gaps, gap: gaps >= abs(gap)),
        ],
        "a gap as wide as ours is not counted.": _counted(lambda gaps, gap: abs(gaps) > abs(gap)),
        "it counts the narrower gaps.": _counted(lambda gaps, gap: abs(gaps) < abs(gap)),
    },
    lambda d: (d.numbers(d.whole(2, 3)), d.numbers(d.whole(1, 3))),
)
