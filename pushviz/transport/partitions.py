"""There are other ways to cut the plane into cells with the atoms' masses, but none costs less than the power
diagram.
"""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from pushviz.arrays import Floats, Ints, Window, as_complex, as_pairs
from pushviz.measures.sources import Source, quantiles
from pushviz.transport.exact.cells import reach_of
from pushviz.transport.exact.line import moment_up_to
from pushviz.transport.exact.plane import PlanePoints
from pushviz.transport.moments import Moments
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

MEAN_RADIUS = {"gaussian": np.sqrt(np.pi / 2), "ball": 2 / 3}
SQUARE_RIM = np.array([1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j, 1])  # an eighth of the mass apart


class Strips(NamedTuple):
    """The cells are vertical strips. Cell j lies between the source's quantiles at the levels `start[j]` and
    `end[j]`.
    """

    source: Source
    start: Floats
    end: Floats

    @property
    def moments(self) -> Moments:
        left, right = (self._moment_up_to(self._wall(level)) for level in (self.start, self.end))
        return Moments(self.end - self.start, np.column_stack([right - left, np.zeros(len(left))]))

    def cells(self, window: Window) -> NDArray[np.object_]:
        left, right = (np.clip(self._wall(level), window[0], window[2]) for level in (self.start, self.end))
        return np.where(left < right, shapely.box(left, window[1], right, window[3]), shapely.Polygon())

    def _wall(self, level: Floats) -> Floats:
        return quantiles(self.source, level, np.array([1.0, 0]))

    def _moment_up_to(self, x: Floats) -> Floats:
        return -2 / (3 * np.pi) * (1 - x**2) ** 1.5 if self.source == "ball" else moment_up_to(self.source, x)


class Sectors(NamedTuple):
    """The cells are sectors about the origin. Cell j runs anticlockwise from the share `start[j]` of the mass to
    `end[j]`.
    """

    source: Source
    start: Floats
    end: Floats

    @property
    def moments(self) -> Moments:
        return Moments(self.end - self.start, as_pairs(self._moment_up_to(self.end) - self._moment_up_to(self.start)))

    def cells(self, window: Window) -> NDArray[np.object_]:
        arcs = 2 * reach_of(window) * self._rim(np.linspace(self.start, self.end, 9).T)
        outlines = np.pad(arcs, ((0, 0), (1, 0))) if len(arcs) > 1 else arcs[:, :-1]
        cells = shapely.intersection(shapely.polygons(np.dstack([outlines.real, outlines.imag])), shapely.box(*window))
        # A sector of more than half the source can meet a window off the origin in two pieces. The larger is drawn.
        return np.array([_largest_polygon(cell) for cell in cells])

    def _rim(self, share: Floats) -> PlanePoints:
        """Return the point where a ray meets the unit circle, or the square, once it has swept this share of
        the mass.
        """
        if self.source == "cube":
            return np.asarray(np.interp(8 * share, np.arange(9), SQUARE_RIM))
        return np.exp(2j * np.pi * share)

    def _moment_up_to(self, share: Floats) -> PlanePoints:
        if self.source != "cube":
            return MEAN_RADIUS[self.source] * (self._rim(share) - 1) / (2j * np.pi)
        # The square is a fan of eight triangles, and a triangle's centroid is the mean of its corners.
        first = np.arange(8)[:, None] / 8
        last = np.clip(share, first, first + 1 / 8)
        return np.asarray(((last - first) * (self._rim(first) + self._rim(last)) / 3).sum(axis=0))


class PowerCells(NamedTuple):
    """The cells are those of a transport, which may have been solved for other points than the atoms."""

    transport: Transport

    @property
    def moments(self) -> Moments:
        return self.transport._moments

    def cells(self, window: Window) -> NDArray[np.object_]:
        return np.array(self.transport.cells(window))


Partition = Strips | Sectors | PowerCells


def swapped(source: Source, points: Floats, masses: Floats, order: Ints) -> PowerCells:
    """Give atom j the power cell of atom order[j]. If their masses differ, the walls move until the masses are
    right.
    """
    return PowerCells(solve(points[order], masses, source))


def strips(source: Source, points: Floats, masses: Floats) -> Strips:
    """Give the atoms strips in their order from left to right, which is the cheapest way to share out strips."""
    return Strips(source, *_shares(masses, points[:, 0]))


def sectors(source: Source, points: Floats, masses: Floats) -> Sectors:
    """Give the atoms sectors in their order around their mean, and then exchange equal sectors to lower the cost."""
    centred = points - masses @ points
    ordered = Sectors(source, *_shares(masses, np.angle(as_complex(centred)) % (2 * np.pi)))
    is_allowed = np.isclose(masses[:, None], masses, rtol=1e-9, atol=0)
    _, sector = linear_sum_assignment(np.where(is_allowed, -centred @ ordered.moments.first.T, np.inf))
    return Sectors(source, ordered.start[sector], ordered.end[sector])


def _shares(masses: Floats, keys: Floats) -> tuple[Floats, Floats]:
    """Sort the atoms by their keys, lay their masses end to end in [0, 1], and return where each starts and ends."""
    order = np.argsort(keys)
    levels, rank = np.concatenate([[0], np.cumsum(masses[order])[:-1], [1]]), np.argsort(order)
    return levels[rank], levels[rank + 1]


def _largest_polygon(shape: shapely.Geometry) -> shapely.Polygon:
    polygons = [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon)]
    return max(polygons, key=shapely.area, default=shapely.Polygon())
