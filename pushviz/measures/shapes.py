"""Targets in the plane that are a known map of a standard normal: the banana, the funnel and Student's t."""

from abc import abstractmethod
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import beta, betainc, ndtri, stdtr

from pushviz.arrays import Floats, Ints, as_points, whole_number
from pushviz.errors import InputError
from pushviz.measures.line import CdfTable, tabulate
from pushviz.measures.quadrature import ring_masses, spiral
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.target import Assumptions, Bulk, Distribution, Quadrature

LOG_2PI = np.log(2 * np.pi)


class Shape(Distribution):
    """The image of a standard normal z under `transform`. Samples and nodes both go through that map."""

    dim = 2
    has_nodes = has_score = True

    @abstractmethod
    def transform(self, z: Floats) -> Floats: ...

    @abstractmethod
    def nearest_distance(self, x: Floats) -> Floats:
        """The length of the z that is mapped to each row of x."""

    @property
    def identity(self) -> tuple[float, ...]:
        return ()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        points = self.transform(ndtri(uniforms(whole_number(n, "n"), 2, seed, stream)))
        return points, self.likeliest_component(points)

    def nodes(self, size: int, stretch: float = 1.0) -> Quadrature:
        return self._spiral(size, stretch, turns=0.0)

    def w1_nodes(self, size: int, *, is_fine: bool) -> Quadrature:
        """These tails are longer than a Gaussian's, so the nodes must reach further for the same accuracy."""
        return self.nodes(size, stretch=2.5 if is_fine else 2)

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        return self._spiral(size, 1.25, turns=uniforms(1, 1, seed, stream).item())

    @property
    def mean(self) -> Floats:
        return np.zeros(2)

    def _spiral(self, size: int, stretch: float, turns: float) -> Quadrature:
        rank = np.arange(size)
        nodes = self.transform(spiral(np.arange(0.5, size), size, turns, stretch))
        return Quadrature(nodes, ring_masses(rank, size, stretch), np.zeros_like(rank))


class Banana(Shape):
    """(a·z₁, b·z₂ + c(z₁² − 1)): a curved ridge, whose score grows like a cube."""

    A, B, C = 1.3, 0.35, 0.6
    assumptions = Assumptions(third_moment=True, sub_gaussian=False, lipschitz_score=False)
    variance = A**2 + B**2 + 2 * C**2

    @property
    def bulk(self) -> Bulk:
        return Bulk(self.mean, self.variance**0.5, np.array([-3.7, -1.8]), np.array([3.7, 4.2]))

    def transform(self, z: Floats) -> Floats:
        return np.column_stack([self.A * z[:, 0], self.B * z[:, 1] + self.C * (z[:, 0] ** 2 - 1)])

    def log_density(self, x: ArrayLike) -> Floats:
        z1, z2 = self._inverse(x)
        return -(z1**2 + z2**2) / 2 - np.log(self.A * self.B) - LOG_2PI

    def score(self, x: ArrayLike) -> Floats:
        z1, z2 = self._inverse(x)
        return np.column_stack([z1 * (2 * self.C * z2 / self.B - 1) / self.A, -z2 / self.B])

    def nearest_distance(self, x: Floats) -> Floats:
        return np.hypot(*self._inverse(x))

    def _inverse(self, x: ArrayLike) -> tuple[Floats, Floats]:
        x1, x2 = as_points(x, "x", 2, empty=True).T
        z1 = x1 / self.A
        return z1, (x2 - self.C * (z1**2 - 1)) / self.B


