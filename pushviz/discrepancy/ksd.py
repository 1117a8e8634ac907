"""The kernel Stein discrepancy (KSD), which needs only the target's score, the gradient of its log-density."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats, chunks
from pushviz.discrepancy.bandwidths import shape_and_units
from pushviz.discrepancy.distance import KernelDistance
from pushviz.discrepancy.embedding import kernel_mean_terms
from pushviz.discrepancy.histograms import PairHistograms
from pushviz.discrepancy.kernels import Kernel, derivatives, kernel_for_atoms
from pushviz.discrepancy.lengths import squared_distances
from pushviz.discrepancy.pairs import Block, running_pair_sums
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.stream import Stream
from pushviz.measures.target import Distribution


class KernelSteinDiscrepancy(KernelDistance):
    """KSD² = E u(Y, Y′), where Y and Y′ come from the atoms and u is the `stein_kernel` of the target."""

    name, symbol, title = "ksd", "KSD", "Kernel Stein discrepancy"
    no_rate = "KSD uses a mixture fitted to your rows, so it need not fall to 0."
    headroom = 1.45

    def why_undefined(self, target: Distribution, kernel: Kernel) -> str:
        return kernel.no_ksd or target.no_ksd

    def title_for(self, target: Distribution) -> str:
        return "KSD to the fitted mixture" if target.score_is_fitted else self.title

    def meaning(self, target: Distribution, kernel: Kernel) -> str:
        if target.score_is_fitted:
            return "KSD needs a density, so it uses a fitted mixture and need not fall to 0."
        return "This error tests how well the atoms fit the target’s score."

    def has_rate(self, target: Distribution, kernel: Kernel) -> bool:
        return not target.score_is_fitted

    def scores(self, target: Distribution, points: Floats) -> Floats:
        return target.score(points)

    def curve(self, target: Distribution, points: Floats, kernel: Kernel, masses: Floats) -> Floats:
        sums = running_pair_sums(self.pair_terms(target, points, kernel), masses)
        return np.sqrt(np.maximum(sums, 0)) / np.cumsum(masses)

    def pair_terms(self, target: Distribution, points: Floats, kernel: Kernel) -> Block:
        scores, x = target.score(points), points - points.mean(axis=0)
        return lambda i, j: stein_kernel(kernel, x[i], scores[i], x[j], scores[j])

    def why_no_test(self, target: Distribution, kernel: Kernel) -> str:
        if target.score_is_fitted:
            return "KSD would test the mixture that was fitted to the target’s rows, and not the rows themselves."
        return self.why_undefined(target, kernel)

    def needs_samples_of(self, target: Distribution) -> bool:
        return False

    def from_histograms(self, target: Distribution, pairs: PairHistograms, kernels: tuple[Kernel, ...]) -> Floats:
        """The terms here are the same as those of `stein_kernel`."""
        shape, units = shape_and_units(kernels)
        k, slope, bend = derivatives(shape, units * pairs.squares)
        masses, score_products, score_changes = pairs.sums
        from_derivatives = 2 * (k * slope) @ (score_changes - target.dim * masses).T - 4 * (k * bend) @ masses.T
        return np.sqrt(np.maximum(k @ score_products.T + units * from_derivatives, 0))

    def witness(self, target: Distribution, points: Floats, kernel: Kernel, masses: Floats, x: Floats) -> Floats:
        """The witness is a vector field, which shows the best way to move the atoms toward the target."""
        scores, field = target.score(points), np.empty_like(x)
        for rows in chunks(len(x), len(points)):
            k, slope, _ = derivatives(kernel, cdist(x[rows], points, "sqeuclidean"))
            pull = 2 * slope * k * masses
            field[rows] = (k * masses) @ scores + pull @ points - pull.sum(axis=1, keepdims=True) * x[rows]
        return field / self.curve(target, points, kernel, masses)[-1]

    def rms(self, target: Distribution, kernel: Kernel) -> float:
        if not self.has_rate(target, kernel):
            raise InputError(self.no_rate)
        return math.sqrt(stein_diagonal(kernel, np.array([mean_square_score(target)]), target.dim)[0])

    def bound(self, target: Distribution, kernel: Kernel, confidence: float) -> float:
        """This bound follows from Markov's inequality."""
        return self.rms(target, kernel) / math.sqrt(1 - confidence)

    def rms_seconds(self, target: Distribution) -> float:
        return len(target.component_weights) * (2e-4 if target.dim == 2 else 1e-3 * target.dim)

    def target_seconds(self, target: Distribution, kernel: Kernel, n: int) -> float:
        terms = kernel_mean_terms(target)
        return 4e-8 * target.dim * terms * (n + terms)


