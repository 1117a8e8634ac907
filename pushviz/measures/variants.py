"""Variants of a target: its modes moved or widened, and the wrong models that atoms can be drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, Ints, whole_number
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.lifted import Lifted, in_dimension
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.stream import Stream
from pushviz.measures.target import Assumptions, Distribution, Quadrature

WrongKind = Literal["share", "shift", "gaussian"]


@dataclass(frozen=True)
class WrongModel:
    """A deliberate error. Called with a target, it gives the distribution that makes this error.

    "share" gives a mixture's first mode, or else the components listed in `mode`, the share `amount` in all, so 0
    drops them. "shift" moves the target by `amount` along its first axis. "gaussian" is one Gaussian with the target's
    mean and covariance.

    >>> from pushviz import preset
    >>> WrongModel("share", 0.9)(preset("two")).weights.round(2).tolist()
    [0.9, 0.1]
    """

    kind: WrongKind
    amount: float = 0.0
    mode: Sequence[int] | None = None

    def __post_init__(self) -> None:
        if self.kind not in get_args(WrongKind):
            raise InputError(f"kind must be one of {', '.join(get_args(WrongKind))}, not {self.kind!r}.")
        if not isinstance(self.amount, Real) or not np.isfinite(self.amount):
            raise InputError(f"amount must be a finite number, not {self.amount!r}.")
        if self.kind == "share" and not 0 <= self.amount <= 1:
            raise InputError(f"The proportion must lie between 0 and 1, not {self.amount!r}.")
        if self.mode is not None:
            components = tuple(whole_number(k, "each of mode") for k in np.ravel(self.mode).tolist())
            object.__setattr__(self, "mode", components)

    def __call__(self, target: TargetLike) -> Distribution:
        target = as_distribution(target)
        if self.kind == "share":
            return _with_share(as_mixture(target, "A wrong proportion"), self.mode, self.amount)
        if self.kind == "shift":
            return rescaled(target, np.ones(target.dim), self.amount * np.eye(target.dim)[0])
        return _with_same_moments(target)


def as_mixture(target: Distribution, purpose: str) -> GaussianMixture:
    if not isinstance(target, GaussianMixture):
        raise InputError(f"{purpose} needs a Gaussian mixture, which has modes, not {target!r}.")
    return target


def with_separation(mixture: GaussianMixture, factor: float, target: Distribution) -> GaussianMixture:
    """Move each mode as a whole, so that its distance from the target's mean is multiplied by `factor`.

    `mixture` is the target itself, or a model of it.
    """
    means = mixture.means + (factor - 1) * (_mode_centres(mixture, target) - target.mean)
    return _changed(mixture, means=means)


def with_spread(mixture: GaussianMixture, factor: float, target: Distribution) -> GaussianMixture:
    """Enlarge each mode by `factor` about its own centre, which keeps its shape and its place.

    `mixture` is the target itself, or a model of it.
    """
    means = mixture.means + (factor - 1) * (mixture.means - _mode_centres(mixture, target))
    return _changed(mixture, means=means, covariances=factor**2 * mixture.covariances)


def _mode_centres(mixture: GaussianMixture, target: Distribution) -> Floats:
    """Return, for each component, the mean of the mode that it belongs to.

    A model that has a component for each of the target's is grouped and weighted as the target is, unless it has other
    modes of its own. A model with wrong weights therefore moves exactly as the target does.
    """
    modes, weights = mixture.modes, mixture.weights
    if isinstance(target, GaussianMixture) and modes.tolist() in (target.modes.tolist(), [*range(len(target.modes))]):
        modes, weights = target.modes, target.weights
    weights = np.where(np.bincount(modes, weights)[modes] > 0, weights, 1)  # A mode with no weight has a centre too.
    centres = np.zeros((modes.max() + 1, mixture.dim))
    np.add.at(centres, modes, (weights / np.bincount(modes, weights)[modes])[:, None] * mixture.means)
    return centres[modes]


def _changed(mixture: GaussianMixture, **parts: Floats) -> GaussianMixture:
    """Return the mixture with other weights, means or covariances. It keeps its columns and its modes."""
    parts = {"weights": mixture.weights, "means": mixture.means, "covariances": mixture.covariances} | parts
    return GaussianMixture(**parts, columns=mixture.columns, modes=mixture.modes)


def padded_like(model: Distribution, target: Distribution, dim: int) -> Distribution:
    """`model` in `dim` dimensions. Its new coordinates are those that `target` gets, so they add no error."""
    lifted = in_dimension(model, dim)
    if dim <= model.dim:
        return lifted
    ratio = _padding(in_dimension(target, dim)) / _padding(lifted)
    return rescaled(lifted, np.where(np.arange(dim) < model.dim, 1, ratio), np.zeros(dim))


def rescaled(target: Distribution, scale: Floats, shift: Floats) -> Distribution:
    """The distribution of scale · X + shift, coordinate by coordinate."""
    if (scale == 1).all() and not shift.any():
        return target
    if isinstance(target, GaussianMixture):
        covariances = target.covariances * np.outer(scale, scale)
        return _changed(target, means=scale * target.means + shift, covariances=covariances)
    return Rescaled(target, scale, shift)


class Rescaled(Distribution):
    """scale · X + shift, for X from `base`."""

    def __init__(self, base: Distribution, scale: Floats, shift: Floats) -> None:
        self.base, self.scale, self.shift, self.dim = base, scale, shift, base.dim
        self.has_nodes, self.has_mean, self.has_density = base.has_nodes, base.has_mean, base.has_density
        self.has_sampler = base.has_sampler
        self.has_score, self.why_no_score = base.has_score, base.why_no_score
        self.score_is_fitted, self.columns, self.is_sampler = base.score_is_fitted, base.columns, base.is_sampler

    @property
    def reference_size(self) -> int:
        return self.base.reference_size

    @property
    def mean(self) -> Floats:
        return self.scale * self.base.mean + self.shift

    @property
    def mean_error(self) -> float:
        return self.scale.max() * self.base.mean_error

    @property
    def covariance(self) -> Floats:
        return self.base.covariance * np.outer(self.scale, self.scale)

    @property
    def variance(self) -> float:
        return float(np.trace(self.covariance))

    @property
    def identity(self) -> tuple[Distribution, bytes, bytes]:
        return self.base, self.scale.tobytes(), self.shift.tobytes()

    def __repr__(self) -> str:
        return f"{self.base!r}, {'shifted' if self.shift.any() else 'rescaled'}"

    @property
    def assumptions(self) -> Assumptions:
        return self.base.assumptions

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        points, components = self.base.draw(n, seed, stream)
        return self.scale * points + self.shift, components

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        return self._moved(self.base.stratified(size, seed, stream))

    def nodes(self, size: int, stretch: float = 1.0) -> Quadrature:
        return self._moved(self.base.nodes(size, stretch))

    def w1_nodes(self, size: int, *, is_fine: bool) -> Quadrature:
        return self._moved(self.base.w1_nodes(size, is_fine=is_fine))

    def log_density(self, x: ArrayLike) -> Floats:
        return self.base.log_density(self._undone(x)) - np.log(self.scale).sum()

    def score(self, x: ArrayLike) -> Floats:
        return self.base.score(self._undone(x)) / self.scale

    def _moved(self, rule: Quadrature) -> Quadrature:
        return rule._replace(nodes=self.scale * rule.nodes + self.shift)

    def _undone(self, x: ArrayLike) -> Floats:
        return (self.checked(x) - self.shift) / self.scale


def _with_share(mixture: GaussianMixture, mode: Sequence[int] | None, share: float) -> GaussianMixture:
    mode = np.flatnonzero(mixture.modes == 0).tolist() if mode is None else mode
    if max(mode, default=0) >= len(mixture.weights):
        raise InputError(f"mode names component {max(mode)}, but they run from 0 to {len(mixture.weights) - 1}.")
    is_inside = np.isin(np.arange(len(mixture.weights)), mode)
    inside, outside = mixture.weights[is_inside].sum(), mixture.weights[~is_inside].sum()
    if not inside or not outside:
        raise InputError("A wrong proportion needs a target with at least two modes, each with some weight.")
    weights = mixture.weights * np.where(is_inside, share / inside, (1 - share) / outside)
    return _changed(mixture, weights=weights)


def _with_same_moments(target: Distribution) -> GaussianMixture:
    if not (target.has_mean and np.isfinite(covariance := target.covariance).all()):
        raise InputError("This target’s tails are too heavy for it to have a covariance, so no Gaussian matches it.")
    # The rank is taken from the correlations, so that it does not depend on the units of the columns.
    mean, deviations = target.mean, np.sqrt(np.diag(covariance))
    is_constant = deviations <= 1e-13 * np.abs(mean)
    if is_constant.any() or np.linalg.matrix_rank(covariance / np.outer(deviations, deviations), 1e-13) < target.dim:
        raise InputError("This target is flat in some direction, so no Gaussian with a density has its covariance.")
    return GaussianMixture([1], [mean], [covariance], columns=target.columns)


def _padding(lifted: Distribution) -> float:
    """The standard deviation of a coordinate that `in_dimension` added."""
    if isinstance(lifted, Lifted):
        return lifted.noise
    return float(np.sqrt(as_mixture(lifted, "Padding").covariances[0, -1, -1]))
