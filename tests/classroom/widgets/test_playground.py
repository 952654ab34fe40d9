import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2v_core as w2v
from tests.drive import drive, is_offered, use
from tests.page import Page
from w2v_core.classroom import NOUNS, Playground
from w2v_core.classroom.drawing.answers import analogy_sketch, blank_answer
from w2v_core.classroom.drawing.charts.labels import place_labels
from w2v_core.classroom.widgets.playground.recording import Run, ShortText

SMALL = w2v.tokenize(w2v.load_corpus("small"))


@pytest.mark.parametrize(
    ("corpus", "architecture", "question"),
    [("sentence", "next-word", "analogy"), ("horror", "cbow", "blank")],
)
def test_every_control_at_both_ends(corpus, architecture, question):
    drive(Playground(corpus, architecture, question=question))


def test_a_slider_gives_the_model_that_train_gives():
    playground = Playground()
    use(playground, "window", 3)
    text = Page(use(playground, "dim", 4)).text
    model = w2v.train(SMALL, architecture="skip-gram", window=3, dim=4, learning_rate=0.05)
    assert f"Epoch 100 of 100: loss {model.losses[-1]:.2f}" in text
    assert "".join(f"{w}{cosine:.2f}" for w, cosine in model.vectors.nearest("king")) in text


def test_reset_step_scrub_and_play():
    playground = Playground()
    assert "Epoch 0 of" in use(playground, "reset")
    assert "Epoch 1 of" in use(playground, "step")
    assert f"Epoch 90 of 100: loss {playground.run.losses[89]:.2f}" in use(playground, "epoch", 90)
    assert "Epoch 100 of" in use(playground, "play")
    assert playground["epoch"] == 100


def test_a_pinned_run_stays_beside_the_next():
    playground = Playground()
    last = playground.run.losses[-1]
    use(playground, "pin")
    assert f"N = 10, rate 0.05, seed 0; ended at loss {last:.2f}" in use(playground, "dim", 2)
    assert "N = 2," in use(playground, "pin")
    use(playground, "dim", 3)
    use(playground, "dim", 2)
    assert playground.controls["pin"].description == "Unpin"
    assert "Pinned" not in use(playground, "pin")


def test_divergence_is_a_lesson_and_not_an_error():
    playground = Playground()
    assert "Lower the learning rate" in use(playground, "learning_rate", 3)
    assert "blew up" not in use(playground, "learning_rate", 0.05)


def test_a_blow_up_is_drawn_headed_and_pinned_as_what_it_is():
    playground = Playground(learning_rate=3)
    run = playground.run
    assert f"Epoch 1 of 100: loss {run.fatal_loss:.2f}" in playground.picture.markup
    assert "from before training began" in playground.picture.markup
    assert not len(playground.chart.loss.axes.lines[-1].get_xdata())  # no dot at a false height
    use(playground, "pin")
    assert "corpus “small”" in use(playground, "corpus", "horror")
    x, y = playground.chart.loss.axes.lines[1].get_data()
    assert (x.tolist(), y[0]) == ([0, 1], run.guessing)
    assert y[1] > playground.chart.loss.axes.get_ylim()[1]


def test_a_later_blow_up_names_the_epoch_that_is_on_show():
    playgrounds = (Playground("sentence", learning_rate=rate) for rate in (0.5, 1, 1.5, 2))
    playground = next(p for p in playgrounds if p.run.blew_up and p.run.losses)
    assert f"stop at epoch {playground['epoch']}," in playground.picture.markup


@pytest.mark.parametrize("rate", [1e12, 1e300])
def test_a_loss_too_large_to_write_is_not_given_a_number(rate):
    playground = Playground(learning_rate=rate)
    assert "The loss shot up past a billion;" in playground.picture.markup


def test_idle_controls_are_hidden():
    playground = Playground(architecture="cbow", question="blank")
    assert is_offered(playground, "s")
    use(playground, "architecture", "next-word")
    hidden = {name for name in playground.controls if not is_offered(playground, name)}
    assert hidden == {"window", "step", "a", "b", "c", "s"}


@pytest.mark.parametrize("seed", range(3))
def test_the_map_neither_jumps_between_epochs_nor_flips_between_runs(seed):
    text = ShortText("small", w2v.load_corpus("small"))
    run, other = Run(text, seed=seed), Run(text, seed=seed + 1, dim=6)
    run.advance()
    other.advance(match=run)
    ids = run.vocabulary.ids(NOUNS)
    for epoch in range(100):  # a word moves on the map no further than it really moves
        on_map = run.points(NOUNS, epoch + 1) - run.points(NOUNS, epoch)
        really = (run.frames[epoch + 1].vectors.units - run.frames[epoch].vectors.units)[ids]
        assert (np.linalg.norm(on_map, axis=1) <= np.linalg.norm(really, axis=1) + 1e-9).all()
    before, after = (p - p.mean(axis=0) for p in (r.points(NOUNS, -1) for r in (run, other)))
    for flip in [-1, 1], [1, -1], [-1, -1]:
        assert np.linalg.norm(after - before) < np.linalg.norm(after * flip - before)


def test_words_that_an_early_epoch_puts_off_the_map_are_named():
    playground = Playground(question="analogy")
    assert "Off the map" not in playground.picture.markup
    named = Page(use(playground, "reset")).text.split("Off the map at this epoch: ")[1]
    frames, (x, y) = playground.run.frames, playground.chart.map.axes.viewLim.max
    sketch = analogy_sketch(frames[0].vectors, frames[-1].vectors, "man", "king", "woman")
    for word, point in zip(sketch.words, abs(sketch.points), strict=True):
        assert (word in named.split(".")[0].split(", ")) == (point[0] > x or point[1] > y)


def test_the_analogys_second_arrow_ends_at_queen():
    vectors = w2v.train(SMALL).vectors
    sketch = analogy_sketch(vectors, vectors, "man", "king", "woman")
    (man, king), (woman, tip) = sketch.arrows
    np.testing.assert_allclose(tip - woman, king - man)
    assert sketch.words[np.linalg.norm(sketch.points - tip, axis=1).argmin()] == "queen"


@pytest.mark.parametrize(
    ("sentence", "context", "says"),
    [
        ("The hungry ____ eats!", ["the", "hungry", "eats"], "dog"),
        ("We eat. _ smells good today", ["smells", "good"], "no vector: today"),
        ("no blank", [], "one blank"),
        ("_ and _", [], "one blank"),
        ("zebra _", [], "from the corpus"),
    ],
)
def test_blanks(sentence, context, says):
    answer, seen = blank_answer(w2v.train(SMALL, architecture="cbow"), sentence)
    assert seen == context
    assert says in Page(answer).text


@given(st.integers(1, 16), st.sampled_from([0, 10, 100]), st.integers(0, 99))
def test_labels_stay_inside_and_apart_even_on_one_spot(count, spread, seed):
    rng = np.random.default_rng(seed)
    points = 160 + rng.uniform(-spread, spread, (count, 2))
    sizes = np.column_stack([rng.uniform(25, 60, count), np.full(count, 15)])
    places, centres = place_labels(points, sizes, (360, 320), [-1] * count, np.empty((0, 2)))
    assert min(places) >= 0
    assert ((centres > sizes / 2) & (centres + sizes / 2 < (360, 320))).all()
    for a, b in itertools.combinations(range(count), 2):
        assert (abs(centres[a] - centres[b]) >= (sizes[a] + sizes[b]) / 2).any()
