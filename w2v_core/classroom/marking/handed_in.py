"""Finding a student's notebooks, and mending what editors and accidents have done to them."""

import copy
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from w2v_core.classroom.lessons import read_lesson
from w2v_core.classroom.marking.assignments import role

MAX_BYTES = 50_000_000


class Work(NamedTuple):
    notebook: Any  # or None
    note: str = ""


def find_work(folder: Path, released: Mapping[str, Any]) -> tuple[dict[str, Work], list[str]]:
    """The work for each assignment, known by its cells under any name; and notes on other files."""
    found: dict[str, list[tuple[Path, Any]]] = {}
    work, strays = {}, []
    for path in _files(folder):
        name = path.relative_to(folder).as_posix()
        try:
            if path.stat().st_size > MAX_BYTES:
                raise ValueError
            notebook = read_lesson(path)
        except (ValueError, OSError, RecursionError):
            problem = f"{name} is not a readable notebook of under {MAX_BYTES // 10**6} MB."
            if path.stem in released:
                work[path.stem] = Work(None, problem)
            else:
                strays.append(problem)
            continue
        if assignment := _which(notebook, path, released):
            found.setdefault(assignment, []).append((path, notebook))
        else:
            strays.append(f"{name} is none of the assignments.")
    for assignment, copies in found.items():
        # A second download gets another name, so the copy with most in it is the one that is meant.
        path, notebook = max(copies, key=lambda c: _filled_in(c[1], released[assignment]))
        note = "" if path.stem == assignment else f"Marked from {path.name}."
        if len(copies) > 1:
            note = f"Of {len(copies)} copies, the fullest was marked: {path.relative_to(folder)}."
        work[assignment] = Work(notebook, note)
    return work, strays


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__MACOSX")) or path.is_symlink():
            continue
        if path.is_dir():
            yield from _files(path)
        elif path.is_file() and not path.name.lower().endswith((".png", ".jpg", ".db", ".ini")):
            yield path


def _marks_of(cell: Any) -> set[str]:
    """What a cell may be recognised by. Some editors drop its metadata, and some its id."""
    return {str(mark) for mark in (cell.get("id"), role(cell).get("grade_id")) if mark}


def _which(notebook: Any, path: Path, released: Mapping[str, Any]) -> str | None:
    def signs(cells: Any) -> set[str]:
        return {sign for cell in cells for sign in (cell.source, *_marks_of(cell))}

    own = signs(notebook.cells)
    shared = {name: len(own & signs(released[name].cells)) for name in released}
    best = max(shared, key=lambda name: (shared[name], name == path.stem))
    if shared[best] >= len(released[best].cells) / 2:
        return best
    return path.stem if path.stem in released else None


def _filled_in(notebook: Any, released: Any) -> tuple[int, int]:
    given = {cell.source for cell in released.cells}
    own = [cell.source for cell in notebook.cells if cell.source not in given]
    return len(own), len(json.dumps(own))


def mended(notebook: Any, released: Any) -> Any:
    """The assignment as it was released, with the student's answers and their own code cells.

    So no edit to a test, or to its metadata, reaches the marker. Cells tagged "not-marked", which
    only show results, are left out.
    """
    places = {mark: n for n, cell in enumerate(released.cells) for mark in _marks_of(cell)}
    given = {
        cell.source: n for n, cell in enumerate(released.cells) if not role(cell).get("solution")
    }
    answers: dict[int, str] = {}
    extra: dict[int, list[str]] = {}  # by the place of the cell that they follow
    at = -1
    for cell in notebook.cells:
        n = next((places[mark] for mark in sorted(_marks_of(cell)) if mark in places), None)
        n = given.get(cell.source) if n is None else n
        if n is None and released.cells[at + 1 :] and role(released.cells[at + 1]).get("solution"):
            n = at + 1 if cell.cell_type == released.cells[at + 1].cell_type else None
        if n is not None and n not in answers:
            at, answers[n] = n, cell.source
        elif cell.cell_type == "code":
            extra.setdefault(at, []).append(cell.source)
        elif at in answers and released.cells[at].cell_type == "markdown":
            answers[at] += "\n\n" + cell.source  # a written answer that runs on

    cells = [nbformat.v4.new_code_cell(source) for source in extra.get(-1, [])]
    for n, cell in enumerate(copy.deepcopy(released.cells)):
        if role(cell).get("solution"):
            cell.source = answers.get(n, "" if cell.cell_type == "code" else cell.source)
        if "not-marked" not in cell.metadata.get("tags", []):
            cells += [cell] if cell.cell_type == "code" or role(cell) else []
        cells += map(nbformat.v4.new_code_cell, extra.get(n, []))
    return nbformat.v4.new_notebook(cells=cells, metadata=released.metadata)
