"""The course in real JupyterLab, in Chromium, on a 1280×720 screen."""

import io
import re
import urllib.error
import urllib.request

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import w2v_core as w2v
from tests.lab import button, menu, slider
from w2v_core.classroom.commands.worksheet import worksheet
from w2v_core.classroom.lessons import lessons
from w2v_core.classroom.widgets.microscope.view import ORDER
from w2v_core.classroom.worksheets.problem import KINDS

IMPORTS = "import w2v_core as w2v; from w2v_core.classroom import *\n"
SIDEWAYS = """area => [area, ...area.querySelectorAll('div')].some(e =>
    e.scrollWidth > e.clientWidth + 1 && !e.matches('.widget-readout')
    && ['auto', 'scroll'].includes(getComputedStyle(e).overflowX))"""


def epoch_shown(area):
    return int(re.search(r"Epoch (\d+) of", area.inner_text())[1])


def test_the_command_opens_the_first_lesson_behind_a_token(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab.address}/api/contents")
    page = lab.open()
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    picture = page.get_by_alt_text("The loss curve")
    picture.scroll_into_view_if_needed()
    assert picture.evaluate("image => image.naturalWidth") > 0


def test_every_stored_lesson_shows_its_maths_and_fits(lab):
    page = lab.open(lessons()[0].name)
    for lesson in lessons():
        lab.command("docmanager:open", path=lesson.name, kernelPreference={"shouldStart": False})
        notebook = page.locator(".jp-NotebookPanel").last
        expect(notebook.get_by_role("heading", level=1)).to_contain_text(
            lesson.name.split("_")[0] if "capstone" not in lesson.name else "Capstone"
        )
        expect(notebook.get_by_role("heading", name="Recap")).to_be_attached()
        expect(notebook.locator(".jp-RenderedMarkdown:visible", has_text="\\")).to_have_count(0)
        expect(notebook.locator("mjx-merror")).to_have_count(0)
        expect(notebook).not_to_contain_text("model not found")
        too_wide = f"areas => areas.filter({SIDEWAYS}).map(area => area.innerText)"
        assert notebook.locator(".jp-Cell-outputArea").evaluate_all(too_wide) == [], lesson.name
        page.evaluate("jupyterapp.shell.currentWidget.dispose()")  # or each is slower than the last


@pytest.mark.parametrize("V", [2, 7, 9, 16])
@pytest.mark.parametrize("kind", KINDS)
def test_the_worksheet_and_its_key_print_on_a_page_each(lab, V, kind):
    page = lab.browser.new_page()
    page.set_content(worksheet(" ".join(f"announcement{n}"[::-1] for n in range(V)), 0, kind))
    assert not page.evaluate("document.body.scrollWidth > document.body.clientWidth")
    assert page.locator("th").evaluate_all(
        "all => all.every(th => th.scrollWidth <= th.clientWidth)"
    )
    assert "…" not in page.inner_text("body")
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    page.close()


def test_the_workbench_uploads_trains_stops_and_saves(lab, tmp_path):
    (area,) = lab.run_code(IMPORTS + "Workbench()")
    menu(area, "read from").select_option("uploaded text files")
    files = [tmp_path / "old.txt", tmp_path / "new.txt"]
    for file, years in zip(files, [(1790, 1900), (1901, 1990)], strict=True):
        file.write_text(w2v.load_corpus("sotu", years)[:4_900_000], encoding="cp1252")
    (tmp_path / "large.txt").write_text("too large " * 1_100_000)

    def upload(files):
        with lab.page.expect_file_chooser() as chooser:
            area.locator(".widget-upload").click()
        chooser.value.set_files(files)

    with lab.page.expect_websocket():  # Jupyter drops the connection, and makes a new one
        upload(tmp_path / "large.txt")
    button(area, "Read").click()
    expect(area.get_by_role("alert")).to_contain_text("give its path")
    upload(files)
    expect(area).to_contain_text("old.txt, new.txt")
    expect(area).to_contain_text("objective='negative'")
    button(area, "Train").click()
    expect(button(area, "Stop")).not_to_have_class(re.compile("w2v-idle"))
    button(area, "Stop").click()
    expect(area).to_contain_text("partly trained")
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_for_kernel()
    lab.run_all()
    expect(area).to_contain_text("partly trained, on old.txt, new.txt")
    button(area, "Save figure").click()
    expect(area).to_contain_text("Saved as")
    assert (lab.folder / "my-vectors.png").read_bytes().startswith(b"\x89PNG")


