"""The pieces that the stages are made of: symbols, worked sums and grids of a scene's numbers."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from w2v_core.arrays import Matrix, Vector
from w2v_core.classroom.drawing.grids import bars, grid
from w2v_core.classroom.drawing.markup import Html, chip, join, line, shorten, tag
from w2v_core.classroom.drawing.numerals import number, operands
from w2v_core.classroom.widgets.microscope.scene import NUDGE, Scene

OTHERS = " (other words)"


def indexed(symbol: str, *indices: object) -> Html:
    return join(symbol, tag("sub", ",".join(shorten(str(index)) for index in indices)))


def added(terms: Iterable[object]) -> Html:
    return join(*(tag("span", term, style="white-space:nowrap") for term in terms), between=" + ")


def marked(role: str, value: float) -> Html:
    return chip(role, number(value))


def equals(value: float, digits: int | None = None) -> Html:
    return join(" =\xa0", tag("b", number(value, digits)))


def products(
    left: Vector, right: Vector, roles: tuple[str, str], rest: Sequence[float] = ()
) -> Html:
    """left[0]×right[0] + left[1]×right[1] + …, and then any `rest`."""
    n = len(left)
    texts = operands(lambda v: v[:n] @ v[n : 2 * n] + v[2 * n :].sum(), [*left, *right, *rest])
    pairs = zip(texts[:n], texts[n : 2 * n], strict=True)
    terms = [join(chip(roles[0], a), "×", chip(roles[1], b)) for a, b in pairs]
    return added([*terms, *(text + OTHERS for text in texts[2 * n :])])


def _words(s: Scene) -> list[str]:
    return [shorten(s.vocabulary.words[id_], 12) for id_ in s.shown]


def word(s: Scene, id_: int) -> str:
    return s.vocabulary.words[id_]


def rest_of(s: Scene, terms: Vector) -> list[float]:
    """One term for all the words that have no row."""
    others = np.delete(terms, s.shown)
    return [float(others.sum())] if len(others) else []


def tall(s: Scene, values: Matrix, title: str, role: str, mark: Sequence[int], **more: Any) -> Html:
    """A grid with a row for each word."""
    return grid(values[s.shown], _words(s), None, title, role=role, mark_rows=s.rows(*mark), **more)


def wide(s: Scene, values: Matrix, title: str, role: str, **more: Any) -> Html:
    """A grid with a column for each word."""
    return grid(values[..., s.shown], None, _words(s), title, role=role, **more)


def units(s: Scene, values: Vector, title: str, role: str, focus: bool = True) -> Html:
    cell = (s.k, 0) if focus else None
    return grid(values, title=title, role=role, mark_rows=range(len(values)), focus=cell)


def prediction(s: Scene, y: Vector, title: str) -> Html:
    pairs = zip(_words(s), y[s.shown], strict=True)
    return bars(
        pairs, title, targets=[shorten(w, 12) for w in s.example.targets], width=170, digits=3
    )


def truth_of(s: Scene) -> Vector:
    return np.bincount(s.targets, minlength=len(s.vocabulary)).astype(float)


def nudge_check(s: Scene, matrix: str, cell: tuple[int, int]) -> Html:
    above, below = s.nudged_losses(matrix, cell)
    a, b = operands(lambda v: (v[0] - v[1]) / (2 * NUDGE), [above, below], least=8)
    return line(
        f"Check: nudge this weight by ±{NUDGE:g} and measure E.",
        Html("<br>"),
        f"({a} − {b}) / {2 * NUDGE:g}",
        equals((above - below) / (2 * NUDGE), 3),
    )


def logs(s: Scene, y: Vector) -> Html:
    chances = y[s.targets]
    shown = operands(lambda p: -np.log(p).sum(), chances)
    shown = [text if p else "≈0" for text, p in zip(shown, chances, strict=True)]
    return join(*(join("−log ", chip("target", text)) for text in shown), between=" ")
