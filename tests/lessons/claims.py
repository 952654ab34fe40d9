"""What the prose says about results that a lesson's own cells compute.

Each function takes the lesson's variables. It runs after nbval has run the lesson, and again in
`test_other_settings` with other seeds.
"""

import re
import sys
from types import SimpleNamespace

import numpy as np

import w2v_core as w2v
from tests.page import Page

NUMBERS = {"two", "four", "five", "six", "seven", "eight", "nine", "ten", "twenty"}
SHIPS = {"ships", "vessels", "boats", "cruisers", "steamers", "gunboats", "torpedo", "destroyers"}
SCHOOLS = {"schools", "school", "students", "colleges", "elementary", "classrooms", "universities"}


def near(vectors, word, count=10):
    return set(dict(vectors.nearest(word, count)))


def lesson_00(v):
    assert len(near(v.vectors, "three", 5) & NUMBERS) >= 3
    assert "cool" in near(v.vectors, "hot", 5)
    assert v.vectors.analogy("france", "paris", "japan")[0][0] == "tokyo"
    assert v.vectors.analogy("france", "paris", "italy")[0][0] in {"florence", "turin", "milan"}


def lesson_00b(v):
    assert (v.A @ [0, 1, 0]).tolist() == [10, 8]
    np.testing.assert_allclose([v.by_nudge, v.measured], [v.by_rule, v.row[2]], atol=0.005)


def lesson_01(v):
    assert (len(v.tokens), v.left + v.right) == (5, ["like", "language"])


def lesson_02(v):
    np.testing.assert_array_equal(v.total, v.W_in[1])
    np.testing.assert_allclose(v.distances, np.sqrt(2) * (1 - np.eye(v.V)))
    assert not np.array(v.X)[:, v.vocabulary["processing"]].any()


def lesson_03(v):
    assert v.words[v.y.argmax()] != v.next_word
    np.testing.assert_allclose([v.dots, v.rows_added], [v.u, v.u])


def lesson_04(v):
    assert np.mean(v.losses) > np.log(v.V)


def lesson_05(v):
    np.testing.assert_allclose(v.slopes, v.y - v.t, atol=1e-5)
    slopes = v.first_link * v.second_link, v.loss_change / 0.00001
    np.testing.assert_allclose(slopes, [v.grad_W_out[0, 1], v.routes.sum()], atol=5e-4)
    losses = {rate: np.array(row) for rate, *row in v.rows}
    assert losses["10"][0] < 0.001
    assert (losses["10"] > losses["0"] + 0.3).sum() == 2
    assert losses["50"][0] > losses["0"][0]


def lesson_06(v):
    assert v.losses[-1] < 0.02
    assert w2v.cosine(v.vectors["castle"], v.vectors["bread"]) < 0.6
    assert [v.words[i] for i in v.unmoved] == ["processing"]
    assert v.vectors.analogy("man", "king", "woman")[0][0] == "queen"
    assert all(abs(first - second) < 0.15 for _, first, second in v.rows)


def lesson_07(v):
    assert v.example == (["that", "has", "after", "the"], ["come"])
    assert v.model.vectors.nearest("hot")[0][0] == "cold"


def lesson_08(v):
    np.testing.assert_allclose(-np.log(v.likelihood), sum(v.losses))
    assert near(v.model.vectors, "medicare", 5) & {"medicaid"}


def lesson_08b(v):
    np.testing.assert_allclose(v.losses, v.theirs.losses)


def lesson_09(v):
    np.testing.assert_allclose([v.J, v.surprise.sum()], v.step.loss)


def lesson_10(v):
    """The loop in the first cell builds the very tree that is drawn."""
    left_to_right = sorted(v.vocabulary, key=lambda word: v.paths[v.vocabulary[word]].answers)
    assert v.branches == [(12, " ".join(left_to_right))]


