"""The problem in the plane, and what any offsets give in it."""

from dataclasses import dataclass

import numpy as np

from pushviz.arrays import Floats
from pushviz.measures.sources import Source
from pushviz.transport.exact.diagram import Diagram, Edges, power_diagram
from pushviz.transport.exact.masses import REACH, cell_masses
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.plane import PlanePoints
from pushviz.transport.exact.triangulation import EmptyCell

THINNEST_CELL = 1e-14  # a smaller mass is rounding noise


@dataclass(frozen=True)
class Iterate:
    offsets: Offsets
    diagram: Diagram
    edges: Edges
    masses: Floats
    flux: Floats
    error: float  # the mass error, max |mass / goal − 1|


@dataclass(frozen=True)
class Problem:
    """Distinct atoms in the unit disc, and the mass that each one's cell must get."""

    atoms: PlanePoints
    goal: Floats
    source: Source

    def evaluate(self, offsets: Offsets, near: Iterate | None = None) -> Iterate:
        diagram = power_diagram(self.atoms, offsets, REACH[self.source], near.diagram if near else None)
        edges = diagram.edges()
        masses, flux = cell_masses(self.source, edges)
        return Iterate(offsets, diagram, edges, masses, flux, float(np.abs(masses / self.goal - 1).max()))

    def usable(self, offsets: Offsets, near: Iterate | None = None) -> Iterate | None:
        """The iterate, if every cell has some mass. Newton can go on from no other."""
        try:
            iterate = self.evaluate(offsets, near)
        except EmptyCell:
            return None
        return iterate if iterate.masses.min() > THINNEST_CELL else None
