"""Cases measured over seeds, as far as their jobs have finished. A few seeds of every case come first."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.cases import Case, CaseGroup, Discrepancy, Measurements, measure_cases, measure_group
from pushviz.discrepancy.wasserstein import quick_w1
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import AtomSpec
from pushviz.pipeline.curves import (
    FIRST_PASS,
    Measurement,
    binned,
    can_bin,
    floor_of,
    kernel_mean_cost,
    pairs_cost,
    similarity_cost,
    w1_cost,
)
from pushviz.pipeline.jobs import Job, Priority
from pushviz.pipeline.results import Results, postpone
from pushviz.placement import place_atoms
from pushviz.rates import BAND, Rate
from pushviz.sweeps import Sweep, floor_plan

FIRST_SEEDS = 2


class KnownPart(NamedTuple):
    """The cases whose first seeds are known, and the seeds that are known for all of those."""

    columns: Ints
    table: Measurements


def known_part(results: Results, discrepancy: Discrepancy, cases: Sequence[Case], seeds: int) -> KnownPart:
    table = measure_cases(discrepancy, cases, seeds, partial(_poll, results, FIRST_SEEDS))
    is_known = np.isfinite(table.values)
    columns = np.flatnonzero(is_known[:FIRST_SEEDS].all(axis=0))
    rows = is_known[:, columns].all(axis=1)
    return KnownPart(columns, Measurements(*(values[rows][:, columns] for values in table)))


def known_sweep(
    results: Results, discrepancy: Discrepancy, over: str, values: Sequence[float], cases: Sequence[Case], seeds: int
) -> Sweep | None:
    """What `pushviz.sweep` gives, for the values and seeds that are known. None until there are some."""
    true_cases, true_seeds = floor_plan(cases, seeds)
    measured = known_part(results, discrepancy, cases, seeds)
    floor = measured if true_cases == list(cases) else known_part(results, discrepancy, true_cases, true_seeds)
    columns, in_measured, in_floor = np.intersect1d(measured.columns, floor.columns, return_indices=True)
    if not len(columns):
        return None
    tables = measured.table.values[:, in_measured], floor.table.values[:, in_floor]
    return Sweep(over, np.array(values, dtype=float)[columns], *tables, discrepancy, [cases[k] for k in columns])


def known_rate(results: Results, measurement: Measurement, counts: Sequence[int], seeds: int) -> Rate | None:
    """None until two counts are known."""
    return as_rate(
        results, measurement, counts, known_part(results, measurement.discrepancy, cases_of(measurement, counts), seeds)
    )


def as_rate(results: Results, measurement: Measurement, counts: Sequence[int], known: KnownPart) -> Rate | None:
    if len(known.columns) < 2:
        return None
    n, floor = np.array(counts, dtype=float)[known.columns], floor_of(results, measurement)
    return Rate(n, np.maximum(known.table.values, floor), measurement.target.dim, floor)


def seed_band(iid: Measurement, counts: tuple[int, ...], seeds: int, results: Results) -> Floats:
    """The band's two rows, once all of it is known. From the atoms' histograms, it keeps up with the bandwidth."""

    def from_histograms(group: CaseGroup, seed: int) -> Floats | None:
        values = binned(results, iid.with_seed(seed), group.counts)
        return None if values is None else np.broadcast_to(values, (3, 1, len(values)))

    if iid.discrepancy == "w1":
        values = np.array([_quick_w1_curve(results, iid.target, counts, seed) for seed in range(seeds)])
    else:
        measure = from_histograms if can_bin(iid) else partial(_poll, results, 0)
        values = measure_cases(iid.discrepancy, cases_of(iid, counts), seeds, measure).values
    floor = floor_of(results, iid)
    return postpone() if np.isnan(values).any() else np.quantile(np.maximum(values, floor), BAND, axis=0)


def cases_of(measurement: Measurement, counts: Sequence[int]) -> list[Case]:
    spec = measurement.spec
    assert spec.placement != "rows" and not spec.moved, "such atoms do not depend on a seed"
    return [Case(measurement.target, spec.target, n, measurement.kernel, spec.placement) for n in counts]


def _quick_w1_curve(results: Results, target: Distribution, counts: tuple[int, ...], seed: int) -> Floats:
    """NaN where it is pending. The small counts share a job, as each takes no longer than sending it to a worker."""
    parts = [tuple(n for n in counts if n <= FIRST_PASS), *((n,) for n in counts if n > FIRST_PASS)]
    jobs = {part: Job(_quick_w1s, (target, part, seed), w1_cost(part[-1])) for part in parts}
    return np.hstack([results.poll(jobs[part], Priority.BACKGROUND).value_or([np.nan] * len(part)) for part in parts])


def _quick_w1s(target: Distribution, counts: tuple[int, ...], seed: int) -> list[float]:
    return [quick_w1(target, *place_atoms(target, n, seed=seed)) for n in counts]


def _poll(results: Results, urgent_seeds: int, group: CaseGroup, seed: int) -> Floats | None:
    """The executor takes cheap jobs first, so a later seed is made to look dearer."""
    if seed < urgent_seeds:
        return results.poll(Job(measure_group, (group, seed), _cost(group))).value_or(None)
    job = Job(measure_group, (group, seed), (1 + seed) * _cost(group))
    return results.poll(job, Priority.BACKGROUND).value_or(None)


def _cost(group: CaseGroup) -> float:
    discrepancy, target, placer, counts, kernels = group
    n = counts[-1]
    placing = AtomSpec(placer.model, placer.method).cost(n)
    if discrepancy == "w1":
        return placing + w1_cost(n)
    passes = min(len(kernels), 3) if placer.method == "iid" else len(kernels)
    means = len(kernels) * kernel_mean_cost(discrepancy, target, kernels[0], n)
    similarities = len(kernels) * similarity_cost(target) if discrepancy == "mmd" else 0
    return placing + 5e-4 + passes * pairs_cost(n, target.dim) + means + similarities
