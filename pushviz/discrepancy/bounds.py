"""What theory says about n independent atoms."""

from functools import lru_cache

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.embedding import self_similarity
from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.ksd import stein_diagonal
from pushviz.errors import InputError
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.stream import Stream
from pushviz.measures.target import Distribution


def rms_mmd(target: Distribution, kernel: Kernel) -> float:
    """√(n · E MMD²), which does not depend on n. For the linear kernel it is infinite if the variance is."""
    return float(np.sqrt(max(1 - self_similarity(target, kernel).value, 0) if kernel.is_radial else target.variance))


def rms_ksd(target: Distribution, kernel: Kernel) -> float:
    """√(n · E KSD²), which does not depend on n."""
    if target.score_is_fitted:
        raise InputError("KSD is measured against the fit while atoms come from the rows, so its rate does not apply.")
    return float(np.sqrt(stein_diagonal(kernel, np.array([mean_square_score(target)]), target.dim)[0]))


def mmd_bound(confidence: float) -> float:
    """√n · MMD stays below this with probability `confidence`, by McDiarmid's inequality, for a radial kernel."""
    return float(1 + np.sqrt(-2 * np.log1p(-confidence)))


def ksd_bound(target: Distribution, kernel: Kernel, confidence: float) -> float:
    """√n · KSD stays below this with probability `confidence`, by Markov's inequality."""
    return rms_ksd(target, kernel) / float(np.sqrt(1 - confidence))


def w1_rate(n: Floats, dim: int) -> Floats:
    """The shape of the upper bound on E W1. Its constant is unknown."""
    return np.log1p(n) / np.sqrt(n) if dim == 2 else n ** (-1 / max(dim, 2))


@lru_cache(maxsize=64)
def mean_square_score(target: Distribution) -> float:
    """E|s|². For a mixture: exact for separated components, plus a quadrature of what their overlap takes away."""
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
