"""Making and marking. W2V_CLASS_SIZE sets the size of the generated class."""

import csv
import os
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from tests.homework import ASSIGNMENTS, ODD, Student, role
from tests.page import Page
from w2v_core.classroom.commands import colab, homework

pytest.importorskip("nbgrader", reason="needs the extra: pip install -e '.[homework]'")
FIRST = ["hw1_one_step"]
WRITTEN, CODE = "hw1_one_step: q10_error_written", "hw1_one_step: q11_predict"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    homework.main(["make", str(folder := tmp_path_factory.mktemp("made"))])
    return folder


@pytest.fixture
def course(made, tmp_path):
    return shutil.copytree(made, tmp_path / "course")


def mark(course, work):
    homework.main(["mark", str(course), str(work)])
    with (course / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def save_from_a_spreadsheet(course, rows):
    with (course / "marks.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*rows[0]], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)


def test_students_get_no_answer_and_each_class_its_own_hidden_inputs(made, tmp_path):
    homework.main(["make", str(tmp_path)])
    for name in ASSIGNMENTS:
        theirs = (made / "students" / f"{name}.ipynb").read_text("utf-8")
        for secret in "SOLUTION", "HIDDEN", "seed=", "Model answer", "Rubric", "Hint":
            assert secret not in theirs
        for cell in nbformat.reads(theirs, 4).cells:
            if role(cell).get("solution"):
                assert "return" not in cell.source
        assert len({(f / "teacher" / f"{name}.ipynb").read_bytes() for f in (made, tmp_path)}) == 2


def test_making_again_keeps_the_teachers_edits_and_releases_them(course, monkeypatch):
    path = course / "teacher" / "hw1_one_step.ipynb"
    path.write_text(edited := path.read_text("utf-8").replace("Allow two", "Allow 2"), "utf-8")
    homework.main(["make", str(course)])
    assert path.read_text("utf-8") == edited
    assert "Allow 2" in (course / "students" / path.name).read_text("utf-8")
    assert "Allow two" in (course / "replaced" / path.name).read_text("utf-8")
    monkeypatch.chdir(course)
    with pytest.raises(SystemExit, match="holds homework solutions"):
        colab.main(["github.com/a/b", "--lessons", "teacher"])


def test_a_generated_class_gets_its_known_marks(course, tmp_path, capfd):
    size, students = int(os.environ.get("W2V_CLASS_SIZE", len(ODD) + 1)), {}
    for n in range(size):
        student = Student(course, list(ASSIGNMENTS) if size > 20 or n < 2 else FIRST, n, n % 3 / 3)
        odd = ODD[n % 40 - 1] if 0 < n % 40 <= len(ODD) else None
        students[f"student {n}"] = student, student.hand_in(tmp_path / "in" / f"student {n}", odd)
    rows = mark(course, tmp_path / "in")
    printed = capfd.readouterr()
    assert "100%" in printed.err
    assert rows.keys() == students.keys()
    for name, (student, note) in students.items():
        got = {column: rows[name][column] for column in student.expected}
        assert got == {c: "" if n is None else str(n) for c, n in student.expected.items()}, name
        assert float(rows[name]["total"]) == sum(filter(None, student.expected.values()))
        assert note in rows[name]["notes"]
        assert not note or any(f"{name}:" in x and note in x for x in printed.out.splitlines())
        feedback = Page((course / "feedback" / f"{name}.html").read_text("utf-8")).text
        assert [told for told in student.told if told not in feedback] == [], name
        assert "Model answer" not in feedback
    written = Page((course / "written.html").read_text("utf-8"))
    assert "My <b>own</b>" in written.text
    assert "Rubric" in written.text


def test_typed_marks_outlast_a_spreadsheet_a_resubmission_and_the_next_week(course, tmp_path):
    names = {"Zoë": "Zoë", "=1+1": "'=1+1", "007": "'007", "May 5": "'May 5"}
    for n, name in enumerate(names):
        Student(course, FIRST, n).hand_in(tmp_path / "in" / name)
    rows = mark(course, tmp_path / "in")
    assert rows.keys() == set(names.values())
    assert {row["total"] for row in rows.values()} == {"24"}
    rows = {name: row | {"my own": "café"} for name, row in rows.items()}
    rows["Zoë"] |= {WRITTEN: "3,5", CODE: "1", "comment": "<i>Good</i>", "notes": "private"}
    rows["'007"] |= {"student": "007", "total": "20"}
    save_from_a_spreadsheet(course, [*rows.values()])

    shutil.rmtree(tmp_path / "in" / "Zoë")
    Student(course, FIRST, 9).hand_in(tmp_path / "in" / "Zoë")
    Student(course, [*FIRST, "hw3_real_vectors"], 9).hand_in(tmp_path / "week 3" / "Zoë")
    (tmp_path / "week 3" / "Zoë" / "hw1_one_step.ipynb").unlink()
    for work, total in ("in", "25.5"), ("week 3", "42.5"), ("week 3", "42.5"):
        rows = mark(course, tmp_path / work)
        assert [rows["Zoë"][c] for c in (WRITTEN, CODE, "total", "notes")] == [
            "3.5",
            "1",
            total,
            "private",
        ]
        assert [rows["'007"][c] for c in ("total", "adjustment", "my own")] == ["20", "-4", "café"]
    feedback = Page((course / "feedback" / "Zoë.html").read_text("utf-8")).text
    assert "<i>Good</i>" in feedback
    assert "3.5 of 5" in feedback
    assert "private" not in feedback

    rows["Zoë"][WRITTEN] = "35"
    save_from_a_spreadsheet(course, [*rows.values()])
    before = (course / "marks.csv").read_bytes()
    with pytest.raises(SystemExit, match=r"Zoë has '35'.*0 to 5"):
        mark(course, tmp_path / "in")
    assert (course / "marks.csv").read_bytes() == before


def test_a_broken_assignment_marks_nobody(course, tmp_path):
    Student(course, FIRST, 0).hand_in(tmp_path / "in" / "Ann")
    path = course / "teacher" / "hw1_one_step.ipynb"
    path.write_text(path.read_text("utf-8").replace("import numpy", "import nompy"), "utf-8")
    with pytest.raises(SystemExit, match="teacher's own hw1_one_step fails"):
        mark(course, tmp_path / "in")
    assert not (course / "marks.csv").exists()


def test_plain_nbgrader_takes_the_assignments_as_they_are(course, tmp_path):
    name = "hw3_real_vectors"
    (tmp_path / "source" / name).mkdir(parents=True)
    shutil.copy(course / "teacher" / f"{name}.ipynb", tmp_path / "source" / name)
    student = Student(course, [*FIRST, name], 4, slips=0.5)
    student.hand_in(tmp_path / "submitted" / "ann" / name)
    (tmp_path / "submitted" / "ann" / name / "hw1_one_step.ipynb").unlink()
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for step in ["generate_assignment", name], ["autograde", name], ["export"]:
        command = [sys.executable, "-m", "nbgrader", *step]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    (row,) = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    known = [n or 0 for column, n in student.expected.items() if column.startswith(name)]
    assert 0 < float(row["score"]) == sum(known) < 17


def test_a_sheet_that_is_left_open_between_runs_is_understood(course, tmp_path):
    Student(course, FIRST, 0).hand_in(tmp_path / "in" / "Fay_101_assignsubmission_file")
    (tmp_path / "in" / "Late").mkdir()
    on_screen = mark(course, tmp_path / "in")
    Student(course, FIRST, 1).hand_in(tmp_path / "in" / "Late" / "work")
    for column, total in (WRITTEN, "29"), ("hw1_one_step: q16_zeros_written", "34"):
        on_screen["Fay"][column] = "5"
        save_from_a_spreadsheet(course, [*on_screen.values()])
        rows = mark(course, tmp_path / "in")
        assert [rows[name]["total"] for name in ("Fay", "Late")] == [total, "24"]


def test_work_that_is_out_of_place_is_found(course, tmp_path):
    student, folder = Student(course, FIRST, 0), tmp_path / "in" / "Ann"
    notebook = student.notebooks[FIRST[0]]
    at = {cell.id: n for n, cell in enumerate(notebook.cells)}
    first, second, third = (n for id_, n in at.items() if id_.endswith("written"))
    cells, loss = notebook.cells, notebook.cells[at["answer_example_loss"]]
    right = loss.source.replace("np.log", "math.log")
    cells[1].source += "\nimport math"
    cells[first - 1].source += " In the question."
    cells[first].source = cells[second].source = "YOUR ANSWER HERE"
    cells[third] = nbformat.v4.new_code_cell("# In a code cell.")
    cells.append(nbformat.v4.new_markdown_cell(r"At the end: $$\begin{aligned}a&=1\end{aligned}$$"))
    loss.source = right.replace("- shifted[", "+ shifted[") + "  # a longer, older, wrong one"
    student.hand_in(folder)
    loss.source = right
    nbformat.write(notebook, folder / "hw1_one_step (1).ipynb")
    for name in "working.jpg", "all.zip":
        (folder / name).write_bytes(b"\0")
    (row,) = mark(course, tmp_path / "in").values()
    assert [row["total"], *(row[c] for c in row if c.startswith("hw1") and "written" in c)] == [
        "24",
        "",
        "",
        "",
    ]
    for note in "copies differ", "working.jpg is not a notebook", "unpack it":
        assert note in row["notes"]
    text = Page((course / "written.html").read_text("utf-8")).text
    assert all(
        words in text for words in ("In the question.", "At the end: a=1", "In a code cell.")
    )
