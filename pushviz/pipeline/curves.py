"""The distance of one set of atoms at several counts n, gathered from whichever jobs have finished."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.distance import Distance, KernelDistance, pair_seconds
from pushviz.discrepancy.histograms import PairHistograms, pair_histograms
from pushviz.discrepancy.kernels import Kernel
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import atom_spec_of, kernel_of
from pushviz.pipeline.jobs import Job, Pending, Priority
from pushviz.pipeline.results import Results, ready_values
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.studies.cases import CaseGroup, measure_group, shares_pass
from pushviz.studies.placement import Placer
from pushviz.studies.rates import POWERS_OF_TWO

FIRST_PASS = 256  # A curve of this many atoms is quick enough to follow a drag.
MAX_BINNED_SECONDS = 0.003  # This is the limit for one curve, and eleven curves follow the bandwidth's slider.


class Measurement(NamedTuple):
    """A measurement asks for one distance between a target and the atoms that a placer gives."""

    distance: Distance
    target: Distribution
    placer: Placer
    kernel: Kernel

    @property
    def has_rate(self) -> bool:
        return self.distance.has_rate(self.target, self.kernel)

    def with_seed(self, seed: int) -> "Measurement":
        return self._replace(placer=replace(self.placer, seed=seed))

    def job(self, counts: Sequence[int]) -> Job[Floats]:
        """Return the job that measures these counts in one pass. Its result has the shape (3, 1, counts)."""
        distance, target, placer, kernel = self
        group = CaseGroup(distance, target, placer, counts, (distance.effective_kernel(kernel),))
        return Job(measure_group, (group,), group.seconds)


def measurement_of(scenario: Scenario, distance: Distance) -> Measurement:
    """Return the measurement of the atoms that are on the screen."""
    return Measurement(distance, target_of(scenario).distribution, atom_spec_of(scenario), kernel_of(scenario))


def measured(results: Results, measurement: Measurement, counts: Sequence[int], priority: Priority) -> dict[int, float]:
    """Return the distance at those of `counts` that are ready."""
    if not shares_pass(measurement.distance, measurement.placer, max(counts)):
        tables = ready_values({n: results.poll(measurement.job((n,)), priority) for n in counts})
        return {n: float(table[0, 0, 0]) for n, table in tables.items()}
    result = results.poll(measurement.job(range(1, max(counts) + 1)), priority)
    if isinstance(result, Pending) and max(counts) > FIRST_PASS and priority < Priority.BACKGROUND:
        result = results.poll(measurement.job(range(1, FIRST_PASS + 1)), priority)
    curve = result.value_or(np.empty((1, 1, 0)))[0, 0]
    return {n: float(curve[n - 1]) for n in counts if n <= len(curve)}


def live_curve(results: Results, measurement: Measurement, counts: Sequence[int]) -> dict[int, float]:
    """Return what `measured` does, but from histograms where possible, so that a new bandwidth needs no job."""
    from_bins = None
    if can_bin(measurement) and max(counts) == POWERS_OF_TWO[-1]:
        from_bins = binned(results, measurement, POWERS_OF_TWO)
    if from_bins is None:
        return measured(results, measurement, counts, Priority.CURVE)
    values = dict(zip(POWERS_OF_TWO, from_bins.tolist(), strict=True))
    if others := [n for n in counts if n not in values]:
        longest = FIRST_PASS if max(others) <= FIRST_PASS else max(counts)  # The same job then serves the next n.
        values = measured(results, measurement, [*others, longest], Priority.CURVE) | values
    return {n: values[n] for n in counts if n in values}


def can_bin(measurement: Measurement) -> bool:
    """Return whether histograms of the atoms' pairs would leave only a little work for each new bandwidth."""
    distance, target, placer, kernel = measurement
    if not (isinstance(distance, KernelDistance) and kernel.is_radial and placer.is_random):
        return False
    return distance.seconds_from_histograms(target, kernel, POWERS_OF_TWO[-1]) <= MAX_BINNED_SECONDS


def binned(results: Results, measurement: Measurement, counts: Sequence[int]) -> Floats | None:
    """Return the distance at each count, or None until a worker has binned the pairs. It waits for a drag to end."""
    distance, target, placer, kernel = measurement
    assert isinstance(distance, KernelDistance)
    job = Job(_pairs, (target, placer, tuple(counts)), 6 * pair_seconds(counts[-1], target.dim))
    pairs = results.poll(job, Priority.BACKGROUND).value_or(None)
    return None if pairs is None else distance.from_histograms(target, pairs, (kernel,))[0]


def resolution_of(results: Results, measurement: Measurement) -> float:
    """Return the smallest value that can be told from zero. The answer is 0 until that value has been computed."""
    distance, target, _, kernel = measurement
    if not (seconds := distance.setup_seconds(target)):
        return distance.resolution(target, kernel)
    return results.poll(Job(type(distance).resolution, (distance, target, kernel), seconds)).value_or(0.0)


def rms_of(results: Results, measurement: Measurement) -> float | None:
    """Return √n times the root-mean-square distance of n independent atoms, or None if that is pending or unknown."""
    distance, target, _, kernel = measurement
    if not (isinstance(distance, KernelDistance) and measurement.has_rate):
        return None
    return results.poll(Job(type(distance).rms, (distance, target, kernel), distance.rms_seconds(target))).value_or(
        None
    )


def _pairs(target: Distribution, placer: Placer, counts: tuple[int, ...]) -> PairHistograms:
    """These histograms serve both MMD and KSD."""
    points, masses = placer.place(counts[-1])
    return pair_histograms(points, masses, counts, target.score(points) if target.has_score else None)
