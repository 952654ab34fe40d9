"""Building with a learner's own functions, where ours stand in for those that are missing."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_core.classroom.exercises.checking import check
from w2v_core.classroom.exercises.diagnosis import as_numbers
from w2v_core.classroom.exercises.exercise import EXERCISES, Function
from w2v_core.classroom.exercises.trials import trials


@dataclass(frozen=True)
class Part:
    function: Function
    is_yours: bool

    def __call__(self, *arguments: Any) -> Any:
        with np.errstate(all="ignore"):  # a mistake shows in the loss curve
            return np.asarray(self.function(*arguments), float)


def yours_if_it_runs(name: str, function: Function) -> Part:
    """The learner's function, even a wrong one, if it gives numbers of the right shape."""
    result, exercise = check(name, function), EXERCISES[name]
    pairs = zip(trials(function, exercise), trials(exercise.solution, exercise), strict=True)
    runs = all(
        got.value is not None and np.shape(as_numbers(got.value)) == np.shape(right.value)
        for got, right in pairs
        if not isinstance(got.error, OverflowError)
    )
    if runs:
        print(f"{name}: yours" + ("" if result.passed else ", though it fails its check"))
    else:
        why = "gives a result of the right shape" if result.attempted else "is written"
        print(f"{name}: ours, until yours {why}")
    return Part(function if runs else exercise.solution, runs)


def yours_if_correct(name: str, function: Function) -> Function:
    """The learner's function if it passes, and otherwise the solution. Says which."""
    passed = check(name, function).passed
    print(f"{name}: {'yours' if passed else 'ours, until yours passes its check'}")
    return function if passed else EXERCISES[name].solution
