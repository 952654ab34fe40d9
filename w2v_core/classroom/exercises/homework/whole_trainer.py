"""Assignment 2's last function is judged by its result: do the right neighbours appear?"""

import time

import numpy as np

from w2v_core.classroom.exercises.checking import Result
from w2v_core.classroom.exercises.diagnosis import as_numbers
from w2v_core.classroom.exercises.exercise import Function
from w2v_core.vectors.word_vectors import unit

KINDS, EACH = 4, 3  # kinds of noun; nouns, and verbs, of each kind
V = 2 * KINDS * EACH + 1
# With no noise words the gap stays under 0.15. Marking asks less than the student's own check, and
# gives three tries, so that a ✓ is not lost by chance.
VISIBLE_GAP, HIDDEN_GAP, TRIES = 0.35, 0.2, 3
SLOW = 6  # seconds


def invented_text(seed: int) -> tuple[list[list[int]], list[int]]:
    """Sentences of "the", a noun, and a verb of its kind; and the nouns' ids, kind after kind."""
    rng = np.random.default_rng(seed)
    the, *others = rng.permutation(V).tolist()
    nouns, verbs = np.reshape(others, (2, KINDS, EACH)).tolist()
    sentences = [[the, n, v] for kind in range(KINDS) for n in nouns[kind] for v in verbs[kind]]
    return rng.permutation(sentences * 2).tolist(), [noun for kind in nouns for noun in kind]


def judge_trainer(function: Function, seed: int) -> Result:
    """Seed 0 is the student's own check."""
    for n in range(TRIES if seed else 1):
        if result := _on_one_text(function, seed + n, HIDDEN_GAP if seed else VISIBLE_GAP):
            break
    return result


def _on_one_text(function: Function, seed: int, least_gap: float) -> Result:
    (sentences, nouns), start = invented_text(seed), time.perf_counter()
    with np.errstate(all="ignore"):
        W_in = as_numbers(function(sentences, V))
    seconds = time.perf_counter() - start
    if np.ndim(W_in) != 2 or len(W_in) != V:
        return Result(False, "✗ Return W_in alone, with one row for each of the V words.")
    if not np.isfinite(W_in).all():
        return Result(False, "✗ The weights blew up. Likely mistake: too large a learning rate.")
    first, second = np.triu_indices(len(nouns), 1)
    cosines = (unit(W_in[nouns]) @ unit(W_in[nouns]).T)[first, second]
    alike = first // EACH == second // EACH
    within, between = cosines[alike].mean(), cosines[~alike].mean()
    score = (
        f"The mean cosine is {within:.2f} within a kind of noun, and {between:.2f} between kinds."
    )
    if within - between >= least_gap:
        hurry = f" But it took {seconds:.0f} seconds: make it quicker, or marking may stop it."
        return Result(True, f"✓ {score}{hurry if seconds > SLOW else ''}")
    causes = "too few epochs, too small a rate, no noise words, or both matrices starting at zero"
    return Result(False, f"✗ {score} Likely mistake: {causes}.")
