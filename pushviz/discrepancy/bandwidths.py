"""A target's kernel means at many bandwidths at once, for kernels that differ in nothing else."""

from functools import lru_cache

import numpy as np

from pushviz.arrays import Floats, chunks
from pushviz.discrepancy.embedding import kernel_mean, self_similarity
from pushviz.discrepancy.kernels import Kernel, as_gaussians, decay
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.target import Distribution


def shape_and_units(kernels: tuple[Kernel, ...]) -> tuple[Kernel, Floats]:
    """Return the kernel at bandwidth 1, and a column of the factors 1/σ²."""
    return Kernel(kernels[0].name, 1), np.array([[kernel.bandwidth**-2] for kernel in kernels])


@lru_cache(maxsize=16)
def self_similarities(target: Distribution, kernels: tuple[Kernel, ...]) -> tuple[Floats, Floats]:
    """Return two columns: E k(X, X′), and the smallest MMD that can be told from zero."""
    found = [self_similarity(target, kernel) for kernel in kernels]
    return np.array([[each.value] for each in found]), np.array([[each.resolution] for each in found])


def kernel_means(target: Distribution, x: Floats, shares: Floats, kernels: tuple[Kernel, ...]) -> Floats:
    """Return E k(X, Y), where each column of `shares` gives one distribution of Y on the points x.

    For a mixture every kernel is a sum of Gaussians, and the bandwidths share their rates.
    """
    if not isinstance(target, GaussianMixture):
        return np.array([kernel_mean(target, x, kernel) for kernel in kernels]) @ shares
    variances, axes = np.linalg.eigh(target.covariances)
    variances = np.maximum(variances, 1e-16 * variances[:, -1:])
    longest = np.linalg.norm(np.ptp(np.vstack([target.means, x]), axis=0)) + np.sqrt(variances.sum(axis=1).max())
    rates, weights = _shared_rates(kernels, float(np.sqrt(variances.min())), float(2 ** np.ceil(np.log2(longest))))
    widening = 2 * variances[:, :, None] * rates
    heights = target.weights[:, None] * np.exp(-0.5 * np.log1p(widening).sum(axis=1))
    by_rate = np.zeros((len(rates), shares.shape[1]))
    for rows in chunks(len(x), len(axes) * max(len(rates), target.dim)):
        along_axes = (x[rows] - target.means[:, None]) @ axes
        by_rate += np.einsum("knr,kr->rn", decay(along_axes**2 @ (rates / (1 + widening))), heights) @ shares[rows]
    return weights @ by_rate


@lru_cache(maxsize=16)
def _shared_rates(kernels: tuple[Kernel, ...], shortest: float, longest: float) -> tuple[Floats, Floats]:
    """Return all the decay rates that the kernels need, and a row of weights on them for each kernel."""
    parts = [as_gaussians(kernel, shortest, longest) for kernel in kernels]
    shared = np.unique(np.concatenate([rates for rates, _ in parts]))
    return shared, np.array([np.bincount(np.searchsorted(shared, rates), w, len(shared)) for rates, w in parts])
