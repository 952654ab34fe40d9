"""Putting a student's answers back into the assignment as it was released."""

import copy
import html
import re
from collections import defaultdict
from typing import Any

import nbformat

from w2v_core.classroom.marking.assignments import role


def signs_of(cell: Any) -> set[str]:
    """What a cell may be recognised by. Some editors drop its metadata, and some its id."""
    return {str(sign) for sign in (cell.get("id"), role(cell).get("grade_id")) if sign}


def is_written(cell: Any) -> bool:
    return cell.cell_type == "markdown" and bool(role(cell).get("solution"))


def lined_up(notebook: Any, released: Any) -> tuple[dict[int, Any], dict[int, list[Any]]]:
    """The student's version of each released cell, by its place; and their own cells after each."""
    cells = released.cells
    places = {sign: n for n, cell in enumerate(cells) for sign in signs_of(cell)}
    given = {cell.source: n for n, cell in enumerate(cells) if not role(cell).get("solution")}
    theirs: dict[int, Any] = {}
    own, at = defaultdict[int, list[Any]](list), -1
    for cell in notebook.cells:
        known = [places[sign] for sign in sorted(signs_of(cell)) if sign in places]
        n = known[0] if known else given.get(cell.source)
        if n is None and cells[at + 1 :] and role(cells[at + 1]).get("solution"):
            n = at + 1 if cell.cell_type == cells[at + 1].cell_type else None
        if n is not None and n not in theirs:
            at, theirs[n] = n, cell
        elif cell.source.strip():
            own[at].append(cell)
    return theirs, own


def mended(notebook: Any, released: Any) -> Any:
    """The tests as released, so that no edit to one counts, with all the student's own code.

    Cells tagged "not-marked", which only show results, are left out.
    """
    theirs, own = lined_up(notebook, released)
    written = _written_answers(released.cells, theirs, own)
    cells = _code(own[-1])
    for n, cell in enumerate(copy.deepcopy(released.cells)):
        if is_written(cell):
            cell.source = written[n] or cell.source
            cells.append(cell)
        elif role(cell).get("solution"):
            cell.source = theirs[n].source if n in theirs else ""
            cells.append(cell)
        elif cell.cell_type == "code" and not _only_shows(cell):
            cells.append(cell)
            if n in theirs and theirs[n].source != cell.source and not role(cell).get("grade"):
                cells += _code([theirs[n]])  # they may have added an import
        cells += _code(own[n])
    return nbformat.v4.new_notebook(cells=cells, metadata=released.metadata)


def _code(cells: list[Any]) -> list[Any]:
    return [nbformat.v4.new_code_cell(cell.source) for cell in cells if cell.cell_type == "code"]


def _only_shows(cell: Any) -> bool:
    return "not-marked" in cell.metadata.get("tags", [])


def _written_answers(
    cells: list[Any], theirs: dict[int, Any], own: dict[int, list[Any]]
) -> dict[int, str]:
    """All that the teacher should read for each, wherever the student has typed it."""

    def added(n: int) -> list[str]:
        """What they wrote in this released cell, and after it."""
        edit = theirs[n].source.replace(cells[n].source, "").strip() if n in theirs else ""
        return [edit] * bool(edit) + [_with_results(cell) for cell in own[n]]

    places = [n for n, cell in enumerate(cells) if is_written(cell)]
    claimed = {*places, *(n - 1 for n in places)}  # an answer, and its question
    elsewhere = [
        text
        for n in set(range(len(cells))) - claimed
        for text in (
            added(n)
            if cells[n].cell_type == "markdown"
            else [cell.source for cell in own[n] if cell.cell_type != "code"]
        )
    ]
    answers = {}
    for n in places:
        parts = added(n - 1) + added(n)
        if not parts and elsewhere:
            parts = ["[No answer here. Elsewhere in the notebook:]", *elsewhere]
        shows = theirs.get(n - 2) if n > 1 and _only_shows(cells[n - 2]) else None
        if parts and shows and shows.source != cells[n - 2].source:
            parts += ["[Their edited cell above:]", _with_results(shows)]
        answers[n] = "\n\n".join(parts)
    return answers


def _with_results(cell: Any) -> str:
    """A cell's source, and the start of its saved results as plain text."""
    results = ""
    for output in cell.get("outputs", []):
        markup = output.get("data", {}).get("text/html", "")[:100_000].replace("</tr>", "\n")
        text = html.unescape(re.sub("<[^<>]*>", " ", markup)).strip()
        results += "\n" + (
            text or output.get("text") or output.get("data", {}).get("text/plain", "")
        )
    return cell.source + results[:3000]
