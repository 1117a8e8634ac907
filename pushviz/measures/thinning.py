"""Fewer weighted points that stand for the same distribution."""

import numpy as np
from scipy.spatial import KDTree

from pushviz.arrays import Floats, Ints


def merged(points: Floats, masses: Floats) -> tuple[Floats, Floats]:
    """The distinct points, with masses that sum to 1."""
    distinct, which = np.unique(points, axis=0, return_inverse=True)
    return distinct, np.bincount(which.ravel(), masses) / masses.sum()


def thinned(points: Floats, masses: Floats, limit: int) -> tuple[Floats, Floats]:
    """At most `limit` of the distinct points, with masses that sum to 1.

    A point heavier than a threshold keeps its mass. The others are put in an order in which neighbours stay together
    and cut into runs of the threshold's mass. The middle point of each run takes its mass.

    >>> points, masses = thinned(np.arange(7.0)[:, None], np.array([6.0, 1, 1, 1, 1, 1, 1]), limit=3)
    >>> points.ravel().tolist(), masses.round(9).tolist()
    ([0.0, 2.0, 5.0], [0.5, 0.25, 0.25])
    """
    points, masses = merged(points[masses > 0], masses[masses > 0])
    if len(points) <= limit:
        return points, masses
    by_mass = np.argsort(-masses, kind="stable")
    # thresholds[k] shares all but the k heaviest points' mass among the places that are left.
    thresholds = np.cumsum(masses[by_mass][::-1])[::-1][:limit] / np.arange(limit, 0, -1)
    count = np.argmax(masses[by_mass[:limit]] <= thresholds)
    heavy, light = by_mass[:count], by_mass[count:]
    light = light[KDTree(points[light] / np.ptp(points, axis=0).clip(min=1e-300), leafsize=1).indices]
    levels = (np.arange(limit - count) + 0.5) * thresholds[count]
    middles = light[np.searchsorted(np.cumsum(masses[light]), levels)]
    return merged(points[np.append(heavy, middles)], np.append(masses[heavy], np.full(len(middles), thresholds[count])))


def priority_sample(masses: Floats, n: int) -> tuple[Ints, Floats]:
    """n of some shuffled rows, and masses with which they stand for all. A larger n keeps the earlier rows.

    This is priority sampling (Duffield, Lund and Thorup, 2007), with a row's position as its random number. Rows of
    equal mass are therefore taken in order.

    >>> rows, shares = priority_sample(np.array([1.0, 1, 1, 1, 1, 12]), 3)
    >>> rows.tolist(), shares.tolist()
    ([5, 0, 1], [0.75, 0.125, 0.125])
    """
    priorities = masses * len(masses) / np.arange(1, len(masses) + 1)
    order = np.argsort(-priorities, kind="stable")
    shares = np.maximum(masses[order[:n]], priorities[order[n]] if n < len(masses) else 0)
    return order[:n], shares / shares.sum()
