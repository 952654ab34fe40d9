"""The short cuts that make a repaint quick must leave the same picture as the long way."""

import io
import random

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect

import w2v_core as w2v
from tests.drive import use
from tests.lab import button, menu, slider
from w2v_core import classroom
from w2v_core.classroom.drawing.charts.canvas import SHARPNESS

IMPORTS = "import w2v_core as w2v; from w2v_core.classroom import *\n"
BLUR = ImageFilter.GaussianBlur(2)  # matplotlib snaps dots and straight lines to whole pixels
LOOKS = """root => [...root.querySelectorAll('*')].map(e => {
    const style = getComputedStyle(e)
    return [e.tagName, ...[...style].map(name => style.getPropertyValue(name))].join()
})"""


def playground_chart():
    playground = classroom.Playground(question="analogy")
    use(playground, "pin")
    use(playground, "architecture", "cbow")
    use(playground, "epoch", 1)  # an arrow leaves the map
    return playground.chart


def explorer_chart():
    return classroom.VectorExplorer(w2v.load_vectors("wikipedia"), "guitar laptop paris war").chart


def pull_push_chart():
    panel = classroom.pull_push_explorer(w2v.build_vocabulary("a b c d"), "a", "b", ["c", "d"])
    use(panel, "steps", 12)
    return panel.view.args[0]


@pytest.mark.parametrize("make", [playground_chart, explorer_chart, pull_push_chart])
def test_a_charts_svg_looks_as_matplotlib_itself_draws_it(lab, tmp_path, monkeypatch, make):
    """Shapes are compared by their pixels, and words, whose font may differ, by their places."""
    words = {}

    def note_word(renderer, gc, x, y, text, font, angle, **_):
        width, height, _ = renderer.get_text_width_height_descent(text, font, False)
        middle = (x - height / 3, y - width / 2) if angle else (x + width / 2, y - height / 3)
        words[text, x, y] = np.divide(middle, SHARPNESS)

    monkeypatch.setattr(RendererAgg, "draw_text", note_word)
    chart = make()
    chart.save(tmp_path / "chart.png")
    with lab.browser.new_page(device_scale_factor=SHARPNESS) as page:
        page.set_content("<style>body{margin:0} text{opacity:0}</style>" + chart.picture("").markup)
        ours = io.BytesIO(page.locator("svg[role=img]").screenshot())
        texts = [(t.text_content(), t.bounding_box()) for t in page.locator("text").all()]
    a, b = (Image.open(f).convert("RGB").filter(BLUR) for f in (ours, tmp_path / "chart.png"))
    assert np.max(ImageChops.difference(a, b)) < 80  # of 255; a lost dot or dash gives over 100
    assert len(texts) == len(words) > 3
    for ((word, _, _), middle), (text, box) in zip(words.items(), texts, strict=True):
        assert text == word
        centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        assert centre == pytest.approx(middle, abs=3)


def random_markup(rng, depth=3):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(["", "a", "b &lt;", "<!--c-->", "<br>"])
    inside = "".join(random_markup(rng, depth - 1) for _ in range(rng.randrange(4)))
    looks = " ".join(
        rng.sample(['title="x"', f'lang="l{rng.randrange(2)}"', "hidden"], rng.randrange(3))
    )
    drawing = f'<svg viewBox="0 0 9 {rng.randrange(1, 3)}">{"<g></g>" * rng.randrange(3)}</svg>'
    return rng.choice([f"<div {looks}>{inside}</div>", f"<span {looks}>{inside}</span>", drawing])


def test_any_picture_is_updated_into_any_other(lab):
    rng = random.Random(0)
    pictures = [f"{n}:" + "".join(random_markup(rng) for _ in range(3)) for n in range(40)]
    (area,) = lab.run_code(
        f"{IMPORTS}from w2v_core.classroom.drawing.markup import Html\npictures = {pictures}\n"
        "explorer('', lambda n: Html(pictures[n]), n=slider('n', 0, 0, 39))"
    )
    slider(area, "n").press("ArrowRight")
    drawn = area.locator(".w2v-screen > .w2v-drawn").element_handle()  # it must stay the same one
    for picture in pictures[1:]:
        lab.page.wait_for_function(
            """([drawn, markup]) => {
                const fresh = drawn.cloneNode()
                fresh.innerHTML = markup
                return drawn.isConnected && drawn.isEqualNode(fresh)
            }""",
            arg=[drawn, picture],
        )
        slider(area, "n").press("ArrowRight")


def test_shared_styles_look_as_inline_ones_do(lab):
    (area,) = lab.run_code(
        IMPORTS
        + "slips = [tag('i', 'x', style=s) for s in ['color:rgb(1,2', '}b{color:red'] * 2]\n"
        "picture = stack(*slips, Microscope(start='∂E/∂h').picture)\n"
        "open('inline.html', 'w', encoding='utf-8').write(picture.markup)\n"
        "explorer('', lambda n: picture, n=slider('n', 0, 0, 1))"
    )
    drawn, inline = area.locator(".w2v-drawn"), (lab.folder / "inline.html").read_text("utf-8")
    assert len(drawn.inner_html()) < 0.7 * len(inline)
    shared = drawn.evaluate(LOOKS)
    drawn.evaluate("(e, markup) => {e.innerHTML = markup}", inline)
    assert drawn.evaluate(LOOKS) == shared


def test_a_menu_that_changed_while_hidden_is_right_when_shown(lab):
    (area,) = lab.run_code(IMPORTS + "Microscope()")
    area.get_by_label("sentence").fill("one two three")
    expect(area.locator("svg[role=img]")).to_contain_text("three")
    menu(area, "example").select_option(index=1)
    button(area, "u").click()
    words = menu(area, "output word j")
    expect(words.locator("option")).to_have_text(["one", "two", "three"])
    expect(words).to_have_value("three")
