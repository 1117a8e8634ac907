"""Gaussian mixtures: every target in pushviz is one."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, ndtri, softmax

from pushviz.arrays import Floats, Ints, as_masses, as_points, chunks, finite, freeze, whole_number
from pushviz.errors import InputError
from pushviz.measures.stream import Stream, uniforms


class GaussianMixture:
    """A mixture of K Gaussians in d dimensions.

    `weights` has shape (K,) and is normalised, `means` (K, d) and `covariances` (K, d, d).
    Mixtures are immutable, and equal when their numbers are.

    >>> target = GaussianMixture([3, 1], [[0, 0], [4, 0]], [np.eye(2), np.eye(2)])
    >>> target.weights
    array([0.75, 0.25])
    >>> target.sample(256, seed=0).shape
    (256, 2)
    """

    def __init__(self, weights: ArrayLike, means: ArrayLike, covariances: ArrayLike) -> None:
        self.means = as_points(means, "means")
        self.dim: int = self.means.shape[1]
        self.weights = as_masses(weights, len(self.means), "weights")
        self.covariances = finite(covariances, "covariances")
        expected = (len(self.means), self.dim, self.dim)
        if self.covariances.shape != expected:
            raise InputError(
                f"covariances must have shape {expected}, one matrix a component, not {self.covariances.shape}."
            )
        self.factors = _cholesky(self.covariances)
        freeze(self.weights, self.means, self.covariances, self.factors)
        self._identity = (self.weights.tobytes(), self.means.tobytes(), self.covariances.tobytes())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GaussianMixture) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"GaussianMixture({len(self.weights)} components in {self.dim} dimensions)"

    def sample(self, n: int, seed: int = 0) -> Floats:
        """n independent points, of shape (n, d). With one seed, a larger n keeps the earlier points."""
        return self.draw(n, seed)[0]

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        """n independent points, and the component that each came from."""
        uniform = uniforms(whole_number(n, "n"), 1 + self.dim, seed, stream)
        cumulative = np.cumsum(self.weights)
        components = np.searchsorted(cumulative / cumulative[-1], uniform[:, 0])
        return self.place(ndtri(uniform[:, 1:]), components), components

    def place(self, normals: Floats, components: Ints) -> Floats:
        """Standard normal points, each carried into its component."""
        points = self.means[components]
        for rows in chunks(len(points), self.dim**2):
            points[rows] += np.einsum("nij,nj->ni", self.factors[components[rows]], normals[rows])
        return points

    def log_density(self, x: ArrayLike) -> Floats:
        """log π at each row of x."""
        x = as_points(x, "x", self.dim, empty=True)
        values = np.empty(len(x))
        for rows in chunks(len(x), self.means.size):
            values[rows] = logsumexp(self._log_joint(self._whiten(x[rows])), axis=0)
        return values

    def score(self, x: ArrayLike) -> Floats:
        """∇ log π at each row of x."""
        x = as_points(x, "x", self.dim, empty=True)
        scores = np.empty_like(x)
        for rows in chunks(len(x), self.means.size):
            white = self._whiten(x[rows])
            shares = softmax(self._log_joint(white), axis=0)
            scores[rows] = -np.einsum("kn,knd->nd", shares, white @ self.whiteners)
        return scores

    def likeliest_component(self, x: Floats) -> Ints:
        parts = [self._log_joint(self._whiten(x[rows])).argmax(0) for rows in chunks(len(x), self.means.size)]
        return np.concatenate(parts)

    def nearest_distance(self, x: Floats) -> Floats:
        """How many standard deviations each row of x lies from its nearest component."""
        parts = [(self._whiten(x[rows]) ** 2).sum(axis=2).min(axis=0) for rows in chunks(len(x), self.means.size)]
        return np.sqrt(np.concatenate(parts))

    @cached_property
    def centre(self) -> Floats:
        return self.weights @ self.means

    @cached_property
    def spread(self) -> float:
        """The root-mean-square distance from the centre."""
        squares = ((self.means - self.centre) ** 2).sum(axis=1) + np.trace(self.covariances, axis1=1, axis2=2)
        return float(np.sqrt(self.weights @ squares))

    @cached_property
    def whiteners(self) -> Floats:
        """The inverse Cholesky factors."""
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


def as_target(target: object) -> GaussianMixture:
    if not isinstance(target, GaussianMixture):
        raise InputError(f"target must be a GaussianMixture, not {type(target).__name__}.")
    return target


def _cholesky(covariances: Floats) -> Floats:
    deviations = np.sqrt(np.abs(np.diagonal(covariances, axis1=1, axis2=2)))
    skew = np.abs(covariances - covariances.transpose(0, 2, 1))
    if (skew > 1e-9 * deviations[:, :, None] * deviations[:, None, :]).any():
        raise InputError("covariances must be symmetric matrices.")
    try:
        return np.linalg.cholesky(covariances).astype(np.float64)
    except np.linalg.LinAlgError:
        worst = np.linalg.eigvalsh(covariances)[:, 0].argmin()
        raise InputError(
            f"covariances[{worst}] is not positive definite; give it a positive variance in every direction."
        ) from None
