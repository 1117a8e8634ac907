"""The largest of many affine pieces, by trying them all."""

from collections.abc import Iterator

import numpy as np

from pushviz.arrays import CHUNK_ENTRIES, Floats, Ints, chunks


def largest_piece(x: np.ndarray, slopes: Floats, offsets: Floats) -> Ints:
    """argmax_j (x·slopes[j] + offsets[j]) for each row of x, in the precision of x."""
    pieces = np.vstack([slopes.T, offsets], dtype=x.dtype)
    x = np.column_stack([x, np.ones(len(x), dtype=x.dtype)])
    winners = np.empty(len(x), dtype=np.intp)
    for rows in blocks(len(x), *slopes.shape):
        winners[rows] = (x[rows] @ pieces).argmax(axis=1)
    return winners


def blocks(rows: int, atoms: int, dim: int) -> Iterator[slice]:
    """Slices of points to multiply by all the atoms. Each product reads every atom, so it needs rows to repay that."""
    return chunks(rows, atoms, max(CHUNK_ENTRIES, min(4 * dim, 256) * atoms))
