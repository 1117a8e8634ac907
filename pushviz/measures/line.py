"""A distribution on the line as a table of its distribution function, far into both tails."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats

KNOTS = 2048  # on each side of the centre
SMALLEST_SHARE = 1e-13  # a tail computed as 1 − F has three digits left here
MAX_DOUBLINGS = 300


class Side(NamedTuple):
    """One side of the centre: the share of the mass that lies beyond each distance, falling to zero.

    Between knots the share is linear. `error` bounds the area between that and the true curve.
    """

    distances: Floats
    shares: Floats
    error: float

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.shares, self.distances))

    def distance_at(self, shares: Floats) -> Floats:
        return np.interp(shares, self.shares[::-1], self.distances[::-1])


class CdfTable(NamedTuple):
    centre: float
    below: Side
    above: Side

    @property
    def mean(self) -> float:
        return self.centre + self.above.area - self.below.area

    @property
    def error(self) -> float:
        """This is a cautious estimate of W1 between the table and the distribution."""
        return self.below.error + self.above.error

    def quantiles(self, levels: Floats) -> Floats:
        return self.centre + self.above.distance_at(1 - levels) - self.below.distance_at(levels)


def tabulate(cdf: Callable[[Floats], Floats], sf: Callable[[Floats], Floats], centre: float, scale: float) -> CdfTable:
    """Make a table from P(X ≤ x) and P(X > x). `centre` is any point of the bulk, and `scale` is roughly its width."""
    return CdfTable(centre, _side(lambda t: cdf(centre - t), scale), _side(lambda t: sf(centre + t), scale))


def staircase(points: Floats, masses: Floats, error: float = 0.0) -> CdfTable:
    """Make a table from increasing points and their masses."""
    shares = np.repeat(np.append(np.cumsum(masses[::-1])[::-1], 0), 2)[1:-1]
    nothing = Side(np.zeros(1), np.zeros(1), 0.0)
    return CdfTable(points[0], nothing, Side(np.repeat(points - points[0], 2), shares, error))


def _side(share_beyond: Callable[[Floats], Floats], scale: float) -> Side:
    distances = np.array([0, scale])
    shares = share_beyond(distances)
    while shares[-1] > SMALLEST_SHARE and len(distances) < MAX_DOUBLINGS:
        distances = np.append(distances, 2 * distances[-1])
        shares = np.append(shares, share_beyond(distances[-1:]))
    rest, rest_error = _power_law_area(distances, shares)
    distances, shares = _refined(share_beyond, distances, shares)
    # A knot's height above the chord of its neighbours shows the error of a table with half the knots.
    widths, falls = np.diff(distances), np.diff(shares)
    error = np.abs(widths[:-1] * falls[1:] - widths[1:] * falls[:-1]).sum() / 2
    end = distances[-1] + (2 * rest / shares[-1] if rest else 0)  # the last triangle has the rest's area
    return Side(np.append(distances, end), np.append(shares, 0), float(error + rest_error))


def _refined(share_beyond: Callable[[Floats], Floats], distances: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """Knots go where width × fall is largest, which finds narrow modes, gaps and jumps alike."""
    while len(distances) < KNOTS:
        areas = np.diff(distances) * np.abs(np.diff(shares))
        middles = ((distances[:-1] + distances[1:]) / 2)[areas > areas.max() / 4]
        middles = np.setdiff1d(middles, distances)
        if not len(middles) or areas.sum() < 1e-12 * np.trapezoid(shares, distances):
            break
        places = np.searchsorted(distances, middles)
        distances, shares = np.insert(distances, places, middles), np.insert(shares, places, share_beyond(middles))
    return distances, np.minimum.accumulate(shares.clip(0, 1))


def _power_law_area(distances: Floats, shares: Floats) -> tuple[float, float]:
    """Return the area beyond the last of some doubling distances if the share goes on like t^−α, and its error."""
    if len(shares) < 4 or shares[-1] <= 0:
        return 0.0, 0.0
    earlier, alpha = np.log2(shares[-3:-1] / shares[-2:])
    if alpha <= 1:
        return 0.0, np.inf
    # The area lies about 1/(α − 1) further out in log t, by when α has drifted.
    least = alpha - 3 * abs(alpha - earlier) / (alpha - 1)
    area = distances[-1] * shares[-1] / (alpha - 1)
    return area, area * (alpha - least) / (least - 1) if least > 1 else np.inf
