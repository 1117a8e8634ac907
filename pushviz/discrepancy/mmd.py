"""Maximum mean discrepancy."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats
from pushviz.discrepancy.embedding import (
    FLOOR_IN_ERRORS,
    MAX_PAIRED,
    blocks,
    estimated_similarity,
    kernel_mean,
    references,
    running_similarity,
    self_similarity,
    weighted_mean,
)
from pushviz.discrepancy.kernels import Kernel, as_kernel
from pushviz.errors import InputError
from pushviz.measures.foreign import SAMPLES, TargetLike, as_distribution
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution

MAX_ERROR = 0.025  # an estimate's standard error, as a share of its value
MAX_REFERENCES = 2**19


def mmd(target: TargetLike, points: ArrayLike, kernel: Kernel, masses: ArrayLike | None = None) -> float:
    """The MMD between `target` and atoms at `points`: a distance, not its square.

    It is exact against a mixture or samples, down to the 1e-7 that rounding leaves. For any other target it is
    an estimate with a standard error of at most 2.5%, or an InputError that gives the range in which it lies.

    >>> from pushviz import GaussianMixture
    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> round(mmd(normal, [[0]], Kernel("gaussian", bandwidth=1)), 6)  # √(1/√3 − √2 + 1)
    0.403902
    """
    target, kernel = as_distribution(target), as_kernel(kernel)
    points, masses = target.checked_atoms(points, masses)
    if kernel.is_radial and not isinstance(target, GaussianMixture | Samples):
        return _estimated(target, points, kernel, masses)
    value, floor = float(mmd_curve(target, points, kernel, masses)[-1]), mmd_floor(target, kernel)
    if not kernel.is_radial and target.mean_error > max(MAX_ERROR * value, 1e-4 * target.spread):
        raise _unresolved(value - 3 * target.mean_error, value + 3 * target.mean_error)
    if kernel.is_radial and value <= floor:
        if isinstance(target, Samples) and _is_same(target, points, masses):
            return 0.0
        warnings.warn(
            f"This MMD is below {value:.1g}, the least that can be resolved for this target and kernel, "
            "so that bound is returned. If the bandwidth is far wider than the target, narrow it.",
            stacklevel=2,
        )
    return value


def _estimated(target: Distribution, points: Floats, kernel: Kernel, masses: Floats) -> float:
    """From ever more nodes or samples of the target, until the standard error is at most MAX_ERROR of the value."""
    is_even = target.has_nodes or (target.dim == 1 and target.cdf_table is not None)
    among_atoms, size = running_similarity(kernel, points, masses)[-1], target.reference_size
    while True:
        similarity = estimated_similarity(target, kernel, size)
        terms = [weights * weighted_mean(kernel, x, points, masses) for x, weights, _ in references(target, size)]
        across = np.array([sum(part[block].sum() for part in terms) for block in blocks(size)]) * len(blocks(size))
        squares = similarity.by_block - across + among_atoms
        square = max(float(squares.mean()), 0.0)
        if len(squares) > 1:
            error = float(squares.std(ddof=1) / np.sqrt(len(squares)))
        else:
            error = 2 * max(square**0.5, similarity.floor) * similarity.floor / FLOOR_IN_ERRORS
        if error < 2 * MAX_ERROR * square:
            return square**0.5
        if size <= MAX_PAIRED:
            larger = MAX_PAIRED if is_even else SAMPLES
        else:  # the error falls like the square root of the size
            larger = size * 2 ** int(np.ceil(1 + 2 * np.log2(error / (2 * MAX_ERROR * max(square, 1e-3 * error)))))
        if not size < larger <= MAX_REFERENCES:
            raise _unresolved(
                max(square - 3 * error, 0) ** 0.5, max(square + 3 * error, similarity.floor**2 / 4) ** 0.5
            )
        size = larger


def _unresolved(lower: float, upper: float) -> InputError:
    return InputError(
        f"This MMD lies between {max(lower, 0):.2g} and {upper:.2g}. The target has no closed form, and the points "
        "that stand in for it cannot resolve so small a value. Narrow the bandwidth, or pass a GaussianMixture or "
        "an array of samples, against which MMD is exact."
    )


def mmd_curve(target: Distribution, points: Floats, kernel: Kernel, masses: Floats) -> Floats:
    """The MMD of the first n atoms, their masses normalised, for n = 1, 2, … It stops falling at `mmd_floor`."""
    totals = np.cumsum(masses)
    if not kernel.is_radial:
        if not target.has_mean:
            raise InputError("The linear kernel's MMD is the distance between the means, and this target has no mean.")
        return np.linalg.norm(np.cumsum(masses[:, None] * (points - target.mean), axis=0), axis=1) / totals
    target_term, floor, _ = self_similarity(target, kernel)
    across = np.cumsum(masses * kernel_mean(target, points, kernel)) / totals
    return np.maximum(
        np.sqrt(np.maximum(target_term - 2 * across + running_similarity(kernel, points, masses), 0)), floor
    )


def mmd_floor(target: Distribution, kernel: Kernel) -> float:
    """The least MMD that rounding, or the nodes or samples that stand in for the target, can resolve."""
    if kernel.is_radial:
        return self_similarity(target, kernel).floor
    return 1e-14 * (target.spread + float(np.linalg.norm(target.centre))) + FLOOR_IN_ERRORS * target.mean_error


def mmd_witness(target: Distribution, points: Floats, kernel: Kernel, masses: Floats, x: Floats) -> Floats:
    """The critic of unit norm that attains the MMD, at each row of x. It is positive where atoms are too few."""
    norm = max(mmd_curve(target, points, kernel, masses)[-1], mmd_floor(target, kernel))
    return (kernel_mean(target, x, kernel) - weighted_mean(kernel, x, points, masses)) / norm


def _is_same(target: Samples, points: Floats, masses: Floats) -> bool:
    """Whether the atoms are the target's own samples, in any order."""
    places = np.unique(np.vstack([target.points, points]), axis=0, return_inverse=True)[1].ravel()
    return bool(np.abs(np.bincount(places, np.concatenate([target.masses, -masses]))).sum() < 1e-14)
