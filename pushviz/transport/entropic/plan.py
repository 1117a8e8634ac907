"""Entropic transport, in which the cells overlap: a point of the source may go to any atom, with some probability."""

import warnings
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, Ints, as_points, chunks, freeze, positive_number
from pushviz.errors import InputError
from pushviz.measures.sources import Source
from pushviz.transport.entropic.sinkhorn import Nodes, nodes_in_cells, probabilities, sinkhorn
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

MAX_ATOMS = 1024
MIN_NODES, MIN_NODES_PER_ATOM = 2**13, 32
MAX_ENTRIES = 2**25  # nodes × atoms: 134 MB
WANTED_ERROR = 0.005  # on fresh nodes; above it, the solve is repeated on four times as many
ALLOWED_ERROR = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class EntropicTransport:
    """The plan that sends x to atom j with probability p_j(x) = softmax_j((x·points[j] + offsets[j]) / temperature).

    `cost` is its E|x − y|². `mass_error` is max_j |E p_j / masses[j] − 1| on nodes that the solve did not use,
    plus the mass error of the exact cells, in which those nodes lie.
    """

    temperature: float
    offsets: Floats
    cost: float
    mass_error: float
    iterations: int
    _exact: Transport

    def __repr__(self) -> str:
        atoms, dim = self.points.shape
        return (
            f"EntropicTransport(source={self.source!r}, atoms={atoms}, dim={dim}, temperature={self.temperature:g}, "
            f"mass_error={self.mass_error:.2g}, iterations={self.iterations})"
        )

    @property
    def source(self) -> Source:
        return self._exact.source

    @property
    def points(self) -> Floats:
        """The atoms, in the caller's units and order."""
        return self._exact.points

    @property
    def masses(self) -> Floats:
        """The atoms' masses, which sum to one."""
        return self._exact.masses

    @property
    def atom_of_row(self) -> Ints:
        """For each input row its atom, or −1 for a row that was dropped for having no mass, or next to none."""
        return self._exact.atom_of_row

    def probabilities(self, x: ArrayLike) -> Floats:
        """For each row of x, the probability of going to each atom: of shape (len(x), n)."""
        return probabilities(self._checked(x), self.points, self.offsets, self.temperature)

    def push(self, x: ArrayLike) -> Floats:
        """For each row of x, the mean of where it goes. That is the gradient of τ·log Σ exp((x·y_j + m_j)/τ)."""
        x = self._checked(x)
        means = np.empty_like(x)
        for rows in chunks(len(x), len(self.points)):
            means[rows] = probabilities(x[rows], self.points, self.offsets, self.temperature) @ self.points
        return means

    def _checked(self, x: ArrayLike) -> Floats:
        return as_points(x, "x", self.points.shape[1], empty=True, columns=self._exact.columns)


def solve_entropic(
    points: ArrayLike, masses: ArrayLike | None = None, source: Source = "gaussian", temperature: float = 0.5
) -> EntropicTransport:
    """The plan from `source` to atoms at `points` with the least ½E|x − y|² + temperature · KL(plan ‖ μ ⊗ ν).

    The first three arguments are those of `solve`, for at most 1,024 points. A small `temperature` gives its cells,
    and a large one pairs x and y independently; it is in the units of x·y. Warns if the masses cannot be
    balanced to within 5% of those of the exact cells.

    >>> soft = solve_entropic([[-1, 0], [1, 0]], temperature=2)
    >>> soft.probabilities([[0, 0], [1, 0]]).round(2).tolist()
    [[0.5, 0.5], [0.27, 0.73]]
    """
    temperature, rows = positive_number(temperature, "temperature"), as_points(points, "points")
    if len(rows) > MAX_ATOMS:
        raise InputError(f"points has {len(rows):,} rows; the entropic limit is {MAX_ATOMS:,}. Use a subsample.")
    exact = solve(points, masses, source)
    soft = softened(exact, temperature)
    if soft.mass_error > exact.mass_error + ALLOWED_ERROR:
        warnings.warn(
            f"The mass error stopped at {soft.mass_error:.2g}. "
            "Raise the temperature, or use fewer atoms or more even masses.",
            stacklevel=2,
        )
    return soft


def softened(exact: Transport, temperature: float, max_entries: int = MAX_ENTRIES) -> EntropicTransport:
    """The entropic transport between the source and the atoms of an exact one."""
    count = first_node_count(len(exact.points))
    while True:
        steps = sinkhorn(exact, temperature, nodes_in_cells(exact, count))
        ((iterations, last),) = deque(enumerate(steps), maxlen=1)
        error, cost = _measured(exact, last.offsets, temperature, nodes_in_cells(exact, count, is_fresh=True))
        count *= 4
        if error <= WANTED_ERROR or count * len(exact.points) > max_entries:
            freeze(last.offsets)
            return EntropicTransport(temperature, last.offsets, cost, error + exact.mass_error, iterations, exact)


def first_node_count(atoms: int) -> int:
    return max(MIN_NODES, 1 << (MIN_NODES_PER_ATOM * atoms - 1).bit_length())


def _measured(exact: Transport, offsets: Floats, temperature: float, nodes: Nodes) -> tuple[float, float]:
    """The mass error and the cost.

    Plans with the same masses differ in cost only by −2 E x·y. The nodes measure what share of the exact map's
    E x·y is kept, which makes the cost right at both ends of the temperature's range.
    """
    y = exact.points - exact.masses @ exact.points
    masses, soft = np.zeros(len(y)), 0.0
    weighted_x = nodes.masses[:, None] * (nodes.x - nodes.masses @ nodes.x)
    for rows in chunks(len(nodes.x), len(y)):
        p = probabilities(nodes.x[rows], exact.points, offsets, temperature)
        masses += nodes.masses[rows] @ p
        soft += (weighted_x[rows] * (p @ y)).sum()
    hard = (weighted_x * y[nodes.cell]).sum()
    lost = 1 - soft / hard if hard else 0.0  # one atom has nothing to lose
    cost = exact.cost + 2 * lost * (exact._moments.first * y).sum()
    return float(np.abs(masses / exact.masses - 1).max()), float(cost)
