"""Discrepancies over n for one set of atoms, gathered from whichever jobs have finished."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.bandwidths import ksd_table, mmd_table
from pushviz.discrepancy.bounds import rms_ksd, rms_mmd
from pushviz.discrepancy.histograms import PairHistograms, pair_histograms
from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.ksd import ksd_curve
from pushviz.discrepancy.mmd import mmd_curve, mmd_floor
from pushviz.discrepancy.wasserstein import Estimate, wasserstein1
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import AtomSpec, atoms, terms
from pushviz.pipeline.jobs import NEVER_INLINE, Job, Pending, Priority
from pushviz.pipeline.results import Results, ready_values
from pushviz.rates import POWERS_OF_TWO, Discrepancy

FIRST_PASS = 256  # a short curve that is cheap enough to follow a drag
MAX_BINNED_COST = 0.003  # seconds for one curve, eleven of which follow the bandwidth
ROUNDING = 1e-9  # of W1, as a share of the target's spread


class Measurement(NamedTuple):
    """What is measured: a discrepancy between a target and some atoms."""

    discrepancy: Discrepancy
    target: Distribution
    spec: AtomSpec
    kernel: Kernel

    @property
    def has_rms(self) -> bool:
        """Whether theory gives a finite root mean square for i.i.d. atoms, which falls like 1/√n."""
        if self.discrepancy == "mmd":
            return self.kernel.is_radial or math.isfinite(self.target.variance)
        return self.discrepancy == "ksd" and not self.target.score_is_fitted

    @property
    def has_rate(self) -> bool:
        """Whether theory says how fast it falls for i.i.d. atoms."""
        return self.target.assumptions.third_moment is not False if self.discrepancy == "w1" else self.has_rms

    def with_seed(self, seed: int) -> "Measurement":
        return self._replace(spec=replace(self.spec, seed=seed))


def measured(results: Results, measurement: Measurement, counts: Sequence[int], priority: Priority) -> dict[int, float]:
    """The discrepancy at those of `counts` that are ready."""
    if measurement.discrepancy == "w1":
        jobs = {n: w1_job(measurement.target, measurement.spec, n) for n in counts}
        estimates = ready_values({n: results.poll(job, priority) for n, job in jobs.items()})
        return {n: estimate.value for n, estimate in estimates.items()}
    if not measurement.spec.is_nested:
        curves = ready_values({n: results.poll(_curve_job(measurement, n), priority) for n in counts})
        return {n: float(curve[-1]) for n, curve in curves.items()}
    result = results.poll(_curve_job(measurement, max(counts)), priority)
    if isinstance(result, Pending) and max(counts) > FIRST_PASS and priority < Priority.BACKGROUND:
        result = results.poll(_curve_job(measurement, FIRST_PASS), priority)
    curve = result.value_or(np.empty(0))
    return {n: float(curve[n - 1]) for n in counts if n <= len(curve)}


def live_curve(results: Results, measurement: Measurement, counts: Sequence[int]) -> dict[int, float]:
    """As `measured`. Once the atoms' pairs have been binned, a new bandwidth needs no sum over them all."""
    from_bins = None
    if can_bin(measurement) and max(counts) == POWERS_OF_TWO[-1]:
        from_bins = binned(results, measurement, POWERS_OF_TWO)
    if from_bins is None:
        return measured(results, measurement, counts, Priority.CURVE)
    values = dict(zip(POWERS_OF_TWO, from_bins.tolist(), strict=True))
    if others := [n for n in counts if n not in values]:
        longest = FIRST_PASS if max(others) <= FIRST_PASS else max(counts)  # the same job serves the next n
        values = measured(results, measurement, [*others, longest], Priority.CURVE) | values
    return {n: values[n] for n in counts if n in values}


