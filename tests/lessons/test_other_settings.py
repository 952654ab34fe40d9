"""The lessons' own cells, run with the changes that their text invites."""

import numpy as np
import pytest

import w2v_core as w2v
from tests.drive import drive
from tests.lessons.cells import run
from tests.lessons.claims import check_claims
from w2v_core.classroom import Microscope
from w2v_core.classroom.exercises import EXERCISES

TEXTS = [
    "der hund jagt die kleine katze",
    "the cat sat on the mat",
    "Hello, world!",
    "ha ha ha ho",
    "Stop. Dogs bark! Кошки спят.",
    "我喜欢语言",
]


@pytest.mark.parametrize("number", ["06", "11", "14", "15", "16", "17"])
def test_the_claims_hold_for_another_seed(number, monkeypatch):
    train, train_many = w2v.train, w2v.train_many

    def reseeded(settings):
        return settings | {"seed": settings.get("seed", 0) + 10}

    monkeypatch.setattr(w2v, "train", lambda text, **more: train(text, **reseeded(more)))
    monkeypatch.setattr(w2v, "train_many", lambda runs, **s: train_many(map(reseeded, runs), **s))
    check_claims(number, run(number))


def test_a_lesson_without_claims_is_noticed():
    with pytest.raises(KeyError):
        check_claims("19_new", {})


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("number", [f"0{n}" for n in range(1, 9)])
def test_one_line_drives_the_lesson(number, text, capsys):
    until = {"06": "small = ", "07": "model = ", "08": "Playground(arch"}.get(number)
    v = run(number, ('text = "', f'text = "{text}"  # "'), until=until)
    printed, true_pairs = capsys.readouterr().out, w2v.make_examples(text, "next-word")
    assert not any(
        word in printed for word in ("natural", "announcement", "False", "nan\n") if number != "01"
    )
    if number in ("01", "04", "05"):
        for line in filter(lambda line: "→" in line, printed.splitlines()):
            word, _, next_word = line.replace(":", "").split()[:3]
            assert ([word], [next_word]) in true_pairs
    if number == "05":
        np.testing.assert_allclose(v["slopes"], v["e"], atol=1e-5)
        drive(Microscope(text, start="e"))


@pytest.mark.parametrize("architecture", ["cbow", "skip-gram", "next-word"])
def test_the_capstones_three_ways_to_break_it(architecture):
    def losses(*changes):
        return np.array(run("08b", ('"cbow"', repr(architecture)), *changes)["losses"])

    right, undivided = losses(), losses((" / len(inputs)", ""))
    assert (undivided < right)[:3].all() if architecture == "cbow" else (undivided == right).all()
    late = losses(("    for i in inputs:", "    back = grad_h(W_out, e)\n    for i in inputs:"))
    calm = 1 if architecture == "skip-gram" else 2
    np.testing.assert_allclose(late[:calm], right[:calm], rtol=0.1)
    assert not late[-1] < np.nanmin(late) + 0.5
    assert losses(("W_in[i] -= rate", "W_in[i] -= 0 * rate"))[-1] > right[-1] + 1


@pytest.mark.parametrize(
    ("my_error", "verdict"),
    [
        ("list(w2v.error(y, targets))", "They match, and all 5"),
        ("y - 0.5 * w2v.one_hot(targets[0], len(y))", "The curves differ"),
        ("-w2v.error(y, targets)", "The curves differ"),
        ("np.nan * y", "The curves differ"),
        ("y.sum()", "only 4 of the 5 parts are yours"),
        ("y.nonsense", "only 4 of the 5 parts are yours"),
    ],
)
def test_the_race_runs_the_learners_own_parts(my_error, verdict, capsys):
    names = "hidden", "softmax", "grad_W_out", "grad_h"
    written = "\n".join(EXERCISES[name].solution_source() for name in names)
    written += f"\ndef my_error(y, targets): return {my_error}\n"
    run("08b", ("hidden = yours", written + "hidden = yours"))
    assert verdict in capsys.readouterr().out


def test_lesson_12_survives_rarer_twins():
    v = run("12", ("copies = 10", "copies = 3"), ("seeds=3", "seeds=1"), until="seconds = ")
    assert all(runs[0]["twins"] > 5 for runs in v["whole"].values())
