"""Whatever a user passes as a target, as a `Distribution`."""

import hashlib
from functools import cached_property
from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, Ints, as_points, finite, whole_number
from pushviz.errors import InputError
from pushviz.measures.samples import Samples
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.target import Assumptions, Distribution, Quadrature, Target


class ScipyDistribution(Protocol):
    """A frozen `scipy.stats` distribution."""

    def rvs(self, *args: Any, **kwargs: Any) -> Any: ...


TargetLike = Target | ScipyDistribution | ArrayLike


def as_distribution(target: TargetLike) -> Distribution:
    if isinstance(target, Distribution):
        return target
    if isinstance(target, type):
        raise InputError(f"target is the class {target.__name__}; pass an instance of it.")
    # Data frames have a `sample` and tensors a `dim` method, so arrays are recognised first.
    if isinstance(target, list | tuple) or hasattr(target, "__array__"):
        return Samples(cast(ArrayLike, target))
    if isinstance(target, Target):
        return Sampler(target)
    if hasattr(target, "rvs"):
        return Sampler(_FromScipy(target))
    raise InputError(
        "target must be a GaussianMixture, an (m, d) array of samples, a frozen scipy.stats distribution, "
        f"or an object with .dim and .sample(n, seed=0), not {type(target).__name__}."
    )


class Sampler(Distribution):
    """A user's `Target`, known only by what its methods return. Every answer is checked."""

    assumptions = Assumptions()
    why_no_score = "this target has no .score(x) method; give it one, or use MMD or W1"
    reference_size = 2**16

    def __init__(self, target: Target) -> None:
        self._target: Any = target
        self.dim = whole_number(target.dim, "target.dim", least=1)
        self.has_density = callable(getattr(target, "log_density", None))
        self.has_score = callable(getattr(target, "score", None))
        self.has_mean = target.has_mean if isinstance(target, _FromScipy) else True

    @cached_property
    def identity(self) -> bytes:
        """Its owner may change the object between calls, so it is told apart by what it draws."""
        first, second = (self.draw(self.reference_size, 0, stream)[0] for stream in (Stream.REFERENCE, Stream.FRESH))
        if np.array_equal(first, second) and np.ptp(first, axis=0).any():
            raise InputError("target.sample(n, seed) gives the same points for different seeds; make it use its seed.")
        return hashlib.sha256(first.tobytes() + second.tobytes()).digest()

    def __repr__(self) -> str:
        return repr(self._target)

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        """Atoms take the user's own seed. Other streams take one far from those that people choose."""
        n, seed = whole_number(n, "n"), whole_number(seed, "seed")
        if stream != Stream.ATOMS:
            seed = int(2**30 * (1 + uniforms(1, 1, seed, stream).item()))
        points = self._rows(self._target.sample(n, seed=seed), n, f"target.sample({n})")
        return points, self.likeliest_component(points)

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        """Shuffled, because many samplers return one mode after another."""
        nodes, weights, components = super().stratified(size, seed, stream)
        order = np.argsort(uniforms(size, 1, seed, stream, branch=2)[:, 0])
        return Quadrature(nodes[order], weights, components)

    def log_density(self, x: ArrayLike) -> Floats:
        if not self.has_density:
            return super().log_density(x)
        return np.asarray(self._target.log_density(as_points(x, "x", self.dim, empty=True)), dtype=np.float64)

    def score(self, x: ArrayLike) -> Floats:
        if not self.has_score:
            return super().score(x)
        x = as_points(x, "x", self.dim, empty=True)
        return self._rows(self._target.score(x), len(x), "target.score(x)")

    def _rows(self, values: ArrayLike, n: int, name: str) -> Floats:
        rows = finite(values, name)
        if rows.shape != (n, self.dim) and not (self.dim == 1 and rows.shape == (n,)):
            raise InputError(f"{name} must have shape ({n}, {self.dim}), one point a row, not {rows.shape}.")
        return rows.reshape(n, self.dim)


class _FromScipy:
    """A frozen distribution under the names of `Target`."""

    def __init__(self, frozen: Any) -> None:
        self._frozen = frozen
        try:
            shape = np.shape(frozen.rvs(size=2, random_state=0))
        except (TypeError, ValueError) as error:
            raise InputError(
                f"target cannot be sampled ({error}). Freeze a scipy.stats distribution with one valid value "
                "for each parameter, as in stats.gamma(2)."
            ) from None
        self.dim = shape[1] if len(shape) == 2 else 1
        # Of SciPy's families, those on the line have a method for the mean, and the multivariate t has `df`.
        mean = frozen.mean() if hasattr(frozen, "dist") else 0.0
        if len(shape) > 2 or np.ndim(mean) > 0:
            raise InputError("target must be one distribution of numbers or of vectors, not of matrices or a batch.")
        self.has_mean = bool(np.isfinite(mean)) and getattr(frozen, "df", np.inf) > 1

    def __repr__(self) -> str:
        return repr(self._frozen)

    def sample(self, n: int, seed: int = 0) -> Floats:
        return np.reshape(self._frozen.rvs(size=n, random_state=np.random.default_rng(seed)), (n, self.dim))
