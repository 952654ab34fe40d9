import itertools
import math
import re
from collections import deque
from decimal import Decimal
from fractions import Fraction

import nbformat
import numpy as np
import pandas as pd
import pytest

import w2v_core as w2v
from tests.page import Page
from w2v_core.classroom import check, yours_if_correct, yours_if_it_runs
from w2v_core.classroom.exercises.exercise import EXERCISES
from w2v_core.classroom.lessons import lessons

MISTAKES = [(name, *way) for name, exercise in EXERCISES.items() for way in exercise.each_mistake()]
STUBS = [
    (path.name[:3], cell.source, found[1])
    for path in lessons()
    for cell in nbformat.read(path, as_version=4).cells
    if cell.cell_type == "code" and (found := re.search(r'check\("(\w+)"', cell.source))
]


def run_stub(source):
    *definition, call = source.splitlines()
    namespace = {"np": np, "w2v": w2v, "check": check}
    exec("\n".join(definition), namespace)
    return eval(call, namespace)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_and_a_missing_return_is_named(name):
    solution = EXERCISES[name].solution
    assert run_stub(f'{EXERCISES[name].solution_source()}\ncheck("{name}", my_{name})').passed
    assert "missing return" in check(name, lambda *arguments: None).message
    if name in w2v.__all__:
        assert solution is getattr(w2v, name)


@pytest.mark.parametrize(("name", "diagnosis", "mistake"), MISTAKES)
def test_each_listed_mistake_gets_its_own_diagnosis(name, diagnosis, mistake):
    result = check(name, mistake)
    assert not result.passed
    assert result.message.splitlines()[0].endswith(diagnosis)


def softmax_in_place(u):
    u -= u.max()
    return np.exp(u) / np.exp(u).sum()


def return_in_loop(tokens):
    pairs = []
    for p in range(len(tokens) - 1):
        pairs.append((tokens[p], tokens[p + 1]))
        return pairs


def context_returned_early(tokens, centre, m):
    context = []
    for p, word in enumerate(tokens):
        if 1 <= abs(p - centre) <= m:
            context.append(word)
        return context


def never_moves_on(tokens):
    p, pairs = 0, []
    while p < len(tokens) - 1:
        pairs.append((tokens[p], tokens[p + 1]))


def doubles_for_ever(tokens):
    while tokens:
        tokens = tokens + tokens


def error_in_place(y, targets):
    y *= len(targets)
    np.subtract.at(y, targets, 1)
    return y


@pytest.mark.parametrize(
    ("name", "function", "says"),
    [
        ("grad_W_out", lambda h, e: np.outer(e, h), "a transpose"),
        ("grad_W_out", lambda h, e: h @ e.T, "a transpose"),
        ("grad_W_out", lambda h, e: -np.outer(h, e), "a flipped sign"),
        ("grad_W_out", lambda h, e: np.outer(h, e).ravel(), "a table of shape (2, 3)"),
        ("softmax", softmax_in_place, "changed in place"),
        ("error", error_in_place, "changed in place"),
        ("softmax", lambda u: np.exp(u - u.min()) / np.exp(u - u.min()).sum(), "overflow"),
        ("softmax", lambda u: [math.exp(v) / sum(map(math.exp, u)) for v in u], "overflow"),
        ("softmax", lambda u: 2 * w2v.softmax(u), "not normalised"),
        ("softmax", lambda u: w2v.softmax(u).round(3), "very close"),
        ("sigmoid", lambda u: 1 / (1 + math.exp(-u)), "Those of np take a whole array"),
        ("cosine", lambda a, b: a @ b / np.sqrt(sum(a ^ 2) * sum(b ^ 2)), "a ** 2"),
        ("cosine", lambda a, b: a @ b / (a @ a * float(b @ b)) ^ 0.5, "a ** 2"),
        ("analogy_point", lambda *abc: 2 * EXERCISES["analogy_point"].solution(*abc), "2 times"),
        ("loss", lambda u, t: u[t] - np.logaddexp.reduce(u), "a flipped sign"),
        ("clearly_ahead", lambda a, b: min(a) >= max(b), "It is right on"),
        ("clearly_ahead", lambda a, b: min(a) > min(b), "the worst runs"),
        ("next_word_pairs", return_in_loop, "return is inside the loop"),
        ("context_of", context_returned_early, "return is inside the loop"),
        ("next_word_pairs", lambda t: [(t[i], t[i + 1]) for i in range(len(t))], "too far"),
        ("next_word_pairs", never_moves_on, "endless loop"),
        ("next_word_pairs", doubles_for_ever, "endless loop"),
        ("next_word_pairs", itertools.cycle, "endless loop"),
        ("softmax", lambda u: np.exp(u) - u.max(), "subtracted after exp"),
        ("step_down", lambda W, gradient, rate: rate * gradient, "returns the step"),
        ("context_of", lambda t, c, m: t[abs(c - m) : c] + t[c + 1 : c + m + 1], "abs turns"),
        ("softmax", lambda u: exp(u), "np.exp?"),  # noqa: F821
        ("softmax", lambda: 0, "TypeError"),
        ("softmax", lambda u: "<b>", "returned a str"),
        ("softmax", np.ones(3), "no brackets"),
        ("one_hot", lambda index, size: [0, 1, 0, 0, 0], "should be a vector of 3"),
    ],
)
def test_mistakes_as_learners_write_them(name, function, says):
    result = check(name, function)
    assert not result.passed
    assert says.lower() in result.message.lower()
    assert "b" not in {tag for tag, _ in Page(result._repr_html_()).tags}


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("one_hot", lambda index, size: [int(n == index) for n in range(size)]),
        ("one_hot", lambda i, V: np.arange(V) == i),
        ("softmax", lambda u: np.exp(u - np.logaddexp.reduce(u)).astype(np.float32)),
        ("softmax", lambda u: (e := np.exp((u - u.max()).astype(np.longdouble))) / e.sum()),
        ("softmax", lambda u: pd.Series(w2v.softmax(u))),
        ("questions_per_token", lambda n, d: Fraction(int(n @ d), int(n.sum()))),
        ("questions_per_token", lambda n, d: Decimal(int(n @ d)) / int(n.sum())),
        ("context_of", lambda t, c, m: deque(t[max(c - m, 0) : c] + t[c + 1 : c + 1 + m])),
        ("next_word_pairs", lambda t: np.array(list(itertools.pairwise(t)))),
        ("grad_W_out", lambda h, e: [[a * b for b in e] for a in h]),
        ("sigmoid", lambda u: 1 / (1 + np.exp(-u))),
        ("loss", lambda u, targets: np.logaddexp.reduce(u) - u[targets]),
        ("next_word_pairs", lambda t: (t[p : p + 2] for p in range(len(t) - 1))),
        ("ngrams", lambda w, n: [f"<{w}>"[p : p + n] for p in range(len(w) + 2 - n, -1, -1)]),
    ],
)
def test_other_right_answers_pass(name, function):
    result = check(name, function)
    assert result.passed, result.message


