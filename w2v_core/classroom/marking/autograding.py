"""One notebook through nbgrader's autograder, and what came of it."""

import hashlib
import os
import shutil
import tempfile
import warnings
from pathlib import Path
from typing import Any, TypedDict

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde
from nbgrader.converters.base import NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveAutoGrades

from w2v_core.classroom.marking.assignments import QUIET, role
from w2v_core.classroom.marking.limits import CELL_SECONDS, STOPPED, LimitedExecute


class Answer(TypedDict):
    points: float | None  # None until the teacher has read it
    given: str  # the student's code or words
    verdict: str


class Marked(TypedDict):
    fingerprint: str
    answers: dict[str, Answer]  # by question
    problem: str


def fingerprint(*notebooks: Any) -> str:
    cells = [(cell.source, role(cell).get("points")) for nb in notebooks for cell in nb.cells]
    return hashlib.sha256(ascii(cells).encode()).hexdigest()


def autograde(course: Path, assignment: str, notebook: Any) -> tuple[dict[str, Answer], str]:
    """Each answer's mark, and any problem with the run. It works in a copy of the course."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # notebooks are marked side by side
    warnings.filterwarnings("ignore", module="nbgrader")  # SQLAlchemy's advice to it
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        root, place = Path(scratch), Path("student", assignment, f"{assignment}.ipynb")
        shutil.copy(course / "gradebook.db", root)
        (root / "submitted" / place).parent.mkdir(parents=True)
        nbformat.write(notebook, root / "submitted" / place)
        directory = CourseDirectory(root=str(root), assignment_id=assignment)
        steps = [LimitedExecute, SaveAutoGrades]
        try:
            Autograde(directory, log=QUIET, autograde_preprocessors=steps).start()
        except NbGraderException:
            raise RuntimeError("nbgrader could not run it, for the reason above") from None
        with Gradebook(directory.db_url) as book:
            grades = book.find_submission_notebook(assignment, assignment, "student").grades
            points = {grade.name: grade.auto_score for grade in grades}
        cells = nbformat.read(root / "autograded" / place, as_version=4).cells

    answers, code, trouble = {}, "", ""
    for cell in cells:
        about = role(cell)
        if cell.cell_type == "code" and about.get("solution"):
            code, trouble = cell.source, _error_in(cell)
        if about.get("grade"):
            written, name = about.get("solution"), about["grade_id"]
            verdict = "" if written else _error_in(cell)
            if trouble and verdict.startswith("NameError"):
                verdict = f"The answer's cell did not run. {trouble}"
            answers[name] = Answer(
                points=points[name], given=cell.source if written else code, verdict=verdict
            )
    stops = (_error_in(cell, only=(STOPPED, "CellTimeoutError")) for cell in cells)
    return answers, next(filter(None, stops), "").replace("before this point", "early")


def _error_in(cell: Any, only: tuple[str, ...] = ()) -> str:
    errors = {output.ename: output.evalue[:3000] for output in cell.get("outputs", [])}
    if "CellTimeoutError" in errors:
        return f"A cell was interrupted after {CELL_SECONDS} seconds. Is there an endless loop?"
    for name, message in errors.items():
        if not only or name in only:
            return message if name in (STOPPED, "WrongAnswer") else f"{name}: {message}"
    return ""
