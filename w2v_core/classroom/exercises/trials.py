"""Running a learner's function on an exercise's inputs, and comparing what comes back."""

import copy
import sys
import tracemalloc
import warnings
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple, SupportsFloat

import numpy as np

from w2v_core.classroom.exercises.exercise import Exercise, Function

MAX_LINES, MAX_BYTES = 20_000, 200_000_000  # for one input; a right answer needs far less


class Endless(BaseException):
    """Not an Exception, so that the learner's own `except Exception` lets it through."""


class Trial(NamedTuple):
    value: Any = None
    error: BaseException | None = None
    changed_input: bool = False


def trials(function: Function, exercise: Exercise) -> Iterator[Trial]:
    """One for each case. After an endless one, or a missing return, the rest are not run."""
    done: list[Trial] = []
    for case in exercise.cases:
        hopeless = done and (isinstance(done[-1].error, Endless) or _returned_nothing(done[0]))
        done.append(done[-1] if hopeless else _trial(function, exercise, case))
        yield done[-1]


def _returned_nothing(trial: Trial) -> bool:
    return trial.value is None and not trial.error


def _trial(function: Function, exercise: Exercise, case: tuple[Any, ...]) -> Trial:
    arguments = copy.deepcopy(case)
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), _limits(function):
            value = function(*arguments)
            if exercise.in_any_order and isinstance(value, Set):
                value = list(value)
            value = plain(value)
        if exercise.gives_one_number and isinstance(value, list) and len(value) == 1:
            value = value[0]  # u[targets] is an array, also when it holds one number
        if exercise.in_any_order and isinstance(value, list):
            value = sorted(value, key=repr)
        return Trial(value, None, not same(plain(arguments), plain(case)))
    except (Exception, Endless) as error:
        return Trial(error=error)


@contextmanager
def _limits(function: Function) -> Iterator[None]:
    """Count the lines that run in the learner's notebook, and the memory that they take."""
    home, lines = getattr(function, "__module__", "__main__"), 0

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        if frame.f_globals.get("__name__") not in (home, "__main__"):
            return None
        lines += 1
        if lines > MAX_LINES or tracemalloc.get_traced_memory()[0] - before > MAX_BYTES:
            raise Endless
        return trace

    earlier, was_tracing = sys.gettrace(), tracemalloc.is_tracing()
    tracemalloc.start()
    before = tracemalloc.get_traced_memory()[0]
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(earlier)
        if not was_tracing:
            tracemalloc.stop()


def plain(value: Any) -> Any:
    """Any kind of sequence as a list, and any kind of number as a Python number."""
    if type(value) in (int, float):
        return value
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, str | bytes | int | Mapping | Set):
        return str(value) if isinstance(value, str) else value
    if isinstance(value, Iterable):
        items = list(islice(value, MAX_LINES))
        if len(items) == MAX_LINES and isinstance(value, Iterator):
            raise Endless
        return list(map(plain, items))
    return float(value) if isinstance(value, SupportsFloat) else value


def same(a: Any, b: Any) -> bool:
    """For `plain` values. Numbers may differ by rounding."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return a == b or abs(a - b) <= 1e-7 + 1e-5 * min(abs(a), abs(b)) or (a != a and b != b)
    return type(a) is type(b) and a == b


def same_trial(a: Trial, b: Trial) -> bool:
    return type(a.error) is type(b.error) and same(a.value, b.value)
