"""Training on texts that are long enough for shards, threads and the large-text defaults."""

import itertools
import signal
import sys
import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info

import w2v_core as w2v
from w2v_core import objectives, running, training
from w2v_core.settings import choose_settings

ARCHITECTURES = ["next-word", "cbow", "skip-gram"]
FAST = ["negative", "hierarchical"]


def topics(sentences, length=10):
    """Each sentence draws its words from one of 20 topics: "3:7" is word 7 of topic 3."""
    rng = np.random.default_rng(0)
    draws = rng.integers(20, size=sentences), rng.integers(15, size=(sentences, length)).tolist()
    return [[f"{topic}:{word}" for word in words] for topic, words in zip(*draws, strict=True)]


TOPICS = topics(18_000)
AROUND_50 = {str(n) for n in range(45, 56)}
QUICK = {"dim": 8, "epochs": 1}


def share_with_a_neighbour_on_topic(model):
    vectors = model.vectors
    words = [word for word in vectors if ":" in word]
    return np.mean([vectors.nearest(w)[0][0].split(":")[0] == w.split(":")[0] for w in words])


@pytest.fixture
def started(monkeypatch):
    """The threads that are started during a test."""
    threads, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda t: (threads.append(t), start(t))[1])
    return threads


@pytest.mark.parametrize("objective", ["softmax", *FAST])
@pytest.mark.parametrize("architecture", ["cbow", "skip-gram"])
def test_threads_never_change_the_result(architecture, objective, started):
    settings = {"architecture": architecture, "objective": objective, **QUICK}
    one = w2v.train(TOPICS, **settings, threads=1)
    assert not started
    many = w2v.train((iter(sentence) for sentence in TOPICS), **settings, threads=3)
    assert started
    assert not any(thread.is_alive() for thread in started)
    np.testing.assert_array_equal(one.W_in, many.W_in)
    np.testing.assert_array_equal(one.W_out, many.W_out)
    assert one.losses == many.losses


def test_small_texts_stay_exact_silent_and_on_one_thread(started, capsys):
    settings = w2v.train(w2v.load_corpus("small"), architecture="cbow", epochs=2).settings
    assert (settings.objective, settings.dtype, settings.subsample) == ("softmax", np.float64, 0)
    assert (settings.shrink_window, settings.damping) == (False, (0, 0))
    assert not started
    assert capsys.readouterr() == ("", "")


def test_a_paused_run_holds_no_thread_and_no_blas_limit():
    before = threading.enumerate(), threadpool_info()
    run = w2v.train_epochs(TOPICS, dim=8, progress=True)
    for _ in range(2):
        next(run)
        assert (threading.enumerate(), threadpool_info()) == before


def test_an_interrupt_stops_at_once_and_returns_the_model(monkeypatch, started, capsys):
    calls, learn = itertools.count(), training.learn

    def interrupting(*arguments):
        if next(calls) >= 10 and threading.current_thread() is threading.main_thread():
            signal.raise_signal(signal.SIGINT)
        return learn(*arguments)

    monkeypatch.setattr(training, "learn", interrupting)
    model = w2v.train(TOPICS, epochs=1000)
    assert next(calls) <= 12
    assert started
    assert not any(thread.is_alive() for thread in started)
    assert model.interrupted
    assert model.W_out.any()
    assert "interrupted in epoch 1" in repr(model)
    assert "Interrupted" in capsys.readouterr().out


@pytest.mark.parametrize("notebook", [False, True])
def test_the_progress_bar_finishes_and_can_be_silenced(notebook, monkeypatch, capsys):
    monkeypatch.setattr(running, "DELAY", 0)
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    if not notebook:
        monkeypatch.delitem(sys.modules, "ipykernel")
    w2v.train(TOPICS[:2000], **QUICK, progress=False)
    assert capsys.readouterr() == ("", "")
    w2v.train(TOPICS[:2000], **QUICK)
    out, err = capsys.readouterr()
    assert "100%" in (out if notebook else err)
    assert not (err if notebook else out)


@pytest.mark.parametrize("objective", FAST)
@pytest.mark.parametrize("architecture", ARCHITECTURES)
class TestDefaultsLearn:
    def test_one_sentence(self, architecture, objective):
        text = w2v.load_corpus("sentence")
        model = w2v.train(text, architecture=architecture, objective=objective)
        assert model.losses[-1] < 0.8 * model.losses[0]
        assert model.predict("language")[0][0] in {"like", "natural", "processing"}

    def test_two_words(self, architecture, objective):
        model = w2v.train(
            [["a", "b"]] * 6000, architecture=architecture, objective=objective, dim=7
        )
        assert model.predict("a")[0] == ("b", pytest.approx(1, abs=0.02))

    def test_one_line_repeated(self, architecture, objective):
        text = [["a", "b", "c"]] * 100_000
        model = w2v.train(text, architecture=architecture, objective=objective, epochs=1, dim=10)
        assert model.predict(["a", "c"] if architecture == "cbow" else "a")[0][0] == "b"

    def test_one_word_is_half_of_a_text_on_one_line(self, architecture, objective):
        line = [word for sentence in TOPICS[:5000] for word in [*sentence, *["the"] * 10]]
        model = w2v.train([line], architecture=architecture, objective=objective, epochs=5)
        assert share_with_a_neighbour_on_topic(model) > 0.95