def test_a_wrong_answer_shows_input_expected_and_received():
    lines = check("one_hot", lambda index, size: np.zeros(size)).message.splitlines()
    assert [" ".join(line.split()) for line in lines[1:]] == [
        *("index: 1", "size: 5", "expected: [0. 1. 0. 0. 0.]", "received: [0. 0. 0. 0. 0.]")
    ]


def test_an_exception_shows_the_learners_line_and_no_traceback():
    def softmax(u):
        return u.maximum()

    message = check("softmax", softmax).message
    assert "AttributeError" in message
    assert "return u.maximum()" in message
    assert len(message.splitlines()) == 4


def test_hints_unfold_one_at_a_time_before_the_solution():
    markup = check("softmax", np.exp)._repr_html_()
    assert re.findall(r"<summary>(.*?)<", markup) == ["Hint 1", "Hint 2", "Solution"]
    assert "</details>" * 3 in markup


def test_the_capstone_uses_only_correct_functions():
    def mine(u):
        return w2v.softmax(u)

    assert yours_if_correct("softmax", mine) is mine
    assert yours_if_correct("softmax", np.exp) is w2v.softmax


@pytest.mark.parametrize("source", [s for _, s, _ in STUBS], ids=[a + n for a, _, n in STUBS])
def test_a_stub_is_not_attempted_and_a_planted_bug_is_diagnosed(source):
    assert "Not attempted" in run_stub(source).message
    if "the bug" in source:
        without_raise = re.sub(r" *raise NotImplementedError.*\n", "", source)
        assert "Likely mistake" in run_stub(without_raise).message


def test_every_exercise_is_set_and_every_technique_has_two():
    assert {name for _, _, name in STUBS} == set(EXERCISES) - {"band"}
    for path in lessons():
        if path.name[:2] not in ("00", "13"):
            assert sum(lesson == path.name[:3] for lesson, _, _ in STUBS) >= 2, path.name


@pytest.mark.parametrize(("ruled_out", "score"), [([1, 2], -np.inf), ([0, 1, 2], 0)])
def test_half_hearted_exclusion_fails(ruled_out, score):
    def best_answer(units, *abc):
        closeness = units @ (units[abc[1]] - units[abc[0]] + units[abc[2]])
        closeness[np.array(abc)[ruled_out]] = score
        return closeness.argmax()

    assert not check("best_answer", best_answer).passed


def test_a_function_that_raises_is_not_built_with():
    assert not yours_if_it_runs("loss", lambda u, targets: 1 / 0).is_yours


def test_a_sign_is_called_flipped_only_if_it_is_on_every_input():
    def cosine(a, b):
        return a @ b / np.linalg.norm(a) / np.linalg.norm(b)

    assert "a flipped sign" in check("cosine", lambda a, b: -cosine(a, b)).message
    assert "not on every input" in check("cosine", lambda a, b: abs(cosine(a, b))).message


def test_a_dict_in_place_of_a_list_is_named():
    assert "returned a dict" in check("next_word_pairs", lambda t: dict.fromkeys(t)).message
