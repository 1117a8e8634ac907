"""SciPy's distributions, in the terms of `Target`."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np

from pushviz.arrays import Floats
from pushviz.errors import InputError
from pushviz.measures.line import SMALLEST_SHARE, CdfTable, staircase, tabulate
from pushviz.measures.line_score import LineDensity, numerical_score, why_stein_fails
from pushviz.measures.mixture import GaussianMixture

MAX_COUNT = 2**16  # a discrete distribution is listed this far on each side of its median


def is_scipy(target: object) -> bool:
    """Recognise a frozen distribution, such as `stats.norm()`, or a random variable, such as `stats.Normal()`."""
    return hasattr(target, "rvs") or hasattr(target, "iccdf")


def is_kde(target: object) -> bool:
    return hasattr(target, "integrate_kde")


def kde_as_mixture(kde: Any) -> GaussianMixture:
    """A `gaussian_kde` is a Gaussian at each of its points."""
    return GaussianMixture(kde.weights, kde.dataset.T, np.broadcast_to(kde.covariance, (kde.n, kde.d, kde.d)))


class ScipyTarget:
    def __init__(self, distribution: Any) -> None:
        self._distribution, self._is_frozen = distribution, hasattr(distribution, "rvs")
        try:
            trial = self._draw(2, 0)
            if np.isnan(trial).any():  # how a random variable reports a parameter that is out of range
                raise ValueError("it gives NaN")
        except (TypeError, ValueError) as error:
            raise InputError(
                f"target cannot be sampled ({error}). Freeze a scipy.stats distribution with one valid value "
                "for each parameter, as in stats.gamma(2)."
            ) from None
        self._is_on_line = hasattr(distribution, "median")
        if trial.ndim > 2 or (self._is_on_line and np.ndim(distribution.support()[0]) > 0):
            raise InputError("target must be one distribution of numbers or of vectors, not of matrices or a batch.")
        self.dim = trial.shape[1] if trial.ndim == 2 else 1

    def __repr__(self) -> str:
        return repr(self._distribution)

    def sample(self, n: int, seed: int = 0) -> Floats:
        return self._draw(n, seed).reshape(n, self.dim)

    @cached_property
    def has_mean(self) -> bool:
        """Families on the line have a method for the mean, and the multivariate t has `df`."""
        if self._is_on_line:
            return bool(np.isfinite(self._distribution.mean()))
        return bool(getattr(self._distribution, "df", np.inf) > 1)

    @property
    def covariance(self) -> Floats | None:
        """The covariance is None where SciPy does not give it, and may be infinite."""
        law = self._distribution
        if self._is_on_line:
            variance = law.var() if self._is_frozen else law.variance()
            return np.array([[variance if variance >= 0 else np.inf]])  # SciPy also says "none" by NaN.
        if self._elliptical is None:
            return None
        _, shape, dof = self._elliptical
        return shape / (1 - 2 / dof) if dof > 2 else np.full_like(shape, np.inf)

    @cached_property
    def why_no_score(self) -> str:
        """This clause says why KSD cannot be used with the distribution. It is empty if KSD can be used."""
        if self._is_on_line:
            return "a discrete distribution has no density" if self._is_discrete else why_stein_fails(self._density)
        if self._elliptical is None:
            return "among SciPy's multivariate distributions, only the normal and Student's t have one here"
        is_singular = np.linalg.matrix_rank(self._elliptical[1]) < self.dim
        return "a distribution with a singular covariance has no density" if is_singular else ""

    def score(self, x: Floats) -> Floats:
        if self._elliptical is None:
            return numerical_score(self._density, x[:, 0])
        centre, shape, dof = self._elliptical
        pull = np.linalg.solve(shape, (centre - x).T).T
        squares = ((centre - x) * pull).sum(axis=1, keepdims=True)
        return pull * (1 + self.dim / dof) / (1 + squares / dof)

    @property
    def _elliptical(self) -> tuple[Floats, Floats, float] | None:
        """These are the centre, the shape matrix and the degrees of freedom of a multivariate normal or t."""
        law = self._distribution
        if hasattr(law, "cov_object"):
            return law.mean, np.atleast_2d(law.cov), np.inf
        return (law.loc, law.shape, law.df) if hasattr(law, "shape_info") else None

    @cached_property
    def _density(self) -> LineDensity:
        return LineDensity(self._distribution.logpdf, self._distribution.support(), np.sort(self._draw(128, 0)))

    @property
    def _is_discrete(self) -> bool:
        law = self._distribution
        return hasattr(law, "pmf") if self._is_frozen else bool(np.isinf(law.pdf(law.median())))

    def cdf_table(self) -> CdfTable | None:
        """Tabulate the distribution function. Return None above one dimension, or if SciPy's fails in a tail."""
        if not self._is_on_line:
            return None
        law = self._distribution
        quantile, sf = (law.ppf, law.sf) if self._is_frozen else (law.icdf, law.ccdf)
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            low, median, high = quantile(np.array([0.1, 0.5, 0.9]))
            if self._is_discrete:
                return self._of_counts(median)
            table = tabulate(law.cdf, sf, median, (high - low) or 1.0)
            # Some distribution functions, as levy_stable's, jump to 1 where the density goes on.
            reach = 2 * np.array([-table.below.distances[-1], table.above.distances[-1]])
            is_whole = not (np.abs(reach) * law.pdf(median + reach) > 1e3 * SMALLEST_SHARE).any()
        return table if is_whole and np.isfinite(table.mean) else None

    def _of_counts(self, median: float) -> CdfTable | None:
        """Sum the probabilities, because some families interpolate their distribution function between integers."""
        law = self._distribution
        points = np.asarray(getattr(law, "xk", median + np.arange(-MAX_COUNT, MAX_COUNT + 1)), dtype=np.float64)
        masses = law.pmf(points)
        rest = 1 - masses.sum()
        if abs(rest) < 1e-10:
            return staircase(points[masses > 0], masses[masses > 0])
        if masses[0] > 0 or not 0 < rest < 1e-3:
            return None
        far = max((law.mean() - masses @ points) / rest, points[-1])  # the mean of a long upper tail
        return staircase(np.append(points, far), np.append(masses, rest), error=float(rest * (far - points[-1])))

    def _draw(self, n: int, seed: int) -> Floats:
        law, rng = self._distribution, np.random.default_rng(seed)
        return np.asarray(law.rvs(size=n, random_state=rng) if self._is_frozen else law.sample(n, rng=rng))
