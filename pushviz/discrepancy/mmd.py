"""The maximum mean discrepancy (MMD), which compares two distributions through a kernel."""

import math
import warnings

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats
from pushviz.discrepancy.bandwidths import kernel_means, self_similarities, shape_and_units
from pushviz.discrepancy.distance import KernelDistance
from pushviz.discrepancy.embedding import (
    MAX_PAIRED,
    RESOLUTION_IN_ERRORS,
    blocks,
    estimated_similarity,
    kernel_mean,
    kernel_mean_terms,
    references,
    running_similarity,
    self_similarity,
    weighted_mean,
)
from pushviz.discrepancy.histograms import PairHistograms
from pushviz.discrepancy.kernels import Kernel, gram, kernel_for_atoms, profile
from pushviz.discrepancy.pairs import Block, pair_sums
from pushviz.errors import InputError
from pushviz.measures.foreign import SAMPLES, TargetLike, as_distribution
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution

MAX_ERROR = 0.025  # an estimate's standard error, as a share of its value
MAX_REFERENCES = 2**19


class MaximumMeanDiscrepancy(KernelDistance):
    """MMD² = E k(X, X′) − 2 E k(X, Y) + E k(Y, Y′), where X comes from the target and Y from the atoms."""

    name, symbol, title = "mmd", "MMD", "Maximum mean discrepancy"
    no_rate = "This kernel is unbounded and the variance is infinite, so theory promises no rate."
    headroom = 1.1

    def why_undefined(self, target: Distribution, kernel: Kernel) -> str:
        if kernel.is_radial or target.has_mean:
            return target.no_sampler
        return "The linear kernel's MMD is the distance between the means, and this target has no mean."

    def meaning(self, target: Distribution, kernel: Kernel) -> str:
        if kernel.is_radial:
            return "This error compares target and atoms, both blurred by σ."
        return "The linear kernel compares only means, so it can give 0 for wrong atoms."

    def has_rate(self, target: Distribution, kernel: Kernel) -> bool:
        return kernel.is_radial or math.isfinite(target.variance)

    def curve(self, target: Distribution, points: Floats, kernel: Kernel, masses: Floats) -> Floats:
        """With a radial kernel, the curve stops falling at the resolution."""
        if reason := self.why_undefined(target, kernel):
            raise InputError(reason)
        totals = np.cumsum(masses)
        if not kernel.is_radial:
            return np.linalg.norm(np.cumsum(masses[:, None] * (points - target.mean), axis=0), axis=1) / totals
        within, resolution, _ = self_similarity(target, kernel)
        across = np.cumsum(masses * kernel_mean(target, points, kernel)) / totals
        return np.sqrt(np.maximum(within - 2 * across + running_similarity(kernel, points, masses), 0)).clip(resolution)

    def pair_terms(self, target: Distribution, points: Floats, kernel: Kernel) -> Block:
        """Each term is k(y, y′) − E k(X, y) − E k(X, y′) + E k(X, X′)."""
        if not kernel.is_radial:
            centred = points - target.mean
            return lambda i, j: centred[i] @ centred[j].T
        means = kernel_mean(target, points, kernel) - self_similarity(target, kernel).value / 2
        return lambda i, j: gram(kernel, points[i], points[j]) - means[i, None] - means[j]

    def between_parts(self, pool: Floats, splits: np.ndarray, kernel: Kernel) -> Floats:
        """One pass over the pairs serves all the splits, if one part gets positive weights and the other negative."""
        weights, x = np.where(splits, 1 / splits[0].sum(), -1 / (~splits[0]).sum()), pool - pool.mean(axis=0)
        return np.sqrt(pair_sums(lambda i, j: gram(kernel, x[i], x[j]), weights).clip(0))

    def needs_samples_of(self, target: Distribution) -> bool:
        return not isinstance(target, GaussianMixture) and super().needs_samples_of(target)

    def from_histograms(self, target: Distribution, pairs: PairHistograms, kernels: tuple[Kernel, ...]) -> Floats:
        shape, units = shape_and_units(kernels)
        among = profile(shape, units * pairs.squares) @ pairs.sums[0].T
        shares = np.where(np.arange(len(pairs.masses))[:, None] < pairs.counts, pairs.masses[:, None], 0)
        across = kernel_means(target, pairs.points, shares / shares.sum(axis=0), kernels)
        within, resolutions = self_similarities(target, kernels)
        return np.sqrt(np.maximum(within - 2 * across + among, 0)).clip(resolutions)

    def witness(self, target: Distribution, points: Floats, kernel: Kernel, masses: Floats, x: Floats) -> Floats:
        """The witness is positive where there are too few atoms."""
        norm = max(self.curve(target, points, kernel, masses)[-1], self.resolution(target, kernel))
        return (kernel_mean(target, x, kernel) - weighted_mean(kernel, x, points, masses)) / norm

    def resolution(self, target: Distribution, kernel: Kernel) -> float:
        """The limit comes from rounding, or from the finite set of points that stands in for the target."""
        if kernel.is_radial:
            return self_similarity(target, kernel).resolution
        return 1e-14 * (target.spread + float(np.linalg.norm(target.centre))) + RESOLUTION_IN_ERRORS * target.mean_error

    def rms(self, target: Distribution, kernel: Kernel) -> float:
        return math.sqrt(max(1 - self_similarity(target, kernel).value, 0) if kernel.is_radial else target.variance)

    def bound(self, target: Distribution, kernel: Kernel, confidence: float) -> float:
        """This bound follows from McDiarmid's inequality."""
        return 1 + math.sqrt(-2 * math.log1p(-confidence))

    def setup_seconds(self, target: Distribution) -> float:
        return (1e-6 * target.dim**2 if isinstance(target, GaussianMixture) else 1e-5) * kernel_mean_terms(target) ** 2

    def target_seconds(self, target: Distribution, kernel: Kernel, n: int) -> float:
        terms = kernel_mean_terms(target)
        return (4e-8 if kernel.name == "gaussian" else 4e-7) * target.dim * terms * (n + terms)

    def seconds_from_histograms(self, target: Distribution, kernel: Kernel, n: int) -> float:
        """The kernel means must be computed again for each bandwidth."""
        return self.target_seconds(target, kernel, n)


