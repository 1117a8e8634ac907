"""The Wasserstein-1 distance from a target to atoms, with an estimated range."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from pushviz.arrays import Floats, as_masses, as_points
from pushviz.discrepancy.coupling import ROUNDING, cheapest, couple, couple_on_line
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.samples import Samples
from pushviz.measures.stream import Stream
from pushviz.measures.target import Distribution, Quadrature

MAX_ATOMS = 8192
MAX_NODES = 16384
WIDEST_GAP = 0.12  # in the plane, the midpoint of a range this wide is within 1% of W1
CONFIDENCE = 0.99
EXACT_GAP = 1e-10
LINE_SAMPLES = 2**17  # on the line, transport is only sorting


@dataclass(frozen=True)
class Estimate:
    """A `value`, inside the estimated range from `lower` to `upper`.

    >>> Estimate(11.5544157, 10.3191162, 13.1149559)
    Estimate(value=11.55, lower=10.32, upper=13.11)
    """

    value: float
    lower: float
    upper: float

    def __repr__(self) -> str:
        return f"Estimate(value={self.value:.4g}, lower={self.lower:.4g}, upper={self.upper:.4g})"


def wasserstein1(target: TargetLike, points: ArrayLike, masses: ArrayLike | None = None) -> Estimate:
    """W1 between `target` and atoms at `points`.

    It is exact against samples, and against a mixture on the line. For a mixture, preset or picture in
    the plane it comes from a quadrature, and is good to about 1%. Otherwise the target is sampled: the
    range is a 99% confidence range, and the value is its middle.

    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> round(wasserstein1(normal, [[0]]).value, 6)  # √(2/π)
    0.797885
    """
    target = as_distribution(target)
    points = as_points(points, "points", target.dim)
    points, masses = _merged(points, as_masses(masses, len(points)))
    if len(points) > MAX_ATOMS:
        raise InputError(f"points holds {len(points):,} atoms; the limit for W1 is {MAX_ATOMS:,}. Use a subsample.")
    if not target.has_mean:
        raise InputError("W1 is infinite, because this target's tails are too heavy for it to have a mean. Use MMD.")
    if isinstance(target, Samples):
        return _between_points(target, points, masses)
    if isinstance(target, GaussianMixture) and target.dim == 1:
        return _on_line(target, points[:, 0], masses)
    return _in_plane(target, points, masses) if target.has_nodes else sampled_w1(target, points, masses)


def _exact(value: float, rounding: float = 0.0) -> Estimate:
    return Estimate(value, max(value * (1 - 1e-9) - rounding, 0), value * (1 + 1e-9) + rounding)


def _between_points(target: Samples, atoms: Floats, masses: Floats) -> Estimate:
    if target.dim == 1:
        return _exact(couple_on_line(target.points, target.masses, atoms, masses)[0])
    target.check_size("W1")
    cost = couple(*_merged(target.points, target.masses), atoms, masses, gap=EXACT_GAP).cost
    return _exact(cost, ROUNDING * float(np.ptp(np.vstack([target.points, atoms]), axis=0).max()))


def _merged(points: Floats, masses: Floats) -> tuple[Floats, Floats]:
    """The distinct points of positive mass, sorted, and their masses."""
    points, place_of_row = np.unique(points[masses > 0], axis=0, return_inverse=True)
    return points, np.bincount(place_of_row.ravel(), masses[masses > 0]).astype(np.float64)


def _on_line(target: GaussianMixture, atoms: Floats, masses: Floats) -> Estimate:
    """Atom j serves the target between two of its quantiles. The atoms are sorted."""
    means, deviations = target.means - atoms[0], target.factors[:, 0]
    atoms, levels = atoms - atoms[0], np.cumsum(masses)[:-1]
    low, high = (
        np.full_like(levels, (means - 10 * deviations).min()),
        np.full_like(levels, (means + 10 * deviations).max()),
    )
    for _ in range(60):
        middle = (low + high) / 2
        is_low = target.weights @ ndtr((middle - means) / deviations) < levels
        low, high = np.where(is_low, middle, low), np.where(is_low, high, middle)

    def moment_below(x: Floats) -> Floats:
        """∫ (t − atom) dπ(t) up to x."""
        z = (x - means) / deviations
        return target.weights @ ((means - atoms) * ndtr(z) - deviations * np.exp(-z * z / 2) / np.sqrt(2 * np.pi))

    left, right = np.append(-np.inf, high), np.append(high, np.inf)
    value = float((moment_below(left) + moment_below(right) - 2 * moment_below(np.clip(atoms, left, right))).sum())
    return _exact(value)


def _in_plane(target: Distribution, atoms: Floats, masses: Floats) -> Estimate:
    """Transport to a quadrature reads high, and its critic scored on a finer one reads about as low."""
    size = max(1024, len(atoms) * 5 // 4, 16 * len(target.component_weights))
    while True:
        nodes, weights, _ = target.nodes(size, stretch=1.25)
        coupling = couple(nodes, weights, atoms, masses)
        nodes, weights, _ = target.nodes(5 * size + 1000, stretch=1.5)
        score = float(weights @ cheapest(nodes, atoms, coupling.duals)[0] + masses @ coupling.duals)
        value, gap = (coupling.cost + score) / 2, abs(coupling.cost - score)
        if gap <= WIDEST_GAP * value or size >= MAX_NODES:
            margin = gap / 2 + 0.004 * value
            return Estimate(value, max(value - margin, 0), value + margin)
        size = min(MAX_NODES, int(size * max(1.5, gap / value / WIDEST_GAP)))


def sampled_w1(target: Distribution, atoms: Floats, masses: Floats, seed: int = 0) -> Estimate:
    """Transport to random samples is high in the mean, and its critic on fresh samples is low in the mean."""
    least = 4096 if target.dim == 2 else 1024
    size = LINE_SAMPLES if target.dim == 1 else int(np.clip(8 * len(atoms), least, MAX_NODES))
    nodes, weights, _ = target.stratified(size, seed, Stream.REFERENCE)
    fresh = target.stratified(2 * size, seed, Stream.FRESH)
    if target.dim == 1:
        cost, duals = couple_on_line(nodes, weights, atoms, masses)
    else:
        cost, _, duals = couple(*_merged(nodes, weights), atoms, masses)
    critic = cheapest(fresh.nodes, atoms, duals)[0]
    score = float(fresh.weights @ critic + masses @ duals)
    margin = float(ndtri((1 + CONFIDENCE) / 2)) * _standard_error(critic, fresh)
    value = (cost + max(score, 0)) / 2
    lower, upper = score - margin, cost + margin * 2**0.5  # the cost rests on half as many samples
    return Estimate(value, max(min(lower, value), 0), max(upper, value))


def _standard_error(values: Floats, sample: Quadrature) -> float:
    """Of the weighted mean of `values`. Each component's weight is exact, so only the scatter within it counts."""
    _, weights, components = sample
    _, stratum, counts = np.unique(components, return_inverse=True, return_counts=True)
    means = np.bincount(stratum, weights * values) / np.bincount(stratum, weights)
    squares = np.bincount(stratum, (weights * (values - means[stratum])) ** 2)
    return float(np.sqrt(squares @ (counts / (counts - 1))))
