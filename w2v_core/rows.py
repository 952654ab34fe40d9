"""Adding gradients to rows that may repeat, which `W[ids] += g` gets wrong."""

from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ids, Matrix


class Rows(NamedTuple):
    ids: Ids  # (M,)
    values: Matrix  # (M, N)


def sum_repeats(ids: Ids, values: Matrix, V: int) -> Rows:
    """Each distinct id once, with the sum of its rows. (…), (…, N)

    The places of all the ids that occur t times make a table of t rows, which one call sums.
    """
    ids, values = ids.ravel(), values.reshape(ids.size, -1)
    label = np.empty(V, dtype=int)
    label[ids] = np.arange(len(ids))  # small labels to count, however large V is
    counts = np.bincount(label := label[ids])
    times = counts[label]
    places, sizes = order_of(times * V + ids), np.bincount(times)

    sums, firsts, done = np.empty_like(values[: np.count_nonzero(counts)]), [], 0
    for t in sizes.nonzero()[0].tolist():
        table, places = places[: sizes[t]].reshape(-1, t).T, places[sizes[t] :]
        out = sums[done : done + table.shape[1]]
        done += len(out)
        if t == 1:
            values.take(table[0], axis=0, out=out, mode="clip")  # "clip" spares NumPy a copy
        else:
            np.add.reduce(values.take(table, axis=0), out=out)
        firsts.append(table[0])
    return Rows(ids[np.concatenate(firsts)], sums)


def put_rows(W: Matrix, ids: Ids, values: Matrix) -> None:
    """W[ids] = values, but faster: each row is copied as one item. (V, N), (…), (…, N)"""
    row = f"V{W.shape[1] * W.itemsize}"
    W.view(row).put(ids, values.view(row))


def order_of(keys: Ids) -> Ids:
    """A stable `argsort`, but faster: each key is sorted with its place in its lowest bits."""
    bits = len(keys).bit_length()
    return np.sort((keys << bits) + np.arange(len(keys))) & (2**bits - 1)
