"""Assignment 2's last function is judged by its result: do the right neighbours appear?"""

import numpy as np

from w2v_core.classroom.exercises.checking import Result
from w2v_core.classroom.exercises.diagnosis import as_numbers
from w2v_core.classroom.exercises.exercise import Function
from w2v_core.vectors.word_vectors import unit

KINDS, EACH = 4, 3  # kinds of noun, nouns (and verbs) of each kind
NOUNS = KINDS * EACH


def invented_text(seed: int) -> tuple[list[list[int]], list[int]]:
    """Sentences of a noun and a verb of its kind; and the nouns' ids, kind after kind."""
    rng = np.random.default_rng(seed)
    nouns, verbs = rng.permutation(2 * NOUNS).reshape(2, KINDS, EACH).tolist()
    pairs = [[n, v] for kind in range(KINDS) for n in nouns[kind] for v in verbs[kind]]
    return rng.permutation(pairs * 3).tolist(), [noun for kind in nouns for noun in kind]


def judge_trainer(function: Function, seed: int) -> Result:
    sentences, nouns = invented_text(seed)
    with np.errstate(all="ignore"):
        W_in = as_numbers(function(sentences, 2 * NOUNS))
    if np.ndim(W_in) != 2 or len(W_in) != 2 * NOUNS:
        return Result(False, "✗ Return W_in alone, with one row for each of the V words.")
    if not np.isfinite(W_in).all():
        return Result(False, "✗ The weights blew up. Likely mistake: too large a learning rate.")
    cosines = unit(W_in[nouns]) @ unit(W_in[nouns]).T
    np.fill_diagonal(cosines, -np.inf)
    right = np.sum(cosines.argmax(axis=1) // EACH == np.arange(NOUNS) // EACH)
    score = f"In an invented text, {right} of {NOUNS} nouns are nearest to one of their own kind."
    if right >= NOUNS - 1:
        return Result(True, f"✓ {score}")
    causes = "too few epochs, too small a rate, or both matrices starting at zero"
    return Result(False, f"✗ {score} Likely mistake: {causes}.")
