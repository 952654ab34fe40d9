"""What a worksheet asks: an example, its weights, and the right answers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2v_core.arrays import Matrix
from w2v_core.checks import check_choice, check_whole
from w2v_core.classroom.widgets.toy_examples import hand_weights, placed_examples
from w2v_core.network import Step, backprop, backprop_yes_no

KINDS = ("next-word", "cbow", "skip-gram", "negative-sampling")
MAX_WORDS, DIM, RATE, NOISE_WORDS = 16, 3, 0.5, 2


@dataclass(frozen=True)
class Problem:
    kind: str
    words: list[str]
    inputs: list[int]
    targets: list[int]
    noise: list[int]  # only for negative sampling
    W_in: Matrix
    W_out: Matrix

    @property
    def columns(self) -> list[int]:
        """Those of W′ that are scored."""
        return self.targets + self.noise if self.noise else list(range(len(self.words)))

    @cached_property
    def step(self) -> Step:
        if not self.noise:
            return backprop(self.W_in, self.W_out, self.inputs, self.targets)
        answers = [1] + [0] * len(self.noise)
        return backprop_yes_no(self.W_in, self.W_out, self.inputs, self.columns, answers)

    @property
    def new_row(self) -> Matrix:
        """The first input's row of W, after the step."""
        return (self.W_in - RATE * self.step.grad_W_in)[self.inputs[0]]

    @property
    def new_column(self) -> Matrix:
        """The first target's column of W′, after the step."""
        return (self.W_out - RATE * self.step.grad_W_out)[:, self.targets[0]]


def make_problem(sentence: str, kind: str, seed: int) -> Problem:
    """On the sentence's first example that has a whole window of one word on each side."""
    check_whole("seed", seed, least=0)
    check_choice("kind", kind, KINDS)
    sampled = kind == "negative-sampling"
    vocabulary, examples = placed_examples(sentence, "next-word" if sampled else kind, 1)
    V = len(vocabulary)
    if V > MAX_WORDS:
        raise ValueError(f"{V} different words do not fit on one page: try at most {MAX_WORDS}.")
    example = max(examples, key=lambda example: len(example.inputs + example.targets))
    inputs, targets = vocabulary.ids(example.inputs), vocabulary.ids(example.targets)
    others = np.random.default_rng(seed).permutation(np.setdiff1d(range(V), targets))
    if sampled and not len(others):
        raise ValueError("No word is left to be noise: try a sentence of several different words.")
    noise = others[:NOISE_WORDS].tolist() if sampled else []
    return Problem(kind, vocabulary.words, inputs, targets, noise, *hand_weights(V, DIM, seed))
