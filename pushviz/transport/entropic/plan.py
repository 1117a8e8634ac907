"""In entropic transport the cells overlap, so a point of the source may go to any atom with some probability."""

import warnings
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, Ints, as_points, chunks, freeze, positive_number
from pushviz.errors import InputError
from pushviz.measures.sources import Source
from pushviz.threads import one_thread
from pushviz.transport.balance import mass_error
from pushviz.transport.entropic.sinkhorn import Nodes, nodes_in_cells, probabilities, sinkhorn
from pushviz.transport.moments import independent_cost
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

MAX_ATOMS = 1024
MIN_NODES, MIN_NODES_PER_ATOM = 2**13, 32
MAX_ENTRIES = 2**25  # nodes × atoms: 134 MB
WANTED_ERROR = 0.005  # on fresh nodes; above it, the solve is repeated on four times as many
ALLOWED_ERROR = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class EntropicTransport:
    """This plan sends x to atom j with probability p_j(x) = softmax_j((x·points[j] + offsets[j]) / temperature).

    `cost` is E|x − y|² under the plan. `mass_error` is max_j |E p_j / masses[j] − 1|, measured on nodes that the solve
    did not use. It includes the mass error of the exact cells, because the nodes are weighted by those cells.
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
        """These are the positions of the atoms, in the caller's units and order."""
        return self._exact.points

    @property
    def masses(self) -> Floats:
        """These are the masses of the atoms, which sum to one."""
        return self._exact.masses

    @property
    def atom_of_row(self) -> Ints:
        """This gives the atom of each input row, or −1 for a row that was dropped because its mass is negligible."""
        return self._exact.atom_of_row

    @one_thread()
    def probabilities(self, x: ArrayLike) -> Floats:
        """Return the probability that each row of x goes to each atom, as an array of shape (len(x), n)."""
        return probabilities(self._checked(x), self.points, self.offsets, self.temperature)

    @one_thread()
    def push(self, x: ArrayLike) -> Floats:
        """Return the mean destination of each row of x, which is the gradient of λ·log Σ exp((x·y_j + m_j)/λ)."""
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
    """Find the plan from `source` to the atoms that has the least ½E|x − y|² + temperature · KL(plan ‖ μ ⊗ ν).

    The first three arguments are those of `solve`, for at most 1,024 points. A small `temperature` gives its cells,
    and a large one pairs x and y independently; it is in the units of x·y. The function warns if the masses
    cannot be balanced to within 5% of those of the exact cells.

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


@one_thread()
def softened(exact: Transport, temperature: float, max_entries: int = MAX_ENTRIES) -> EntropicTransport:
    """Return the entropic transport that has the same source and atoms as an exact transport."""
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
    """Return the number of nodes for the first attempt, which is a power of two."""
    return max(MIN_NODES, 1 << (MIN_NODES_PER_ATOM * atoms - 1).bit_length())


def _measured(exact: Transport, offsets: Floats, temperature: float, nodes: Nodes) -> tuple[float, float]:
    """Return the mass error and the cost of the plan, measured on the nodes.

    Two plans with the same masses differ in cost only through the term −2 E x·y. The nodes measure what share of the
    exact map's E x·y the plan loses. This makes the cost right at both very low and very high temperatures.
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
    cost = exact.cost + lost * (independent_cost(exact.source, exact.points, exact.masses) - exact.cost)
    return mass_error(masses, exact.masses), float(cost)