def test_the_workbench_by_keyboard_alone(lab, tmp_path):
    (area,) = lab.run_code(IMPORTS + "Workbench()")
    file = tmp_path / "late.txt"
    menu(area, "read from").select_option("path of a text file")
    area.get_by_label("path").fill(str(file))
    lab.page.keyboard.press("Enter")
    expect(area.get_by_role("alert")).to_contain_text("late.txt")
    file.write_text(w2v.load_corpus("small"))
    lab.page.keyboard.press("Enter")  # on the same path
    expect(area).to_contain_text("tokens")

    menu(area, "read from").select_option("uploaded text files")
    for name in "first.txt", "second.txt":
        with lab.page.expect_file_chooser() as chooser:
            area.locator(".widget-upload").press("Enter")
        chooser.value.set_files(file := file.rename(tmp_path / name))
        expect(area).to_contain_text(name)
        expect(area.locator(".widget-upload:focus")).to_have_text("Upload (0)")
    button(area, "Remove last file").press("Enter")
    expect(area).to_contain_text("Files: first.txt.")
    expect(button(area, "Remove last file")).to_be_focused()

    button(area, "Train").press("Enter")
    area.get_by_label("save as").clear()
    lab.page.keyboard.type("typed quickly\n")
    expect(area).to_contain_text("typed quickly.vec")


def test_the_microscope_by_mouse_and_keyboard(lab):
    (area,) = lab.run_code(IMPORTS + "Microscope(w2v.load_corpus('horror'), 'cbow', dim=4)")
    button(area, "update").click()
    button(area, "Apply the step").evaluate("b => { for (let n = 0; n < 20; n++) b.click() }")
    expect(area).to_contain_text("Steps applied: 20.")
    slider(area, "dimension N").press("ArrowRight")
    expect(area.locator("svg[role=img]")).to_have_attribute(
        "aria-label", re.compile("5 hidden units")
    )
    menu(area, "architecture").select_option("next-word")
    expect(slider(area, "window m")).to_be_hidden()
    area.get_by_label("sentence").fill("my own words")
    expect(area.locator("svg[role=img]")).to_contain_text("own")


def test_keys_on_a_control_are_not_commands_and_an_idle_button_keeps_the_focus(lab):
    area, _ = lab.run_code(IMPORTS + "Microscope(start='u', until='y')", "1")
    words = menu(area, "output word j")
    words.focus()
    lab.page.keyboard.press("ArrowDown")
    expect(words).to_have_value("natural")
    expect(words).to_be_focused()
    lab.page.keyboard.type("dd")
    expect(lab.page.locator(".jp-Cell", has_text="Microscope")).to_have_count(1)
    for name, stage in ("Next", "y"), ("Reset", "u"):
        button(area, name).press("Enter")
        expect(area.locator(".mod-active")).to_have_text(stage)
        expect(button(area, name)).to_have_class(re.compile("w2v-idle"))
        expect(button(area, name)).to_be_focused()
    button(area, "h").click()
    expect(area).to_contain_text("a copy of the input's row")
    for name in "x", "Next":
        button(area, name).click()
        for key in "ArrowDown", "x", "d", "d", "a":
            lab.page.keyboard.press(key)
        expect(button(area, name)).to_be_focused()
        expect(lab.page.locator(".jp-Cell")).to_have_count(2)


@pytest.mark.parametrize("font", ["sans-serif", "DejaVu Sans", "monospace"])
def test_the_microscope_fits_a_projector_in_any_font(lab, font):
    (area,) = lab.run_code(IMPORTS + "Microscope(w2v.load_corpus('horror'), 'cbow', dim=4)")
    lab.page.add_style_tag(content=f".w2v-panel * {{ font-family: {font} !important }}")
    for name in [*ORDER, "wider", *ORDER]:
        if name == "wider":
            lab.command("application:toggle-left-area")
            continue
        button(area, name).click()
        expect(area.locator("svg[role=img]")).to_have_attribute(
            "aria-label", re.compile(f"stage {name}:")
        )
        assert not area.evaluate(SIDEWAYS), name
        assert area.bounding_box()["height"] < 610, name  # what 720 pixels leave for a notebook


