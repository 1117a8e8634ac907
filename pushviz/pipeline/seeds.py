"""Cases measured over several seeds, as far as their jobs have finished. The first seeds of every case come first."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.discrepancy.distance import Distance
from pushviz.pipeline.curves import Measurement, binned, can_bin, resolution_of
from pushviz.pipeline.jobs import Job, Priority
from pushviz.pipeline.results import Results, postpone
from pushviz.studies.cases import Case, CaseGroup, Measurements, measure_cases, measure_group, seconds_of_one_seed
from pushviz.studies.rates import BAND, Rate
from pushviz.studies.sweeps import Sweep, floor_plan

FIRST_SEEDS = 2
SLOW_SECONDS = 1.0  # If one seed of a sweep's curve takes longer than this, the curve is shown after that one seed.


class KnownPart(NamedTuple):
    """`columns` lists the cases whose first seeds are known, and `table` has the seeds known for all of them."""

    columns: Ints
    table: Measurements


def known_part(results: Results, distance: Distance, cases: Sequence[Case], seeds: int) -> KnownPart:
    return _known(measure_cases(distance, cases, seeds, partial(_poll, results, FIRST_SEEDS)), FIRST_SEEDS)


def _known(table: Measurements, first_seeds: int) -> KnownPart:
    is_known = np.isfinite(table.values)
    columns = np.flatnonzero(is_known[:first_seeds].all(axis=0))
    rows = is_known[:, columns].all(axis=1)
    return KnownPart(columns, Measurements(*(values[rows][:, columns] for values in table)))


def known_sweep(
    results: Results,
    distance: Distance,
    over: str,
    values: Sequence[float],
    cases: Sequence[Case],
    seeds: int,
    place: int = 0,
) -> Sweep | None:
    """Return what `pushviz.sweep` gives for the values and seeds that are known, or None until there are some.

    One whole curve is of more use than parts of many. So the first seeds go curve by curve, in the order of each
    curve's `place` on its chart. Among the charts, the curve that is quickest to measure goes first.
    """
    true_cases, true_seeds = floor_plan(cases, seeds)
    one_seed = seconds_of_one_seed(distance, list(dict.fromkeys([*cases, *true_cases])))
    first_seeds = FIRST_SEEDS if one_seed <= SLOW_SECONDS else 1

    def poll(group: CaseGroup) -> Floats | None:
        return _poll(results, first_seeds, group, (place, one_seed), group.work)

    measured = floor = _known(measure_cases(distance, cases, seeds, poll), first_seeds)
    if true_cases != list(cases):
        floor = _known(measure_cases(distance, true_cases, true_seeds, poll), first_seeds)
    columns, in_measured, in_floor = np.intersect1d(measured.columns, floor.columns, return_indices=True)
    if not len(columns):
        return None
    tables = measured.table.values[:, in_measured], floor.table.values[:, in_floor]
    return Sweep(over, np.array(values, dtype=float)[columns], *tables, distance.name, [cases[k] for k in columns])


def known_rate(results: Results, measurement: Measurement, counts: Sequence[int], seeds: int) -> Rate | None:
    """Return the rate over the counts and seeds that are known, or None until two counts are."""
    known = known_part(results, measurement.distance, cases_of(measurement, counts), seeds)
    return as_rate(results, measurement, counts, known)


def as_rate(results: Results, measurement: Measurement, counts: Sequence[int], known: KnownPart) -> Rate | None:
    if len(known.columns) < 2:
        return None
    n, resolution = np.array(counts, dtype=float)[known.columns], resolution_of(results, measurement)
    return Rate(n, np.maximum(known.table.values, resolution), measurement.target.dim, resolution)


def seed_band(iid: Measurement, counts: tuple[int, ...], seeds: int, results: Results) -> Floats:
    """Return the lower and upper edge of the band in which independent atoms fall, once all of it is known."""

    def from_histograms(group: CaseGroup) -> Floats | None:
        values = binned(results, iid.with_seed(group.placer.seed), group.counts)
        return None if values is None else np.broadcast_to(values, (3, 1, len(values)))

    measure = from_histograms if can_bin(iid) else partial(_poll, results, 0)
    values = measure_cases(iid.distance.rough, cases_of(iid, counts), seeds, measure).values
    resolution = resolution_of(results, iid)
    return postpone() if np.isnan(values).any() else np.quantile(np.maximum(values, resolution), BAND, axis=0)


def cases_of(measurement: Measurement, counts: Sequence[int]) -> list[Case]:
    """Return a case for each count. The atoms must be neither a table's rows nor moved by hand."""
    _, target, placer, kernel = measurement
    return [Case(target, placer.model, n, kernel, placer.method) for n in counts]


def _poll(
    results: Results, urgent_seeds: int, group: CaseGroup, turn: tuple[float, ...] = (), work: float = 0.0
) -> Floats | None:
    """Ask for one seed of a group. The later the seed is, the longer its job waits behind the others."""
    seed, seconds = group.placer.seed, group.seconds + group.setup_seconds
    if seed < urgent_seeds:
        return results.poll(Job(measure_group, (group,), seconds, turn=turn, work=work)).value_or(None)
    job = Job(measure_group, (group,), seconds, urgency=1 / (1 + seed), work=work)
    return results.poll(job, Priority.BACKGROUND).value_or(None)
