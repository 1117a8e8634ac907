"""The Dimension page's measurements. The bandwidth grows like √(d/2)."""

from functools import lru_cache
from typing import NamedTuple

from pushviz.arrays import Floats
from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import MMD
from pushviz.discrepancy.kernels import Kernel
from pushviz.measures.target import Distribution
from pushviz.measures.variants import WrongModel
from pushviz.pipeline.construction import kernel_of
from pushviz.pipeline.curves import Measurement
from pushviz.pipeline.results import Results
from pushviz.pipeline.seeds import as_rate, cases_of, known_part, known_sweep
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.studies.cases import Case
from pushviz.studies.rates import Rate
from pushviz.studies.sweeps import Sweep, case_at

DIMENSIONS = (1, 2, 4, 8, 16, 32, 64)
COUNTS = (4, 8, 16, 32, 64, 128, 256)


class DimensionCurve(NamedTuple):
    rate: Rate
    lower: Floats  # the ends of the mean's range: for W1 above the plane its statistical range
    upper: Floats


def dimension_curve(scenario: Scenario, results: Results, distance: Distance, dim: int) -> DimensionCurve | None:
    """Return as much of the curve in `dim` dimensions as is known, or None if there is none."""
    case = _case(target_of(scenario).distribution, kernel_of(scenario), dim, None)
    if distance.why_undefined(case.target, case.kernel):  # Dropping a coordinate can lose the score that KSD needs.
        return None
    seeds = sampled_seeds(scenario) if distance.is_sampled_in(dim) else scenario.seeds
    measurement = Measurement(distance, case.target, case.placer, case.kernel)
    known = known_part(results, distance, cases_of(measurement, COUNTS), seeds)
    rate = as_rate(results, measurement, COUNTS, known)
    return DimensionCurve(rate, known.table.lower.mean(axis=0), known.table.upper.mean(axis=0)) if rate else None


def sampled_seeds(scenario: Scenario) -> int:
    """Where the target must be sampled, the seeds differ less and take longer, so there are fewer of them."""
    return max(2, scenario.seeds // 2)


def gaussian_sweep(scenario: Scenario, results: Results) -> Sweep | None:
    """Return the MMD of atoms from one Gaussian with the target's moments, in each dimension."""
    target, kernel = target_of(scenario).distribution, kernel_of(scenario)
    cases = [_case(target, kernel, dim, WrongModel("gaussian")) for dim in DIMENSIONS]
    return known_sweep(results, MMD, "dim", DIMENSIONS, cases, scenario.seeds)


@lru_cache(maxsize=32)
def _case(target: Distribution, kernel: Kernel, dim: int, wrong: WrongModel | None) -> Case:
    return case_at("dim", dim, target, wrong, COUNTS[-1], kernel, "iid")
