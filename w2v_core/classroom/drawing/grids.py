"""Numbers and words laid out in HTML: matrices, bars, tables and strips of tokens."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from w2v_core.classroom.drawing.markup import (
    FAINT,
    RULE,
    Html,
    chip,
    join,
    note,
    shorten,
    tag,
    tint,
)
from w2v_core.classroom.drawing.numerals import decimals, number

MAX_SIDE = 40  # rows or columns in one grid
MAX_LABEL = 30  # letters; a longer label shows whole under the pointer


def _layout(rows: Iterable[Sequence[Html]], title: object) -> Html:
    """A table. Notebook viewers each restyle tables, so every part states its own look."""
    look = (
        "caption-side:top;text-align:left;padding:0;color:inherit;font-weight:bold;font-size:14px"
    )
    look += ";white-space:nowrap" if isinstance(title, str) else ""  # a row of words may wrap
    caption = tag("caption", title, style=look) if title else ""
    body = (tag("tr", *cells, style="background-color:transparent") for cells in rows)
    style = "border-collapse:collapse;table-layout:auto;width:auto;margin:0;font-size:13px"
    return tag("table", caption, tag("tbody", *body), style=style)


def _cell(content: object, style: str = "", scope: str = "", title: str = "") -> Html:
    """With a `scope`, "row" or "col", it is the heading of one."""
    style = f"padding:1px 3px;line-height:17px;text-align:right;{style}"
    if scope:
        return tag("th", content, scope=scope, style=f"font-weight:normal;{style}", title=title)
    return tag("td", content, style=style)


def _label(word: object, marked: bool = False, scope: str = "row") -> Html:
    return _heading(word if isinstance(word, Html) else str(word), marked, scope)


@lru_cache(maxsize=1000)
def _heading(word: Html | str, marked: bool, scope: str) -> Html:
    style = "white-space:nowrap" + (";font-weight:bold;text-decoration:underline" if marked else "")
    if scope == "col" and isinstance(word, str) and len(word) > 8:
        style += ";font-size:11px"  # or one long word makes its column far wider than the rest
    if isinstance(word, Html) or len(word) <= MAX_LABEL:
        return _cell(word, style, scope)
    return _cell(shorten(word, MAX_LABEL), style, scope, title=word)


@lru_cache(maxsize=1000)  # a move of a control leaves most cells as they were
def _number_cell(value: float | None, places: int, role: str | None, focus: bool) -> Html:
    style = f"border:{RULE};min-width:22px"
    if role:
        style += f";background-color:{tint(role)}"
    if focus:
        style += ";border:2px solid;padding:0 2px;font-weight:bold"
    return _cell("" if value is None else number(value, places) if value else "0", style)


def grid(
    values: ArrayLike,
    rows: Iterable[object] | None = None,
    columns: Iterable[object] | None = None,
    title: object = "",
    *,
    role: str = "input",
    mark_rows: Collection[int] = (),
    mark_columns: Collection[int] = (),
    focus: tuple[int, int] | None = None,
    digits: int | None = None,
    blank: bool = False,
) -> Html:
    """A matrix with labelled axes. A vector stands as a column, or lies down if given columns.

    An axis without labels is numbered from 0. Marked rows and columns get the role's colour.
    """
    matrix = np.asarray(values, dtype=float)
    if matrix.ndim == 1 and columns is None:
        matrix, columns, title = matrix[:, None], [tag("b", title)], ""
    elif matrix.ndim == 1:
        matrix, rows = matrix[None, :], rows or [""]
    rows = list(range(len(matrix)) if rows is None else rows)
    columns = list(range(matrix.shape[1]) if columns is None else columns)
    if matrix.shape != (len(rows), len(columns)):
        raise ValueError(
            f"The values have shape {matrix.shape}, but there are {len(rows)} row labels and "
            f"{len(columns)} column labels: check for a missing transpose."
        )
    shown = matrix[:MAX_SIDE, :MAX_SIDE]
    places = decimals(*shown[np.isfinite(shown)].tolist()) if digits is None else digits

    def cell(r: int, c: int, value: float) -> Html:
        marked = role if r in mark_rows or c in mark_columns else None
        return _number_cell(None if blank else value, places, marked, (r, c) == focus)

    header = [_label(w, c in mark_columns, "col") for c, w in enumerate(columns[:MAX_SIDE])]
    body = (
        [_label(rows[r], r in mark_rows), *(cell(r, c, value) for c, value in enumerate(row))]
        for r, row in enumerate(shown.tolist())
    )
    corner, title = (title, "") if len(str(title)) <= 8 else ("", title)
    picture = _layout([[_label(tag("b", corner), scope="col"), *header], *body], title)
    if shown.shape == matrix.shape:
        return picture
    return join(picture, note("The first {}×{} of {}×{}.".format(*shown.shape, *matrix.shape)))


def bar(share: float, role: str, width: int) -> Html:
    """It takes up the whole width, so that nothing beside it moves."""
    filled = round(width * min(share, 1)) if share > 0 else 0
    size = f"height:11px;width:{filled}px;margin-right:{width - filled}px"
    return tag("div", style=f"{size};background-color:{tint(role, 0.8)}")


def bars(
    pairs: Iterable[tuple[str, float]],
    title: object = "",
    *,
    role: str = "score",
    targets: Collection[str] = (),
    full: float = 1,
    width: int = 120,
    digits: int = 2,
) -> Html:
    """One bar for each (word, value). A value of `full` fills the width."""

    def row(word: str, value: float) -> list[Html]:
        length = bar(value / full, "target" if word in targets else role, width)
        return [
            _label(chip("target", shorten(word)) if word in targets else word),
            _cell(number(value, digits)),
            _cell(length, "vertical-align:middle;border:1px solid transparent"),
        ]

    return _layout((row(word, value) for word, value in pairs), title)


def table(header: Sequence[object], rows: Iterable[Sequence[object]], digits: int = 2) -> Html:
    """A table of words and numbers."""

    def cell(value: object, heading: bool = False) -> Html:
        style = f"padding:3px 8px;font-size:14px;line-height:20px;border-bottom:{RULE};"
        style += "text-align:left;"
        if heading:
            return _cell(value, f"{style}font-weight:bold", "col")
        return _cell(
            number(float(value), digits) if isinstance(value, float | np.floating) else value, style
        )

    return _layout([[cell(h, True) for h in header], *([*map(cell, row)] for row in rows)], "")


def strip(sentence: Sequence[str], inputs: Sequence[int], targets: Sequence[int]) -> Html:
    """A sentence with the inputs and targets at these positions picked out."""
    first, last = min(*inputs, *targets), max(*inputs, *targets)
    start, stop = (0, len(sentence)) if len(sentence) <= 14 else (max(first - 2, 0), last + 3)
    roles = dict.fromkeys(inputs, "input") | dict.fromkeys(targets, "target")
    tokens = [
        chip(roles[p], shorten(token))
        if p in roles
        else tag("bdi", shorten(token), style=f"{FAINT};padding:0 3px")
        for p, token in enumerate(sentence[start:stop], start)
    ]
    return join(*["…"] * (start > 0), *tokens, *["…"] * (stop < len(sentence)), between=" ")
