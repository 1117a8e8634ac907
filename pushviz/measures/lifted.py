"""The same target in fewer or more dimensions."""

from typing import overload

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import block_diag
from scipy.special import ndtri

from pushviz.arrays import Columns, Floats, Ints, whole_number
from pushviz.measures.foreign import SAMPLES, TargetLike, as_distribution
from pushviz.measures.line import CdfTable
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.samples import Samples
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.target import Assumptions, Distribution, Quadrature


@overload
def in_dimension(target: GaussianMixture, dim: int) -> GaussianMixture: ...
@overload
def in_dimension(target: TargetLike, dim: int) -> Distribution: ...
def in_dimension(target: TargetLike, dim: int) -> Distribution:
    """Return `target` with only its first `dim` coordinates, or padded with independent Gaussian ones.

    Each new coordinate has the average variance of a mixture's components, or of any other target's own
    coordinates. To compare MMD or KSD across dimensions, let the bandwidth grow like √dim.

    >>> from pushviz import preset
    >>> in_dimension(preset("three"), 8)
    GaussianMixture(3 components in 8 dimensions)
    """
    target, dim = as_distribution(target), whole_number(dim, "dim", least=1)
    if dim == target.dim:
        return target
    columns = _columns(target, dim)
    if isinstance(target, GaussianMixture):
        extra = max(dim - target.dim, 0)
        variance = target.weights @ np.trace(target.covariances, axis1=1, axis2=2) / target.dim
        covariances = [block_diag(matrix, variance * np.eye(extra))[:dim, :dim] for matrix in target.covariances]
        means = np.pad(target.means, ((0, 0), (0, extra)))[:, :dim]
        return GaussianMixture(target.weights, means, covariances, columns=columns, modes=target.modes)
    if isinstance(target, Samples) and dim < target.dim:
        return type(target)(
            target.points[:, :dim], target.masses, target.fit and in_dimension(target.fit, dim), columns=columns
        )
    return Lifted(target, dim)


def _columns(target: Distribution, dim: int) -> Columns:
    """New coordinates are named by their positions."""
    return target.columns and (*target.columns, *range(target.dim, dim))[:dim]


class Lifted(Distribution):
    """This is `base`, cut down to `dim` coordinates, or padded to that many with Gaussian noise."""

    def __init__(self, base: Distribution, dim: int) -> None:
        self.base, self.dim, self.columns = base, dim, _columns(base, dim)
        self.extra = max(dim - base.dim, 0)
        self.noise = base.spread / base.dim**0.5
        self.has_density = base.has_density and self.extra > 0
        self.has_score = base.has_score and self.extra > 0
        self.score_is_fitted = base.score_is_fitted
        self.why_no_score = "dropping coordinates loses it" if base.has_score else base.why_no_score
        self.has_mean, self.is_sampler = base.has_mean, base.is_sampler

    @property
    def reference_size(self) -> int:
        """Quantiles are of no help in the new coordinates."""
        return SAMPLES if self.is_sampler else max(self.base.reference_size, 4096)

    @property
    def cdf_table(self) -> CdfTable | None:
        return self.base.cdf_table

    @property
    def mean_error(self) -> float:
        return self.base.mean_error

    @property
    def identity(self) -> tuple[Distribution, int]:
        return self.base, self.dim

    def __repr__(self) -> str:
        return f"in_dimension({self.base!r}, {self.dim})"

    @property
    def assumptions(self) -> Assumptions:
        """Padding changes none. Dropping coordinates keeps light tails light, and may drop heavy ones."""
        base = self.base.assumptions
        return base if self.extra else Assumptions(base.third_moment or None, base.sub_gaussian or None)

    @property
    def mean(self) -> Floats:
        return np.pad(self.base.mean, (0, self.extra))[: self.dim]

    @property
    def variance(self) -> float:
        return self.base.variance + self.extra * self.noise**2 if self.extra else float(np.trace(self.covariance))

    @property
    def covariance(self) -> Floats:
        return block_diag(self.base.covariance, self.noise**2 * np.eye(self.extra))[: self.dim, : self.dim]

    @property
    def component_weights(self) -> Floats:
        return self.base.component_weights

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        points, components = self.base.draw(n, seed, stream)
        return self._lift(points, seed, stream), components

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        nodes, weights, components = self.base.stratified(size, seed, stream)
        return Quadrature(self._lift(nodes, seed, stream), weights, components)

    def log_density(self, x: ArrayLike) -> Floats:
        if not self.extra:
            return super().log_density(x)
        planar, padding = self._split(x)
        normal = -((padding / self.noise) ** 2 + np.log(2 * np.pi * self.noise**2)) / 2
        return self.base.log_density(planar) + normal.sum(axis=1)

    def score(self, x: ArrayLike) -> Floats:
        if not self.has_score:
            return super().score(x)
        planar, padding = self._split(x)
        return np.hstack([self.base.score(planar), -padding / self.noise**2])

    def _split(self, x: ArrayLike) -> list[Floats]:
        return np.hsplit(self.checked(x), [self.base.dim])

    def _lift(self, points: Floats, seed: int, stream: Stream) -> Floats:
        padding = self.noise * ndtri(uniforms(len(points), self.extra, seed, stream, branch=1))
        return np.hstack([points, padding])[:, : self.dim]
