import base64
import html
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from matplotlib.font_manager import FontProperties

import w2v_core as w2v
from tests.page import Page
from w2v_core import classroom
from w2v_core.classroom.drawing.charts.fonts import width_of
from w2v_core.classroom.drawing.markup import BITMAP, join
from w2v_core.classroom.drawing.numerals import number, operands

AWKWARD = ["<unk>", "<img src=x onerror=alert(1)>", "$5-$10", "$$", "\"'", "x" * 500, " "]


@pytest.mark.parametrize(
    ("value", "text"), [(-0.0001, "0.000"), (-0.5, "−0.5"), (2.0, "2"), (1 / 3, "0.333")]
)
def test_numbers(value, text):
    assert number(value) == text


def test_words_stay_text_and_pictures_are_described():
    vectors = w2v.WordVectors(AWKWARD, np.random.default_rng(0).normal(size=(7, 3)))
    picture = join(
        classroom.grid(vectors.matrix, AWKWARD, title=AWKWARD[1]),
        classroom.bars(vectors.nearest("$$"), AWKWARD[1], targets=AWKWARD),
        classroom.show_neighbours(vectors, AWKWARD),
        classroom.show_network(AWKWARD, 2),
        classroom.show_map(vectors),
        classroom.show_analogy(vectors, *AWKWARD[:3]),
        classroom.show_losses({"$$": [2, 1]}),
    )
    page = Page(picture.still())
    images = [attributes for tag, attributes in page.tags if tag == "img"]
    assert len(images) == 4
    assert all(a["alt"] and a["src"].startswith("data:") and "onerror" not in a for a in images)
    assert not {"unk", "svg"} & {tag for tag, _ in page.tags}
    assert AWKWARD[1] in page.text


@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8))
@example("a\x01b")
@example("</g></svg>")
@settings(max_examples=25, deadline=None)
def test_a_stored_drawing_is_well_formed_whatever_the_word(word):
    words = [word, word + "2"]
    picture = join(
        classroom.show_map(w2v.WordVectors(words, np.eye(2))), classroom.show_network(words, 2)
    )
    images = [a["src"] for tag, a in Page(picture.still()).tags if tag == "img"]
    assert len(images) == 2
    for address in images:
        assert ElementTree.fromstring(base64.b64decode(address.split(",")[1])).findall(".//{*}text")


def test_a_pyplot_figure_is_shown_once_with_its_description_and_all_its_labels():
    plt.switch_backend("agg")
    plt.close("all")
    plt.figure(figsize=(4, 2), dpi=100)
    plt.annotate("a label that runs far beyond the figure's right edge", (1, 0.5))
    picture = classroom.show_plot('a <b> "line"')
    (found,) = BITMAP.finditer(picture.markup)
    assert html.unescape(found[1]) == 'a <b> "line"'
    assert int(found[2]) > 500
    assert 'src="data:image/svg+xml' in picture.still()  # the form that follows the theme
    with pytest.raises(ValueError, match="no plot to show"):
        classroom.show_plot("again")


def test_a_chinese_label_has_room_even_with_no_font_for_it():
    assert width_of("自然语言", FontProperties(family="DejaVu Sans", size=10)) >= 40


def test_a_charts_titles_are_not_read_as_maths():
    chart = classroom.scatter_chart("$$", "$5 to $10^", (0, 1, 0, 1))
    assert "$5 to $10^ against $$" in chart.with_points([0.5], [0.5], 0).markup


@pytest.mark.parametrize(("V", "N"), [(1, 1), (2, 1), (2, 2)])
def test_tiny_maps(V, N):
    vectors = w2v.WordVectors("ab"[:V], np.eye(V, N))
    assert "100%" in Page(classroom.show_map(vectors)).text


@pytest.mark.parametrize("losses", [[2, np.inf], [np.nan], [0, 0], np.array([3, 1e308, np.nan])])
def test_any_losses_can_be_drawn(losses):
    assert ("blew up" in classroom.show_losses(losses).markup) == (not np.isfinite(losses).all())


def test_a_map_takes_any_number_of_words_in_any_container():
    words = ["🥰", *(f"w{n}" for n in range(12_000))]
    vectors = w2v.WordVectors(words, np.random.default_rng(0).normal(size=(len(words), 5)))
    everything = classroom.show_map(vectors, words).markup
    assert re.search(r"11,\d+ labels have no room", everything)
    assert len(everything) < 200_000
    pictures = (classroom.show_map(vectors, kind(words[:3])) for kind in (list, np.array, " ".join))
    assert len(set(pictures)) == 1


@given(st.lists(st.floats(1e-30, 1), min_size=1, max_size=6))
def test_operands_give_the_printed_result(values):
    for formula in np.prod, np.sum, lambda p: -np.log(p).sum():
        typed = np.array([text.replace("−", "-") for text in operands(formula, values)], float)
        assert formula(typed) == pytest.approx(round(formula(np.array(values)), 3), abs=5.001e-4)


def test_a_grid_is_a_table_with_headings():
    tags = Page(classroom.grid(np.ones((2, 3)), "ab", "xyz", "a longer title")).tags
    assert Counter((tag, a.get("scope")) for tag, a in tags if tag != "b") == {
        **{("table", None): 1, ("caption", None): 1, ("tbody", None): 1, ("tr", None): 3},
        **{("th", "col"): 4, ("th", "row"): 2, ("td", None): 6},
    }


def test_a_large_grid_says_what_it_leaves_out():
    assert "first 40×3 of 5000×3" in Page(classroom.grid(np.ones((5000, 3)))).text


def test_imports_run_one_way():
    code = (
        "import sys, w2v_core; print(*sys.modules); "
        "import w2v_core.classroom as c; c.Microscope(); print(*sys.modules)"
    )
    core, microscope = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert not re.search(r"\b(IPython|ipywidgets|matplotlib|pandas)\b", core)
    assert "matplotlib" not in microscope.split()


def test_no_layer_imports_one_above_it():
    layers = ["commands", "widgets", "exercises", "drawing", "training", "vectors", "text"]
    for path in Path(w2v.__file__).parent.rglob("*.py"):
        for own in set(path.parts[-3:]) & set(layers):
            above = "|".join(layers[: layers.index(own)]) or "nothing"
            assert not re.search(
                rf"from w2v_core(\.classroom)?\.({above})\b", path.read_text("utf-8")
            )