def can_bin(measurement: Measurement) -> bool:
    """Histograms pay where the rest of the work is slight."""
    discrepancy, target, spec, kernel = measurement
    is_quick = kernel_mean_cost(discrepancy, target, kernel, POWERS_OF_TWO[-1]) <= MAX_BINNED_COST
    return discrepancy != "w1" and kernel.is_radial and spec.placement == "iid" and (is_quick or discrepancy == "ksd")


def binned(results: Results, measurement: Measurement, counts: tuple[int, ...]) -> Floats | None:
    """None until a worker has binned the atoms' pairs, which it does not begin during a drag."""
    discrepancy, target, spec, kernel = measurement
    job = Job(_pairs, (target, spec, counts), 6 * pairs_cost(counts[-1], target.dim))
    if (pairs := results.poll(job, Priority.BACKGROUND).value_or(None)) is None:
        return None
    return (mmd_table if discrepancy == "mmd" else ksd_table)(target, pairs, (kernel,))[0]  # quicker than a job


def floor_of(results: Results, measurement: Measurement, priority: Priority = Priority.CURVE) -> float:
    """A value at or below this cannot be told from zero."""
    if measurement.discrepancy != "mmd":
        return ROUNDING * measurement.target.spread if measurement.discrepancy == "w1" else 0.0
    job = Job(mmd_floor, (measurement.target, measurement.kernel), similarity_cost(measurement.target))
    return results.poll(job, priority).value_or(0.0)


def similarity_cost(target: Distribution) -> float:
    """Of E k(X, X′), which is needed once for each kernel."""
    return (1e-6 * target.dim**2 if isinstance(target, GaussianMixture) else 1e-5) * terms(target) ** 2


def w1_cost(n: int) -> float:
    return NEVER_INLINE + 6e-4 * n


def pairs_cost(n: int, dim: int) -> float:
    """Of one direct sum over the pairs of n atoms."""
    return (1.2e-8 + 5e-10 * dim) * n * n


def kernel_mean_cost(discrepancy: Discrepancy, target: Distribution, kernel: Kernel, n: int) -> float:
    """Of the target's kernel mean at n atoms, or for the KSD of its score."""
    nodes = 50 if discrepancy == "mmd" and kernel.name != "gaussian" else 5
    return 8e-9 * nodes * target.dim * terms(target) * (n + terms(target))


def w1_job(target: Distribution, spec: AtomSpec, n: int) -> Job[Estimate]:
    return Job(_w1, (target, spec, n), spec.cost(n) + w1_cost(n))


def rms_job(measurement: Measurement) -> Job[float]:
    """√n times the root-mean-square MMD or KSD of n independent atoms."""
    target, components = measurement.target, len(measurement.target.component_weights)
    if measurement.discrepancy == "mmd":
        return Job(rms_mmd, (target, measurement.kernel), similarity_cost(target))
    return Job(rms_ksd, (target, measurement.kernel), components * (2e-4 if target.dim == 2 else 1e-3 * target.dim))


def _w1(target: Distribution, spec: AtomSpec, n: int) -> Estimate:
    points, masses, _ = atoms(spec, n)
    return wasserstein1(target, points, masses)


def _curve_job(measurement: Measurement, n: int) -> Job[Floats]:
    discrepancy, target, spec, kernel = measurement
    cost = spec.cost(n) + pairs_cost(n, target.dim) + kernel_mean_cost(discrepancy, target, kernel, n)
    return Job(_curve, (measurement, n), cost)


def _pairs(target: Distribution, spec: AtomSpec, counts: tuple[int, ...]) -> PairHistograms:
    points, masses, _ = atoms(spec, counts[-1])
    return pair_histograms(points, masses, counts, target.score(points) if target.has_score else None)


def _curve(measurement: Measurement, n: int) -> Floats:
    points, masses, _ = atoms(measurement.spec, n)
    return (mmd_curve if measurement.discrepancy == "mmd" else ksd_curve)(
        measurement.target, points, measurement.kernel, masses
    )
