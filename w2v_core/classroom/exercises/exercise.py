"""What an exercise is: a solution, inputs to try, known mistakes and hints."""

import ast
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from w2v_core.arrays import Ids, Matrix

type Function = Callable[..., Any]
RANDOM_CASES = 20


@dataclass(frozen=True)
class Exercise:
    solution: Function
    chosen_cases: Sequence[tuple[Any, ...]]  # arguments, the easiest first
    mistakes: Mapping[str, Function | list[Function]]  # a diagnosis, and ways to make that mistake
    hints: Sequence[str]
    in_any_order: bool = False
    random_case: Callable[["Dice"], tuple[Any, ...]] | None = None

    @cached_property
    def cases(self) -> list[tuple[Any, ...]]:
        """The chosen cases, and then random ones, which are the same every time."""
        draw = self.random_case
        return [*self.chosen_cases, *(draw(Dice(seed)) for seed in range(RANDOM_CASES) if draw)]

    def with_unseen_cases(self, seed: int) -> "Exercise":
        """The same exercise, with as many random cases again, which depend on the seed."""
        draw = self.random_case
        unseen = [draw(Dice(seed, n)) for n in range(RANDOM_CASES) if draw]
        return replace(self, chosen_cases=[*self.cases, *unseen], random_case=None)

    def each_mistake(self) -> Iterator[tuple[str, Function]]:
        for diagnosis, ways in self.mistakes.items():
            yield from ((diagnosis, way) for way in (ways if isinstance(ways, list) else [ways]))

    @cached_property
    def gives_one_number(self) -> bool:
        return np.isscalar(self.solution(*self.cases[0]))

    def solution_source(self) -> str:
        """The solution without its type annotations, so that it runs when typed into a lesson."""
        tree = ast.parse(inspect.getsource(self.solution))
        for node in ast.walk(tree):
            if isinstance(node, ast.arg):
                node.annotation = None
            elif isinstance(node, ast.FunctionDef):
                node.name, node.returns = f"my_{node.name}", None
        return ast.unparse(tree)


EXERCISES: dict[str, Exercise] = {}


def exercise(solution: Function, *details: Any, **options: Any) -> None:
    """Add an exercise, named after its solution."""
    EXERCISES[solution.__name__] = Exercise(solution, *details, **options)


def numbers(*shape: int) -> Matrix:
    """Made-up numbers with one decimal. The same shape always gets the same ones."""
    return Dice(*shape).numbers(*shape)


class Dice:
    """The makings of a random case that is small enough to work by hand. V and N differ."""

    def __init__(self, *seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.V, self.N = np.random.default_rng([*seed, 1]).permutation(range(2, 7))[:2].tolist()

    def whole(self, low: int, high: int) -> int:
        return int(self.rng.integers(low, high + 1))

    def numbers(self, *shape: int) -> Matrix:
        return self.rng.choice([*range(-19, 0), *range(1, 20)], shape) / 10

    def counts(self, *shape: int) -> Ids:
        return self.rng.integers(1, 30, shape)

    def ids(self, count: int = 0) -> list[int]:
        return self.rng.integers(self.V, size=count or self.whole(1, 5)).tolist()

    def tokens(self, count: int) -> list[str]:
        return self.rng.choice(["the", "cat", "saw", "a", "big", "dog"], count).tolist()
