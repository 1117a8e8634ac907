"""Maximum mean discrepancy, exact against a Gaussian mixture."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats, as_masses, as_points, chunks
from pushviz.discrepancy.kernels import Kernel, as_gaussians, as_kernel, decay, profile
from pushviz.discrepancy.pairs import running_pair_sums
from pushviz.measures.mixture import GaussianMixture, as_target


def mmd(target: GaussianMixture, points: ArrayLike, kernel: Kernel, masses: ArrayLike | None = None) -> float:
    """The MMD between `target` and atoms at `points`: a distance, not its square.

    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> round(mmd(normal, [[0]], Kernel("gaussian", bandwidth=1)), 6)  # √(1/√3 − √2 + 1)
    0.403902
    """
    points = as_points(points, "points", as_target(target).dim)
    masses = as_masses(masses, len(points))
    return float(mmd_curve(target, points[masses > 0], as_kernel(kernel), masses[masses > 0])[-1])


def mmd_curve(target: GaussianMixture, points: Floats, kernel: Kernel, masses: Floats) -> Floats:
    """The MMD of the first n atoms, their masses normalised, for n = 1, 2, …"""
    totals = np.cumsum(masses)
    across = np.cumsum(masses * kernel_mean(target, points, kernel)) / totals
    within = running_pair_sums(lambda i, j: profile(kernel, cdist(points[i], points[j], "sqeuclidean")), masses)
    return np.sqrt(np.maximum(self_similarity(target, kernel) - 2 * across + within / totals / totals, 0))


def mmd_witness(target: GaussianMixture, points: Floats, kernel: Kernel, masses: Floats, x: Floats) -> Floats:
    """The critic of unit norm that scores the MMD, at each row of x. It is positive where atoms are too few."""
    atoms_mean = np.concatenate([kernel(x[rows], points) @ masses for rows in chunks(len(x), len(points))])
    return (kernel_mean(target, x, kernel) - atoms_mean) / (mmd(target, points, kernel, masses) or 1.0)


def kernel_mean(target: GaussianMixture, x: Floats, kernel: Kernel) -> Floats:
    """E k(X, x) over X from the target, for each row of x."""
    return target.weights @ _smoothed(kernel, target.means, target.covariances, x)


@lru_cache(maxsize=64)
def self_similarity(target: GaussianMixture, kernel: Kernel) -> float:
    """E k(X, X′) over two independent draws from the target."""
    total, origin = 0.0, np.zeros((1, target.dim))
    first, second = np.triu_indices(len(target.weights))
    for rows in chunks(len(first), target.dim**2, 2**13):
        i, j = first[rows], second[rows]
        values = _smoothed(
            kernel, target.means[i] - target.means[j], target.covariances[i] + target.covariances[j], origin
        )
        total += float((np.where(i == j, 1, 2) * target.weights[i] * target.weights[j]) @ values[:, 0])
    return total


def _smoothed(kernel: Kernel, means: Floats, covariances: Floats, x: Floats) -> Floats:
    """E k(X, x) for each Gaussian X and each row of x.

    Along a principal axis of variance λ, E exp(−p (X − x)²) = exp(−p δ² / (1 + 2pλ)) / √(1 + 2pλ).
    """
    variances, axes = np.linalg.eigh(covariances)
    variances = np.maximum(variances, 1e-16 * variances[:, -1:])
    longest = np.linalg.norm(np.ptp(np.vstack([means, x]), axis=0)) + np.sqrt(variances.sum(axis=1).max())
    rates, weights = as_gaussians(kernel, float(np.sqrt(variances.min())), float(longest))
    widening = 2 * variances[:, :, None] * rates
    narrowed = rates / (1 + widening)
    heights = (weights * np.exp(-0.5 * np.log1p(widening).sum(axis=1)))[:, :, None]
    values = np.empty((len(means), len(x)))
    for rows in chunks(len(x), len(means) * max(len(rates), x.shape[1])):
        along_axes = (x[rows] - means[:, None]) @ axes
        values[:, rows] = (decay(along_axes**2 @ narrowed) @ heights)[:, :, 0]
    return values
