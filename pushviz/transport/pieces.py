"""The potential is the largest of many affine pieces. This module finds the largest piece by trying them all."""

from collections.abc import Iterator

import numpy as np

from pushviz.arrays import CHUNK_ENTRIES, Floats, Ints, chunks
from pushviz.threads import one_thread

MAX_BLOCK_ROWS = 256


def largest_piece(x: np.ndarray, slopes: Floats, offsets: Floats) -> Ints:
    """Return argmax_j (x·slopes[j] + offsets[j]) for each row of x, computed in the precision of x."""
    pieces = np.vstack([slopes.T, offsets], dtype=x.dtype)
    x = np.column_stack([x, np.ones(len(x), dtype=x.dtype)])
    winners = np.empty(len(x), dtype=np.intp)
    with one_thread(min(len(x), MAX_BLOCK_ROWS) * slopes.size):
        for rows in blocks(len(x), *slopes.shape):
            winners[rows] = (x[rows] @ pieces).argmax(axis=1)
    return winners


def blocks(rows: int, atoms: int, dim: int) -> Iterator[slice]:
    """Split the rows into blocks, each of which will be multiplied by all the atoms.

    Every product reads all the atoms from memory, so a block must have enough rows to be worth that time.
    """
    return chunks(rows, atoms, max(CHUNK_ENTRIES, min(4 * dim, MAX_BLOCK_ROWS) * atoms))
