"""The teacher's notebooks, in nbgrader's format, and the students' copies that it makes of them."""

import logging
import os
import re
import secrets
import shutil
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.converters.base import NbGraderException
from nbgrader.coursedir import CourseDirectory

from w2v_core.classroom.exercises import homework
from w2v_core.classroom.lessons import notebooks_in, read_lesson
from w2v_core.files import save_as_new, write_files

SOURCES = Path(homework.__file__).with_name("assignments")
QUIET = logging.Logger("nbgrader", logging.ERROR)


def make(folder: Path) -> Iterator[str]:
    """Write the teacher's notebooks if there are none, and the students' from the teacher's."""
    if not any((folder / "teacher").glob("*.ipynb")):
        seed = f"seed={secrets.randbelow(10**12)}"  # so that no two classes share hidden inputs
        sources = {path.name: path.read_text("utf-8") for path in notebooks_in(SOURCES)}
        write_files(
            {
                folder / "teacher" / name: [re.sub(r"seed=1\b", seed, text).encode()]
                for name, text in sources.items()
            }
        )
    else:
        yield f"The notebooks in {folder / 'teacher'} are kept as they are."
    with tempfile.TemporaryDirectory() as course:
        for path in notebooks_in(folder / "teacher"):
            copy = folder / "students" / path.name
            notebook = release(path, Path(course))
            if copy.exists() and _cells(read_lesson(copy)) != _cells(notebook):
                kept = shutil.move(copy, save_as_new(folder / "replaced" / path.name, Path.touch))
                yield f"The earlier {copy} differed, and is now {kept}."
            write_files({copy: [nbformat.writes(notebook).encode()]})


def _cells(notebook: Any) -> list[str]:
    return [cell.source for cell in notebook.cells]


def release(teachers: Path, course: Path) -> Any:
    """Enter a teacher's notebook in an nbgrader course, and return the students' version."""
    programs = sysconfig.get_path("scripts")  # nbgrader looks for its alembic program on PATH
    if programs not in os.get_exec_path():
        os.environ["PATH"] = os.pathsep.join([programs, *os.get_exec_path()])
    source = course / "source" / teachers.stem / teachers.name
    source.parent.mkdir(parents=True)
    nbformat.write(read_lesson(teachers), source)
    directory = CourseDirectory(root=str(course), assignment_id=teachers.stem)
    try:
        GenerateAssignment(directory, log=QUIET).start()
    except NbGraderException:
        raise ValueError(f"nbgrader cannot release {teachers}, for the reason above.") from None
    return nbformat.read(course / "release" / teachers.stem / teachers.name, as_version=4)


def role(cell: Any) -> Any:
    """A cell's part in the assignment: its grade_id, points, and whether it is a solution."""
    about = cell.metadata.get("nbgrader")
    return about if isinstance(about, dict) else {}


def questions(notebook: Any) -> dict[str, Any]:
    """The cells that carry points, by name: tests, and written answers."""
    return {role(cell)["grade_id"]: cell for cell in notebook.cells if role(cell).get("grade")}
