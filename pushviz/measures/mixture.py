"""Gaussian mixtures: the targets whose density, score and kernel means all have closed forms."""

from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtri, logsumexp, ndtr, ndtri, softmax

from pushviz.arrays import (
    Columns,
    Floats,
    Ints,
    as_masses,
    as_points,
    chunks,
    column_names,
    column_order,
    finite,
    whole_number,
)
from pushviz.errors import InputError
from pushviz.measures.line import CdfTable, tabulate
from pushviz.measures.quadrature import allocate_nodes, ring_masses, spiral, strips
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.target import Assumptions, Bulk, Distribution, Quadrature
from pushviz.threads import one_thread

MAX_SPIRAL_ASPECT = 4  # a component this many times as long as it is wide gets its nodes in strips
MAX_ASYMMETRY = 1e-5  # float32 arithmetic leaves a covariance's two halves nearly this far apart, in correlation


class GaussianMixture(Distribution):
    """A mixture of K Gaussians in d dimensions.

    `weights` has shape (K,) and is normalised, `means` (K, d) and `covariances` (K, d, d).
    Each component is a mode of its own, unless `modes` has a label for each of them: components with the same label
    then form one mode, as the twelve along each of the two moons do. Mixtures are immutable, and equal when their
    numbers are.

    >>> target = GaussianMixture([3, 1], [[0, 0], [4, 0]], [np.eye(2), np.eye(2)])
    >>> target.weights
    array([0.75, 0.25])
    >>> target.sample(256, seed=0).shape
    (256, 2)
    """

    has_score = True

    def __init__(
        self,
        weights: ArrayLike,
        means: ArrayLike,
        covariances: ArrayLike,
        *,
        columns: Columns = None,
        modes: ArrayLike | None = None,
    ) -> None:
        self.means = as_points(means, "means", columns=columns)
        self.dim, self.columns = self.means.shape[1], columns or column_names(means)
        self.weights = as_masses(weights, len(self.means), "weights", points=means)
        if isinstance(covariances, list | tuple):
            covariances = [_in_order(matrix, self.columns) for matrix in covariances]
        covariances = finite(covariances, "covariances")
        expected = (len(self.means), self.dim, self.dim)
        if covariances.shape != expected:
            raise InputError(
                f"covariances must have shape {expected}, one matrix a component, not {covariances.shape}."
            )
        self.covariances = _symmetric(covariances)
        self.factors = _cholesky(self.covariances)
        self.has_nodes = self.dim == 2
        self.modes = _numbered_modes(modes, len(self.means))
        self._identity = tuple(part.tobytes() for part in (self.weights, self.means, self.covariances, self.modes))

    @property
    def identity(self) -> tuple[bytes, ...]:
        return self._identity

    def __repr__(self) -> str:
        return f"GaussianMixture({len(self.weights)} components in {self.dim} dimensions)"

    @property
    def covariance(self) -> Floats:
        gaps = self.means - self.mean
        return np.tensordot(self.weights, self.covariances, 1) + (self.weights * gaps.T) @ gaps

    def _permuted(self, order: list[int], columns: Columns) -> "GaussianMixture":
        covariances = self.covariances[:, order][:, :, order]
        return GaussianMixture(self.weights, self.means[:, order], covariances, columns=columns, modes=self.modes)

    @property
    def mode_count(self) -> int:
        """The number of modes that have some weight."""
        return len(np.unique(self.modes[self.weights > 0]))

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        """Return n independent points, and the component that each came from."""
        uniform = uniforms(whole_number(n, "n"), 1 + self.dim, seed, stream)
        cumulative = np.cumsum(self.weights)
        components = np.searchsorted(cumulative / cumulative[-1], uniform[:, 0])
        return self.place(ndtri(uniform[:, 1:]), components), components

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        """Every component gets its exact weight, and one random point in each of its equally likely shells."""
        components, rank, count = allocate_nodes(self.weights, size, min_count=2)
        uniform = uniforms(len(components), 1 + self.dim, seed, stream)
        radii, directions = np.sqrt(chdtri(self.dim, (rank + uniform[:, 0]) / count)), ndtri(uniform[:, 1:])
        normals = directions * (radii / np.linalg.norm(directions, axis=1))[:, None]
        return Quadrature(self.place(normals, components), self.weights[components] / count, components)

    def nodes(self, size: int, stretch: float = 1.0) -> Quadrature:
        """In the plane, lay a spiral of nodes in each component. A thin one gets strips, as a spiral would bunch."""
        if not self.has_nodes:
            return super().nodes(size, stretch)
        components, rank, count = allocate_nodes(self.weights, size)
        # Overlapping components would otherwise put their nodes on top of each other.
        rise, turns = 0.02 + 0.96 * ((0.5 + components * np.sqrt(2)) % 1), components * np.sqrt(3)
        normals, shares = spiral(rank + rise, count, turns, stretch), ring_masses(rank, count, stretch)
        _, lengths, axes = np.linalg.svd(self.factors)
        thin = (lengths[:, 0] > MAX_SPIRAL_ASPECT * lengths[:, 1])[components]
        along_axes = strips(rank[thin], count[thin], 0.5 + turns[thin])
        normals[thin], shares[thin] = np.einsum("ni,nij->nj", along_axes, axes[components[thin]]), 1 / count[thin]
        return Quadrature(self.place(normals, components), self.weights[components] * shares, components)

    def place(self, normals: Floats, components: Ints) -> Floats:
        """Standard normal points, each mapped into its component."""
        points = self.means[components]
        for rows in chunks(len(points), self.dim**2):
            points[rows] += np.einsum("nij,nj->ni", self.factors[components[rows]], normals[rows])
        return points

    @one_thread()
    def log_density(self, x: ArrayLike) -> Floats:
        """Return log π at each row of x."""
        x = self.checked(x)
        values = np.empty(len(x))
        for rows in chunks(len(x), self.means.size):
            values[rows] = logsumexp(self._log_joint(self._whiten(x[rows])), axis=0)
        return values

    @one_thread()
    def score(self, x: ArrayLike) -> Floats:
        """Return ∇ log π at each row of x."""
        x = self.checked(x)
        scores = np.empty_like(x)
        for rows in chunks(len(x), self.means.size):
            white = self._whiten(x[rows])
            shares = softmax(self._log_joint(white), axis=0)
            scores[rows] = -np.einsum("kn,knd->nd", shares, white @ self.whiteners)
        return scores

    @property
    def component_weights(self) -> Floats:
        return self.weights

    def likeliest_component(self, x: Floats) -> Ints:
        parts = [self._log_joint(self._whiten(x[rows])).argmax(0) for rows in chunks(len(x), self.means.size)]
        return np.concatenate(parts)

    def nearest_distance(self, x: Floats) -> Floats:
        """Return how many standard deviations each row of x lies from its nearest component."""
        parts = [(self._whiten(x[rows]) ** 2).sum(axis=2).min(axis=0) for rows in chunks(len(x), self.means.size)]
        return np.sqrt(np.concatenate(parts))

    @property
    def assumptions(self) -> Assumptions:
        """The score is Lipschitz if one covariance is the widest in every direction.

        If different ones are widest in different directions, the score jumps ever more sharply where they tie.
        """
        covariances = self.covariances[self.weights > 0]
        widest = covariances[np.trace(covariances, axis1=1, axis2=2).argmax()]
        margins = np.linalg.eigvalsh(widest - covariances) / np.trace(widest)
        is_same, least = np.abs(margins).max(axis=1) < 1e-12, margins[:, 0]
        if (is_same | (least > 1e-12)).all():
            return Assumptions(True, True, lipschitz_score=True)
        return Assumptions(True, True, lipschitz_score=False if (least < -1e-12).any() else None)

    @property
    def mean(self) -> Floats:
        return self.weights @ self.means

    @property
    def variance(self) -> float:
        squares = ((self.means - self.mean) ** 2).sum(axis=1) + np.trace(self.covariances, axis1=1, axis2=2)
        return float(self.weights @ squares)

    @cached_property
    def bulk(self) -> Bulk:
        """The box holds every component, however light, out to 3.1 standard deviations."""
        reach = 3.1 * np.sqrt(np.diagonal(self.covariances, axis1=1, axis2=2)) + 1e-9 * np.abs(self.means)
        low, high = (self.means - reach).min(axis=0), (self.means + reach).max(axis=0)
        return Bulk(self.mean, float(np.sqrt(self.variance)), low, high)

    @cached_property
    def cdf_table(self) -> CdfTable:
        means, deviations = self.means[:, :1], self.factors[:, 0, :1]

        def share(x: Floats, sign: int) -> Floats:
            parts = (ndtr(sign * (x[rows] - means) / deviations) for rows in chunks(len(x), len(means)))
            return np.concatenate([self.weights @ part for part in parts])

        return tabulate(partial(share, sign=1), partial(share, sign=-1), self.mean[0], self.spread)

    @cached_property
    def whiteners(self) -> Floats:
        """These are the inverses of the Cholesky factors."""
        return np.linalg.inv(self.factors).astype(np.float64)

    @cached_property
    def _log_peaks(self) -> Floats:
        log_volumes = np.log(np.diagonal(self.factors, axis1=1, axis2=2)).sum(axis=1)
        with np.errstate(divide="ignore"):
            return np.log(self.weights) - log_volumes - self.dim / 2 * np.log(2 * np.pi)

    def _whiten(self, x: Floats) -> Floats:
        return (x - self.means[:, None]) @ self.whiteners.transpose(0, 2, 1)

    def _log_joint(self, white: Floats) -> Floats:
        return self._log_peaks[:, None] - 0.5 * np.einsum("knd,knd->kn", white, white)