def test_dragging_a_slider_ends_on_the_right_model(lab):
    (area,) = lab.run_code(IMPORTS + "Playground()")
    handle = slider(area, "dimension N")
    handle.hover()
    box = handle.bounding_box()
    lab.page.mouse.down()
    for offset in -150, 150:
        lab.page.mouse.move(box["x"] + offset, box["y"], steps=20)
    lab.page.mouse.up()
    loss = w2v.train(w2v.load_corpus("small"), dim=16).losses[-1]
    expect(area).to_contain_text(re.compile(f"Epoch 100 of 100: loss {loss:.2f}.*16 dimensions"))
    assert not area.evaluate(SIDEWAYS)
    assert area.bounding_box()["height"] < 610
    for _ in range(5):
        slider(area, "learning rate").press("ArrowRight")
    expect(area.get_by_role("alert")).to_contain_text("At a learning rate of 3,")


def test_play_pause_and_running_cells_meanwhile(lab):
    area, probe = lab.run_code(
        IMPORTS + "made = [*globals().get('made', []), Playground('horror')]; made[-1]",
        "print([playground.playing for playground in made], made[0].epoch < 500)",
    )
    button(area, "Play").click()
    expect(area).to_contain_text(re.compile(r"Epoch \d\d of"))
    button(area, "Pause").click()
    expect(button(area, "Play")).to_be_visible()
    lab.page.wait_for_timeout(300)
    paused = epoch_shown(area)
    button(area, "Step").evaluate("b => { for (let n = 0; n < 20; n++) b.click() }")
    expect(area).to_contain_text(f"Epoch {paused + 20} of")

    button(area, "Reset").click()
    button(area, "Play").click()
    expect(button(area, "Pause")).to_be_visible()
    lab.run_cell(1)
    expect(probe).to_contain_text("[True] True")
    lab.run_cell(0)
    lab.run_cell(1)
    expect(probe).to_contain_text("[False, False] True")


@pytest.mark.parametrize("kernel", ["new", "none"])
def test_a_saved_widget_reopens_as_one_picture_and_runs_as_one_widget(lab, kernel):
    (area,) = lab.run_code(IMPORTS + "Microscope()")
    expect(button(area, "Next")).to_be_visible()
    expect(area.get_by_text("a still picture")).to_be_hidden()
    lab.command("docmanager:save")
    path = lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    assert "widget-view" in (lab.folder / path).read_text("utf-8")  # no server setting has helped
    lab.open(path if kernel == "new" else lessons()[0].name)
    lab.command("docmanager:open", path=path, kernelPreference={"shouldStart": kernel == "new"})
    area = lab.page.locator(".jp-Cell-outputArea:visible")
    expect(area.get_by_text(re.compile("model not found|Loading widget"))).to_have_count(1)
    expect(area.get_by_text(re.compile("model not found|Loading widget"))).to_be_hidden()
    expect(area.get_by_alt_text("The network")).to_be_visible()
    if kernel == "new":
        lab.run_all()
        expect(button(area, "Next")).to_be_visible()
        expect(area.get_by_alt_text("The network")).to_be_hidden()


def test_words_stay_text_and_the_dark_theme_is_legible(lab):
    words = ["<img src=x>", "$5-$10", "$$", "$$"]
    still, live, *charts = lab.run_code(
        IMPORTS + f"grid([1, 2, 3, 4], {words}, title='a $b$ c')",
        *("Microscope()", "show_losses([2, 1])", "Playground()", "show_network('ab', 2)"),
    )
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(live.locator("svg[role=img] text").first).to_have_css(
        "fill", re.compile(r"rgba?\(255, 255, 255")
    )
    expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
    for chart in charts:
        shot = Image.open(
            io.BytesIO(chart.locator("img:visible, .w2v-chart:visible").screenshot())
        ).convert("L")
        assert np.median(shot) < 40 < 180 < np.max(shot)
    for text in [*words, "a $b$ c"]:
        expect(still).to_contain_text(text)
    expect(still.locator("img, mjx-container")).to_have_count(0)
