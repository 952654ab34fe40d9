import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import w2v_core as w2v
from tests.drive import drive, is_offered, use
from tests.page import Page
from w2v_core.classroom import Microscope, hand_weights
from w2v_core.classroom.drawing.markup import join
from w2v_core.classroom.widgets.microscope.scene import Scene
from w2v_core.classroom.widgets.microscope.stages import STAGES
from w2v_core.classroom.widgets.microscope.view import ORDER, stage_view
from w2v_core.classroom.widgets.toy_examples import placed_examples

HORROR = w2v.load_corpus("horror")
LONG = " ".join(f"w{n}" for n in range(40))


@st.composite
def scenes(draw):
    text = draw(st.sampled_from(["a b", HORROR, LONG]))
    architecture = draw(st.sampled_from(["next-word", "cbow", "skip-gram"]))
    vocabulary, examples = placed_examples(text, architecture, draw(st.integers(1, 3)))
    V, N = len(vocabulary), draw(st.integers(1, 6))
    index, i, k, j = (draw(st.integers(0, n - 1)) for n in (len(examples), V, N, V))
    rate = draw(st.sampled_from([0.01, 0.5, 10]))
    return Scene(vocabulary, examples, index, *hand_weights(V, N), rate, i, k, j)


def worked_lines(scene, stage):
    return [Page(line).text.replace("−", "-") for line in STAGES[stage](scene).numbers]


@given(scenes())
@settings(max_examples=40)
def test_the_sums_on_screen_add_up_to_backprops_numbers(s):
    step = w2v.backprop(s.W_in, s.W_out, s.inputs, s.targets)
    for stage, row, expected in [
        ("h", 0, step.h[s.k]),
        ("u", 0, step.u[s.j]),
        ("y", 1, step.y[s.j]),
        ("e", 0, step.e[s.j]),
        ("∂E/∂W′", 1, step.grad_W_out[s.k, s.j]),
        ("∂E/∂h", 0, step.grad_h[s.k]),
        ("∂E/∂W", 1, step.grad_W_in[s.i, s.k]),
    ]:
        result = worked_lines(s, stage)[row].split(" = ")[-1]
        assert float(result) == pytest.approx(expected, abs=5.1e-4)


@given(scenes())
@settings(max_examples=40)
def test_every_printed_sum_holds_on_a_calculator(s):
    checked = 0
    for stage in ORDER:
        for line in worked_lines(s, stage):
            line = re.sub(r"^.*measure E\.|^.* ← ", " = ", line).replace("(other words)", "")
            sides = re.sub(r"log (\S+)", r"log(\1)", line).replace("×", "*").split(" = ")
            if len(sides) >= 3 and "≈0" not in line and not line.startswith("∂E/∂W"):
                result = eval(sides[-2], {"log": np.log})
                assert result == pytest.approx(float(sides[-1]), abs=5.001e-4), line
                checked += 1
    assert checked >= 13


@given(scenes())
@settings(max_examples=30)
def test_any_weights_finite_difference_matches_its_chain_rule(s):
    for stage in "∂E/∂W′", "∂E/∂W":
        chain, check = (float(line.split(" = ")[-1]) for line in worked_lines(s, stage)[1:])
        assert check == pytest.approx(chain, abs=1.1e-3)


@given(scenes())
@settings(max_examples=15)
def test_every_stage_has_a_described_diagram_and_no_nan(s):
    for stage in ORDER:
        page = Page(stage_view(s, stage))
        assert [stage in a["aria-label"] for tag, a in page.tags if tag == "svg"] == [True]
        assert not re.search(r"\b(nan|inf)\b", page.text)
        assert ("words are left out" in page.text) == (len(s.vocabulary) > 9)


@pytest.mark.parametrize("architecture", ["next-word", "cbow", "skip-gram"])
def test_every_control_at_both_ends(architecture):
    drive(Microscope(HORROR, architecture, example=6))


def test_apply_takes_backprops_step_and_reset_undoes_it():
    microscope = Microscope(start="new loss", learning_rate=0.2)
    first = microscope.picture.markup
    W_in, W_out = hand_weights(5, 3)
    for _ in range(3):
        step = w2v.backprop(W_in, W_out, [0], [1])
        W_in, W_out = W_in - 0.2 * step.grad_W_in, W_out - 0.2 * step.grad_W_out
        use(microscope, "apply")
    np.testing.assert_allclose(microscope.scene.W_in, W_in)
    np.testing.assert_allclose(microscope.scene.W_out, W_out)
    assert use(microscope, "reset") == first


def test_reset_restores_the_rate_and_moving_n_keeps_the_chosen_words():
    microscope = Microscope(start="update", learning_rate=0.2)
    use(microscope, "learning_rate", 5)
    use(microscope, "i", 3)
    use(microscope, "j", 4)
    use(microscope, "dim", 5)
    use(microscope, "stage", "∂E/∂W")
    assert (microscope.scene.i, microscope.scene.j) == (3, 4)
    assert "∂E/∂h: " in Page(use(microscope, "stage", "∂E/∂h")).text
    use(microscope, "reset")
    assert (microscope["stage"], microscope["learning_rate"]) == ("update", 0.2)


def test_steps_that_blow_up_are_explained_and_can_be_reset():
    microscope = Microscope(HORROR, "skip-gram", learning_rate=10, start="new loss")
    assert "overshot" in Page(microscope.picture).text
    for _ in range(200):
        microscope.controls["apply"].click()
    assert "press Reset" in Page(microscope.picture).text
    assert "Before: E" in Page(use(microscope, "reset")).text


def test_a_lesson_shows_only_what_it_has_reached():
    microscope = Microscope(until="y", controls=["dim"])
    for _ in range(20):
        use(microscope, "next")
    assert "loss" not in Page(microscope.picture).text
    shown = {name for name in microscope.controls if is_offered(microscope, name)}
    assert shown == {"dim", "back", "reset", "stage", "j"}


@pytest.mark.parametrize(
    ("text", "message"), [("", "no words"), ("hello", "two words"), ("a b " * 200, "at most 200")]
)
def test_an_unusable_sentence_is_explained_until_it_is_mended(text, message):
    microscope = Microscope()
    microscope.controls["text"].value = text
    microscope.controls["next"].click()
    assert message in Page(microscope.picture).text
    assert "mended" in use(microscope, "text", "it is mended")


def test_words_stay_text_at_every_stage():
    words = ["<unk>", "<img src=x onerror=1>", '$5-$10"', "x" * 500]
    _, examples = placed_examples("a b c d", "cbow", 2)
    examples[0].sentence[:] = words
    scene = Scene(w2v.Vocabulary(words), examples, 1, *hand_weights(4, 2))
    page = Page(join(*(stage_view(scene, stage) for stage in ORDER)))
    assert not {"unk", "img"} & {tag for tag, _ in page.tags}
    assert "<unk>" in page.text


def test_lines_stay_sentences():
    examples = Microscope("one line\nanother line").examples
    assert [(e.inputs, e.targets) for e in examples] == [
        (["one"], ["line"]),
        (["another"], ["line"]),
    ]


def test_the_update_follows_a_row_that_moves_whatever_word_was_picked_before():
    microscope = Microscope(start="∂E/∂W")
    use(microscope, "i", microscope.vocabulary["natural"])
    assert use(microscope, "next") == Microscope(start="update").picture.markup
    use(microscope, "back")
    assert microscope.scene.i == microscope.vocabulary["natural"]