def ksd(target: TargetLike, points: ArrayLike, kernel: Kernel | None = None, masses: ArrayLike | None = None) -> float:
    """Return the KSD between `target` and atoms at `points`. The result is a distance, and not its square.

    The target must have a score, but it need not have a sampler. The kernel must not be "laplace" or "linear". If you
    give none, it is the Gaussian kernel with the median bandwidth.

    >>> from pushviz import GaussianMixture
    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> ksd(normal, [[4]], Kernel("gaussian", bandwidth=1 / 3))  # √(4² + 3²)
    5.0
    """
    target = as_distribution(target)
    points, masses = target.checked_atoms(points, masses)
    kernel = kernel_for_atoms(kernel, target, points, masses)
    return float(KernelSteinDiscrepancy().curve(target, points, kernel, masses)[-1])


def stein_kernel(kernel: Kernel, x: Floats, x_scores: Floats, y: Floats, y_scores: Floats) -> Floats:
    """Return u(x, y) = s(x)·s(y) k + s(x)·∇_y k + s(y)·∇_x k + trace ∇_x∇_y k, between rows of x and of y."""
    return stein_kernel_to(kernel, y, y_scores)(x, x_scores)


def stein_kernel_to(kernel: Kernel, y: Floats, y_scores: Floats) -> Callable[[Floats, Floats], Floats]:
    """Return `stein_kernel` as a function of x and its scores, so that the work on y is done only once."""
    right = np.column_stack([y_scores, y, np.ones(len(y)), -(y * y_scores).sum(axis=1)])

    def from_points(x: Floats, x_scores: Floats) -> Floats:
        k, slope, curvature = derivatives(kernel, squared_distances(x, y))
        # The product of `left` and `right` is (s(y) − s(x))·(x − y) − d.
        left = np.column_stack([x, x_scores, -(x * x_scores).sum(axis=1) - x.shape[1], np.ones(len(x))])
        return k * (x_scores @ y_scores.T + slope * (2 * left @ right.T) - 4 * curvature)

    return from_points


def stein_diagonal(kernel: Kernel, square_scores: Floats, dim: int) -> Floats:
    """Return u(x, x), given |s(x)|²."""
    return square_scores - 2 * dim * derivatives(kernel, np.zeros(1))[1]


@lru_cache(maxsize=64)
def mean_square_score(target: Distribution) -> float:
    """Return E|s|², where s is the target's score.

    For a mixture there is a closed form when the components lie far apart, and a quadrature corrects for their overlap.
    """
    if not isinstance(target, GaussianMixture):
        nodes, weights, _ = target.nodes(16384, stretch=2)
        return float(weights @ (target.score(nodes) ** 2).sum(axis=1))
    if target.dim == 2:
        nodes, weights, components = target.nodes(2048, stretch=2)
    else:
        nodes, components = target.draw(16384, 0, Stream.REFERENCE)
        weights = np.full(len(nodes), 1 / len(nodes))
    precisions = target.whiteners.transpose(0, 2, 1) @ target.whiteners
    component_scores = np.empty_like(nodes)
    for k in np.unique(components):
        component_scores[components == k] = (target.means[k] - nodes[components == k]) @ precisions[k]
    scores = target.score(nodes)
    # s is the conditional mean of a component's own score s_k, so E|s|² = E|s_k|² − E|s_k − s|².
    separate = target.weights @ np.trace(precisions, axis1=1, axis2=2)
    overlap = weights @ ((component_scores - scores) ** 2).sum(axis=1)
    return float(separate - overlap if overlap < separate / 2 else weights @ (scores**2).sum(axis=1))
