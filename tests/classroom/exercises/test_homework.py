"""The homework's questions and verdicts, and what its model answers claim."""

import functools
import re
from itertools import combinations

import nbformat
import numpy as np
import pytest
from scipy.stats import permutation_test

import w2v_core as w2v
from tests.classroom.exercises.test_mutations import mutants
from tests.homework import ASSIGNMENTS, solved
from w2v_core.classroom import GROUPS, check
from w2v_core.classroom.exercises.checking import judge
from w2v_core.classroom.exercises.exercise import Dice
from w2v_core.classroom.exercises.homework import by_hand, real_vectors, self_check, skip_gram
from w2v_core.classroom.exercises.homework.questions import QUESTIONS
from w2v_core.classroom.exercises.homework.verdicts import verdict
from w2v_core.vectors.word_vectors import unit

HARMLESS = {  # how many changes leave the function the same
    "cbow_examples": 1,  # the centre is never past the last word
    "training_pairs": 1,
    "exact_p": 2,  # > for >= beside the tolerance, and a flipped sign inside abs
}
# Slips from the lessons that here raise an error of shapes, or do no harm.
UNSEEN = ("the mean needs axis=0.", "the routes are not added up.", "inf / inf is nan.")


def student(source):
    exec(source, namespace := {"np": np, "w2v": w2v, "__name__": "__main__"})
    return namespace["answer"]


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_teachers_answers_pass_and_the_points_add_up(name):
    solved(name)  # runs every cell, hidden tests included
    cells = nbformat.read(ASSIGNMENTS[name], 4).cells
    asked = [int(n) for c in cells for n in re.findall(r"Question \d+ \((\d+) point", c.source)]
    marked = [c for c in cells if c.metadata.get("nbgrader", {}).get("grade")]
    assert asked == [cell.metadata.nbgrader.points for cell in marked]
    assert f"There are {sum(asked)} points" in cells[0].source
    for cell in marked:
        if cell.cell_type == "markdown":
            rubric = re.findall(r"^- (\d) for", cell.source, re.MULTILINE)
            assert sum(map(int, rubric)) == cell.metadata.nbgrader.points


