"""Working out which mistake a wrong function makes."""

import ast
import inspect
import re
import textwrap
import traceback
from collections.abc import Iterator, Mapping, Set
from typing import Any

import numpy as np

from w2v_core.classroom.exercises.exercise import Exercise, Function
from w2v_core.classroom.exercises.trials import Endless, Trial, same, same_trial, trials

SHAPE_ERROR = re.compile(r"matmul|not aligned")
ENDLESS = (
    "Likely mistake: an endless loop. It was stopped, since it ran far longer, or took far more "
    "memory, than this input needs. Does the loop's variable change each time round?"
)


def as_numbers(value: Any) -> Any:
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None


def diagnoses(
    function: Function, exercise: Exercise, got: list[Trial], expected: list[Trial], failed: int
) -> Iterator[str]:
    """Explanations for the trial that failed, the most telling first."""
    trial, right = got[failed], expected[failed]
    if isinstance(trial.error, Endless):
        yield ENDLESS
    if not trial.error and _returns_in_first_round(function):
        yield (
            "Likely mistake: the return is inside the loop, so the loop goes round only once. "
            "Move the return to the left, in line with the for."
        )
    if trial.value is None and not trial.error:
        yield (
            "Likely mistake: a missing return, since the function gave back None. "
            "(Calls such as np.add.at and list.append return None as well.)"
        )
    # A typo fails on every input too, and must not pass for a known mistake.
    if any(not t.error or isinstance(t.error, IndexError) for t in got):
        for diagnosis, mistake in exercise.each_mistake():
            if all(map(same_trial, got, trials(mistake, exercise))):
                yield f"Likely mistake: {diagnosis}"
    if trial.error:
        yield explain(trial.error)
    if trial.changed_input:
        yield (
            "Likely mistake: an input was changed in place. Write a = a - b, and not a -= b. "
            "To change single entries, start from a.copy()."
        )
    if isinstance(right.value, list) and isinstance(trial.value, Mapping | Set | str):
        yield f"You returned a {type(trial.value).__name__}, and it should be a list or an array."
    value, answer = as_numbers(trial.value), as_numbers(right.value)
    if value is not None and answer is not None:
        if answer.ndim == 2 and same(value.T.tolist(), right.value):
            yield "Likely mistake: a transpose. Your rows should be columns."
        if value.shape != answer.shape:
            yield f"You returned {size_of(value)}, and it should be {size_of(answer)}."
        if all(map(_is_negated, got, expected)):
            yield "Likely mistake: a flipped sign."
        if _is_negated(trial, right):
            yield "The sign is wrong here, but not on every input. Is there an abs in the way?"
        if not np.isfinite(value).all():
            yield "Likely mistake: an overflow, or a division by 0, which gives inf or nan."
        if np.allclose(value, answer, rtol=0, atol=1e-3):
            yield "It is very close. Do not round the result, or any number on the way to it."
        if np.isclose(answer.sum(), 1) and answer.min() > 0 and not np.isclose(value.sum(), 1):
            yield f"Likely mistake: it is not normalised. It adds up to {value.sum():.3g}, not 1."
        if answer.size > 1 and all(map(_is_scaled, got, expected)):
            times = np.linalg.norm(value) / np.linalg.norm(answer)
            yield f"The proportions are right, but each number is {times:.3g} times the right one."
    right_ones = sum(map(same_trial, got, expected))
    yield f"It is right on {right_ones} of the {len(got)} inputs. Work this one by hand."


def _is_negated(trial: Trial, right: Trial) -> bool:
    value = as_numbers(trial.value)
    return value is not None and same((-value).tolist(), right.value)


def _is_scaled(trial: Trial, right: Trial) -> bool:
    value, answer = as_numbers(trial.value), as_numbers(right.value)
    if value is None or answer is None:
        return False
    with np.errstate(all="ignore"):
        return same(*((v / np.linalg.norm(v)).tolist() for v in (value, answer)))


def size_of(values: Any) -> str:
    if values.ndim == 0:
        return "a single number"
    return f"a vector of {len(values)}" if values.ndim == 1 else f"a table of shape {values.shape}"


def explain(error: BaseException, skip: int = 1) -> str:
    """The exception and the learner's own line, in place of a traceback."""
    frames = traceback.extract_tb(error.__traceback__)[skip:]  # the first are ours
    own = [frame.line for frame in frames if frame.filename == frames[0].filename]
    text = f"It raised {type(error).__name__}: {' '.join(str(error).split())[:200]}"
    if SHAPE_ERROR.search(str(error)):
        text = (
            "Likely mistake: the shapes on the two sides of @ do not fit. Either a transpose is "
            "missing, or this is not the product that you need."
        )
    if isinstance(error, NameError) and error.name and hasattr(np, error.name):
        text += f" (Did you mean np.{error.name}?)"
    if isinstance(error, IndexError):
        text += " (Positions count from 0, so the last is one less than the length.)"
    if "broadcast" in str(error):
        text += " (+, − and * work slot by slot, so they need matching shapes.)"
    if re.search("expected a positive input|math domain error", str(error)):
        text += " (The log of 0? A tiny probability rounds to 0, so work from the scores.)"
    if "converted to Python scalars" in str(error):
        text += " (math.exp and its kin take one number. Those of np take a whole array.)"
    if re.search(r"bitwise_xor|operand type\(s\) for \^", str(error)):
        text += " (In Python a power is written a ** 2, and not with ^.)"
    if isinstance(error, OverflowError):
        text = "Likely mistake: an overflow, since exp was given a very large number."
    return text + (f"\n    {own[-1]}" if own and own[-1] else "")


def _returns_in_first_round(function: Function) -> bool:
    """Does a loop have a `return` that no `if` guards?"""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):  # there is no source to read
        return False
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While))
    return any(isinstance(line, ast.Return) for loop in loops for line in loop.body)