def lesson_11(v):
    np.testing.assert_allclose(v.W_fast, v.W_slow, atol=1e-12)
    assert v.wikipedia.analogy("man", "king", "woman")[0][0] == "queen"
    assert v.wikipedia.analogy("france", "paris", "england")[0][0] == "london"
    assert near(v.vectors, "bank") & {"banks", "deposit", "notes"}
    assert near(v.vectors, "king") & {"luther", "martin"}
    assert v.vectors.analogy("he", "his", "she")[0][0] == "her"
    assert v.vectors.analogy("man", "king", "woman")[0][0] != "queen"
    for question in map(str.split, v.questions):
        assert v.vectors.analogy(*question, exclude=False)[0][0] in question[1:]
    assert 0.2 < w2v.score_analogies(v.vectors).accuracy < 0.5


def verdicts_of_12(experiments):
    def scores(name, test):
        return [np.mean([run[test] for run in runs]) for runs in experiments[name].values()]

    def cbow_lead(name, test):
        return -np.diff(scores(name, test))[0]

    assert abs(cbow_lead("whole", "analogies")) < 8
    assert -3 < cbow_lead("whole", "twins") < 12
    assert cbow_lead("window 1", "twins") > 0 > cbow_lead("window 10", "twins")
    assert cbow_lead("longer", "twins") > -3
    for name in "window 1", "window 5", "window 10", "longer":
        assert max(scores(name, "analogies")) < min(scores("whole", "analogies")) / 3
        assert max(scores(name, "twins")) < min(scores("whole", "twins"))
    assert max(cbow_lead("same rate", test) for test in ("twins", "analogies")) < -10


def lesson_12(v):
    verdicts_of_12({"whole": v.whole, "longer": v.longer, "same rate": v.same_rate} | v.small)
    shared = {
        suffix: sum(
            len(near(a["vectors"], word + suffix) & near(b["vectors"], word + suffix))
            for a, b in zip(*v.whole.values(), strict=True)
            for word in v.originals[:50]
        )
        for suffix in ("", "_twin")
    }
    assert shared[""] > shared["_twin"]


def lesson_13(v):
    assert v.workbench.state.text.corpus.vocabulary.counts[1:].max() <= 2


def lesson_14(v):
    assert abs(v.scores["counting"].accuracy - v.scores["skip-gram"].accuracy) < 0.09

    def counted(window, dim):
        return w2v.WordVectors(v.vocabulary.words[: v.V], v.directions(window)[:, :dim])

    for m in v.windows:
        scores = {N: w2v.score_analogies(counted(m, N)).accuracy for N in v.dims}
        assert scores[2] < scores[10] < scores[30] < scores[100] > max(scores.values()) - 0.02
    assert 0.2 < w2v.score_analogies(v.glove).accuracy < min(s.accuracy for s in v.scores.values())
    assert len(near(v.glove, "three", 5) & NUMBERS) >= 3
    for k, learnt in v.learnt.items():
        assert abs(np.mean(v.predicted - learnt) - np.log(k)) < 0.05
        assert abs(np.polyfit(v.predicted, learnt, 1)[0] - 1) < 0.05
        assert np.corrcoef(v.predicted, learnt)[0, 1] > 0.97


