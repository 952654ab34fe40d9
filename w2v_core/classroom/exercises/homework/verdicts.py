"""A homework answer's verdict: shown to the student as they work, and raised for the marker."""

import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType

from IPython.display import display

from w2v_core.checks import check_choice
from w2v_core.classroom.drawing.markup import NOT_ATTEMPTED
from w2v_core.classroom.exercises.checking import Result, judge
from w2v_core.classroom.exercises.diagnosis import explain
from w2v_core.classroom.exercises.exercise import Function
from w2v_core.classroom.exercises.homework import one_step, real_vectors, skip_gram  # noqa: F401
from w2v_core.classroom.exercises.homework.by_hand import BY_HAND, judge_by_hand
from w2v_core.classroom.exercises.homework.questions import QUESTIONS
from w2v_core.classroom.exercises.homework.whole_trainer import judge_trainer

_latest: dict[str, bool] = {}


class WrongAnswer(AssertionError):
    def _render_traceback_(self) -> list[str]:  # IPython shows this instead
        return [str(self)]


def self_check(name: str, function: Function) -> None:
    """Show whether an answer is right on the visible inputs, and if not, the likely mistake."""
    if not os.environ.get("NBGRADER_EXECUTION"):  # there, `grade` follows and tries these too
        result = verdict(name, function)
        _latest[name] = result.passed
        display(result)


def passed(*names: str) -> bool:
    """Did these answers pass their latest checks? If not, say which to finish first."""
    if missing := [f"my_{name}" for name in names if not _latest.get(name)]:
        print(f"This cell is waiting. First get a ✓ for {', '.join(missing)}.")
    return not missing


def grade(name: str, function: Function, seed: int) -> None:
    """The hidden test: the visible inputs, and then others that are made from the seed."""
    if not (result := verdict(name, function, seed)):
        raise WrongAnswer(result.message)


def verdict(name: str, function: Function, seed: int = 0) -> Result:
    check_choice("question", name, [*QUESTIONS, *BY_HAND, "train"])
    borrowed: list[str] = []
    try:
        if name in BY_HAND:
            return judge_by_hand(name, function)
        with _noting_package_calls(function, borrowed):
            if name == "train":
                result = judge_trainer(function, seed)
            else:
                result = judge(function, QUESTIONS[name].with_unseen_cases(seed))
    except NotImplementedError:
        return Result(False, NOT_ATTEMPTED, attempted=False)
    except Exception as error:
        return Result(False, f"✗ Wrong. {explain(error, skip=2)}")
    if borrowed:
        advice = "Here you may use only Python, NumPy and your own functions."
        return Result(False, f"✗ It calls the package's {borrowed[0]}. {advice}")
    return result


def _in_package(module: object) -> bool:
    return str(module).startswith("w2v_core")


@contextmanager
def _noting_package_calls(function: Function, names: list[str]) -> Iterator[None]:
    """Note each of the package's functions that the student's code calls, by whatever name."""
    while isinstance(function, partial):
        function = function.func
    own, depth = getattr(inspect.unwrap(function), "__code__", None), 0
    if not own or _in_package(function.__module__):
        names.append(getattr(function, "__name__", "own code"))

    def note(frame: FrameType, event: str, _: object) -> None:
        nonlocal depth
        if frame.f_code is own:
            depth += {"call": 1, "return": -1}.get(event, 0)
        elif depth and event == "call" and _in_package(frame.f_globals.get("__name__")):
            is_argument = frame.f_code is skip_gram.Cubic.__call__.__code__
            names.extend([] if is_argument else [frame.f_code.co_name])

    earlier = sys.getprofile()
    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(earlier)
