"""A `Problem` is a transport problem in the plane. It evaluates any offsets, and gives the result as an `Iterate`."""

from dataclasses import dataclass

from pushviz.arrays import Floats
from pushviz.measures.sources import Source
from pushviz.transport.balance import mass_error
from pushviz.transport.exact.diagram import Diagram, Edges, power_diagram
from pushviz.transport.exact.masses import REACH, cell_masses
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.plane import PlanePoints
from pushviz.transport.exact.triangulation import EmptyCell

THINNEST_CELL = 1e-14  # a smaller mass is rounding noise


@dataclass(frozen=True)
class Iterate:
    """An iterate is one set of offsets, together with the cells and the masses that they give."""

    offsets: Offsets
    diagram: Diagram
    edges: Edges
    masses: Floats
    flux: Floats
    error: float  # the mass error, max |mass / goal − 1|


@dataclass(frozen=True)
class Problem:
    """A problem consists of distinct atoms in the unit disc, the mass that each cell must get, and the source."""

    atoms: PlanePoints
    goal: Floats
    source: Source

    def evaluate(self, offsets: Offsets, near: Iterate | None = None) -> Iterate:
        diagram = power_diagram(self.atoms, offsets, REACH[self.source], near.diagram if near else None)
        edges = diagram.edges()
        masses, flux = cell_masses(self.source, edges)
        return Iterate(offsets, diagram, edges, masses, flux, mass_error(masses, self.goal))

    def usable(self, offsets: Offsets, near: Iterate | None = None) -> Iterate | None:
        """Return the iterate if every cell has some mass, and otherwise None, since Newton's method needs that."""
        try:
            iterate = self.evaluate(offsets, near)
        except EmptyCell:
            return None
        return iterate if iterate.masses.min() > THINNEST_CELL else None
