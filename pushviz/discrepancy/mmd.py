"""Maximum mean discrepancy."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, as_masses, as_points
from pushviz.discrepancy.embedding import kernel_mean, running_similarity, self_similarity, weighted_mean
from pushviz.discrepancy.kernels import Kernel, as_kernel
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution


def mmd(target: TargetLike, points: ArrayLike, kernel: Kernel, masses: ArrayLike | None = None) -> float:
    """The MMD between `target` and atoms at `points`: a distance, not its square.

    It is exact against a mixture or samples, and an estimate otherwise. An MMD too small to resolve
    gives a warning, and the least value that can be resolved.

    >>> from pushviz import GaussianMixture
    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> round(mmd(normal, [[0]], Kernel("gaussian", bandwidth=1)), 6)  # √(1/√3 − √2 + 1)
    0.403902
    """
    target, kernel = as_distribution(target), as_kernel(kernel)
    points = as_points(points, "points", target.dim)
    masses = as_masses(masses, len(points))
    points, masses = points[masses > 0], masses[masses > 0]
    value = float(mmd_curve(target, points, kernel, masses)[-1])
    if kernel.is_radial and value <= mmd_floor(target, kernel):
        if isinstance(target, Samples) and _is_same(target, points, masses):
            return 0.0
        warnings.warn(
            f"This MMD is below {value:.1g}, the least that can be resolved for this target and kernel, "
            "so that bound is returned. If the bandwidth is far wider than the target, narrow it.",
            stacklevel=2,
        )
    return value


def mmd_curve(target: Distribution, points: Floats, kernel: Kernel, masses: Floats) -> Floats:
    """The MMD of the first n atoms, their masses normalised, for n = 1, 2, … It stops falling at `mmd_floor`."""
    totals = np.cumsum(masses)
    if not kernel.is_radial:
        if not target.has_mean:
            raise InputError("The linear kernel's MMD is the distance between the means, and this target has no mean.")
        return np.linalg.norm(np.cumsum(masses[:, None] * (points - target.mean), axis=0), axis=1) / totals
    target_term, floor = self_similarity(target, kernel)
    across = np.cumsum(masses * kernel_mean(target, points, kernel)) / totals
    return np.maximum(
        np.sqrt(np.maximum(target_term - 2 * across + running_similarity(kernel, points, masses), 0)), floor
    )


def mmd_floor(target: Distribution, kernel: Kernel) -> float:
    """The least MMD that rounding, or the nodes or samples that stand in for the target, let us tell from zero."""
    if kernel.is_radial:
        return self_similarity(target, kernel).floor
    return 1e-14 * (target.spread + float(np.linalg.norm(target.centre)))


def mmd_witness(target: Distribution, points: Floats, kernel: Kernel, masses: Floats, x: Floats) -> Floats:
    """The critic of unit norm that scores the MMD, at each row of x. It is positive where atoms are too few."""
    norm = max(mmd_curve(target, points, kernel, masses)[-1], mmd_floor(target, kernel))
    return (kernel_mean(target, x, kernel) - weighted_mean(kernel, x, points, masses)) / norm


def _is_same(target: Samples, points: Floats, masses: Floats) -> bool:
    """Whether the atoms are the target's own samples, in any order."""
    places = np.unique(np.vstack([target.points, points]), axis=0, return_inverse=True)[1].ravel()
    return bool(np.abs(np.bincount(places, np.concatenate([target.masses, -masses]))).sum() < 1e-14)
