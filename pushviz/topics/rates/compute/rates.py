"""One way of placing atoms, measured over seeds: its rate, and the atoms that reach a given error."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pushviz.discrepancy.distance import Distance, KernelDistance
from pushviz.pipeline.construction import kernel_of, no_ksd, unedited_spec
from pushviz.pipeline.curves import Measurement, measured
from pushviz.pipeline.jobs import Priority
from pushviz.pipeline.results import Results
from pushviz.pipeline.seeds import known_rate
from pushviz.scenario.model import MAX_ATOMS, Scenario
from pushviz.scenario.target import target_of
from pushviz.studies.cases import shares_pass
from pushviz.studies.placement import METHODS, Method
from pushviz.studies.rates import POWERS_OF_TWO, NetworkSize, Rate

SEEDS_FOR_CHOSEN_ATOMS = 3  # these vary little from seed to seed, and cost more
SEEDS_TRIED = 3  # at a size that was not measured, for one that meets the error
PRECISION = 1 / 16  # bisection ends when it knows n to within this share


class SizeEstimate(NamedTuple):
    """`size` is None if the curve is flat. `seed` gives atoms that meet the error at that size, if one was found."""

    size: NetworkSize | None
    seed: int | None = None


@dataclass(frozen=True)
class Study:
    """A study repeats one measurement over counts and seeds. Its methods return what is known so far."""

    measurement: Measurement
    counts: Sequence[int]
    seeds: int

    def rate(self, results: Results) -> Rate | None:
        return known_rate(results, self.measurement, self.counts, self.seeds)

    def is_whole(self, rate: Rate) -> bool:
        return rate.values.shape == (self.seeds, len(self.counts))

    def size_for(self, results: Results, error: float) -> SizeEstimate | None:
        """A "measured" size is a count at which the mean over the seeds was evaluated, and is at most `error`."""
        comes_in_one_pass = shares_pass(self.measurement.distance, self.measurement.placer, self.counts[-1])
        study = replace(self, counts=range(1, self.counts[-1] + 1)) if comes_in_one_pass else self
        rate = study.rate(results)
        if rate is None:
            return None
        size = rate.size_for(error)
        if size is None or not study.is_whole(rate):
            return SizeEstimate(size)
        if size.basis != "measured":
            return SizeEstimate(size, self.seed_for(results, size.n, error))
        n, values = size.n, rate.values[:, study.counts.index(size.n)].tolist()
        if not comes_in_one_pass:
            n, values = self._bisect(results, n, values, error)
        # The mean meets the error, so some seed does. The nearest to the error is the most typical of them.
        return SizeEstimate(replace(size, n=n), values.index(max(value for value in values if value <= error)))

    def seed_for(self, results: Results, n: int, error: float) -> int | None:
        """Return the first of a few seeds whose n atoms meet the error."""
        if n > MAX_ATOMS:
            return None
        for seed in range(SEEDS_TRIED):
            value = self._value(results, n, seed)
            if value is None:
                return None
            if value <= error:
                return seed
        return None

    def _bisect(self, results: Results, meets: int, values: list[float], error: float) -> tuple[int, list[float]]:
        """Search down to the previous power of two for a smaller count, and return it with each seed's value."""
        fails = meets // 2
        while meets - fails > max(1, PRECISION * fails):
            middle = (fails + meets) // 2
            asked = [self._value(results, middle, seed) for seed in range(self.seeds)]
            known = [value for value in asked if value is not None]
            if len(known) < self.seeds:
                break
            if sum(known) / self.seeds <= error:
                meets, values = middle, known
            else:
                fails = middle
        return meets, values

    def _value(self, results: Results, n: int, seed: int) -> float | None:
        return measured(results, self.measurement.with_seed(seed), [n], Priority.CURVE).get(n)


def study_of(scenario: Scenario, distance: Distance, method: Method) -> Study:
    spec = unedited_spec(scenario, method, 0)
    measurement = Measurement(distance, spec.model, spec, kernel_of(scenario))
    if method == "iid":
        return Study(measurement, POWERS_OF_TWO, scenario.seeds)
    return Study(measurement, POWERS_OF_TWO[:-1], min(scenario.seeds, SEEDS_FOR_CHOSEN_ATOMS))


def methods_of(scenario: Scenario) -> list[Method]:
    return [method for method in METHODS if method != "stein" or not no_ksd(scenario)]


def bound_of(scenario: Scenario, distance: Distance) -> float | None:
    """Return what √n times the distance of n i.i.d. atoms stays below, with the scenario's confidence.

    The answer is None where theory gives no number. The bound on W1, for example, has no known constant.
    """
    target, kernel = target_of(scenario).distribution, kernel_of(scenario)
    if isinstance(distance, KernelDistance) and distance.has_bound(target, kernel):
        return distance.bound(target, kernel, scenario.confidence)
    return None


def bounded_size(scenario: Scenario, results: Results, distance: Distance, bound: float) -> SizeEstimate | None:
    """Return the number of i.i.d. atoms that theory shows to be enough for the scenario's error."""
    n = math.ceil((bound / scenario.epsilon) ** 2)
    seed = study_of(scenario, distance, "iid").seed_for(results, n, scenario.epsilon)
    return SizeEstimate(NetworkSize(n, 2, "bounded"), seed)
