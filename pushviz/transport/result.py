"""Every solver returns a `Transport`. A solve that misses its tolerance raises a `ConvergenceError`."""

from dataclasses import dataclass
from functools import cached_property

import shapely
from numpy.typing import ArrayLike

from pushviz.arrays import Columns, Floats, Ints, as_points
from pushviz.errors import InputError
from pushviz.measures.sources import Source
from pushviz.transport import moments
from pushviz.transport.atoms import PreparedAtoms
from pushviz.transport.exact.cells import as_window, clipped_cells
from pushviz.transport.exact.problem import Iterate
from pushviz.transport.pieces import largest_piece


@dataclass(frozen=True, eq=False, repr=False)
class Transport:
    """A transport is the map x ↦ ∇u(x), where the potential is u(x) = max_j (x·points[j] + offsets[j]).

    The error of cell j is μ(cell j) / masses[j] − 1. `mass_error` is the largest of these errors in size, and
    `rms_mass_error` is their root mean square, weighted by mass. Above two dimensions both are estimated on fresh
    samples. `mass_error` then includes the sampling noise, which is most of it when there are thousands of atoms, while
    `rms_mass_error` has the noise subtracted. `mass_standard_error` is the standard error of the lightest cell's error,
    and it is 0 where the masses are exact.
    """

    source: Source
    mass_error: float
    rms_mass_error: float
    iterations: int
    _atoms: PreparedAtoms
    _unit_offsets: Floats
    _iterate: Iterate | None = None
    mass_standard_error: float = 0.0

    def __repr__(self) -> str:
        atoms, dim = self.points.shape
        rms = f"rms_mass_error={self.rms_mass_error:.2g}, " if dim > 2 else ""
        return (
            f"Transport(source={self.source!r}, atoms={atoms}, dim={dim}, "
            f"mass_error={self.mass_error:.2g}, {rms}iterations={self.iterations})"
        )

    @property
    def points(self) -> Floats:
        """These are the positions of the atoms, in the caller's units and order."""
        return self._atoms.points

    @property
    def columns(self) -> Columns:
        """These are the names of the coordinates if the atoms came as a data frame, and None otherwise."""
        return self._atoms.columns

    @property
    def masses(self) -> Floats:
        """These are the masses of the atoms, which sum to one."""
        return self._atoms.masses

    @property
    def offsets(self) -> Floats:
        """These are the offsets m_j, shifted so that their mean, weighted by mass, is zero."""
        return (self._unit_offsets - self._unit_offsets @ self.masses) * self._atoms.scale

    @property
    def weights(self) -> Floats:
        """The weights are ψ_j = offsets[j] + ½|points[j]|². Cell j is where ½|x − points[j]|² − ψ_j is least."""
        return self.offsets + (self.points**2).sum(axis=1) / 2

    @property
    def cost(self) -> float:
        """This is the least cost E|x − ∇u(x)|², which is W₂². It is exact for d ≤ 2, and estimated from samples above.

        It is computed from the dual problem, as E|x|² + E|y|² − 2 E u(x). Small errors in the cells' masses hardly
        change this value, even when a distant atom has one, and it never exceeds the cost of random pairs.
        """
        cells, centred = self._moments, self.points - self.masses @ self.points
        mean_potential = (cells.first * centred).sum() + cells.masses @ self.offsets
        return moments.independent_cost(self.source, self.points, self.masses) - 2 * float(mean_potential)

    @cached_property
    def _moments(self) -> moments.Moments:
        if self._iterate is not None:
            return moments.in_plane(self.source, self._iterate)
        if self.points.shape[1] == 1:
            return moments.on_line(self.source, self._atoms.unit[:, 0], self._unit_offsets)
        return moments.sampled(self.source, self._atoms.unit, self._unit_offsets)

    @property
    def atom_of_row(self) -> Ints:
        """This gives the atom of each input row, or −1 for a row that was dropped because its mass is negligible."""
        return self._atoms.atom_of_row

    def assign(self, x: ArrayLike) -> Ints:
        """Return, for each row of x, the index of the atom whose cell contains it."""
        x = as_points(x, "x", self.points.shape[1], empty=True, columns=self.columns)
        return largest_piece(x, self._atoms.unit, self._unit_offsets)

    def push(self, x: ArrayLike) -> Floats:
        """Return, for each row of x, the position of the atom that it is carried to."""
        return self.points[self.assign(x)]

    def cells(self, window: ArrayLike) -> list[shapely.Polygon]:
        """Return the cells as polygons, cut to the window (xmin, ymin, xmax, ymax). A cell outside it is empty."""
        if self._iterate is None:
            raise InputError(f"cells are polygons, so points must have two columns, not {self.points.shape[1]}.")
        return clipped_cells(self._iterate.diagram, as_window(window)).tolist()


class ConvergenceError(RuntimeError):
    """A solve missed its tolerance. The attribute `transport` holds the best result that it reached."""

    def __init__(self, message: str, transport: Transport) -> None:
        super().__init__(message, transport)
        self.transport = transport

    def __str__(self) -> str:
        return self.args[0]