class Funnel(Shape):
    """x₁ = a·z₁ and x₂ = z₂·exp(x₁/2): a neck and a mouth whose widths differ a hundredfold."""

    A = 1.5
    MIN_X = -200  # further down the neck the density is zero in floating point, and the score would overflow
    assumptions = Assumptions(third_moment=True, sub_gaussian=False, lipschitz_score=False)
    variance = A**2 + float(np.exp(A**2 / 2))

    @property
    def bulk(self) -> Bulk:
        return Bulk(self.mean, self.variance**0.5, np.array([-4.6, -5.0]), np.array([4.6, 5.0]))

    def transform(self, z: Floats) -> Floats:
        x1 = self.A * z[:, 0]
        return np.column_stack([x1, z[:, 1] * np.exp(x1 / 2)])

    def log_density(self, x: ArrayLike) -> Floats:
        x1, x2, precision = self._parts(x)
        return -((x1 / self.A) ** 2 + x2**2 * precision + x1) / 2 - np.log(self.A) - LOG_2PI

    def score(self, x: ArrayLike) -> Floats:
        x1, x2, precision = self._parts(x)
        if (x1 < self.MIN_X).any():
            raise InputError("A point lies so deep in the funnel's neck, below x = −200, that its score overflows.")
        return np.column_stack([(x2**2 * precision - 1) / 2 - x1 / self.A**2, -x2 * precision])

    def nearest_distance(self, x: Floats) -> Floats:
        x1, x2, precision = self._parts(x)
        return np.hypot(x1 / self.A, x2 * np.sqrt(precision))

    def _parts(self, x: ArrayLike) -> tuple[Floats, Floats, Floats]:
        """The two coordinates, and one over the variance of the second given the first."""
        x1, x2 = as_points(x, "x", 2, empty=True).T
        return x1, x2, np.exp(-np.maximum(x1, self.MIN_X))


class Student(Shape):
    """Student's t with `dof` degrees of freedom ν: P(radius > r) = (1 + r²/ν)^(−ν/2).

    Moments below the ν-th are finite. W1 needs the first, so ν must be above 1.
    """

    dof: float

    def __init__(self, dof: float = 4.0) -> None:
        if not isinstance(dof, Real) or not 1 < float(dof) <= 1e6:
            raise InputError(f"dof must be above 1, where the mean and W1 are finite, and at most 1e6, not {dof!r}.")
        self.dof = float(dof)

    @property
    def identity(self) -> tuple[float, ...]:
        return (self.dof,)

    def __repr__(self) -> str:
        return f"Student(dof={self.dof:g})"

    @property
    def assumptions(self) -> Assumptions:
        return Assumptions(third_moment=self.dof > 3, sub_gaussian=False, lipschitz_score=True)

    @property
    def variance(self) -> float:
        return 2 * self.dof / (self.dof - 2) if self.dof > 2 else np.inf

    @cached_property
    def cdf_table(self) -> CdfTable:
        return tabulate(lambda x: stdtr(self.dof, x), lambda x: stdtr(self.dof, -x), 0.0, 1.0)

    @property
    def bulk(self) -> Bulk:
        """The spread is that of a Gaussian with the same median radius. The box holds still while ν changes."""
        median = np.sqrt(self.dof * np.expm1(2 * np.log(2) / self.dof))
        return Bulk(self.mean, float(median / np.sqrt(np.log(2))), np.full(2, -6.0), np.full(2, 6.0))

    def transform(self, z: Floats) -> Floats:
        """Each point keeps its direction and its rank by radius, so it moves smoothly as ν changes."""
        squares = (z**2).sum(axis=1, keepdims=True)
        return z * np.sqrt(self.dof * np.expm1(squares / self.dof) / squares)

    def log_density(self, x: ArrayLike) -> Floats:
        squares = (as_points(x, "x", 2, empty=True) ** 2).sum(axis=1)
        return -(self.dof / 2 + 1) * np.log1p(squares / self.dof) - LOG_2PI

    def score(self, x: ArrayLike) -> Floats:
        x = as_points(x, "x", 2, empty=True)
        return -(self.dof + 2) * x / (self.dof + (x**2).sum(axis=1, keepdims=True))

    def nearest_distance(self, x: Floats) -> Floats:
        return np.sqrt(self.dof * np.log1p((x**2).sum(axis=1) / self.dof))

    def _spiral(self, size: int, stretch: float, turns: float) -> Quadrature:
        """Each node goes to the mean radius of its ring. The middle radius would lose the outer rings' long reach."""
        nodes, weights, components = super()._spiral(size, stretch, turns)
        beyond = (1 - np.arange(size + 1) / size) ** stretch
        shape = (self.dof - 1) / 2
        # E[radius; radius > r] is an incomplete beta function of 1/(1 + r²/ν).
        moments = self.dof**1.5 / 2 * beta(shape, 1.5) * betainc(shape, 1.5, beyond ** (2 / self.dof))
        radii = -np.diff(moments) / weights
        return Quadrature(nodes * (radii / np.linalg.norm(nodes, axis=1))[:, None], weights, components)
