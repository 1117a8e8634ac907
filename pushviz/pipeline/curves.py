"""Discrepancies over n and over seeds, gathered from whichever jobs have finished."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.bounds import rms_ksd, rms_mmd
from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.ksd import ksd_curve
from pushviz.discrepancy.mmd import mmd_curve, mmd_floor
from pushviz.discrepancy.wasserstein import Estimate, wasserstein1
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import AtomSpec, atoms, terms
from pushviz.pipeline.jobs import NEVER_INLINE, Job, Pending, Priority
from pushviz.pipeline.results import Results, ready_values
from pushviz.rates import Discrepancy, Rate

FIRST_PASS = 256  # a short curve that is cheap enough to follow a drag
ROUNDING = 1e-9  # of W1, as a share of the target's spread


class Measurement(NamedTuple):
    """What is measured: a discrepancy between a target and the atoms of a recipe."""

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


def over_seeds(
    results: Results, measurement: Measurement, counts: Sequence[int], seeds: int, priority: Priority = Priority.CURVE
) -> Rate | None:
    """The rate over seeds 0 to `seeds` − 1, as far as it is known: the largest full table of two seeds or more."""
    rows = [measured(results, measurement.with_seed(seed), counts, priority) for seed in range(seeds)]
    lengths = [len(list(takewhile(row.__contains__, counts))) for row in rows]  # up to the first count that is missing
    best = np.empty((0, 0))
    for length in range(len(counts), 1, -1):
        rows_so_long = [row for row, known in zip(rows, lengths, strict=True) if known >= length]
        if len(rows_so_long) >= 2 and len(rows_so_long) * length > best.size:
            best = np.array([[row[n] for n in counts[:length]] for row in rows_so_long])
    if not best.size:
        return None
    n, floor = np.array(counts[: best.shape[1]], dtype=float), floor_of(results, measurement, priority)
    return Rate(n, np.maximum(best, floor), measurement.target.dim, floor)


def floor_of(results: Results, measurement: Measurement, priority: Priority = Priority.CURVE) -> float:
    """A value at or below this cannot be told from zero."""
    if measurement.discrepancy != "mmd":
        return ROUNDING * measurement.target.spread if measurement.discrepancy == "w1" else 0.0
    job = Job(mmd_floor, (measurement.target, measurement.kernel), similarity_cost(measurement.target))
    return results.poll(job, priority).value_or(0.0)


def similarity_cost(target: Distribution) -> float:
    """Of E k(X, X′), which is needed once for each kernel."""
    return (1e-6 * target.dim**2 if isinstance(target, GaussianMixture) else 1e-5) * terms(target) ** 2


def w1_job(target: Distribution, spec: AtomSpec, n: int) -> Job[Estimate]:
    return Job(_w1, (target, spec, n), NEVER_INLINE + spec.cost(n) + 6e-4 * n)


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
    components, dim = terms(measurement.target), measurement.target.dim
    nodes = 50 if measurement.discrepancy == "mmd" and measurement.kernel.name != "gaussian" else 5
    cost = (
        measurement.spec.cost(n) + (1.2e-8 + 5e-10 * dim) * n * n + 8e-9 * nodes * dim * components * (n + components)
    )
    return Job(_curve, (measurement, n), cost)


def _curve(measurement: Measurement, n: int) -> Floats:
    points, masses, _ = atoms(measurement.spec, n)
    return (mmd_curve if measurement.discrepancy == "mmd" else ksd_curve)(
        measurement.target, points, measurement.kernel, masses
    )
