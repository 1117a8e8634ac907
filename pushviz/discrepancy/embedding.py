"""A target's kernel mean embedding: the means E k(X, x) and E k(X, X′).

They have closed forms for a mixture, and are finite sums for samples. Any other target is replaced by two
independent sets of weighted points. Pairing one set with the other keeps k(x, x) out of E k(X, X′), where
it would make every MMD too high, and the distance between the sets shows how fine an MMD they can resolve.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, chunks
from pushviz.discrepancy.kernels import Kernel, as_gaussians, decay, gram
from pushviz.discrepancy.pairs import running_pair_sums
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.samples import Samples
from pushviz.measures.stream import Stream
from pushviz.measures.target import Distribution, Quadrature
from pushviz.threads import one_thread

ROUNDING = 1e-14  # of MMD², which is a small difference between sums near 1
MAX_PAIRED = 16384  # larger sets are random samples, and are paired only within blocks
BLOCK = 512
LANDMARKS = 128
RESOLUTION_IN_ERRORS = 12  # An estimated MMD is resolved above this many times its largest possible standard error.
POINTS_PER_TERM = 40  # One component of a mixture takes as long as this many points.


class Similarity(NamedTuple):
    value: float  # E k(X, X′) over two independent draws from the target
    resolution: float  # the smallest MMD that can be told from zero
    by_block: tuple[float, ...] = ()  # nearly independent estimates, whose mean is `value`


@one_thread()
def kernel_mean(target: Distribution, x: Floats, kernel: Kernel, max_points: int | None = None) -> Floats:
    """Return E k(X, x) over X from the target, for each row of x. `max_points` trades accuracy for time."""
    if not kernel.is_radial:
        return x @ target.mean
    if isinstance(target, GaussianMixture):
        return target.weights @ _smoothed(kernel, target.means, target.covariances, x)
    if isinstance(target, Samples):
        return weighted_mean(kernel, x, target.points, target.masses)
    sets = references(target, target.reference_size)
    return np.mean(
        [weighted_mean(kernel, x, nodes[:max_points], weights[:max_points]) for nodes, weights, _ in sets], axis=0
    )


def kernel_mean_terms(target: Distribution) -> float:
    """Return how much work `kernel_mean` is, as the number of components of a mixture that would take as long."""
    if isinstance(target, GaussianMixture):
        return len(target.weights)
    return (len(target.points) if isinstance(target, Samples) else 2 * target.reference_size) / POINTS_PER_TERM


@one_thread()
def weighted_mean(kernel: Kernel, x: Floats, points: Floats, masses: Floats) -> Floats:
    """Return the mean of k(x, point) over weighted points, for each row of x."""
    sums = np.empty(len(x))
    for rows in chunks(len(x), len(points)):
        sums[rows] = gram(kernel, x[rows], points) @ masses
    return sums / masses.sum()


def running_similarity(kernel: Kernel, points: Floats, masses: Floats) -> Floats:
    """Return the mean of k over all pairs among the first n weighted points, for n = 1, 2, …"""
    totals = np.cumsum(masses)
    return running_pair_sums(lambda i, j: gram(kernel, points[i], points[j]), masses) / totals / totals


@lru_cache(maxsize=256)
@one_thread()
def self_similarity(target: Distribution, kernel: Kernel) -> Similarity:
    """Return E k(X, X′) for a radial kernel, together with how finely it is known."""
    if isinstance(target, GaussianMixture):
        return Similarity(_of_mixture(target, kernel), ROUNDING**0.5)
    if isinstance(target, Samples):
        target.check_size("MMD")
        return Similarity(float(running_similarity(kernel, target.points, target.masses)[-1]), ROUNDING**0.5)
    return estimated_similarity(target, kernel, target.reference_size)


@lru_cache(maxsize=4)
def references(target: Distribution, size: int) -> tuple[Quadrature, Quadrature]:
    """Return two independent sets of `size` points that stand in for the target."""
    # A block of evenly spread nodes covers only part of the target, so large sets must be plain samples.
    choose = Distribution.stratified if size > MAX_PAIRED >= target.reference_size else type(target).stratified
    return choose(target, size, 0, Stream.REFERENCE), choose(target, size, 0, Stream.FRESH)


def blocks(size: int) -> list[slice]:
    return list(chunks(size, 1, BLOCK)) if size > MAX_PAIRED else [slice(None)]


@lru_cache(maxsize=16)
@one_thread()
def estimated_similarity(target: Distribution, kernel: Kernel, size: int) -> Similarity:
    """Estimate E k(X, X′) from two sets of `size` points.

    The broad part of the kernel is approximated at a few landmarks and summed over all pairs. The rest of the kernel
    is summed only within blocks.
    """
    first, second = references(target, size)
    landmarks = first.nodes[:: size // LANDMARKS]
    across, gaps, at_landmarks = [], [], []
    for block in blocks(size):
        x, a, y, b = first.nodes[block], first.weights[block], second.nodes[block], second.weights[block]
        across.append(a @ weighted_mean(kernel, x, y, b) / a.sum())
        gaps.append(running_similarity(kernel, x, a)[-1] + running_similarity(kernel, y, b)[-1] - 2 * across[-1])
        at_landmarks.append([weighted_mean(kernel, landmarks, x, a), weighted_mean(kernel, landmarks, y, b)])
    # Nyström's features: their inner products are the broad part's means, for each block of each set.
    among_landmarks = gram(kernel, landmarks, landmarks)
    scales, axes = np.linalg.eigh(among_landmarks)
    is_broad = scales > 1e-8 * scales[-1]
    left, right = np.swapaxes(at_landmarks, 0, 1) @ axes[:, is_broad] / np.sqrt(scales[is_broad])
    by_block = across - ((left - left.mean(axis=0)) * (right - right.mean(axis=0))).sum(axis=1)
    # Two sets together are half their distance from the target. Errors in the rest average out more slowly.
    broad_gap = ((left - right) ** 2).sum(axis=1).mean()
    noise = (broad_gap / len(gaps) + (np.mean(gaps) - broad_gap) / np.sqrt(len(gaps))) / 4
    # An MMD's own error is the part of the sets' error that lies along its witness.
    variance = np.mean(gaps) / len(gaps) / 4 * _leading_share(among_landmarks)
    resolution = np.sqrt(max(noise, RESOLUTION_IN_ERRORS**2 * variance, ROUNDING))
    return Similarity(float(by_block.mean()), float(resolution), tuple(by_block))


def _leading_share(matrix: Floats) -> float:
    """Return the largest share of the features' variance that lies along one direction, given their Gram matrix."""
    variances = np.linalg.eigvalsh(matrix - matrix.mean(axis=0) - matrix.mean(axis=1)[:, None] + matrix.mean())
    return float(variances[-1] / variances.sum()) if variances.sum() > ROUNDING else 1.0


def _of_mixture(target: GaussianMixture, kernel: Kernel) -> float:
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
    """Return E k(X, x) for each Gaussian X and each row of x.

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