def lesson_15(v):
    numbers = ["two", "four", "six", "eight"], ["three", "five", "seven", "nine"]
    for vectors in v.runs:
        gap, _, p = v.gap_and_chance(vectors, v.home, v.office, v.female, v.male)
        assert gap > 0
        assert p < 0.01
        small_gap, _, p = v.gap_and_chance(vectors, *numbers, v.female, v.male)
        assert abs(small_gap) < gap / 3
        assert p > 0.05
    assert v.gap_and_chance(v.sets["Wikipedia"], v.home, v.office, v.female, v.male)[2] < 0.01
    assert v.gap_and_chance(v.sets["Wikipedia"], *numbers, v.female, v.male)[2] > 0.05
    jobs = (
        "nurse dancer librarian teacher model secretary maid",
        "pilot engineer soldier carpenter mechanic architect sailor",
    )
    gap, _, _ = v.gap_and_chance(v.sets["Wikipedia"], *map(str.split, jobs), v.female, v.male)
    assert gap > 0
    both = Page(v.compare_neighbours({"then": v.then, "now": v.now}, "nuclear slavery").picture)
    assert "weapons" in both.text
    assert both.text.count("not in the vocabulary") == 2
    unaligned, aligned, *controls = v.means.values()
    assert unaligned > 0.8
    assert aligned / 2 < min(controls) <= max(controls) < aligned < unaligned
    assert near(v.then, "energy") & {"enterprise", "skill", "intelligence"}
    assert near(v.now, "energy") & {"fuel", "solar", "oil"}
    assert near(v.then, "three", 5) & NUMBERS
    assert near(v.now, "three", 5) & (NUMBERS | {"year", "years", "past", "ago"})
    assert v.moved[v.shared.index("three")] < v.moved[v.shared.index("energy")]


def lesson_16(v):
    def spelt(word):
        usable = [piece for piece in v.pieces_of(word) if piece in v.pieces]
        return dict(v.nearest_to(w2v.hidden(v.W_pieces, v.pieces.ids(usable))))

    assert "railroad" in spelt("railroadd")
    assert "liberty" in spelt("libertty")
    assert any(word.startswith("tax") for word in spelt("taxational"))

    def reading(word, sentence):
        return Page(v.reading(word, sentence, 10, v.wikipedia)).text

    assert "cat0" in reading("mouse", "The owl ate a mouse")
    assert "keyboard" in reading("mouse", "Click with the mouse on the screen")
    assert "guitar" in reading("bass", "He caught a bass in the lake")
    assert "no vector: plonnet" in reading("bass", "a plonnet bass")
    assert "lake" in reading("bass", "the bass " * 25 + "lake")
    apart, *each, both = v.cosines.values()
    assert apart < min(each) <= max(each) < both
    for sentence, sense in (
        ("the sailed out of the harbor", SHIPS),
        ("had too few teachers", SCHOOLS),
    ):
        words = sentence.split()
        assert sense & set(
            dict(v.nearest_to(v.in_context("blick", words, 10)[1], ["blick", *words]))
        )
        np.testing.assert_allclose(v.in_context("blick", words, 0)[0], 1 / len(words), rtol=1e-5)


def lesson_17(v):
    def found(query):
        return re.findall(r"\d\.\d\d([^.]{30})", Page(v.search(query)).text)

    assert re.search(r"space.*missiles[^.]*none", Page(v.search("astronauts rockets")).text)
    assert len(set(found("taxes are good")) & set(found("taxes are not good"))) >= 4
    mean = {key: np.mean(scores) for key, scores in v.results.items()}
    lead = {count: mean["vectors", count] - mean["one-hots", count] for _, count in mean}
    assert abs(lead[3]) < np.ptp(v.results["vectors", 3])
    assert max(mean["vectors", 3], mean["one-hots", 3]) < 68
    assert min(v.results["vectors", 100]) > max(v.results["one-hots", 100])
    assert min(lead[30], lead[100]) > 4 > abs(lead[500])
    assert all(near(v.letters, vowel, 3) <= set("aeiouy") for vowel in v.vowels)


def lesson_18(v):
    np.testing.assert_allclose(v.grad_W_in, v.ours.grad_W_in)
    np.testing.assert_allclose(v.grad_W_out, v.ours.grad_W_out)
    first, second = map(v.both_predictions, ["The dog chased the", "The chased dog the"])
    np.testing.assert_allclose(*first, atol=5e-5)
    assert abs(first[0] - second[0]).sum() > 0.5


def check_claims(lesson, variables):
    if lesson < "09" and "get_ipython" in variables:  # in a kernel of its own
        assert "numba" not in sys.modules
    globals()[f"lesson_{lesson.split('_')[0]}"](SimpleNamespace(**variables))  # none may lack one
