"""The plans' slides, at 1280×720: as a plain page, and live in JupyterLab."""

import re
from importlib.util import find_spec
from itertools import pairwise

import nbformat
import pytest
from playwright.sync_api import expect

from tests.lab import CHROMIUM, button, running_lab, slider
from tests.page import Page
from w2v_core.classroom.commands import slides
from w2v_core.classroom.drawing.deck import LIVE_LOOK, has_slides, slide_type
from w2v_core.classroom.lessons import lessons

in_a_browser = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
CUT_OFF = """parts => parts.flatMap(part => [part, ...part.querySelectorAll('*')]).filter(e => {
    const box = e.getBoundingClientRect()
    const scrolls = ['auto', 'scroll'].includes(getComputedStyle(e).overflowX)
    return e.checkVisibility({opacityProperty: true, visibilityProperty: true})
        && !e.closest('mjx-assistive-mml, .widget-readout, .noUi-target')
        && !e.matches('.w2v-chart *')  // a chart's lines are meant to be cut at its edge
        && (box.top < -1 || box.left < -1 || box.bottom > 721 || box.right > 1281
            || (scrolls && e.scrollWidth > e.clientWidth + 2))
}).map(e => e.textContent.slice(0, 40))"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("slides"), whole_pages=False) as lab:
        slides.main([str(lab.folder)])
        yield lab


def test_the_plans_hold_their_lessons_own_cells_and_every_widget_has_a_note(tmp_path):
    slides.main([str(tmp_path)])
    stored = [nbformat.read(path, 4) for path in lessons()]
    for lesson in filter(lambda lesson: has_slides(lesson.cells), stored):
        assert LIVE_LOOK.items() <= lesson.metadata.items()
    for name, last in ("class-50", 6), ("class-90", 9):
        cells = nbformat.read(tmp_path / f"{name}.ipynb", 4).cells
        assert {c.source for c in cells} <= {c.source for nb in stored for c in nb.cells}
        numbers = [int(c.source[2:4]) for c in cells if c.source.startswith("# ")]
        assert numbers == [*range(last + 1), *[11] * (last == 9)]
        shown = [cell for cell in cells if slide_type(cell) != "skip"]
        for cell, after in pairwise(shown):
            assert "a still picture" not in str(cell) or slide_type(after) == "notes"
        assert "Run All Cells" not in Page((tmp_path / f"{name}.html").read_text("utf-8")).text


def test_an_edited_deck_is_kept_and_an_unedited_one_is_not_doubled(tmp_path):
    slides.main([str(tmp_path)])
    (tmp_path / "class-50.ipynb").write_text("mine")
    slides.main([str(tmp_path)])
    assert (tmp_path / "class-50.ipynb").read_text() == "mine"
    assert {p.stem for p in tmp_path.glob("*.ipynb")} == {"class-50", "class-50-2", "class-90"}


@in_a_browser
def test_the_plain_deck_turns_by_key_fits_and_hides_its_notes(lab):
    page = lab.browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto((lab.folder / "class-90.html").as_uri())
    for section in page.locator("section").all():
        assert section.locator(".slide").evaluate_all(CUT_OFF) == []
        page.keyboard.press("ArrowRight")
    expect(page.get_by_text("find the queen?")).to_be_hidden()
    page.keyboard.press("n")
    expect(page.get_by_text("find the queen?")).to_be_in_viewport()
    page.close()


@in_a_browser
@pytest.mark.skipif(not find_spec("jupyterlab_slideshow"), reason="needs the extra .[slides]")
def test_every_live_slide_fits_and_the_notes_of_lesson_06_can_be_followed(lab):
    page = lab.open("class-90.ipynb")
    lab.run_all()
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    lab.command("deck:start")
    cells = nbformat.read(lab.folder / "class-90.ipynb", 4).cells
    shown, followed = page.locator(".jp-deck-mod-onscreen"), False
    for n, cell in enumerate(cells):
        if slide_type(cell) in ("skip", "notes"):
            continue
        expect(page.locator(".jp-Cell").nth(n)).to_have_class(re.compile("mod-visible"))
        page.wait_for_timeout(250)
        assert shown.evaluate_all(CUT_OFF) == [], cell.source
        assert "In class." not in "".join(shown.all_inner_texts())
        for picture in shown.locator(".jp-OutputArea").all():
            expect(picture).to_be_in_viewport()
        for stage in shown.locator(".widget-toggle-button").all():
            stage.click()
            expect(shown.locator("svg[role=img]")).to_have_attribute(
                "aria-label", re.compile(f"stage {stage.inner_text().strip()}:")
            )
            assert shown.evaluate_all(CUT_OFF) == [], stage.inner_text()
        if '"seed", "pin"' in cell.source:
            shown.get_by_label("ask about").select_option("analogy")
            expect(shown.locator("table th").first).to_have_text("queen")
            button(shown, "Pin this run").click()
            slider(shown, "seed").press("ArrowRight")  # which must not turn the slide
            expect(shown).to_contain_text("Pinned (dashed)")
            slider(shown, "learning rate").press("End")
            expect(shown).to_contain_text("blew up")
            assert shown.evaluate_all(CUT_OFF) == []
            followed = True
        page.get_by_title("Go to next slide/fragment").click()
    assert followed
