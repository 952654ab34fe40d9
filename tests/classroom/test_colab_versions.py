"""The copies for Colab, on Colab's versions, in Notebook 6: a real front end for ipywidgets 7.

W2V_COLAB_PYTHON names the Python from which to make that environment. Git is told to fetch the
repository's address from a local copy, so the lessons' own first cell does the installing.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import w2v_core as w2v
from tests.homework import ASSIGNMENTS
from tests.lab import button, menu, running_server, use_every_control
from w2v_core.classroom.commands.colab import write_copies
from w2v_core.classroom.lessons import lessons
from w2v_core.classroom.publishing import Repository

pytestmark = pytest.mark.skipif(
    not os.environ.get("W2V_COLAB_PYTHON"), reason="set W2V_COLAB_PYTHON; it installs packages"
)
ROOT, HOME = Path(__file__).parents[2], Repository("owner/name", "main")
NOTEBOOKS = [*lessons(), *ASSIGNMENTS.values()]


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("colab")
    programs, clone = scratch / "venv" / "bin", scratch / "clone"
    run(os.environ["W2V_COLAB_PYTHON"], "-m", "venv", programs.parent)
    run(programs / "pip", "install", "--no-compile", "-r", ROOT / ".ci" / "colab.txt")
    for name in "w2v_core", "notebooks":
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, clone)
    git = "git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    for step in ("init", "-b", "main"), ("add", "."), ("commit", "-m", "Copy"):
        run(*git, *step)
    write_copies(NOTEBOOKS, scratch / "lessons", HOME)
    (scratch / "start.py").write_text("import requests")  # as Colab does, which loads its chardet
    with running_server(
        scratch,
        [programs / "jupyter-notebook", f"--notebook-dir={scratch / 'lessons'}"],
        GIT_CONFIG_COUNT="1",
        GIT_CONFIG_KEY_0=f"url.{clone.as_uri()}.insteadOf",
        GIT_CONFIG_VALUE_0=HOME.address,
        PYTHONSTARTUP=str(scratch / "start.py"),
    ) as colab:
        colab.installed = lambda: set(run(programs / "pip", "freeze").split())
        colab.at_first = colab.installed()
        yield colab


def run_lesson(colab, number):
    (lesson,) = (path for path in NOTEBOOKS if path.name.startswith(f"{number}_"))
    colab.stop_kernels()
    page = colab.browser.new_page()
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    page.goto(f"{colab.address}/notebooks/{lesson.name}?token={colab.token}")
    # Notebook 6 shows no widget from cells that run before it has asked which widgets there are.
    for _ in range(600):
        if "comm_info_request" in str(sent):
            break
        page.wait_for_timeout(50)
    page.evaluate("Jupyter.notebook.execute_all_cells()")
    expect(page.locator(".cell.running")).to_have_count(0, timeout=240_000)
    assert page.locator(".output_error").all_inner_texts() == []
    return page


def test_the_first_cell_installs_beside_the_kernel_and_uploads_work(colab, tmp_path):
    page = run_lesson(colab, "13")
    assert colab.at_first - colab.installed() == {"chardet==5.2.0"}
    panel, file = page.locator(".w2v-panel"), tmp_path / "café.txt"
    file.write_text(w2v.load_corpus("small") + "\nthe king’s café is très bon" * 9, "cp1252")
    menu(panel, "read from").select_option("uploaded text files")
    with page.expect_file_chooser() as chooser:
        panel.locator(".widget-upload").click()
    chooser.value.set_files(file)
    expect(panel).to_contain_text("Files: café.txt")
    expect(panel).to_contain_text("tokens")
    button(panel, "Train").click()
    panel.get_by_label("words (then Enter)").fill("café")
    page.keyboard.press("Enter")
    expect(panel.locator("table").last).to_contain_text("très")
    page.close()


@pytest.mark.parametrize("number", ["00", "00b", "01", "04", "05", "06", "07", "09", "10", "11"])
def test_every_kind_of_widget_works(colab, number):
    page = run_lesson(colab, number)
    expect(page.locator(".w2v-panel").first).to_be_visible()
    assert use_every_control(page)
    page.close()


@pytest.mark.parametrize("number", ["hw1", "hw2", "hw3"])
def test_the_teachers_answers_pass_their_visible_and_hidden_checks(colab, number):
    page = run_lesson(colab, number)
    expect(page.locator(".output", has_text="✓").first).to_be_visible()
    expect(page.locator(".output", has_text="✗")).to_have_count(0)
    page.close()