def _numbered_modes(labels: ArrayLike | None, count: int) -> Ints:
    """Return each component's mode as a number. The modes are numbered from 0, in the order in which they appear."""
    if labels is None:
        return np.arange(count)
    if np.shape(labels) != (count,):
        raise InputError(f"modes must have one label for each of the {count} components, not shape {np.shape(labels)}.")
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in np.asarray(labels).tolist()], dtype=np.intp)


def _in_order(covariance: Any, columns: Columns) -> Any:
    """Return a data frame's `cov()` with its rows and columns in the order of the means'."""
    order = column_order(column_names(covariance), columns, "A covariance")
    return covariance if isinstance(order, slice) else np.asarray(covariance)[order][:, order]


def _symmetric(covariances: Floats) -> Floats:
    """Return the matrices with their lower triangles mirrored."""
    deviations = np.sqrt(np.abs(np.diagonal(covariances, axis1=1, axis2=2)))
    if (np.abs(covariances - covariances.mT) > MAX_ASYMMETRY * deviations[:, :, None] * deviations[:, None, :]).any():
        raise InputError("covariances must be symmetric matrices.")
    return np.tril(covariances) + np.tril(covariances, -1).mT


def _cholesky(covariances: Floats) -> Floats:
    try:
        return np.linalg.cholesky(covariances).astype(np.float64)
    except np.linalg.LinAlgError:
        worst = np.linalg.eigvalsh(covariances)[:, 0].argmin()
        raise InputError(
            f"covariances[{worst}] is not positive definite; give it a positive variance in every direction."
        ) from None