@pytest.mark.parametrize(
    ("name", "diagnosis", "wrong"),
    [(name, *way) for name, question in QUESTIONS.items() for way in question.each_mistake()],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_known_mistake_is_named(name, diagnosis, wrong):
    assert (diagnosis in judge(wrong, QUESTIONS[name]).message) != diagnosis.endswith(UNSEEN)


@pytest.mark.parametrize("name", QUESTIONS)
def test_no_wrong_mutant_passes(name):
    survivors = set()
    for change, source in mutants(QUESTIONS[name].solution_source()):
        exec(source, namespace := {"np": np, "combinations": combinations})
        if len(set(change.split(" → "))) == 2 and verdict(name, namespace[f"my_{name}"]):
            survivors.add(change)
    assert len(survivors) == HARMLESS.get(name, 0), survivors


@pytest.mark.parametrize("seed", range(10))
def test_the_reference_answers_agree_with_other_methods(seed):
    d = Dice(seed)
    h, outputs = d.numbers(d.N), d.numbers(d.N, d.V)
    by_nudge = skip_gram.slopes(lambda x: skip_gram.pair_loss(x, outputs), h, 1e-6)
    np.testing.assert_allclose(skip_gram.pair_grad_h(h, outputs), by_nudge, atol=1e-7)
    by_nudge = skip_gram.slopes(lambda x: skip_gram.pair_loss(h, x), outputs, 1e-6)
    np.testing.assert_allclose(skip_gram.pair_grad_outputs(h, outputs), by_nudge, atol=1e-7)
    W, noise = d.numbers(d.V, d.N), d.ids(4)
    step = w2v.backprop_yes_no(W, outputs, [0], [1, *noise], [1, 0, 0, 0, 0])
    after = skip_gram.one_epoch(W, outputs, [(0, 1)], [noise], 0.3)
    np.testing.assert_allclose(after[0], W - 0.3 * step.grad_W_in)
    np.testing.assert_allclose(after[1], outputs - 0.3 * step.grad_W_out)
    lists = d.rng.normal(size=(2, 4))
    scipys = permutation_test(lists, lambda a, b: a.mean() - b.mean(), n_resamples=np.inf)
    assert real_vectors.exact_p(*lists) == pytest.approx(scipys.pvalue)


@pytest.mark.parametrize(
    "source",
    [
        "def answer(W, W_out, ids): return w2v.backprop(W, W_out, ids, [0]).y",
        "soft = w2v.softmax\ndef helper(u): return soft(u)\n"
        "def answer(W, W_out, ids): return helper(W[ids].mean(0) @ W_out)",
        "from w2v_core.classroom.exercises.homework.one_step import predict as answer",
        "from functools import partial\n"
        "from w2v_core.classroom.exercises.homework import one_step\n"
        "answer = partial(one_step.predict)",
    ],
)
def test_calling_the_package_earns_nothing(source):
    assert "calls the package's" in verdict("predict", student(source)).message


def test_a_decorated_or_generated_answer_of_ones_own_is_not_taken_for_borrowed():
    own = solved("hw1_one_step")["my_predict"]
    assert verdict("predict", functools.partial(own))
    assert verdict("predict", lambda *given: (y for y in own(*given)))


@pytest.mark.parametrize("name", QUESTIONS)
def test_remembering_the_visible_answers_earns_nothing(name):
    question = QUESTIONS[name].with_unseen_cases(0)
    memory = {repr(case): question.solution(*case) for case in question.cases}

    def parrot(*case):
        return memory.get(repr(case), 0)

    assert verdict(name, parrot) or name == "slopes"  # the repr of its f is the package's
    assert not verdict(name, parrot, seed=12345)


def test_a_students_check_never_offers_a_solution(capsys):
    for name in QUESTIONS:
        assert "<details" not in verdict(name, lambda *_: 0)._repr_html_()
        with pytest.raises(ValueError, match="exercise"):
            check(name, lambda *_: 0)
    self_check("y", lambda: [0.25] * 4)
    assert not re.search(r"\d\.\d", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("name", "body", "expected"),
    [
        ("h", "np.array([[0.6], [-0.4]])", "✓"),
        ("h", "[2.4, -1.6]", "a sum for a mean"),
        ("h", "[0.533, -0.4]", "counts only once"),
        ("h", "[0.6, 0.4]", "1 of 2 places"),
        ("h", "w2v.hidden(np.eye(2), [0])", "by hand"),
        ("h", "'0.6, -0.4'", "Return a number"),
        ("E", "[1, 2]", "a single number"),
    ],
)
def test_numbers_by_hand(name, body, expected):
    assert expected in verdict(name, student(f"def answer(): return {body}")).message


def test_the_tables_are_those_that_are_marked_and_rounding_each_line_is_allowed():
    prose = "".join(c.source for c in nbformat.read(ASSIGNMENTS["hw1_one_step"], 4).cells)
    printed = re.findall(r"\| (−?\d\.\d)", prose)
    weights = [*by_hand.W_IN.flat, *by_hand.W_OUT.flat]
    assert [float(n.replace("−", "-")) for n in printed] == weights
    y = np.exp(by_hand.STEP.u).round(3)
    y = (y / y.sum()).round(3)
    back = (by_hand.W_OUT @ (y - [0, 0, 1, 0])).round(3)
    for name, value in ("E", -np.log(y[2]).round(3)), ("grad_h", back):
        assert verdict(name, student(f"def answer(): return {value.tolist()}"))


def test_the_trainer_passes_on_any_hidden_text_and_untrained_weights_do_not():
    for seed in range(4):
        assert verdict("train", solved("hw2_skip_gram")["my_train"], seed)
        assert not verdict("train", lambda _, V: np.random.default_rng(0).normal(size=(V, 9)), seed)
        assert not verdict("train", lambda _, V: np.zeros((V, 9)), seed)


@pytest.mark.parametrize("epochs", [8, 10, 12, 14, 30])
def test_a_trainer_with_a_tick_keeps_it_and_one_with_no_noise_gets_none(epochs):
    (cell,) = (
        c for c in nbformat.read(ASSIGNMENTS["hw2_skip_gram"], 4).cells if c.id == "answer_train"
    )
    source, v = cell.source.replace("range(20)", f"range({epochs})"), dict(solved("hw2_skip_gram"))
    exec(source, v)
    assert not verdict("train", v["my_train"]) or all(
        verdict("train", v["my_train"], s) for s in (11, 22)
    )
    exec(source.replace("10, 3", "10, 0").replace("reshape(-1, k)", "reshape(len(pairs), k)"), v)
    assert "no noise words" in verdict("train", v["my_train"], 11).message


def test_what_the_model_answers_of_assignment_2_claim():
    v = solved("hw2_skip_gram")
    for group in list(GROUPS.values())[:3]:
        assert all(v["vectors"].nearest(word, 1)[0][0] in group for word in group)
    gaps = {
        nudge: abs(
            v["my_slopes"](lambda x: v["my_pair_loss"](x, v["outputs"]), v["h"], nudge)
            - v["my_pair_grad_h"](v["h"], v["outputs"])
        ).max()
        for nudge in (1, 1e-2, 1e-5, 1e-9, 1e-13)
    }
    assert min(gaps, key=gaps.get) == 1e-5

    def between_kinds(W_in):
        kinds = [unit(W_in[v["vocabulary"].ids(group)]) for group in GROUPS.values()]
        return np.mean([(a @ b.T).mean() for a, b in combinations(kinds, 2)])

    for seed in range(3):
        weights = w2v.initial_weights(len(v["vocabulary"]), 10, seed)
        pairs = np.random.default_rng(seed).permutation(v["my_training_pairs"](v["ids"], 2))
        for _ in range(15):
            weights = v["my_one_epoch"](*weights, pairs, [[]] * len(pairs), 0.05)
        assert between_kinds(weights[0]) > between_kinds(v["vectors"].matrix) + 0.2


def test_what_the_model_answers_of_assignment_3_claim():
    v = solved("hw3_real_vectors")
    capitals, plurals, opposites = v["shares"].values()
    assert capitals == [pytest.approx(2 / 3, abs=0.03), 0]
    assert plurals[0] > max(capitals[0], opposites[0], plurals[1])
    assert plurals[1] == pytest.approx(0.75, abs=0.03)
    assert opposites[1] > opposites[0]
    assert {"limestone", "stones"} <= set(v["uncovered"]["rock music"])
    assert "monty" in v["uncovered"]["python programming"]
    assert {"banks", "imf"} <= set(v["uncovered"]["bank money"])
    assert {"guitars", "bass"} <= set(v["uncovered"]["guitar music"])
    assert {"pop", "punk", "indie"} & set(v["uncovered"]["rock pizza"])
    assert v["found"]["jobs"][0] > 0
    assert v["found"]["jobs"][1] == pytest.approx(0.03, abs=0.005)
    assert v["found"]["control"][1] > 0.9
