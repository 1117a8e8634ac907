"""The power diagram of atoms and offsets: where each piece x·y_j + m_j is the largest."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Complexes, Floats, Ints
from pushviz.transport.offsets import Offsets, difference
from pushviz.transport.triangulation import GHOSTS, Triangulation, cross, repair, triangulate, vertices

GHOST_RADIUS = 3.0
GHOST_SITES = GHOST_RADIUS * np.exp(1j * (0.3 + 2 * np.pi * np.arange(GHOSTS) / GHOSTS))


class Edges(NamedTuple):
    """Cell edges. Each is the segment normal·(height + i·t), for t from start to end."""

    inner: Ints  # the cell that the normal points out of
    outer: Ints  # the cell across the edge
    gap: Floats  # the distance between their atoms
    normal: Complexes
    height: Floats
    start: Floats
    end: Floats


@dataclass(frozen=True)
class Diagram:
    """Exact within `reach` of the origin. Beyond it lie the cells of three ghost atoms.

    The ghosts bound every real cell and make the hull solid, so that one, two, collinear or
    cocircular atoms need no special case.
    """

    sites: Complexes  # the atoms, then the ghosts
    offsets: Offsets
    mesh: Triangulation
    vertices: Complexes
    reach: float

    def edges(self) -> Edges:
        forward, backward = slice(0, 2 * self.mesh.edges, 2), slice(1, 2 * self.mesh.edges, 2)
        inner, outer = self.mesh.origin[forward], self.mesh.origin[backward]
        across = self.sites[outer] - self.sites[inner]
        gap = np.abs(across)
        normal = across * (1 / gap)
        start = cross(normal, self.vertices[self.mesh.face[backward]])
        end = cross(normal, self.vertices[self.mesh.face[forward]])
        height = difference(self.offsets[inner], self.offsets[outer]) / gap
        return Edges(inner, outer, gap, normal, height, start, end)


def power_diagram(atoms: Complexes, offsets: Offsets, reach: float, near: Diagram | None = None) -> Diagram:
    """The diagram of atoms in the unit disc. Cells may be empty.

    Given `near`, a diagram with no empty cell whose mesh triangulates these atoms, that mesh is repaired
    rather than built again, and an empty cell raises `EmptyCell`.
    """
    sites = np.concatenate([atoms, GHOST_SITES])
    # A ghost beats the highest piece only beyond `reach`. So does any piece on the floor, which keeps
    # hopeless ones from poking through the top of the hull.
    floor, ghosts = offsets.real.max() - reach * np.array([GHOST_RADIUS, GHOST_RADIUS + 1])
    offsets = np.concatenate([np.where(offsets.real < floor, floor, offsets), np.full(GHOSTS, ghosts)])
    if near is not None:
        mesh = near.mesh.copy()
        points = repair(mesh, sites, offsets)
        if points is not None:
            return Diagram(sites, offsets, mesh, points, reach)
    mesh = triangulate(sites, offsets)
    return Diagram(sites, offsets, mesh, vertices(mesh, sites, offsets), reach)
