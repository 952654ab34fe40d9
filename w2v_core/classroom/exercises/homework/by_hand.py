"""Assignment 1's step by hand: typed numbers, checked without giving the right ones away."""

from contextlib import suppress
from typing import Any

import numpy as np

from w2v_core.classroom.exercises.checking import Result
from w2v_core.classroom.exercises.diagnosis import as_numbers, size_of
from w2v_core.classroom.exercises.exercise import EXERCISES, Function
from w2v_core.network import backprop

W_IN = np.array([[0.8, -0.4], [-0.6, 0.2], [0.3, 0.5], [1.4, -1.0]])  # the, cat, saw, dog
W_OUT = np.array([[0.5, -1.0, -0.5, 1.5], [1.0, 0.5, -2.0, 1.0]])
INPUTS, TARGET = [0, 1, 0, 3], 2
STEP = backprop(W_IN, W_OUT, INPUTS, [TARGET])
TOLERANCE = 0.006  # what rounding each line to three decimals can add up to, with room to spare
WRAPPING = {"np", "array", "asarray", "T"}  # the only names that may stand beside typed numbers
BY_HAND = {  # the lessons' exercise for each line of the step, and what it is given
    "h": ("hidden", W_IN, INPUTS),
    "u": ("scores", W_OUT, STEP.h),
    "y": ("softmax", STEP.u),
    "E": ("loss", STEP.u, [TARGET]),
    "e": ("error", STEP.y, [TARGET]),
    "grad_W_out": ("grad_W_out", STEP.h, STEP.e),
    "grad_h": ("grad_h", W_OUT, STEP.e),
    "grad_W_in": ("grad_W_in", INPUTS, STEP.grad_h, len(W_IN)),
}


def judge_by_hand(name: str, function: Function) -> Result:
    step, *given = BY_HAND[name]
    exercise, code = EXERCISES[str(step)], getattr(function, "__code__", None)
    if code and "NotImplementedError" in code.co_names:
        raise NotImplementedError
    if not code or code.co_argcount or code.co_freevars or set(code.co_names) - WRAPPING:
        return Result(False, "✗ This one is by hand: return the numbers themselves, typed in.")
    answer, right = function(), np.asarray(exercise.solution(*given))
    typed = as_numbers(answer)
    if answer is None or typed is None:
        return Result(False, "✗ Return a number, a list of numbers, or a list of equal rows.")
    typed = typed.squeeze()  # a vector may stand or lie

    def typed_is(value: Any) -> bool:
        return np.shape(value) == typed.shape and bool(np.abs(typed - value).max() <= TOLERANCE)

    if typed_is(right):
        return Result(True, "✓ Correct.")
    guesses = {"a flipped sign.": -right, "a transpose. Your rows should be columns.": right.T}
    for diagnosis, mistake in exercise.each_mistake():
        with suppress(ValueError), np.errstate(all="ignore"):
            guesses.setdefault(diagnosis, mistake(*given))
    for diagnosis, value in guesses.items():
        if typed_is(value):
            return Result(False, f"✗ Wrong. Likely mistake: {diagnosis}")
    if typed.shape != right.shape:
        return Result(False, f"✗ You gave {size_of(typed)}, and it should be {size_of(right)}.")
    off = np.sum(~(np.abs(typed - right) <= TOLERANCE))
    return Result(False, f"✗ Wrong in {off} of {right.size} places. Check your arithmetic.")