def test_the_end_of_a_long_line_is_trained():
    line = [word for sentence in TOPICS for word in sentence] + ["last", "words"] * 5
    run = w2v.train_epochs([line], **QUICK)
    before = next(run).vectors["last"]
    assert (next(run).vectors["last"] != before).all()


@pytest.mark.parametrize("negatives", [5, 20])
@pytest.mark.parametrize("architecture", ["next-word", "cbow"])
@pytest.mark.parametrize("V", [120, 600])
def test_a_long_text_of_equally_common_words_is_learnt(V, architecture, negatives):
    text = [[str(n) for n in range(V)]] * (500_000 // V)
    model = w2v.train(text, architecture=architecture, negatives=negatives, epochs=2)
    assert model.predict("50")[0][0] in ({"51"} if architecture != "cbow" else AROUND_50)


def test_the_rate_falls_to_zero_even_if_few_tokens_are_examples():
    done = []
    w2v.train([["alone"]] * 40_000 + TOPICS[:1000], **QUICK, subsample=0, progress=done.append)
    np.testing.assert_allclose(done, np.linspace(0, 1, len(done)), atol=0.03)


def test_next_word_ignores_the_window():
    near, far = (w2v.train(TOPICS, architecture="next-word", window=m, **QUICK) for m in (1, 50))
    np.testing.assert_array_equal(near.W_in, far.W_in)


def test_many_noise_words_make_a_batch_smaller():
    counts = np.full(10_000, 1000)
    some, many = (choose_settings(counts, negatives=k).batch_size * k for k in (50, 1000))
    assert many <= some


def test_a_text_of_rare_words_keeps_them():
    assert len(w2v.train([[str(n) for n in range(12_000)]], **QUICK).vocabulary) == 12_000


@pytest.mark.parametrize(("V", "borrows"), [(6, False), (24, True)])
def test_negative_sampling_converges_to_shifted_pmi(V, borrows):
    rng = np.random.default_rng(0)
    shares = (np.eye(V)[[0] * (V // 6) + [*range(V - 1)]] + 0.2) / (1 + 0.2 * V)
    ids = np.concatenate([rng.choice(V, (4000, 8), p=p) for p in shares])  # each favours a word
    ids = rng.permutation(ids)
    model = w2v.train(ids.astype(str).tolist(), window=3, negatives=4, dim=32, learning_rate=0.02)
    assert (model.settings.noise_factor == 0) == borrows
    ids = np.array(model.vocabulary.ids(map(str, range(V))))[ids]

    together = np.zeros((V, V))
    for d in 1, 2, 3:
        np.add.at(together, (ids[:, :-d], ids[:, d:]), (4 - d) / 3)
    together += together.T
    P = together / together.sum(axis=1, keepdims=True)
    expected = np.log(P / w2v.noise_distribution(model.vocabulary.counts)) - np.log(4)
    assert np.ptp(expected) > 0.4
    np.testing.assert_allclose(model.W_in @ model.W_out, expected, atol=0.05)


@pytest.mark.parametrize("architecture", ["cbow", "skip-gram"])
def test_borrowed_noise_follows_the_noise_distribution(architecture, monkeypatch):
    draws = np.random.default_rng(0).zipf(1.05, 1_500_000) % 60
    text = draws.astype(str).reshape(-1, 20).tolist()
    no, yes = np.zeros((2, 60))
    tables, yes_no, sum_repeats = [], objectives.yes_no, objectives.sum_repeats

    def note_questions(u, asked, answers):
        tables.append(np.array([asked - answers, answers]).sum(axis=2))
        return yes_no(u, asked, answers)

    def note_words(words, *rest):
        for ids, table in zip((words, objectives.dealt(words)), tables, strict=False):
            np.add.at(no, ids, table[0])  # skip-gram's noise has a second table
            np.add.at(yes, ids, table[1])
        tables.clear()
        return sum_repeats(words, *rest)

    monkeypatch.setattr(objectives, "yes_no", note_questions)
    monkeypatch.setattr(objectives, "sum_repeats", note_words)
    model = w2v.train(text, architecture=architecture, subsample=0.003, threads=1, **QUICK)
    assert model.settings.noise_factor == 0
    assert np.ptp(model.objective.worth) > 1  # unweighted borrowing would be far out
    noise = w2v.noise_distribution(model.vocabulary.counts)
    np.testing.assert_allclose(no / yes.sum(), 5 * noise, rtol=0.03)


@pytest.mark.parametrize("objective", FAST)
@pytest.mark.parametrize("rate", [50, 1e300])
def test_a_rate_that_blows_up_is_named(objective, rate):
    with pytest.raises(w2v.Diverged, match=r"^The loss blew up in epoch 1"):
        w2v.train(TOPICS, **QUICK, objective=objective, learning_rate=rate)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"negatives": 0}, "negatives is 0"),
        ({"threads": 0}, "threads is 0"),
        ({"objective": "softmax"}, "over the limit .* objective='negative'"),
        ({"subsample": 1e-30}, "left no examples"),
    ],
)
def test_bad_settings_are_explained(settings, message):
    with pytest.raises(ValueError, match=message):
        w2v.train([[str(n) for n in range(80_000)]], **QUICK, **settings)
