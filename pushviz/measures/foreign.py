"""This module turns whatever a user passes as a target into a `Distribution`."""

import hashlib
import uuid
from functools import cached_property
from typing import Any, Protocol, cast, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Columns, Floats, Ints, column_names, column_order, finite, whole_number
from pushviz.errors import InputError
from pushviz.measures.from_scipy import ScipyTarget, is_kde, is_scipy, kde_as_mixture
from pushviz.measures.line import CdfTable
from pushviz.measures.samples import Samples
from pushviz.measures.stream import Stream, permutation, uniforms
from pushviz.measures.target import Assumptions, Distribution, Quadrature, Target

SAMPLES = 2**16
MAX_VARIANCE_ERROR = 0.02  # This limits the standard error of a sampled variance, as a share of that variance.
MAX_KDE_POINTS = 256  # closed forms take time with the square of this, so a larger estimate is sampled


@runtime_checkable
class HasScore(Protocol):
    @property
    def dim(self) -> int: ...

    def score(self, x: Floats) -> ArrayLike: ...


class ScipyFrozen(Protocol):
    def rvs(self, *args: Any, **kwargs: Any) -> Any: ...


class ScipyVariable(Protocol):
    def iccdf(self, *args: Any, **kwargs: Any) -> Any: ...


class ScipyKde(Protocol):
    def integrate_kde(self, *args: Any, **kwargs: Any) -> Any: ...


TargetLike = Target | HasScore | ScipyFrozen | ScipyVariable | ScipyKde | ArrayLike


def is_target(thing: object) -> bool:
    """Return whether `thing` is meant as a target that is no array, even if it can be called."""
    return isinstance(thing, Target | HasScore | type) or is_scipy(thing) or is_kde(thing)


def as_distribution(target: TargetLike) -> Distribution:
    if isinstance(target, Distribution):
        return target
    if isinstance(target, type):
        raise InputError(f"target is the class {target.__name__}; pass an instance of it.")
    # Data frames have a `sample` and tensors a `dim` method, so arrays are recognised first.
    if isinstance(target, list | tuple) or hasattr(target, "__array__"):
        return Samples(cast(ArrayLike, target))
    if isinstance(target, Target | HasScore):
        return Sampler(target)
    if is_scipy(target):
        return Sampler(ScipyTarget(target))
    if is_kde(target):
        mixture = kde_as_mixture(target)
        return mixture if len(mixture.weights) <= MAX_KDE_POINTS else Sampler(mixture)
    raise InputError(
        "target must be a GaussianMixture, an (m, d) array of samples, a scipy.stats distribution, "
        f"or an object with .dim and .sample(n, seed=0) or .score(x), not {type(target).__name__}."
    )


