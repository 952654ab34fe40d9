"""Finding a student's notebooks, whatever they are called."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from w2v_core.classroom.lessons import read_lesson
from w2v_core.classroom.marking.assignments import role
from w2v_core.classroom.marking.mending import lined_up, signs_of

MAX_BYTES = 50_000_000


class Work(NamedTuple):
    notebook: Any  # or None
    note: str = ""


def student_of(folder: Path) -> str:
    """Moodle adds a number to the name, and another for each assignment."""
    return re.sub(r"(?<=.)_\d+_assignsubmission_file_?$", "", folder.name)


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
            if path.suffix.lower() in (".zip", ".rar", ".7z", ".gz"):
                strays.append(f"{name} is an archive: unpack it there, and mark again.")
            elif path.suffix.lower() not in (".ipynb", ".json", ".txt"):
                strays.append(f"{name} is not a notebook: look at it yourself.")
            elif path.stem in released:
                work[path.stem] = Work(None, problem)
            else:
                strays.append(problem)
            continue
        if assignment := _which(notebook, path, released):
            found.setdefault(assignment, []).append((path, notebook))
        else:
            strays.append(f"{name} is none of the assignments.")
    for assignment, copies in found.items():
        path, notebook = max(
            copies, key=lambda copy: _latest(copy[0], copy[1], released[assignment])
        )
        note = "" if path.stem == assignment else f"Marked from {path.name}."
        if len({str([cell.source for cell in copy.cells]) for _, copy in copies}) > 1:
            names = ", ".join(str(other.relative_to(folder)) for other, _ in copies)
            note = f"The copies differ ({names}). Marked from {path.relative_to(folder)}."
        work[assignment] = Work(notebook, note)
    return work, strays


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__MACOSX")) or path.is_symlink():
            continue
        if path.is_dir():
            yield from _files(path)
        elif path.is_file() and not path.name.lower().endswith(("thumbs.db", "desktop.ini")):
            yield path


def _which(notebook: Any, path: Path, released: Mapping[str, Any]) -> str | None:
    def signs(cells: Any) -> set[str]:
        return {sign for cell in cells for sign in (cell.source, *signs_of(cell))}

    own = signs(notebook.cells)
    shared = {name: len(own & signs(released[name].cells)) for name in released}
    best = max(shared, key=lambda name: (shared[name], name == path.stem))
    if shared[best] >= len(released[best].cells) / 2:
        return best
    return path.stem if path.stem in released else None


def _latest(path: Path, notebook: Any, released: Any) -> tuple[int, int, float]:
    """Orders copies: by answers given, by the (2) that a browser adds to a name, and by date."""
    theirs, _ = lined_up(notebook, released)
    answered = sum(
        n in theirs and theirs[n].source != cell.source
        for n, cell in enumerate(released.cells)
        if role(cell).get("solution")
    )
    download = re.search(r"[(-](\d{1,3})\)?$", path.stem)
    return answered, int(download[1]) if download else 0, path.stat().st_mtime
