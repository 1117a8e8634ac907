"""A Gaussian mixture fitted to points in the plane, by expectation–maximisation (EM).

EM finds only a local optimum, and from a cold start it often spans two clusters with one component. So the fit starts
with far too many components, and merges the two most alike again and again, with a few steps of EM after each merge.
That gives a good fit of every size to choose from.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from pushviz.arrays import Floats
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.thinning import merged, thinned
from pushviz.threads import one_thread

MAX_FITTED = 10_000  # points
NEGLIGIBLE_MASS = 1e-9  # as a share of the total
MAX_AUTOMATIC = 64  # components
POINTS_PER_COMPONENT = 4  # at the start
MIN_VARIANCE = 1e-4  # as a share of the data's, so that a component on a straight line is still a few pixels wide
BLUR = 0.3  # of the squared spacing of the points: added to a component's scatter, so that a small one cannot overfit
FIRST_STEPS, STEPS_PER_MERGE, LAST_STEPS = 30, 8, 200
TOLERANCE = 1e-4  # the gain in mean log-likelihood at which EM stops
TOUCHING = 10  # the squared Mahalanobis distance between two components that just meet
PARAMETERS = 6  # of a component: a weight, a mean and a covariance
# These are in log-likelihood, and were set by trial on drawings, clusters and samples of one Gaussian.
OUTLINE_MARGIN, OUTLINE_MARGIN_PER_POINT = 10, 0.14
GAP_PRICE = 0.5


class _Fit(NamedTuple):
    weights: Floats
    means: Floats
    covariances: Floats


class _Data:
    """Distinct, standardised points with masses that sum to 1."""

    def __init__(self, points: Floats, masses: Floats) -> None:
        self.points, self.masses = points, masses
        # How many points of equal mass carry as much evidence. A repeated point adds none.
        self.size = float(np.exp(-masses @ np.log(masses)))
        self.spacing = float(np.median(KDTree(points).query(points, k=2)[0][:, 1])) if len(points) > 1 else 0.0
        # Points on a grid stand for its squares. Without this much variance, each row would get a component.
        steps = [np.median(np.diff(np.unique(side))) if np.ptp(side) else 0 for side in points.T]
        self.min_variances = MIN_VARIANCE + np.minimum(steps, 2 * self.spacing) ** 2 / (2 * np.pi)
        # A Gaussian's log-density is linear in these, so each half of an EM step is one matrix product.
        x, y = points.T
        self.monomials = np.stack([np.ones_like(x), x, y, x * x, x * y, y * x, y * y])


@one_thread()
def fit_mixture(points: Floats, masses: Floats | None = None, components: int | None = None) -> GaussianMixture:
    """The mixture in the points' own units, heaviest component first. The same input gives the same fit.

    Without `components`, their number follows the data. There are never more than there are distinct points.

    >>> from pushviz.measures.presets import preset
    >>> fit_mixture(preset("ring").sample(800))
    GaussianMixture(8 components in 2 dimensions)
    """
    masses = np.ones(len(points)) if masses is None else masses
    is_kept = masses > NEGLIGIBLE_MASS * masses.sum()
    points, masses = thinned(points[is_kept], masses[is_kept], MAX_FITTED)
    centre = masses @ points
    scale = np.sqrt(masses @ (points - centre) ** 2)
    scale[np.ptp(points, axis=0) == 0] = 1
    data = _Data(*merged(((points - centre) / scale).round(9), masses))

    largest = max(components or 1, min(MAX_AUTOMATIC, len(data.points) // POINTS_PER_COMPONENT))
    fits = _of_every_size(data, min(largest, len(data.points)))
    fit = next(fit for fit in fits if len(fit.weights) <= components) if components else _best(data, list(fits))
    weights, means, covariances = _improved(data, fit, LAST_STEPS)
    order = np.argsort(-weights)
    return GaussianMixture(weights[order], centre + scale * means[order], covariances[order] * np.outer(scale, scale))


def _best(data: _Data, fits: list[_Fit]) -> _Fit:
    """The fit of least BIC, unless the points draw an outline.

    BIC counts clusters well, but its price for a component is more than a stroke of ten points can pay. AIC's price is
    lower, and it also buys chance patterns in a cloud. So AIC's choice is taken only if it wins by a wide margin.
    """
    log_likelihoods = np.array([data.size * _expectation(data, fit)[1] for fit in fits])
    counts = np.array([len(fit.weights) for fit in fits])
    by_bic = np.argmax(log_likelihoods - counts * PARAMETERS / 2 * np.log(data.size))
    after_aic = log_likelihoods - counts * PARAMETERS
    is_outline = after_aic.max() - after_aic[by_bic] > OUTLINE_MARGIN + OUTLINE_MARGIN_PER_POINT * data.size
    return fits[np.argmax(after_aic) if is_outline else by_bic]


def _of_every_size(data: _Data, largest: int) -> Iterator[_Fit]:
    fit = _improved(data, _scattered(data, largest), FIRST_STEPS)
    yield fit
    while len(fit.weights) > 1:
        fit = _improved(data, _with_pair_merged(fit), STEPS_PER_MERGE)
        yield fit


def _scattered(data: _Data, count: int) -> _Fit:
    """Components around seeds, each drawn with odds that grow with its distance from the earlier ones (k-means++)."""
    squares, nearest = np.full(len(data.points), np.inf), np.zeros(len(data.points), int)
    odds = data.masses
    for k, level in enumerate(uniforms(count, 1, 0, Stream.ROWS)[:, 0]):
        cumulative = np.cumsum(odds)
        seed = data.points[np.searchsorted(cumulative, level * cumulative[-1])]
        to_seed = ((data.points - seed) ** 2).sum(axis=1)
        nearest[to_seed < squares] = k
        squares = np.minimum(squares, to_seed)
        odds = data.masses * squares
    return _maximisation(data, (nearest == np.arange(count)[:, None]) * data.masses)


def _with_pair_merged(fit: _Fit) -> _Fit:
    """With one component in place of the two whose union adds the least entropy. It has their mean and covariance."""
    weights, means, covariances = fit
    i, j = np.triu_indices(len(weights), 1)
    weight = weights[i] + weights[j]
    share, gap = weights[j] / weight, means[j] - means[i]
    mean = means[i] + share[:, None] * gap
    share = share[:, None, None]
    covariance = (1 - share) * covariances[i] + share * covariances[j] + share * (1 - share) * _outer(gap)
    entropies = _entropies(weights, covariances)
    # Two strokes in line add little entropy however far apart they are, but their union would bridge empty space.
    apart = np.einsum("pi,pij,pj->p", gap, np.linalg.inv(covariances[i] + covariances[j]), gap)
    bridging = GAP_PRICE * weight * np.log1p(apart / TOUCHING)
    pair = np.argmin(_entropies(weight, covariance) - entropies[i] - entropies[j] + bridging)
    others = np.delete(np.arange(len(weights)), [i[pair], j[pair]])
    unions = (weight, mean, covariance)
    return _Fit(*(np.concatenate([old[others], new[[pair]]]) for old, new in zip(fit, unions, strict=True)))


def _entropies(weights: Floats, covariances: Floats) -> Floats:
    """Each component's part in the joint entropy of a point and its component, less a constant."""
    return weights * (np.linalg.slogdet(covariances).logabsdet / 2 - np.log(weights))


