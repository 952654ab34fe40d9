"""Which columns of W′ a batch is scored against, and how its scores become a loss."""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from w2v_core.arrays import Ids, Matrix, Vector
from w2v_core.batches import Batch
from w2v_core.huffman import leaf_ranges
from w2v_core.network import softmax
from w2v_core.rows import Rows, order_of, put_rows, sum_repeats
from w2v_core.sampling import kept_counts, noise_distribution
from w2v_core.settings import Settings


class Outcome(NamedTuple):
    loss: float  # summed over the batch
    grad_h: Matrix  # (K, B, N)
    grad_W_out: Rows  # the columns of W′ that were scored, once each, and their gradients


def pairs(batch: Batch) -> tuple[Ids, Ids, Vector]:
    """Every (example, target) pair: the example's place in the batch, the target, its weight."""
    if batch.targets is None:
        (example,) = batch.counts.ravel().nonzero()
        return example, batch.target_words.take(example), batch.counts.take(example)
    _, B, L = batch.targets.shape
    (cell,) = (batch.targets.ravel() > 0).nonzero()
    example = cell // L
    return example, batch.target_words[example // B, cell - example * L], batch.targets.take(cell)


def yes_no(u: Matrix, asked: Matrix, yes: Matrix) -> tuple[float, Matrix]:
    """The loss and error of `backprop_yes_no` for a table of scores, which it overwrites.

    `asked` counts how often each score is asked about, and `yes` how often the answer is yes.
    """
    u.clip(-60, 60, out=u)  # so that exp neither overflows nor underflows
    odds = np.exp(u)
    total = 1 + odds
    e = np.divide(odds, total, out=odds)  # y = σ(u)
    e *= asked
    e -= yes
    loss = np.vdot(asked, np.log(total, out=total)) - np.vdot(yes, u)  # −log y = log total − u
    return float(loss), e


def backprop_tables(
    H: Matrix, columns: Matrix, asked: Matrix, yes: Matrix, grad_H: Matrix, grad_columns: Matrix
) -> float:
    """Score each group's rows of H against its columns. Fills the gradients; returns the loss."""
    loss, e = yes_no(H @ columns.mT, asked, yes)
    np.matmul(e, columns, out=grad_H)
    np.matmul(e.mT, H, out=grad_columns)
    return loss


class FullSoftmax:
    """Score every word: the formulas of `backprop`, with one example in each row."""

    def __init__(self, counts: Ids, settings: Settings) -> None:
        self.guess = math.log(len(counts))  # the loss for one target while W′ is zero

    def probabilities(self, u: Vector) -> Vector:
        return softmax(u)

    def __call__(self, W_out: Matrix, h: Matrix, batch: Batch, rng: Generator) -> Outcome:
        N, V = W_out.shape
        H, C = h.reshape(-1, N), batch.counts.ravel()
        example, target, weight = pairs(batch)
        u = H @ W_out
        u -= u.max(axis=1, keepdims=True)
        target_scores = weight @ u[example, target]
        e = np.exp(u, out=u)
        total = e.sum(axis=1)
        loss = C @ np.log(total) - target_scores
        e *= (C / total)[:, None]  # C·y
        np.subtract.at(e.reshape(-1), example * V + target, weight)  # − Σt
        return Outcome(float(loss), (e @ W_out.T).reshape(h.shape), Rows(np.arange(V), e.T @ H))


class NegativeSampling:
    """Score the targets (yes) and some noise words (no), which a group of examples shares.

    C targets call for C × `negatives` noise words. The shared ones are weighted to count as many.
    """

    def __init__(self, counts: Ids, settings: Settings) -> None:
        self.noise = noise_distribution(counts)
        self.boundaries = self.noise.cumsum()[:-1]
        self.negatives = settings.negatives
        self.drawn = settings.negatives * settings.noise_factor  # S
        self.guess = (1 + self.negatives) * math.log(2)
        self.itself = np.eye(settings.block_size, dtype=settings.dtype)  # an example's own word
        # A word that is borrowed from the text counts for more or less, to match the noise.
        kept = kept_counts(counts, settings.subsample)
        self.worth = (self.negatives * self.noise * kept.sum() / kept).astype(settings.dtype)

    def probabilities(self, u: Vector) -> Vector:
        """An estimate: at the lowest loss, P(word) is in proportion to noise(word) × exp(u)."""
        return softmax(u + np.log(self.noise))

    def __call__(self, W_out: Matrix, h: Matrix, batch: Batch, rng: Generator) -> Outcome:
        grad_h = np.empty_like(h)
        if batch.targets is None:  # one target each, so any examples can share a table
            H, grad_H, C = dealt(h), dealt(grad_h), dealt(batch.counts).copy()
            words, yes = dealt(batch.target_words), C[..., None] * self.itself
        else:  # each block has a table
            H, grad_H, C = h, grad_h, batch.counts
            words, yes = batch.target_words, batch.targets

        asked = yes
        if self.drawn:  # the noise words get columns of their own
            words = np.concatenate([words, self.draw(len(words), rng)], axis=1)
            no = np.repeat(C[..., None] * (self.negatives / self.drawn), self.drawn, axis=2)
            asked, yes = np.concatenate([yes, no], axis=2), np.concatenate([yes, 0 * no], axis=2)
        elif batch.targets is None:  # or they are the other examples' targets
            asked = yes + self.borrow(C, words)

        columns = W_out.T.take(words, axis=0)
        grad_columns = np.empty_like(columns)
        loss = backprop_tables(H, columns, asked, yes, grad_H, grad_columns)
        if batch.targets is not None and not self.drawn:
            loss += self.add_noise(h, columns, batch, grad_h, grad_columns)
        return Outcome(loss, grad_h, sum_repeats(words, grad_columns, len(self.noise)))

    def add_noise(
        self, h: Matrix, columns: Matrix, batch: Batch, grad_h: Matrix, grad_columns: Matrix
    ) -> float:
        """A block's words are each other's targets, so borrowing takes a second, dealt table."""
        margin = (columns.shape[1] - h.shape[1]) // 2
        centres = np.s_[:, margin : margin + h.shape[1]]
        no = self.borrow(dealt(batch.counts).copy(), dealt(batch.input_words))
        for_h, for_centres = np.empty_like(h), np.empty_like(h)
        loss = backprop_tables(
            dealt(h), dealt(columns[centres]), no, 0 * no, dealt(for_h), dealt(for_centres)
        )
        grad_h += for_h
        grad_columns[centres] += for_centres
        return loss

    def borrow(self, C: Matrix, words: Ids) -> Matrix:
        """How much each word of a group counts as noise for each other example. -> (K, B, B)"""
        no = np.einsum("kb,kt->kbt", C, self.worth.take(words))
        no *= (1 - self.itself) / (len(self.itself) - 1)
        return no

    def draw(self, K: int, rng: Generator) -> Ids:
        """Noise words for K groups: one from each of K×S equal slices of the noise. -> (K, S)"""
        draws = K * self.drawn
        points = (np.arange(draws) + rng.random(draws)) / draws
        return rng.permutation(self.boundaries.searchsorted(points)).reshape(K, -1)


def dealt(blocks: NDArray[Any]) -> NDArray[Any]:
    """K blocks of B, dealt out like cards into K groups of B, to keep neighbours apart."""
    K, B, *rest = blocks.shape
    return blocks.reshape(B, K, *rest).swapaxes(0, 1)


class HierarchicalSoftmax:
    """Score the nodes on each target's path.

    Targets that are close in the tree share most of their path. So the batch's pairs are sorted
    by leaf and cut into groups of G, and each group is scored against the Q nodes that it needs.
    """

    def __init__(self, counts: Ids, settings: Settings) -> None:
        self.leaf, self.bounds = leaf_ranges(counts)
        self.guess = math.log(len(counts)) + 1  # the mean path is shorter than log₂ V + 1
        self.G = 24 if settings.architecture == "cbow" else 48
        self.ones_before = np.tri(self.G + 1, self.G, -1, settings.dtype)  # row i has i ones

    def probabilities(self, u: Vector) -> Vector:
        """The product, along each word's path, of the probability of the right answer."""
        no, yes = -np.logaddexp(0, u), -np.logaddexp(0, -u)  # log(1 − σ(u)) and log σ(u)
        changes = np.bincount(self.bounds.ravel(), np.concatenate([no, yes - no, -yes]))
        return np.exp(changes.cumsum()[self.leaf])  # summed from leaf to leaf, left to right

    def __call__(self, W_out: Matrix, h: Matrix, batch: Batch, rng: Generator) -> Outcome:
        (N, V), G, H = W_out.shape, self.G, h.reshape(batch.counts.size, -1)
        example, target, weight = pairs(batch)
        drawn = np.flatnonzero(rng.random(len(weight)) < weight)  # here a weight acts as a chance
        example, leaf = example[drawn], self.leaf[target[drawn]]
        # The bounds again, counted in sorted pairs: those from first up to end ask the node.
        bounds = np.bincount(leaf + 1, minlength=V + 1).cumsum().take(self.bounds)
        starts, stacks = nodes_by_group(bounds[0], bounds[2], G)
        in_order = np.append(example[order_of(leaf)], len(H))  # a spare fills the last group
        members = in_order.take(starts + np.arange(G), mode="clip")  # (K, G)
        nodes = np.concatenate(stacks, axis=None)
        grad_rows, grad_nodes = (np.empty((*ids.shape, N), H.dtype) for ids in (members, nodes))

        loss, k, q = 0.0, 0, 0
        for stack in stacks:
            groups, scored = slice(k, k + len(stack)), slice(q, q + stack.size)
            places = bounds.take(stack, axis=1) - starts[groups]
            first, middle, end = self.ones_before.take(places, axis=0, mode="clip")  # (K, Q, G)
            rows, columns = H.take(members[groups], 0, mode="clip"), W_out.T.take(stack, 0)
            gradients = grad_nodes[scored].reshape(columns.shape), grad_rows[groups]
            loss += backprop_tables(columns, rows, end - first, end - middle, *gradients)
            k, q = groups.stop, scored.stop

        if batch.targets is not None:  # an example has several targets
            members, grad_rows = sum_repeats(members, grad_rows, len(H) + 1)
        grad_H = np.zeros((len(H) + 1, N), H.dtype)
        put_rows(grad_H, members, grad_rows)
        return Outcome(loss, grad_H[:-1].reshape(h.shape), sum_repeats(nodes, grad_nodes, V))


def nodes_by_group(first: Ids, end: Ids, G: int) -> tuple[Ids, list[Ids]]:
    """Where each group starts, and the nodes whose ranges meet it, padded with the spare column.

    Groups that need about as many nodes share a stack, so that little is padding.
    (V,), (V,) -> (K, 1), stacks of (up to 32, Q)
    """
    used = np.flatnonzero(end > first)
    first_group, last_group = first[used] // G, (end[used] - 1) // G
    spans = last_group + 1 - first_group
    node = used.repeat(spans)  # once for each group that it meets
    group = np.arange(len(node)) + (last_group + 1 - spans.cumsum()).repeat(spans)
    width = np.bincount(group)
    nodes = np.full((len(width), width.max()), len(first) - 1)
    nodes[np.arange(width.max()) < width[:, None]] = node[order_of(group)]
    order = order_of(width)
    stacks = (order[k : k + 32] for k in range(0, len(order), 32))
    return G * order[:, None], [nodes[stack, : width[stack[-1]]] for stack in stacks]


Objective: TypeAlias = FullSoftmax | NegativeSampling | HierarchicalSoftmax
OBJECTIVES: dict[str, type[Objective]] = {
    "softmax": FullSoftmax,
    "negative": NegativeSampling,
    "hierarchical": HierarchicalSoftmax,
}
