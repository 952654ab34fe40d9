"""Marking a learner's function, and showing the verdict."""

import inspect
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from w2v_core.checks import check_choice
from w2v_core.classroom.drawing.markup import COLOURS, NOT_ATTEMPTED, Html, line, tag, tint
from w2v_core.classroom.exercises.diagnosis import as_numbers, diagnoses
from w2v_core.classroom.exercises.exercise import EXERCISES, Exercise, Function
from w2v_core.classroom.exercises.trials import Trial, same_trial, trials


@dataclass(frozen=True, repr=False)
class Result:
    passed: bool
    message: str
    exercise: Exercise | None = None  # whose hints and solution are on offer
    attempted: bool = True

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        verdict, _, evidence = self.message.partition("\n")
        role = "target" if self.passed else "error" if self.attempted else "input"
        style = f"border-left:4px solid {COLOURS[role]};background-color:{tint(role, 0.1)}"
        body = line(verdict), _code(evidence) if evidence else "", self._help()
        return tag("div", *body, style=f"{style};padding:4px 10px").still()

    def _help(self) -> Html:
        """Each hint, once opened, offers the next, and the last offers the solution."""
        if not self.exercise:
            return Html()
        title = "Compare with our solution" if self.passed else "Solution"
        folded = tag("details", tag("summary", title), _code(self.exercise.solution_source()))
        for n, hint in reversed(list(enumerate([] if self.passed else self.exercise.hints, 1))):
            folded = tag("details", tag("summary", f"Hint {n}"), line(hint), folded)
        return folded


def _code(text: str) -> Html:
    return tag("pre", text, style="margin:4px 0;font-size:13px;background-color:transparent")


def check(name: str, function: Function) -> Result:
    """Try a function on several inputs. If it is wrong, say where, and the likely reason."""
    check_choice("exercise", name, EXERCISES)
    exercise = EXERCISES[name]
    if not callable(function):
        message = f"Give check the function itself, with no brackets: check({name!r}, my_{name})."
        return Result(False, message, exercise)
    return replace(judge(function, exercise), exercise=exercise)


def judge(function: Function, exercise: Exercise) -> Result:
    """The verdict alone, with no hints."""
    got, expected = list(trials(function, exercise)), list(trials(exercise.solution, exercise))
    if any(isinstance(trial.error, NotImplementedError) for trial in got):
        return Result(False, NOT_ATTEMPTED, attempted=False)
    wrong = [n for n, trial in enumerate(got) if not same_trial(trial, expected[n])]
    wrong += [n for n, trial in enumerate(got) if trial.changed_input]
    if wrong:
        trial, case = got[wrong[0]], exercise.cases[wrong[0]]
        names = inspect.signature(exercise.solution).parameters
        shown = [
            *zip(names, case, strict=False),
            ("expected", exercise.solution(*case)),
        ]
        shown += [] if trial.error else [("received", _tidy(trial))]
        evidence = "\n".join(_labelled(label, value) for label, value in shown)
        diagnosis = next(diagnoses(function, exercise, got, expected, wrong[0]))
        return Result(False, f"✗ Wrong. {diagnosis}\n{evidence}")
    return Result(True, f"✓ Correct on all {len(got)} inputs.")


def _tidy(trial: Trial) -> Any:
    """Lists of numbers as arrays, which print rounded and in rows."""
    numbers = as_numbers(trial.value)
    is_table = isinstance(trial.value, list) and numbers is not None and "'" not in str(trial.value)
    return np.array(trial.value) if is_table else trial.value


def _labelled(label: str, value: Any) -> str:
    with np.printoptions(precision=4, suppress=True, threshold=60):
        text = f"{value:.6g}" if isinstance(value, float) else str(value)[:600]
    return f"{label + ':':12}" + text.replace("\n", "\n" + " " * 12)
