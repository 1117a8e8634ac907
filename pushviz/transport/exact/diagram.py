"""The power diagram divides the plane into cells. Cell j is where the piece x·y_j + m_j is the largest."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.plane import PlanePoints, cross
from pushviz.transport.exact.triangulation import GHOSTS, Triangulation, repair, triangulate, vertices

GHOST_RADIUS = 3.0
GHOST_SITES = GHOST_RADIUS * np.exp(1j * (0.3 + 2 * np.pi * np.arange(GHOSTS) / GHOSTS))


class Edges(NamedTuple):
    """These are all the edges between cells.

    An edge lies on the line at the distance `height` from the origin along its unit `normal`. It runs along that line
    from the position `start` to the position `end`.
    """

    cells: int  # how many are real; higher numbers are the ghosts'
    inner: Ints  # the cell that the normal points out of
    outer: Ints  # the cell across the edge
    gap: Floats  # the distance between their atoms
    normal: PlanePoints
    height: Floats
    start: Floats
    end: Floats

    def point(self, t: Floats) -> PlanePoints:
        """Return the point at position t along the line of each edge."""
        return self.normal * (self.height + 1j * t)

    def sum_round_cells(self, terms: Floats) -> Floats:
        """Add up the terms of each real cell's edges. A term is subtracted where the normal points into the cell."""
        size = self.cells + GHOSTS
        sums = np.bincount(self.inner, terms, size) - np.bincount(self.outer, terms, size)
        return np.asarray(sums[: self.cells], dtype=np.float64)


@dataclass(frozen=True)
class Diagram:
    """This power diagram is exact within `reach` of the origin. The cells of three extra "ghost" atoms lie beyond that.

    The ghosts bound every real cell and make the hull solid, so that one, two, collinear or
    cocircular atoms need no special case.
    """

    sites: PlanePoints  # the atoms, then the ghosts
    offsets: Offsets
    mesh: Triangulation
    vertices: PlanePoints
    reach: float

    def edges(self) -> Edges:
        forward, backward = slice(0, 2 * self.mesh.edges, 2), slice(1, 2 * self.mesh.edges, 2)
        inner, outer = self.mesh.origin[forward], self.mesh.origin[backward]
        across = self.sites[outer] - self.sites[inner]
        gap = np.abs(across)
        normal = across * (1 / gap)
        start = cross(normal, self.vertices[self.mesh.face[backward]])
        end = cross(normal, self.vertices[self.mesh.face[forward]])
        height = self.offsets.difference(inner, outer) / gap
        return Edges(len(self.sites) - GHOSTS, inner, outer, gap, normal, height, start, end)


def power_diagram(atoms: PlanePoints, offsets: Offsets, reach: float, near: Diagram | None = None) -> Diagram:
    """Return the power diagram of atoms that lie in the unit disc. Some of its cells may be empty.

    `near` is an earlier diagram with no empty cell, whose mesh still triangulates these atoms. If it is given, its mesh
    is repaired, which is faster than building a new one, and an empty cell raises `EmptyCell`.
    """
    sites = np.concatenate([atoms, GHOST_SITES])
    offsets = _with_ghosts(offsets, reach)
    if near is not None:
        mesh = near.mesh.copy()
        points = repair(mesh, sites, offsets)
        if points is not None:
            return Diagram(sites, offsets, mesh, points, reach)
    mesh = triangulate(sites, offsets)
    return Diagram(sites, offsets, mesh, vertices(mesh, sites, offsets), reach)


def _with_ghosts(offsets: Offsets, reach: float) -> Offsets:
    """Append offsets for the ghosts, which are so low that a ghost beats the highest piece only beyond `reach`.

    A real piece at or below `floor` cannot win within `reach` either. It is raised to `floor`, because a lower piece
    could appear on the upper side of the convex hull.
    """
    highest = offsets.rounded.max()
    floor, ghost = highest - reach * GHOST_RADIUS, highest - reach * (GHOST_RADIUS + 1)
    return Offsets(
        np.concatenate([np.maximum(offsets.rounded, floor), [ghost] * GHOSTS]),
        np.concatenate([offsets.remainder, np.zeros(GHOSTS)]),
    )
