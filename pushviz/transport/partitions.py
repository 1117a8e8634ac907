"""Other ways to cut a planar source into cells with the atoms' masses. None costs less than the power diagram."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from pushviz.arrays import Floats, Ints, Window, as_complex, as_pairs
from pushviz.measures.sources import Source, quantiles
from pushviz.transport.exact.cells import reach_of
from pushviz.transport.exact.plane import PlanePoints
from pushviz.transport.moments import Moments
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

MEAN_RADIUS = {"gaussian": np.sqrt(np.pi / 2), "ball": 2 / 3}
SQUARE_RIM = np.array([1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j, 1])  # an eighth of the mass apart


class Strips(NamedTuple):
    """Vertical strips. Cell j lies between two quantiles, at the levels `start[j]` and `end[j]`."""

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
        if self.source == "gaussian":
            return -np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
        return (x**2 - 1) / 4 if self.source == "cube" else -2 / (3 * np.pi) * (1 - x**2) ** 1.5


class Sectors(NamedTuple):
    """Sectors about the origin. Cell j runs from the share `start[j]` of the mass to `end[j]`, anticlockwise."""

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
        """Where the ray that has swept this share of the mass meets the unit circle, or the square's edge."""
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
    """The cells of a transport, which may be one to other points than the atoms."""

    transport: Transport

    @property
    def moments(self) -> Moments:
        return self.transport._moments

    def cells(self, window: Window) -> NDArray[np.object_]:
        return np.array(self.transport.cells(window))


Partition = Strips | Sectors | PowerCells


def swapped(source: Source, points: Floats, masses: Floats, order: Ints) -> PowerCells:
    """Atom j gets the power cell of atom order[j]. Where their masses differ, the walls move to make up for it."""
    return PowerCells(solve(points[order], masses, source))


def strips(source: Source, points: Floats, masses: Floats) -> Strips:
    """From left to right in the atoms' order, which is the cheapest way to give strips to atoms."""
    return Strips(source, *_shares(masses, points[:, 0]))


def sectors(source: Source, points: Floats, masses: Floats) -> Sectors:
    """In the atoms' order about their mean. Sectors of equal mass are then exchanged for the least cost."""
    centred = points - masses @ points
    ordered = Sectors(source, *_shares(masses, np.angle(as_complex(centred)) % (2 * np.pi)))
    is_allowed = np.isclose(masses[:, None], masses, rtol=1e-9, atol=0)
    _, sector = linear_sum_assignment(np.where(is_allowed, -centred @ ordered.moments.first.T, np.inf))
    return Sectors(source, ordered.start[sector], ordered.end[sector])


def _shares(masses: Floats, keys: Floats) -> tuple[Floats, Floats]:
    """Where each atom's mass starts and ends in [0, 1], once the atoms are sorted by their keys."""
    order = np.argsort(keys)
    levels, rank = np.concatenate([[0], np.cumsum(masses[order])[:-1], [1]]), np.argsort(order)
    return levels[rank], levels[rank + 1]


def _largest_polygon(shape: shapely.Geometry) -> shapely.Polygon:
    polygons = [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon)]
    return max(polygons, key=shapely.area, default=shapely.Polygon())
