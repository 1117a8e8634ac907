"""The exact flow: what flow matching, or a diffusion model, would learn from the atoms with unlimited capacity.

Its velocity is singular at t = 1, so it is integrated in other variables. With w = x/(1 − t) and the
signal-to-noise ratio s = t/(1 − t), the flow dx/dt = (ŷ − x)/(1 − t) becomes

    dw/ds = ŷ = Σ_j y_j · softmax_j(log ν_j − ½|w − s·y_j|²),    w = the noise at s = 0.

Shifting the atoms by c adds s·c to w, and scaling them only rescales s. So the work is done on atoms in the unit ball.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from pushviz.arrays import Columns, Floats, Ints, as_points, chunks, finite
from pushviz.errors import InputError
from pushviz.generators.frozen import FrozenArrays
from pushviz.generators.inputs import as_noise, as_times
from pushviz.threads import one_thread
from pushviz.transport.atoms import prepare

# The steps in s: even at first, then growing geometrically until the closest atoms that `prepare` allows have parted.
SIGNALS = np.sinh(np.arange(0, 28, 0.2))
SETTLED = 0.99  # once the nearest atom has this much of the posterior, the others can only lose
FAINTEST = -60.0  # the floor on a log weight: subnormal numbers are slow


@dataclass(frozen=True, eq=False, repr=False)
class UnitFlow(FrozenArrays):
    """The equation dw/ds = ŷ, for atoms in the unit ball."""

    atoms: Floats
    log_masses: Floats

    @one_thread()
    def expected_atom(self, w: Floats, s: float) -> Floats:
        """ŷ for each row of w."""
        means = np.empty_like(w)
        for rows in chunks(len(w), len(self.atoms)):
            weights = self._weights(cdist(s * self.atoms, w[rows], "sqeuclidean"))
            means[rows] = (self.atoms.T @ weights / weights.sum(axis=0)).T
        return means

    def step(self, w: Floats, start: float, end: float) -> Floats:
        """One classical Runge–Kutta step, forward or backward in s."""
        h = end - start
        k1 = self.expected_atom(w, start)
        k2 = self.expected_atom(w + h / 2 * k1, start + h / 2)
        k3 = self.expected_atom(w + h / 2 * k2, start + h / 2)
        k4 = self.expected_atom(w + h * k3, end)
        return w + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)

    @one_thread()
    def destinations(self, noise: Floats) -> Ints:
        """The atom that each row ends on. A row is followed only until that is settled."""
        atom, moving, w = np.zeros(len(noise), dtype=np.intp), np.arange(len(noise)), noise
        for start, end in pairwise(SIGNALS):
            if not moving.size:
                break
            w = self.step(w, start, end)
            atom[moving], posterior = self._nearest(w, end)
            moving, w = moving[posterior < SETTLED], w[posterior < SETTLED]
        return atom

    @one_thread()
    def follow(self, noise: Floats, signals: Floats) -> Floats:
        """w at each of `signals`, of shape (signals, rows, d). Each is a partial step off the fixed steps."""
        positions, w = np.empty((len(signals), *noise.shape)), noise
        step_before = np.searchsorted(SIGNALS, signals, side="right") - 1
        for k in range(step_before.max(initial=-1) + 1):
            if k > 0:
                w = self.step(w, SIGNALS[k - 1], SIGNALS[k])
            for index in np.flatnonzero(step_before == k):
                positions[index] = self.step(w, SIGNALS[k], signals[index])
        return positions

    def _nearest(self, w: Floats, s: float) -> tuple[Ints, Floats]:
        """For each row of w, the nearest atom and its posterior probability."""
        nearest, posterior = np.empty(len(w), dtype=np.intp), np.empty(len(w))
        for rows in chunks(len(w), len(self.atoms)):
            squares = cdist(s * self.atoms, w[rows], "sqeuclidean")
            nearest[rows] = squares.argmin(axis=0)
            weights = self._weights(squares)
            posterior[rows] = weights[nearest[rows], np.arange(weights.shape[1])] / weights.sum(axis=0)
        return nearest, posterior

    def _weights(self, squares: Floats) -> Floats:
        """The posterior up to a factor, one column a point. Most of the time goes here, so it overwrites `squares`."""
        logits = np.multiply(squares, -0.5, out=squares)
        logits += self.log_masses[:, None]
        logits -= logits.max(axis=0)
        return np.exp(np.maximum(logits, FAINTEST, out=logits), out=logits)


@dataclass(frozen=True, eq=False, repr=False)
class ExactFlow(FrozenArrays):
    """The flow from standard Gaussian noise at t = 0 to the atoms at t = 1.

    `points`, `masses` and `atom_of_row` are those that `solve` gives for the same input, so indices agree.
    """

    points: Floats
    masses: Floats
    atom_of_row: Ints
    unit: UnitFlow  # its atoms are (points − centre) / scale
    centre: Floats
    scale: float
    columns: Columns = None

    def __repr__(self) -> str:
        return f"ExactFlow(atoms={len(self.points)}, dim={self.dim})"

    @property
    def dim(self) -> int:
        return self.points.shape[1]

    def assign(self, x: ArrayLike) -> Ints:
        """For each row of the noise x, the index of the atom whose basin it is in."""
        return self.unit.destinations(as_noise(x, self.dim, self.columns))

    def push(self, x: ArrayLike) -> Floats:
        """For each row of the noise x, the position of the atom that it is carried to."""
        return self.points[self.assign(x)]

    def velocity(self, x: ArrayLike, t: float) -> Floats:
        """v(x, t) = (ŷ − x)/(1 − t) for each row of x, at one time with 0 ≤ t < 1.

        >>> exact_flow([[4.0]]).velocity([[1.0]], t=0.5).tolist()
        [[6.0]]
        """
        positions, time = as_points(x, "x", self.dim, empty=True, columns=self.columns), finite(t, "t")
        if time.ndim != 0 or not 0 <= time < 1:
            raise InputError(f"t must be one number with 0 ≤ t < 1, not {t!r}; at 1 the velocity is infinite.")
        w, s = (positions - time * self.centre) / (1 - time), float(self.scale * time / (1 - time))
        return (self.centre - positions + self.scale * self.unit.expected_atom(w, s)) / (1 - time)

    def paths(self, x: ArrayLike, times: ArrayLike) -> Floats:
        """Where the noise x is at each of `times` in [0, 1], of shape (times, rows, d).

        >>> exact_flow([[4.0]]).paths([[0.0]], [0, 0.25, 1]).ravel().tolist()
        [0.0, 1.0, 4.0]
        """
        noise, times = as_noise(x, self.dim, self.columns), as_times(times)
        positions, on_the_way = np.empty((len(times), *noise.shape)), times < 1
        w = self.unit.follow(noise, self.scale * times[on_the_way] / (1 - times[on_the_way]))
        t = times[on_the_way, None, None]
        positions[on_the_way] = t * self.centre + (1 - t) * w
        if not on_the_way.all():
            positions[~on_the_way] = self.push(noise)
        return positions


def exact_flow(points: ArrayLike, masses: ArrayLike | None = None) -> ExactFlow:
    """The flow that carries standard Gaussian noise to atoms at `points`, of shape (n, d), paired independently.

    A diffusion model with a perfect score and a deterministic sampler follows the same paths. Like the
    optimal transport it gives each atom its mass, but its basins are curved. `masses` are equal by
    default, and are normalised. Raises `InputError` for unusable arguments.

    >>> flow = exact_flow([[-1, 0], [1, 0]], masses=[1, 3])
    >>> flow
    ExactFlow(atoms=2, dim=2)
    >>> flow.push([[-0.7, 0.2], [-0.6, 0.2]]).tolist()  # a quarter of the noise lies left of −0.674
    [[-1.0, 0.0], [1.0, 0.0]]
    """
    atoms = prepare(points, masses)
    centre = atoms.points[0] - atoms.scale * atoms.unit[0]
    unit = UnitFlow(atoms.unit, np.log(atoms.masses))
    return ExactFlow(atoms.points, atoms.masses, atoms.atom_of_row, unit, centre, atoms.scale, atoms.columns)
