"""Squared distances between two sets of points, which every kernel and W1 need."""

import numpy as np
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats

MIN_DIM, MIN_POINTS = 16, 4  # With fewer of either, a matrix product saves no time.
NEAR = 0.01  # Below this proportion of |x|² + |y|², the expansion loses more than two digits.


def squared_distances(x: Floats, y: Floats) -> Floats:
    """Return the matrix of |x − y|² between the rows of x and the rows of y.

    In many dimensions the expansion |x|² + |y|² − 2x·y is several times faster than the differences. It is inaccurate
    for points that lie close together, so those pairs are computed from their differences after all.
    """
    if x.shape[1] < MIN_DIM or min(len(x), len(y)) < MIN_POINTS:
        return cdist(x, y, "sqeuclidean")
    sizes = np.einsum("ij,ij->i", x, x)[:, None] + np.einsum("ij,ij->i", y, y)
    squares = (-2 * x) @ y.T
    squares += sizes
    sizes *= NEAR
    near = np.flatnonzero(~(squares > sizes))
    if len(near) * x.shape[1] > 4 * squares.size:
        return cdist(x, y, "sqeuclidean")
    i, j = np.divmod(near, len(y))
    squares[i, j] = ((x[i] - y[j]) ** 2).sum(axis=1)
    return squares
