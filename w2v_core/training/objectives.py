"""Which columns of W′ an example asks about, and what the answers are."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import DTypeLike

from w2v_core.arrays import Ids, Vector
from w2v_core.huffman import huffman_paths
from w2v_core.network import softmax
from w2v_core.sampling import noise_distribution
from w2v_core.training.lists import Lists, bounds_of

# Shared negatives: two noise words do the work of three in a window, and each hand of noise words
# is dealt out eight times, so that its columns are still in the processor's cache.
TARGETS_SERVED, HAND, DEALS = 1.5, 61, 8


class Questions(NamedTuple):
    """Example n's questions run from bounds[n] to bounds[n + 1]."""

    columns: Ids
    answers: Vector
    times: Vector  # how often each is asked
    bounds: Ids


class NegativeSampling:
    """Ask about the targets (yes), and about `negatives` noise words (no) for each of them."""

    def __init__(self, counts: Ids, negatives: int, shared: bool) -> None:
        self.noise, self.negatives, self.shared = noise_distribution(counts), negatives, shared
        self.guess = (1 + negatives) * math.log(2)  # the loss for one target while W′ is zero
        size = max(32 * len(counts), 2**16)  # each word fills its share of a table to draw from
        places = (np.arange(size) + 0.5) / size
        self.table = self.noise.cumsum()[:-1].searchsorted(places).astype(np.uint32)

    def questions(self, targets: Lists, rng: Generator, real: DTypeLike) -> Questions:
        C, k = targets.sizes, self.negatives
        drawn = np.maximum(np.ceil(C * k / TARGETS_SERVED), k).astype(int) if self.shared else C * k
        sizes = np.column_stack([C, drawn]).ravel()
        answers = np.tile([True, False], len(C)).repeat(sizes)
        columns = np.empty(len(answers), np.uint32)
        columns[answers], columns[~answers] = targets.items, self.draw(int(drawn.sum()), rng)
        times = np.column_stack([np.ones(len(C)), C * k / drawn]).astype(real).repeat(sizes)
        return Questions(columns, answers.astype(real), times, bounds_of(C + drawn))

    def draw(self, count: int, rng: Generator) -> Ids:
        deals = DEALS if self.shared else 1
        hands = self.table.take(
            rng.integers(len(self.table), size=(1 + count // (HAND * deals), HAND))
        )
        return hands.repeat(deals, axis=0).ravel()[:count]

    def probabilities(self, u: Vector) -> Vector:
        """An estimate: at the lowest loss, P(word) is in proportion to noise(word) × exp(u)."""
        return softmax(u + np.log(self.noise))


class HierarchicalSoftmax:
    """Ask the nodes on each target's path."""

    def __init__(self, counts: Ids) -> None:
        paths = huffman_paths(counts)
        self.guess = math.log(len(counts)) + 1  # the mean path is shorter than log₂ V + 1
        # A node and its answer travel together, as 2 × node + answer.
        turns = (2 * node + answer for path in paths for node, answer in zip(*path, strict=True))
        self.paths = Lists(np.fromiter(turns, np.uint32), np.array([len(p.nodes) for p in paths]))

    def questions(self, targets: Lists, rng: Generator, real: DTypeLike) -> Questions:
        paths = self.paths.take(targets.items)
        nodes, answers = paths.items >> 1, (paths.items & 1).astype(real)
        return Questions(nodes, answers, np.ones_like(answers), paths.bounds[targets.bounds])

    def probabilities(self, u: Vector) -> Vector:
        """The product, along each word's path, of the probability of the right answer."""
        nodes, answers = np.divmod(self.paths.items, 2)
        surprises = np.logaddexp(0, np.where(answers, -1, 1) * u[nodes])
        return np.exp(-np.bincount(self.paths.owners, surprises))


class FullSoftmax:
    """Ask every word. Its step is in `batches`."""

    probabilities = staticmethod(softmax)

    def __init__(self, counts: Ids) -> None:
        self.guess = math.log(len(counts))
