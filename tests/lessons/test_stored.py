"""What is stored in the lessons. nbval runs them."""

import dis
import re
from types import CodeType

import nbformat
import pytest

from w2v_core.classroom import needs
from w2v_core.classroom.lessons import lessons

LESSONS = lessons()
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


@each_lesson
def test_it_reads_well_with_no_kernel(path):
    assert path.stat().st_size < 500_000
    assert "vnd.jupyter.widget" not in path.read_text("utf-8")
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert cell.outputs, cell.source
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"


def names_taken_and_set(code):
    """The names that some code takes from other cells, and those that it sets."""
    taken, own = set(), set()
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in own:
            taken.add(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            own.add(step.argval)
    for function in code.co_consts:
        if isinstance(function, CodeType):
            taken |= names_taken_and_set(function)[0] - own
    return taken, own


@each_lesson
def test_no_cell_reuses_a_name_that_going_back_to_an_earlier_cell_would_read(path):
    needed = set()
    for cell in cells(path, "code"):
        taken, own = names_taken_and_set(compile(cell.source, path.name, "exec"))
        needed |= taken
        assert not own & needed, cell.source


@each_lesson
def test_shown_source_fits_a_projector(path):
    for cell in cells(path, "code"):
        for output in cell.outputs:
            lines = output.get("data", {}).get("text/markdown", "").splitlines()
            assert [line for line in lines if len(line) > 88] == []


@each_lesson
def test_it_has_a_recap_and_live_links_to_the_next(path):
    prose = "\n".join(cell.source for cell in cells(path, "markdown"))
    assert "## Recap" in prose
    assert "What we simplified" in prose
    links = re.findall(r"\]\(([^)]+\.ipynb)\)", prose)
    for name, anchor in re.findall(r"\]\(([^)]+\.ipynb)#(.+?)\)", prose):
        headings = "\n".join(cell.source for cell in cells(path.with_name(name), "markdown"))
        assert f"## {anchor.replace('-', ' ')}\n" in headings
    assert set(links) <= {lesson.name for lesson in LESSONS}
    assert links[-1] == LESSONS[(LESSONS.index(path) + 1) % len(LESSONS)].name
    if path == LESSONS[0]:
        assert set(links) == {lesson.name for lesson in LESSONS[1:]}


@each_lesson
def test_each_question_has_one_right_option_and_explains_them_all(path):
    prose = "\n".join(cell.source for cell in cells(path, "markdown"))
    if path.stem not in ("00_start_here", "08b_capstone"):
        questions = re.split(r"\*\*\d\. ", prose.split("## Check yourself")[1].split("\n## ")[0])[
            1:
        ]
        assert len(questions) in (2, 3)
        for question in questions:
            assert question.count("✓") == 1
            assert (
                len(re.findall(r"<blockquote><b>[^<]*</b> \S", question))
                == question.count("<summary>")
                >= 2
            )


@each_lesson
def test_each_widget_has_a_prediction_before_it_and_an_answer_after(path):
    all_cells = nbformat.read(path, as_version=4).cells
    widgets = [
        n for n, cell in enumerate(all_cells) if "a still picture" in str(cell.get("outputs"))
    ]
    assert widgets or "capstone" in path.name
    for n in widgets:
        assert "**Predict.**" in all_cells[n - 1].source
        assert "<details>" in all_cells[n + 1].source


def test_the_stored_cost_of_softmax_grows_with_the_vocabulary():
    (path,) = (path for path in LESSONS if path.name.startswith("09"))
    costs = re.findall(r">(\d+\.\d+)<", cells(path, "code")[0].outputs[0].data["text/html"])[1::2]
    small, middling, large = map(float, costs)
    assert 25 * small < 5 * middling < large


def test_a_missing_extra_gets_a_sentence_and_no_traceback():
    with pytest.raises(ImportError) as caught:
        needs("numpy", "not_installed")
    (shown,) = caught.value._render_traceback_()
    assert "%pip install not_installed in" in shown
