"""The score of a density on the line, and a check that KSD may use it.

KSD rests on Stein's identity, E[s(X) f(X) + f′(X)] = 0, which is an integration by parts. The identity holds if the
density is continuous and falls to zero at both ends of its support. Otherwise even true samples keep a large KSD.
"""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.errors import OutsideSupportError

STEP = 1e-5  # The step of a central difference is this share of the length over which the density changes.
SUSPECTS = 8  # So many intervals are searched closely for a jump.
PARTS = 16  # Each round of that search cuts an interval into so many parts.


class LineDensity(NamedTuple):
    log_density: Callable[[Floats], Floats]
    support: tuple[float, float]
    samples: Floats  # These sorted samples show where the mass is.

    @property
    def width(self) -> float:
        return float(np.ptp(np.quantile(self.samples, [0.25, 0.75])))

    def log_at(self, x: Floats) -> Floats:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return self.log_density(x)

    def at(self, x: Floats) -> Floats:
        return np.exp(np.nan_to_num(self.log_at(x), nan=-np.inf).clip(-700, 700))


def numerical_score(density: LineDensity, x: Floats) -> Floats:
    """Differentiate the log-density by central differences, whose steps stay inside the support."""
    low, high = density.support
    length = np.minimum(density.width + np.abs(x - np.median(density.samples)), np.minimum(x - low, high - x))
    step = np.maximum(STEP * length, np.spacing(np.abs(x)))
    left, right = x - step, x + step
    with np.errstate(invalid="ignore"):
        scores = (density.log_at(right) - density.log_at(left)) / (right - left)
    if not (is_finite := np.isfinite(scores)).all():
        raise OutsideSupportError(
            f"KSD needs the score at every point, but the target’s density is zero at {x[~is_finite][0]:g}."
        )
    return scores


def why_stein_fails(density: LineDensity) -> str:
    """Return a clause that says why Stein's identity fails for this density, or "" if the identity holds."""
    usual = float(np.median(density.at(density.samples)))
    for end, inward in zip(density.support, (1, -1), strict=True):
        if np.isfinite(end):
            nearest, near = density.at(end + inward * density.width * np.array([1e-9, 1e-6]))
        else:
            nearest, near = density.at(density.samples[:1] - inward * density.width * 1e9)[0], 0.0
        if nearest > max(near / 2, 1e-6 * usual):
            return "this density does not fall to zero at an end of its support, so Stein’s identity fails for it"
    if _largest_jump(density) > 1e-3 * usual:
        return "this density is not continuous, so Stein’s identity fails for it"
    return ""


def _largest_jump(density: LineDensity) -> float:
    """Zoom in on the places where the density changes most, and return the change that remains."""
    # Some families declare a wider support than they have, so the search reaches beyond the samples.
    reach, (first, last) = density.width * 4.0 ** np.arange(4), density.support
    edges = np.concatenate([density.samples[0] - reach[::-1], density.samples, density.samples[-1] + reach])
    edges = edges[(first < edges) & (edges < last)]
    low, high = edges[:-1], edges[1:]
    for _ in range(16):
        x = np.linspace(low, high, PARTS + 1)
        changes = np.abs(np.diff(density.at(x), axis=0))
        suspects = np.argsort(changes.max(axis=0))[-SUSPECTS:]
        # The parts on either side are kept too, because a pole may lie next to the steepest part.
        steepest = changes[:, suspects].argmax(axis=0).clip(1, PARTS - 2)
        low, high = x[steepest - 1, suspects], x[steepest + 2, suspects]
    return float(changes.max())
