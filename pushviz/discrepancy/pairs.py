"""Weighted double sums over atoms, for every leading subset at once and in bounded memory."""

from collections.abc import Callable

import numpy as np

from pushviz.arrays import Floats, chunks
from pushviz.threads import one_thread

Block = Callable[[slice, slice], Floats]


@one_thread()
def running_pair_sums(block: Block, masses: Floats) -> Floats:
    """Return Σ_{i,j<n} ν_i ν_j A_ij for n = 1, 2, …, where `block(rows, columns)` is part of a symmetric A."""
    added = np.empty(len(masses))
    for rows in chunks(len(masses), max(len(masses), 256), 2**15):
        values = block(rows, slice(0, rows.stop))
        square = values[:, rows]
        earlier = values[:, : rows.start] @ masses[: rows.start] + np.tril(square, -1) @ masses[rows]
        added[rows] = masses[rows] * (2 * earlier + np.diagonal(square) * masses[rows])
    return np.cumsum(added)


@one_thread()
def pair_sums(block: Block, weights: Floats) -> Floats:
    """Return Σ_{i,j} w_i w_j A_ij for each row w of `weights`. `block(rows, columns)` is part of the symmetric A."""
    sums = np.zeros(len(weights))
    for rows in chunks(weights.shape[1], weights.shape[1], 2**18):
        values = block(rows, slice(0, rows.stop))
        values[:, : rows.start] *= 2  # These entries stand for their mirror images too.
        sums += ((weights[:, : rows.stop] @ values.T) * weights[:, rows]).sum(axis=1)
    return sums
