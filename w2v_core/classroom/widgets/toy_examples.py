"""Weights and examples that are small enough to work by hand."""

from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Matrix
from w2v_core.checks import check_whole
from w2v_core.text.examples import make_examples
from w2v_core.text.ids import build_vocabulary
from w2v_core.text.tokens import tokenize
from w2v_core.text.vocabulary import Vocabulary
from w2v_core.windows import windows

MAX_TOKENS = 200


def hand_weights(V: int, N: int, seed: int = 0) -> tuple[Matrix, Matrix]:
    """Random W and W′ with one decimal, for sums by hand. A larger N keeps the old numbers."""
    check_whole("dim", N)
    tenths = np.r_[-9:0, 1:10] / 10
    units = np.array([np.random.default_rng([seed, k]).choice(tenths, (V, 2)) for k in range(N)])
    return units[:, :, 0].T.copy(), units[:, :, 1].copy()


@dataclass(frozen=True)
class Placed:
    """An example, with the positions of its words in its sentence."""

    sentence: list[str]
    input_places: list[int]
    target_places: list[int]

    @property
    def inputs(self) -> list[str]:
        return [self.sentence[p] for p in self.input_places]

    @property
    def targets(self) -> list[str]:
        return [self.sentence[p] for p in self.target_places]


def short_text(text: str, max_tokens: int = MAX_TOKENS) -> list[list[str]]:
    sentences = tokenize(text[: 100 * max_tokens])
    if len(text) > 100 * max_tokens or sum(map(len, sentences)) > max_tokens:
        raise ValueError(f"This view is for short texts: try one of at most {max_tokens:,} words.")
    return sentences


def placed_examples(
    text: str, architecture: str, window: int, max_tokens: int = MAX_TOKENS
) -> tuple[Vocabulary, list[Placed]]:
    sentences = short_text(text, max_tokens)
    vocabulary = build_vocabulary(sentences)
    make_examples(sentences, architecture, window)  # for its checks
    return vocabulary, [
        Placed(sentence, *places)
        for sentence in sentences
        for places in windows(len(sentence), architecture, window)
    ]
