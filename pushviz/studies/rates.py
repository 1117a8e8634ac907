"""How fast the discrepancies fall as atoms are added, and the network that a given error needs."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from pushviz.arrays import Floats, positive_number, whole_number
from pushviz.discrepancy.distances import as_distance
from pushviz.discrepancy.kernels import Kernel
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.network.build import parameter_count, values_per_layer
from pushviz.studies.cases import Case, kernel_of_study, measure_cases
from pushviz.studies.placement import Method

if TYPE_CHECKING:
    from pandas import DataFrame

Basis = Literal["measured", "bounded", "extrapolated"]

POWERS_OF_TWO = tuple(2**k for k in range(11))
FIT_FROM = 8  # fewer atoms than this are nowhere near any rate
MAX_LOG_N = 600.0
BAND = (0.1, 0.9)  # the quantiles over seeds


@dataclass(frozen=True)
class NetworkSize:
    """This is the size of the network for n atoms in `dim` dimensions. `basis` says how n was found."""

    n: int
    dim: int
    basis: Basis

    @property
    def depth(self) -> int:
        return len(self.widths)

    @property
    def widths(self) -> tuple[int, ...]:
        return tuple(2 * count for count in values_per_layer(self.n))

    @property
    def parameters(self) -> int:
        """This counts the weights and biases that are not zero by construction."""
        return parameter_count(self.n, self.dim)


@dataclass(frozen=True, eq=False, repr=False)
class Rate:
    """A rate holds a discrepancy at each of the atom counts `n`. `values` has a row for each seed.

    A value at or below `resolution` was too small to resolve, and takes no part in the slope.
    """

    n: Floats
    values: Floats
    dim: int
    resolution: float = 0.0
    discrepancy: str | None = None
    cases: Sequence[Case] = ()

    def __repr__(self) -> str:
        counts = f"n from {self.n[0]:,.0f} to {self.n[-1]:,.0f}, {len(self.values)} seeds"
        return f"Rate(slope {self.slope:.2f} ± {self.slope_error:.2f}, {counts})"

    @property
    def mean(self) -> Floats:
        return self.values.mean(axis=0)

    @property
    def band(self) -> Floats:
        """The band has two rows, which are the 10% and 90% quantiles over the seeds."""
        return np.quantile(self.values, BAND, axis=0)

    @property
    def slope(self) -> float:
        """The slope of log discrepancy against log n is fitted to each seed from n = 8 on, and then averaged.

        The slope is NaN if fewer than two counts lie above the resolution.
        """
        return float(self._slopes().mean())

    @property
    def slope_error(self) -> float:
        """The standard error of the slope is taken across seeds, because the points of one seed share their atoms."""
        return float(self._slopes().std(ddof=1) / np.sqrt(len(self.values)))

    def size_for(self, error: float) -> NetworkSize | None:
        """Return the smallest network found whose mean discrepancy is at most `error`, or None if the curve is flat.

        A "measured" size is the first of the counts `n` that meets the error. Nothing is interpolated, since a
        curve can drop in steps; measure more counts for a finer answer. Beyond them, n follows the slope.
        """
        meets = self.mean <= positive_number(error, "error")
        if meets.any():
            return NetworkSize(int(self.n[meets].min()), self.dim, "measured")
        excess = math.log(self.mean[-1] / error)
        if not self._is_resolved[-1] or not excess <= -self.slope * MAX_LOG_N:
            return None
        return NetworkSize(math.ceil(self.n[-1] * math.exp(-excess / self.slope)), self.dim, "extrapolated")

    def to_frame(self) -> "DataFrame":
        """Return a pandas table with the columns n, seed and value, and a row for each measurement."""
        from pandas import DataFrame

        seed, column = np.indices(self.values.shape).reshape(2, -1)
        return DataFrame({"n": self.n[column].astype(int), "seed": seed, "value": self.values.ravel()})

    @property
    def _is_resolved(self) -> np.ndarray:
        return self.values.min(axis=0) > self.resolution

    def _slopes(self) -> Floats:
        n, values = self.n[self._is_resolved], self.values[:, self._is_resolved]
        if len(n) < 2:
            return np.full(len(values), np.nan)
        used = n >= min(FIT_FROM, n[-2])
        return np.polyfit(np.log(n[used]), np.log(values[:, used]).T, 1)[0]


def measure_rate(
    target: TargetLike,
    discrepancy: str,
    *,
    n: Sequence[int] = POWERS_OF_TWO,
    seeds: int = 10,
    kernel: Kernel | None = None,
    method: Method = "iid",
) -> Rate:
    """Measure "w1", "mmd" or "ksd" at each count in `n`, for the seeds 0 to `seeds` − 1.

    >>> from pushviz import preset
    >>> rate = measure_rate(preset("one"), "mmd", n=[16, 64, 256], seeds=20)
    >>> round(rate.slope, 1), rate.size_for(0.1).basis
    (-0.5, 'measured')
    """
    distance = as_distance(discrepancy)
    counts = sorted({whole_number(count, "each n", least=1) for count in np.ravel(n).tolist()})
    if len(counts) < 2:
        raise InputError("n must list at least two different atom counts, to fit a slope to.")
    target = as_distribution(target)
    chosen = kernel_of_study(kernel, distance, method, target)
    cases = tuple(Case(target, target, count, chosen, method) for count in counts)
    values = measure_cases(distance, cases, whole_number(seeds, "seeds", least=2)).values
    consequence = " The slope leaves those counts out, and is NaN unless two others remain."
    resolution = distance.resolution(target, chosen)
    warn_if_unresolved(np.full(len(cases), resolution), values, "n", counts, consequence)
    return Rate(np.array(counts, dtype=float), values, target.dim, resolution, discrepancy, cases)


def warn_if_unresolved(
    limits: Floats, measured: Floats, setting: str, values: Sequence[float], consequence: str = ""
) -> None:
    """Warn about the columns of `measured` that reach their resolution in `limits`, naming them by their `values`."""
    if (is_unresolved := measured.min(axis=0) <= limits).any():
        where = ", ".join(f"{value:g}" for value in np.array(values)[is_unresolved])
        warnings.warn(
            f"At {setting} = {where} the discrepancy reaches {limits[is_unresolved].max():.1g}, the least that can be "
            f"resolved.{consequence}",
            stacklevel=3,
        )
