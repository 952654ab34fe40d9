"""Marking a class: a folder for each student in, and the table and the pages out."""

import json
import multiprocessing
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from tqdm import tqdm

from w2v_core.classroom.lessons import notebooks_in, read_lesson
from w2v_core.classroom.marking.assignments import questions, release, role
from w2v_core.classroom.marking.autograding import Marked, autograde, fingerprint
from w2v_core.classroom.marking.handed_in import Work, find_work, student_of
from w2v_core.classroom.marking.marks_table import MarksTable, same_student
from w2v_core.classroom.marking.mending import mended
from w2v_core.classroom.marking.reports import column, feedback, written_answers
from w2v_core.files import write_files


class Marking:
    """Results are kept in marked/, so a second run, or the next week's, runs only what is new."""

    def __init__(self, folder: Path) -> None:
        if not (folder / "teacher").is_dir():
            raise ValueError(f"There is no {folder / 'teacher'}: give the folder that make wrote.")
        self.folder, self.sources = folder, notebooks_in(folder / "teacher")
        self.teachers = {path.stem: read_lesson(path) for path in self.sources}
        self.worth = {
            column(assignment, question): role(cell)["points"]
            for assignment, notebook in self.teachers.items()
            for question, cell in questions(notebook).items()
        }
        self.marked: dict[str, dict[str, Marked]] = {
            path.stem: {
                a: m for a, m in json.loads(path.read_bytes()).items() if a in self.teachers
            }
            for path in sorted((folder / "marked" / "students").glob("*.json"))
        }
        self.notes: dict[str, list[str]] = {}
        MarksTable(folder, self.worth)  # a slip in it is reported now, and not after the wait

    def mark(self, submissions: Path, jobs: int) -> Iterator[str]:
        """Yields a line for each thing that the teacher should know."""
        entries = [p for p in sorted(submissions.iterdir()) if not p.name.startswith((".", "__"))]
        folders = [path for path in entries if path.is_dir()]
        students = {student_of(folder): folder for folder in folders}
        if not students:
            raise ValueError(f"{submissions} has no folders: put each student's work in their own.")
        if len(set(map(same_student, students))) < len(folders):
            raise ValueError(
                f"Two folders in {submissions} are for students of one name: rename one."
            )
        yield from (
            f"{p.name} is in no student's folder, so it was not marked."
            for p in entries
            if p not in folders
        )
        with tempfile.TemporaryDirectory() as scratch:
            released = {path.stem: release(path, Path(scratch)) for path in self.sources}
            waiting = self._gather(students, released)
            if waiting:
                self._run(Path(scratch), waiting, released, jobs)
        yield from self._publish()
        yield from (f"{name}: {line}" for name in students for line in self._notes_on(name))

    def _gather(
        self, students: dict[str, Path], released: dict[str, Any]
    ) -> dict[tuple[str, str], Any]:
        """The notebooks that have to be run, by student and assignment."""
        waiting, due = {}, set[str]()
        for name, folder in students.items():
            self.marked.setdefault(name, {})
            try:
                found, self.notes[name] = find_work(folder, released)
            except OSError as error:
                found, self.notes[name] = {}, [f"The folder cannot be read ({error.strerror})."]
            due |= set(found)
            for assignment, work in found.items():
                if notebook := self._to_run(name, assignment, work, released[assignment]):
                    waiting[name, assignment] = notebook
        for name in students:
            for assignment in due:
                self.marked[name].setdefault(assignment, _unmarked("Nothing is handed in so far."))
            self._store(name)
        return waiting

    def _to_run(self, name: str, assignment: str, work: Work, released: Any) -> Any:
        """The mended notebook, or None if it is unreadable or is marked already."""
        earlier = self.marked[name].get(assignment, _unmarked(""))
        if work.notebook is None and not earlier["answers"]:
            self.marked[name][assignment] = _unmarked(work.note)
            return None
        self.notes[name] += [f"{assignment}: {work.note}"] if work.note else []
        notebook = work.notebook and mended(work.notebook, released)
        if not notebook or self._fingerprint(assignment, notebook) == earlier["fingerprint"]:
            return None
        if earlier["answers"]:
            self.notes[name].append(f"{assignment}: Marked again. Look over your own marks.")
        return notebook

    def _run(
        self, course: Path, waiting: dict[tuple[str, str], Any], released: dict[str, Any], jobs: int
    ) -> None:
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
        try:
            trials = {
                name: pool.submit(
                    autograde, course, name, mended(self.teachers[name], released[name])
                )
                for name in sorted({assignment for _, assignment in waiting})
            }
            for name, trial in trials.items():  # or a broken set-up would give everyone 0
                for question, answer in trial.result()[0].items():
                    if answer["verdict"]:
                        raise ValueError(
                            f"Nothing was marked: the teacher's own {name} fails {question} "
                            f"in Jupyter's python3 kernel. {answer['verdict']}"
                        )
            runs = {pool.submit(autograde, course, key[1], waiting[key]): key for key in waiting}
            for run in tqdm(as_completed(runs), "Marking", len(runs), unit="notebook"):
                name, assignment = runs[run]
                try:
                    answers, problem = run.result()
                    seal = self._fingerprint(assignment, waiting[name, assignment])
                    result = Marked(fingerprint=seal, answers=answers, problem=problem)
                except Exception as error:  # whatever it is, the others must still be marked
                    result = _unmarked(f"Not marked ({error}). The next run will try again.")
                self.marked[name][assignment] = result
                self._store(name)
        finally:
            pool.shutdown(cancel_futures=True)

    def _fingerprint(self, assignment: str, notebook: Any) -> str:
        return fingerprint(self.teachers[assignment], notebook)

    def _store(self, name: str) -> None:
        path = self.folder / "marked" / "students" / f"{name}.json"
        write_files({path: [json.dumps(self.marked[name]).encode()]})

    def _notes_on(self, name: str) -> list[str]:
        problems = sorted(
            f"{a}: {m['problem']}" for a, m in self.marked[name].items() if m["problem"]
        )
        return [*problems, *self.notes.get(name, [])]

    def _publish(self) -> list[str]:
        table, pages = MarksTable(self.folder, self.worth), {}  # as it stands now, after the wait
        for name, results in self.marked.items():
            points = {
                column(assignment, question): result["answers"].get(question, {"points": 0})[
                    "points"
                ]
                for assignment, result in results.items()
                for question in questions(self.teachers[assignment])
            }
            row = table.enter(name, points, " ".join(self._notes_on(name)))
            in_order = dict(sorted(results.items()))
            pages[self.folder / "feedback" / f"{name}.html"] = feedback(
                name, row, in_order, self.teachers
            )
        pages[self.folder / "written.html"] = written_answers(self.marked, self.teachers)
        table.save()
        write_files({path: [html.encode(errors="replace")] for path, html in pages.items()})
        return table.remarks()


def _unmarked(problem: str) -> Marked:
    return Marked(fingerprint="", answers={}, problem=problem)
