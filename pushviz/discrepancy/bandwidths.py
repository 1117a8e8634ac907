"""MMD and KSD at many bandwidths at once, from the histograms of the atoms' pairs."""

from functools import lru_cache

import numpy as np

from pushviz.arrays import Floats, chunks
from pushviz.discrepancy.embedding import kernel_mean, self_similarity
from pushviz.discrepancy.histograms import PairHistograms
from pushviz.discrepancy.kernels import Kernel, as_gaussians, decay, derivatives, profile
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.target import Distribution


def mmd_table(target: Distribution, pairs: PairHistograms, kernels: tuple[Kernel, ...]) -> Floats:
    """A row for each of `kernels`, which are radial and differ only in bandwidth, and a column for each count."""
    shape, units = _shape_and_units(kernels)
    among = profile(shape, units * pairs.squares) @ pairs.sums[0].T
    shares = np.where(np.arange(len(pairs.masses))[:, None] < pairs.counts, pairs.masses[:, None], 0)
    across = _kernel_means(target, pairs.points, shares / shares.sum(axis=0), kernels)
    within, floors = _self_similarities(target, kernels)
    return np.maximum(np.sqrt(np.maximum(within - 2 * across + among, 0)), floors)


def ksd_table(target: Distribution, pairs: PairHistograms, kernels: tuple[Kernel, ...]) -> Floats:
    """As `mmd_table`. The terms are those of `ksd.stein_kernel`."""
    shape, units = _shape_and_units(kernels)
    k, slope, bend = derivatives(shape, units * pairs.squares)
    masses, score_products, score_changes = pairs.sums
    from_derivatives = 2 * (k * slope) @ (score_changes - target.dim * masses).T - 4 * (k * bend) @ masses.T
    return np.sqrt(np.maximum(k @ score_products.T + units * from_derivatives, 0))


def _shape_and_units(kernels: tuple[Kernel, ...]) -> tuple[Kernel, Floats]:
    """The kernel at bandwidth 1, and a column of the factors 1/σ²."""
    return Kernel(kernels[0].name, 1), np.array([[kernel.bandwidth**-2] for kernel in kernels])


@lru_cache(maxsize=16)
def _self_similarities(target: Distribution, kernels: tuple[Kernel, ...]) -> tuple[Floats, Floats]:
    """Columns of E k(X, X′) and of the least MMD that can be resolved."""
    found = [self_similarity(target, kernel) for kernel in kernels]
    return np.array([[each.value] for each in found]), np.array([[each.floor] for each in found])


def _kernel_means(target: Distribution, x: Floats, shares: Floats, kernels: tuple[Kernel, ...]) -> Floats:
    """E k(X, Y), for Y from each column of `shares` on the points x.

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
    """All the rates that the kernels need, and a row of weights on them for each kernel."""
    parts = [as_gaussians(kernel, shortest, longest) for kernel in kernels]
    shared = np.unique(np.concatenate([rates for rates, _ in parts]))
    return shared, np.array([np.bincount(np.searchsorted(shared, rates), w, len(shared)) for rates, w in parts])
