"""Writing, keeping and handing in answers in the browser edition."""

import json
import re

import nbformat
from playwright.sync_api import expect

from tests.homework import ASSIGNMENTS
from tests.lab import button
from tests.website import wait_until_ready
from w2v_core.classroom.commands import homework


def test_the_homework_runs_and_a_double_click_is_enough_to_write_in_it(website, tmp_path):
    homework.main(["make", str(tmp_path)])
    for name in ASSIGNMENTS:  # the teacher's own answers, without the hidden tests
        notebook = nbformat.read(tmp_path / "students" / f"{name}.ipynb", 4)
        for cell, model in zip(
            notebook.cells, nbformat.read(ASSIGNMENTS[name], 4).cells, strict=True
        ):
            if cell.id.startswith("answer_"):
                cell.source = re.sub(" *### .*", "", model.source)
        nbformat.write(notebook, tmp_path / "students" / f"{name}.ipynb")
    website.build("--homework", tmp_path)
    for name in ASSIGNMENTS:
        with website.visit() as page:
            website.run(page, name)
            page.locator("p:text-is('YOUR ANSWER HERE')").first.dblclick()
            expect(page.locator(".jp-MarkdownCell .cm-content:focus")).to_have_count(1)
            page.keyboard.type("add 0 to y")
            expect(page.locator(".cm-content", has_text="add 0 to y")).to_have_count(1)
            with page.expect_download() as download:
                button(page, "Download my work").click()
            expect(page.locator("#w2v-bar")).to_contain_text("still blank")
            text = download.value.path().read_text("utf-8")
            results = [
                str(c.outputs) for c in nbformat.reads(text, 4).cells if "self_check(" in c.source
            ]
            assert all("✓" in result for result in results)
            assert not re.search('"error"|This cell is waiting', text)


def test_the_bar_keeps_each_warning_for_as_long_as_it_is_true(website, tmp_path):
    answer = nbformat.v4.new_markdown_cell("", metadata={"nbgrader": {"solution": True}})
    cells = [answer, nbformat.v4.new_code_cell("x = 0")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "work.ipynb")
    website.build("--lessons", tmp_path)
    lesson = "jupyterapp.shell.currentWidget.context"

    def write(page, cell, text, then=""):
        page.evaluate(f"{lesson}.model.cells.get({cell}).sharedModel.source = '{text}'; {then}")

    with website.visit(viewport={"width": 360, "height": 740}) as page:
        website.press_run(page, "work")
        bar = page.locator("#w2v-bar")
        expect(button(bar, "Download my work")).to_be_visible()
        page.evaluate(f"{lesson}.save = () => Promise.reject(new Error('The disk is full')); 0")
        write(page, 1, "x = 1")
        expect(bar).to_contain_text("NOT be saved")
        cut_off = bar.get_by_role("status").evaluate("e => e.scrollHeight - e.clientHeight")
        assert cut_off < 7  # half a line
        wait_until_ready(page)
        expect(bar).to_contain_text("NOT be saved")

        page.evaluate(f"delete {lesson}.save")
        write(page, 1, "x = 2", then="document.querySelector('#w2v-bar button').click()")
        page.wait_for_function(f"!{lesson}.model.dirty")  # so the save came after the download
        expect(bar).to_contain_text("1 written answer is still blank")
        write(page, 0, "Because.")
        expect(bar).to_contain_text("Changed since your download")
        button(bar, "Download my work").click()
        expect(bar).to_contain_text("Downloaded.")


def test_answers_outlast_a_reload_and_a_new_site_and_unedited_lessons_are_renewed(
    website, tmp_path
):
    def publish(version):
        for name in "edited", "run":
            cells = [nbformat.v4.new_markdown_cell(f"# {version}\n[Other](run.ipynb)")]
            cells.append(nbformat.v4.new_code_cell("answer = 0"))
            notebook = nbformat.v4.new_notebook(cells=cells)
            nbformat.write(notebook, tmp_path / f"{name}.ipynb")
        website.build("--lessons", tmp_path)

    publish("First")
    with website.visit() as page:
        website.run(page, "edited")
        page.locator(".jp-CodeCell .cm-content").click()
        page.keyboard.press("End")
        page.keyboard.type(" + 42")
        expect(page.locator("#w2v-bar")).to_contain_text("Saved in this browser")
        page.get_by_role("link", name="Other").click()
        page.get_by_role("link", name="Run this lesson").click()
        wait_until_ready(page)

        publish("Second")
        page.reload()
        expect(page.get_by_role("heading", name="Second")).to_be_visible()
        website.run(page, "edited")
        page.reload()
        expect(page.locator(".jp-CodeCell")).to_contain_text("0 + 42")
        with page.expect_download() as download:
            button(page, "Download my work").click()
        assert download.value.suggested_filename == "edited.ipynb"
        cells = json.loads(download.value.path().read_bytes())["cells"]
        assert cells[1]["source"] == "answer = 0 + 42"
        button(page, "Open the new version beside mine").click()
        expect(page.get_by_role("heading", name="Second")).to_be_visible()
        website.press_run(page, "edited")
        expect(page.locator(".jp-CodeCell")).to_contain_text("0 + 42")
