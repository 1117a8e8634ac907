"""The Dimension page's measurements. The bandwidth grows like √(d/2)."""

from functools import lru_cache
from typing import NamedTuple

from pushviz.arrays import Floats
from pushviz.cases import Case, Discrepancy
from pushviz.discrepancy.kernels import Kernel
from pushviz.measures.target import Distribution
from pushviz.measures.variants import WrongModel
from pushviz.pipeline.construction import AtomSpec, kernel_of
from pushviz.pipeline.curves import Measurement
from pushviz.pipeline.results import Results
from pushviz.pipeline.seeds import as_rate, cases_of, known_part, known_sweep
from pushviz.rates import Rate
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.sweeps import Sweep, case_at

DIMENSIONS = (1, 2, 4, 8, 16, 32, 64)
COUNTS = (4, 8, 16, 32, 64, 128, 256)


class DimensionCurve(NamedTuple):
    rate: Rate
    lower: Floats  # the ends of the mean's range: for W1 above the plane its statistical range
    upper: Floats


def dimension_curve(scenario: Scenario, results: Results, discrepancy: Discrepancy, dim: int) -> DimensionCurve | None:
    """As far as it is known."""
    case = _case(target_of(scenario).distribution, kernel_of(scenario), dim, None)
    if discrepancy == "ksd" and not case.target.has_score:  # dropping a coordinate can lose it
        return None
    is_sampled = discrepancy == "w1" and dim > 2  # seeds differ less, and cost more, there
    seeds = max(2, scenario.seeds // 2) if is_sampled else scenario.seeds
    measurement = Measurement(discrepancy, case.target, AtomSpec(case.target), case.kernel)
    known = known_part(results, discrepancy, cases_of(measurement, COUNTS), seeds)
    rate = as_rate(results, measurement, COUNTS, known)
    return DimensionCurve(rate, known.table.lower.mean(axis=0), known.table.upper.mean(axis=0)) if rate else None


def gaussian_sweep(scenario: Scenario, results: Results) -> Sweep | None:
    """The MMD of atoms from one Gaussian with the target's moments, in each dimension."""
    target, kernel = target_of(scenario).distribution, kernel_of(scenario)
    cases = [_case(target, kernel, dim, WrongModel("gaussian")) for dim in DIMENSIONS]
    return known_sweep(results, "mmd", "dim", DIMENSIONS, cases, scenario.seeds)


@lru_cache(maxsize=32)
def _case(target: Distribution, kernel: Kernel, dim: int, wrong: WrongModel | None) -> Case:
    return case_at("dim", dim, target, wrong, COUNTS[-1], kernel, "iid")
