"""The Wasserstein-1 distance from a continuous target to atoms, with an estimated range."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from pushviz.arrays import Floats, as_masses, as_points
from pushviz.discrepancy.coupling import cheapest, couple
from pushviz.errors import InputError
from pushviz.measures.mixture import GaussianMixture, as_target
from pushviz.measures.quadrature import quadrature
from pushviz.measures.stream import Stream

MOST_ATOMS = 8192
MOST_NODES = 16384
WIDEST_GAP = 0.12  # in the plane, the midpoint of a range this wide is within 1% of W1
CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    """A `value`, inside the estimated range from `lower` to `upper`."""

    value: float
    lower: float
    upper: float


def wasserstein1(target: GaussianMixture, points: ArrayLike, masses: ArrayLike | None = None) -> Estimate:
    """W1 between `target` and atoms at `points`.

    On the line it is exact. In the plane it comes from a quadrature of the target, and is good to
    about 1%. Above that, the range is a 95% confidence range and the value is its middle.

    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> round(wasserstein1(normal, [[0]]).value, 6)  # √(2/π)
    0.797885
    """
    points = as_points(points, "points", as_target(target).dim)
    masses = as_masses(masses, len(points))
    points, atom_of_row = np.unique(points[masses > 0], axis=0, return_inverse=True)
    masses = np.bincount(atom_of_row.ravel(), masses[masses > 0]).astype(np.float64)
    if len(points) > MOST_ATOMS:
        raise InputError(f"points holds {len(points):,} atoms; the limit for W1 is {MOST_ATOMS:,}. Use a subsample.")
    if target.dim == 1:
        return _on_line(target, points[:, 0], masses)
    return _in_plane(target, points, masses) if target.dim == 2 else sampled_w1(target, points, masses)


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
    return Estimate(value, value * (1 - 1e-9), value * (1 + 1e-9))


def _in_plane(target: GaussianMixture, atoms: Floats, masses: Floats) -> Estimate:
    """Transport to a quadrature reads high, and its critic scored on a finer one reads about as low."""
    size = max(1024, len(atoms) * 5 // 4, 16 * len(target.weights))
    while True:
        nodes, weights, _ = quadrature(target, size, stretch=1.25)
        coupling = couple(nodes, weights, atoms, masses)
        nodes, weights, _ = quadrature(target, 5 * size + 1000, stretch=1.5)
        score = float(weights @ cheapest(nodes, atoms, coupling.duals)[0] + masses @ coupling.duals)
        value, gap = (coupling.cost + score) / 2, abs(coupling.cost - score)
        if gap <= WIDEST_GAP * value or size >= MOST_NODES:
            margin = gap / 2 + 0.004 * value
            return Estimate(value, max(value - margin, 0), value + margin)
        size = min(MOST_NODES, int(size * max(1.5, gap / value / WIDEST_GAP)))


def sampled_w1(target: GaussianMixture, atoms: Floats, masses: Floats, seed: int = 0) -> Estimate:
    """Transport to random samples is high in the mean, and its critic on fresh samples is low in the mean."""
    size = int(np.clip(8 * len(atoms), 1024, MOST_NODES))
    samples = target.draw(size, seed, Stream.REFERENCE)[0]
    coupling = couple(samples, np.full(size, 1 / size), atoms, masses)
    critic = cheapest(target.draw(2 * size, seed, Stream.FRESH)[0], atoms, coupling.duals)[0]
    score = float(critic.mean() + masses @ coupling.duals)
    margin = float(ndtri((1 + CONFIDENCE) / 2) * critic.std(ddof=1))
    value = (coupling.cost + max(score, 0)) / 2
    lower, upper = score - margin / (2 * size) ** 0.5, coupling.cost + margin / size**0.5
    return Estimate(value, max(min(lower, value), 0), max(upper, value))