def _improved(data: _Data, fit: _Fit, steps: int) -> _Fit:
    before = -np.inf
    for _ in range(steps):
        shares, log_likelihood = _expectation(data, fit)
        if abs(log_likelihood - before) < TOLERANCE:
            break
        before, fit = log_likelihood, _maximisation(data, shares)
    return fit


def _expectation(data: _Data, fit: _Fit) -> tuple[Floats, float]:
    """Each component's share of each point's mass, of shape (K, n), and the mean log-likelihood."""
    precisions = np.linalg.inv(fit.covariances)
    linear = np.einsum("kij,kj->ki", precisions, fit.means)
    log_peaks = np.log(fit.weights / (2 * np.pi)) - np.linalg.slogdet(fit.covariances).logabsdet / 2
    constant = log_peaks - (linear * fit.means).sum(axis=1) / 2
    log_joint = np.column_stack([constant, linear, -precisions.reshape(-1, 4) / 2]) @ data.monomials
    largest = log_joint.max(axis=0)
    log_joint -= largest
    shares = np.exp(log_joint.clip(min=-50, out=log_joint), out=log_joint)  # the floor keeps every weight above 0
    totals = shares.sum(axis=0)
    shares *= data.masses / totals
    return shares, float(data.masses @ (largest + np.log(totals)))


def _maximisation(data: _Data, shares: Floats) -> _Fit:
    sums = shares @ data.monomials.T
    weights = sums[:, 0]
    moments = sums / weights[:, None]
    means = moments[:, 1:3]
    # Three points in a row would otherwise make a needle of unbounded likelihood.
    added = data.min_variances + BLUR * data.spacing**2 / np.maximum(weights * data.size, 1)[:, None]
    return _Fit(weights, means, moments[:, 3:].reshape(-1, 2, 2) - _outer(means) + added[:, :, None] * np.eye(2))


def _outer(vectors: Floats) -> Floats:
    return vectors[:, :, None] * vectors[:, None, :]
