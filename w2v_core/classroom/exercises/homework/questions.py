"""The homework's functions. They are exercises that `check` does not know, and so never solves."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from w2v_core.classroom.exercises.exercise import EXERCISES, Dice, Exercise, Function

QUESTIONS: dict[str, Exercise] = {}
Mistakes = Mapping[str, Function | list[Function]]


def question(
    solution: Function,
    chosen_cases: list[tuple[Any, ...]],
    mistakes: Mistakes,
    random_case: Callable[[Dice], tuple[Any, ...]],
) -> None:
    QUESTIONS[solution.__name__] = Exercise(
        solution, chosen_cases, mistakes, [], False, random_case
    )


def lessons_mistakes(built: Function, **steps: str) -> Mistakes:
    """`built` takes each step as a keyword. Give it, in turn, each mistake known for that step.

    `steps` maps the keywords, which are names of the lessons' exercises, to the steps' symbols.
    """
    found: dict[str, list[Function]] = {}
    for name, symbol in steps.items():
        for diagnosis, wrong in EXERCISES[name].each_mistake():
            ways = found.setdefault(f"in {symbol}, {diagnosis}", [])
            ways.append(partial(built, **{name: wrong}))
    return found
