"""The principal axes of a data set are the directions in which it varies most. They are found here in little memory."""

from collections.abc import Iterator

import numpy as np

from pushviz.arrays import Floats, Ints, chunks, finite

BLOCK_ENTRIES = 2**20  # this many numbers of the data, 8 MB, are converted to float64 at a time
SPARE_AXES, PASSES = 16, 4  # with these, the axes hold nearly as much of the variance as the exact ones do


def row_blocks(data: np.ndarray, rows: Ints) -> Iterator[tuple[Ints, Floats]]:
    """Yield the chosen rows in blocks: their numbers, and their values, which are checked and flattened."""
    for part in chunks(len(rows), data[0].size, BLOCK_ENTRIES):
        yield rows[part], finite(data[rows[part]], "data").reshape(-1, data[0].size)


def principal_axes(data: np.ndarray, groups: list[Ints], count: int) -> Floats:
    """Return, as orthonormal columns, the `count` directions in which rows differ most from the mean of their group.

    This is subspace iteration. Random directions are multiplied by the covariance matrix a few times, which turns them
    toward its leading eigenvectors. The matrix is never formed, since it would be huge for large images.
    """
    dim = data[0].size
    means = [sum(block.sum(axis=0) for _, block in row_blocks(data, rows)) / len(rows) for rows in groups]
    product = np.random.default_rng(0).standard_normal((dim, min(dim, count + SPARE_AXES)))
    for _ in range(PASSES):
        axes, product = np.linalg.qr(product)[0], np.zeros_like(product)
        for rows, mean in zip(groups, means, strict=True):
            for _, block in row_blocks(data, rows):
                block -= mean
                product += block.T @ (block @ axes)
    rotation = np.linalg.eigh(axes.T @ product)[1]  # its columns are in order of rising variance
    return axes @ rotation[:, ::-1][:, :count]