def mmd(target: TargetLike, points: ArrayLike, kernel: Kernel | None = None, masses: ArrayLike | None = None) -> float:
    """Return the MMD between `target` and atoms at `points`. The result is a distance, and not its square.

    If you give no kernel, it is the Gaussian kernel with the median bandwidth.

    The MMD is exact against a mixture or samples, down to the 1e-7 that rounding leaves. For any other target it
    is an estimate with a standard error of at most 2.5%, or an InputError that gives the range in which it lies.

    >>> from pushviz import GaussianMixture
    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> round(mmd(normal, [[0]], Kernel("gaussian", bandwidth=1)), 6)  # √(1/√3 − √2 + 1)
    0.403902
    """
    target = as_distribution(target).without_score()
    points, masses = target.checked_atoms(points, masses)
    distance, kernel = MaximumMeanDiscrepancy(), kernel_for_atoms(kernel, target, points, masses)
    if reason := distance.why_undefined(target, kernel):
        raise InputError(reason)
    if kernel.is_radial and not isinstance(target, GaussianMixture | Samples):
        return _estimated(target, points, kernel, masses)
    value = float(distance.curve(target, points, kernel, masses)[-1])
    if not kernel.is_radial and target.mean_error > max(MAX_ERROR * value, 1e-4 * target.spread):
        raise _unresolved(value - 3 * target.mean_error, value + 3 * target.mean_error)
    if kernel.is_radial and value <= distance.resolution(target, kernel):
        if isinstance(target, Samples) and _is_same(target, points, masses):
            return 0.0
        warnings.warn(
            f"This MMD is below {value:.1g}, the least that can be resolved for this target and kernel, "
            "so that bound is returned. If the bandwidth is far wider than the target, narrow it.",
            stacklevel=2,
        )
    return value


def _estimated(target: Distribution, points: Floats, kernel: Kernel, masses: Floats) -> float:
    """Use more and more points of the target, until the standard error is at most MAX_ERROR of the value."""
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
            error = 2 * max(square**0.5, similarity.resolution) * similarity.resolution / RESOLUTION_IN_ERRORS
        if error < 2 * MAX_ERROR * square:
            return square**0.5
        if size <= MAX_PAIRED:
            larger = MAX_PAIRED if is_even else SAMPLES
        else:  # the error falls like the square root of the size
            larger = size * 2 ** int(np.ceil(1 + 2 * np.log2(error / (2 * MAX_ERROR * max(square, 1e-3 * error)))))
        if not size < larger <= MAX_REFERENCES:
            raise _unresolved(
                max(square - 3 * error, 0) ** 0.5, max(square + 3 * error, similarity.resolution**2 / 4) ** 0.5
            )
        size = larger


def _unresolved(lower: float, upper: float) -> InputError:
    return InputError(
        f"This MMD lies between {max(lower, 0):.2g} and {upper:.2g}. The target has no closed form, and the points "
        "that stand in for it cannot resolve so small a value. Narrow the bandwidth, or pass a GaussianMixture or "
        "an array of samples, against which MMD is exact."
    )


def _is_same(target: Samples, points: Floats, masses: Floats) -> bool:
    """Return whether the atoms are the target's own samples, in any order."""
    places = np.unique(np.vstack([target.points, points]), axis=0, return_inverse=True)[1].ravel()
    return bool(np.abs(np.bincount(places, np.concatenate([target.masses, -masses]))).sum() < 1e-14)
