"""SciPy's distributions, in the terms of `Target`."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np

from pushviz.arrays import Floats
from pushviz.errors import InputError
from pushviz.measures.line import SMALLEST_SHARE, CdfTable, staircase, tabulate
from pushviz.measures.mixture import GaussianMixture

MAX_COUNT = 2**16  # a discrete distribution is listed this far on each side of its median


def is_scipy(target: object) -> bool:
    """A frozen distribution, as `stats.norm()`, or a random variable, as `stats.Normal()`."""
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

    def cdf_table(self) -> CdfTable | None:
        """None above one dimension, and where SciPy's distribution function fails in a tail."""
        if not self._is_on_line:
            return None
        law = self._distribution
        quantile, sf = (law.ppf, law.sf) if self._is_frozen else (law.icdf, law.ccdf)
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            low, median, high = quantile(np.array([0.1, 0.5, 0.9]))
            is_discrete = hasattr(law, "pmf") if self._is_frozen else np.isinf(law.pdf(median))
            if is_discrete:
                return self._of_counts(median)
            table = tabulate(law.cdf, sf, median, (high - low) or 1.0)
            # Some distribution functions, as levy_stable's, jump to 1 where the density goes on.
            reach = 2 * np.array([-table.below.distances[-1], table.above.distances[-1]])
            is_whole = not (np.abs(reach) * law.pdf(median + reach) > 1e3 * SMALLEST_SHARE).any()
        return table if is_whole and np.isfinite(table.mean) else None

    def _of_counts(self, median: float) -> CdfTable | None:
        """From the probabilities, as some families interpolate their distribution function between whole numbers."""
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