class Sampler(Distribution):
    """A user's `Target`, known only by what its methods return. Every answer is checked."""

    is_sampler = True
    assumptions = Assumptions()

    def __init__(self, target: Target | HasScore, *, uses_score: bool = True) -> None:
        self._target: Any = target
        self._uses_score = uses_score and callable(getattr(target, "score", None))
        self.dim = whole_number(target.dim, "target.dim", least=1)
        self.has_sampler = callable(getattr(target, "sample", None))
        self.has_density = uses_score and callable(getattr(target, "log_density", None))
        self.has_mean = not isinstance(target, ScipyTarget) or target.has_mean

    def without_score(self) -> "Sampler":
        return Sampler(self._target, uses_score=False)

    @property
    def has_score(self) -> bool:  # type: ignore[override]
        return not self.why_no_score

    @property
    def why_no_score(self) -> str:  # type: ignore[override]
        if not self._uses_score:
            return "this target has no .score(x) method; give it one, or use MMD or W1"
        return self._target.why_no_score if isinstance(self._target, ScipyTarget) else ""

    @cached_property
    def columns(self) -> Columns:  # type: ignore[override]
        return column_names(self._target.sample(2, seed=0)) if self.has_sampler else None

    @cached_property
    def cdf_table(self) -> CdfTable | None:
        if self.dim > 1 or not self.has_mean:
            return None
        if isinstance(self._target, ScipyTarget):
            return self._target.cdf_table()
        return self._target.cdf_table if isinstance(self._target, Distribution) else None

    @property
    def reference_size(self) -> int:
        return 4096 if self.cdf_table else SAMPLES

    @property
    def mean(self) -> Floats:
        return np.array([self.cdf_table.mean]) if self.cdf_table else np.vstack(self._two_samples).mean(axis=0)

    @property
    def mean_error(self) -> float:
        if self.cdf_table:
            return self.cdf_table.error
        standard_error = float(np.sqrt(np.vstack(self._two_samples).var(axis=0).sum() / (2 * SAMPLES)))
        return standard_error + self.tail.excess().upper if self.tail and not self.tail.is_light else standard_error

    @cached_property
    def covariance(self) -> Floats:
        """The covariance is exact where SciPy knows it. An estimate from samples is refused unless it is precise."""
        if (exact := self._target.covariance if self._is_known else None) is not None:
            return exact
        samples = np.vstack(self._two_samples)
        squares = (samples - samples.mean(axis=0)) ** 2
        if (squares.std(axis=0) > MAX_VARIANCE_ERROR * np.sqrt(len(samples)) * squares.mean(axis=0)).any():
            raise InputError(
                "This target’s tails are too heavy for samples to show its covariance, which may even be infinite. "
                "Build the GaussianMixture that you want yourself."
            )
        return np.atleast_2d(np.cov(samples.T))

    @property
    def variance(self) -> float:
        return float(np.trace(self.covariance))

    @cached_property
    def identity(self) -> tuple[bytes, bytes | bool]:
        """The user may change their object between calls, so it is told apart by the samples that it gives.

        No finite number of values can show that two scores or densities are the same function. A target that has
        either of its own therefore equals nothing but itself, and shares no cached result with another call.
        """
        samples = hashlib.sha256(np.vstack(self._two_samples).tobytes()).digest() if self.has_sampler else b""
        has_own_functions = not self._is_known and (self._uses_score or self.has_density)
        return samples, uuid.uuid4().bytes if has_own_functions else self._uses_score

    @property
    def _is_known(self) -> bool:
        """SciPy's distributions and those of pushviz are known by more than their samples."""
        return isinstance(self._target, ScipyTarget | Distribution)

    @cached_property
    def _two_samples(self) -> tuple[Floats, Floats]:
        return self.two_samples(SAMPLES)

    def two_samples(self, n: int) -> tuple[Floats, Floats]:
        """Return two independent sets of n samples, and refuse a sampler that ignores its seed."""
        first, second = (self.draw(n, 0, stream)[0] for stream in (Stream.REFERENCE, Stream.FRESH))
        if np.array_equal(first, second) and np.ptp(first, axis=0).any():
            raise InputError("target.sample(n, seed) gives the same points for different seeds; make it use its seed.")
        return first, second

    def __repr__(self) -> str:
        return repr(self._target)

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        """Atoms take the user's own seed. Other streams take one far from those that people choose."""
        if not self.has_sampler:
            return super().draw(n, seed, stream)
        n, seed = whole_number(n, "n"), whole_number(seed, "seed")
        if stream != Stream.ATOMS:
            seed = int(2**30 * (1 + uniforms(1, 1, seed, stream).item()))
        points = self._rows(self._target.sample(n, seed=seed), n, f"target.sample({n})")
        return points, self.likeliest_component(points)

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        """Return one point from each of `size` equally likely intervals if there are quantiles, and otherwise samples.

        They are shuffled, because many samplers return one mode after another.
        """
        nodes, weights, components = super().stratified(size, seed, stream)
        if self.cdf_table:
            nodes = self.cdf_table.quantiles((np.arange(size)[:, None] + uniforms(size, 1, seed, stream)) / size)
        return Quadrature(nodes[permutation(size, seed, stream, branch=2)], weights, components)

    def log_density(self, x: ArrayLike) -> Floats:
        if not self.has_density:
            return super().log_density(x)
        return np.asarray(self._target.log_density(self.checked(x)), dtype=np.float64)

    def score(self, x: ArrayLike) -> Floats:
        if not self.has_score:
            return super().score(x)
        x = self.checked(x)
        return self._rows(self._target.score(x), len(x), "target.score(x)")

    def _rows(self, values: ArrayLike, n: int, name: str) -> Floats:
        rows = finite(values, name)
        if rows.shape != (n, self.dim) and not (self.dim == 1 and rows.shape == (n,)):
            raise InputError(f"{name} must have shape ({n}, {self.dim}), one point a row, not {rows.shape}.")
        names = column_names(values)
        return rows.reshape(n, self.dim)[:, column_order(names, names and self.columns, name)]
