"""Kernel Stein discrepancy, which needs only the target's score."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats, chunks
from pushviz.discrepancy.kernels import Kernel, as_kernel, derivatives
from pushviz.discrepancy.pairs import running_pair_sums
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.target import Distribution


def ksd(target: TargetLike, points: ArrayLike, kernel: Kernel, masses: ArrayLike | None = None) -> float:
    """The KSD between `target` and atoms at `points`: a distance, not its square.

    The target must have a score, and the kernel must not be "laplace" or "linear".

    >>> from pushviz import GaussianMixture
    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> ksd(normal, [[4]], Kernel("gaussian", bandwidth=1 / 3))  # √(4² + 3²)
    5.0
    """
    target = as_distribution(target)
    points, masses = target.checked_atoms(points, masses)
    return float(ksd_curve(target, points, as_kernel(kernel), masses)[-1])


def ksd_curve(target: Distribution, points: Floats, kernel: Kernel, masses: Floats) -> Floats:
    """The KSD of the first n atoms, their masses normalised, for n = 1, 2, …"""
    scores, centred = target.score(points), points - points.mean(axis=0)
    sums = running_pair_sums(lambda i, j: stein_kernel(kernel, centred[i], scores[i], centred[j], scores[j]), masses)
    return np.sqrt(np.maximum(sums, 0)) / np.cumsum(masses)


def stein_kernel(kernel: Kernel, x: Floats, x_scores: Floats, y: Floats, y_scores: Floats) -> Floats:
    """u(x, y) = s(x)·s(y) k + s(x)·∇_y k + s(y)·∇_x k + trace ∇_x∇_y k, between rows of x and of y."""
    k, slope, curvature = derivatives(kernel, cdist(x, y, "sqeuclidean"))
    # (s(y) − s(x))·(x − y) − d, as one matrix product.
    left = np.column_stack([x, x_scores, -(x * x_scores).sum(axis=1) - x.shape[1], np.ones(len(x))])
    right = np.column_stack([y_scores, y, np.ones(len(y)), -(y * y_scores).sum(axis=1)])
    return k * (x_scores @ y_scores.T + slope * (2 * left @ right.T) - 4 * curvature)


def stein_diagonal(kernel: Kernel, square_scores: Floats, dim: int) -> Floats:
    """u(x, x), given |s(x)|²."""
    return square_scores - 2 * dim * derivatives(kernel, np.zeros(1))[1]


def stein_witness(target: Distribution, points: Floats, kernel: Kernel, masses: Floats, x: Floats) -> Floats:
    """The vector field of unit norm that attains the KSD: the best way to move atoms toward the target."""
    scores, field = target.score(points), np.empty_like(x)
    for rows in chunks(len(x), len(points)):
        k, slope, _ = derivatives(kernel, cdist(x[rows], points, "sqeuclidean"))
        pull = 2 * slope * k * masses
        field[rows] = (k * masses) @ scores + pull @ points - pull.sum(axis=1, keepdims=True) * x[rows]
    return field / ksd(target, points, kernel, masses)
