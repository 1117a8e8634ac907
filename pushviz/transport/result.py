"""A solved transport, and the error that carries an unfinished one."""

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

MAX_CHECKED_ATOMS = 1024  # above two dimensions, the most for which samples can bound every cell's error


@dataclass(frozen=True, eq=False, repr=False)
class Transport:
    """The map x ↦ ∇u(x), for the potential u(x) = max_j (x·points[j] + offsets[j]).

    Cell j's error is μ(cell j) / masses[j] − 1. `mass_error` is the largest in size, and `rms_mass_error` their
    root mean square, weighted by mass. Above two dimensions both are estimated on fresh samples. The largest then
    includes the samples' noise, which for thousands of atoms is most of it, and the root mean square does not.
    `mass_standard_error` is the standard error of the lightest cell's error, or 0 where masses are exact.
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
        error = "rms_mass_error" if dim > 2 and atoms > MAX_CHECKED_ATOMS else "mass_error"
        return (
            f"Transport(source={self.source!r}, atoms={atoms}, dim={dim}, "
            f"{error}={getattr(self, error):.2g}, iterations={self.iterations})"
        )

    @property
    def points(self) -> Floats:
        """The atoms, in the caller's units and order."""
        return self._atoms.points

    @property
    def columns(self) -> Columns:
        """The names of the atoms' coordinates, if they came as a data frame."""
        return self._atoms.columns

    @property
    def masses(self) -> Floats:
        """The atoms' masses, which sum to one."""
        return self._atoms.masses

    @property
    def offsets(self) -> Floats:
        """The offsets, with mass-weighted mean zero."""
        return (self._unit_offsets - self._unit_offsets @ self.masses) * self._atoms.scale

    @property
    def weights(self) -> Floats:
        """ψ_j = offsets[j] + ½|points[j]|². Cell j is where ½|x − points[j]|² − ψ_j is least."""
        return self.offsets + (self.points**2).sum(axis=1) / 2

    @property
    def cost(self) -> float:
        """E|x − ∇u(x)|², which is W₂² once the cells balance. Exact for d ≤ 2, and estimated from samples above."""
        return self._moments.cost(self.source, self.points)

    @cached_property
    def _moments(self) -> moments.Moments:
        if self._iterate is not None:
            return moments.in_plane(self.source, self._iterate)
        if self.points.shape[1] == 1:
            return moments.on_line(self.source, self._atoms.unit[:, 0], self._unit_offsets)
        return moments.sampled(self.source, self._atoms.unit, self._unit_offsets)

    @property
    def atom_of_row(self) -> Ints:
        """For each input row its atom, or −1 for a row that was dropped for having no mass, or next to none."""
        return self._atoms.atom_of_row

    def assign(self, x: ArrayLike) -> Ints:
        """For each row of x, the index of the atom whose cell it is in."""
        x = as_points(x, "x", self.points.shape[1], empty=True, columns=self.columns)
        return largest_piece(x, self._atoms.unit, self._unit_offsets)

    def push(self, x: ArrayLike) -> Floats:
        """For each row of x, the position of the atom that it is carried to."""
        return self.points[self.assign(x)]

    def cells(self, window: ArrayLike) -> list[shapely.Polygon]:
        """The cells within (xmin, ymin, xmax, ymax). Cell j is atom j's, and empty if it lies outside."""
        if self._iterate is None:
            raise InputError(f"cells are polygons, so points must have two columns, not {self.points.shape[1]}.")
        return clipped_cells(self._iterate.diagram, as_window(window)).tolist()


def rms_error(masses: Floats, goal: Floats, noise: float = 0.0) -> float:
    """√Σ ν_j (μ_j/ν_j − 1)², less the `noise` that sampling adds to the sum."""
    return max(float(goal @ (masses / goal - 1) ** 2) - noise, 0.0) ** 0.5


class ConvergenceError(RuntimeError):
    """A solve missed its tolerance. `transport` is the last iterate."""

    def __init__(self, message: str, transport: Transport) -> None:
        super().__init__(message, transport)
        self.transport = transport

    def __str__(self) -> str:
        return self.args[0]
