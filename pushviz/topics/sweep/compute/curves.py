"""One curve of the Sweep page, as far as it has been measured."""

from functools import partial

import numpy as np

from pushviz.discrepancy.distance import Distance
from pushviz.pipeline.curves import Measurement, resolution_of
from pushviz.pipeline.jobs import Job, Pending
from pushviz.pipeline.results import Results, remembered
from pushviz.pipeline.seeds import known_sweep
from pushviz.scenario.model import Scenario
from pushviz.studies.cases import Case
from pushviz.studies.sweeps import Sweep
from pushviz.topics.sweep.compute.cases import cases_along


def sweep_of(
    curve: Scenario, distance: Distance, over: str, values: tuple[float, ...], results: Results, place: int = 0
) -> Sweep | None:
    """Return the curve, which has this `place` on its chart, or None while none of it is known and resolved."""
    arguments = distance, over, values, cases_along(curve, over, values), curve.seeds
    match result := results.poll(remembered(Job(_resolved, arguments), partial(_resolved, *arguments, place=place))):
        case Pending(so_far):
            return so_far
    return result.require()


def _resolved(
    distance: Distance,
    over: str,
    values: tuple[float, ...],
    cases: tuple[Case, ...],
    seeds: int,
    results: Results,
    place: int,
) -> Sweep | None:
    """Without the values at which some seed cannot be told from zero."""
    sweep = known_sweep(results, distance, over, values, cases, seeds, place)
    if sweep is None:
        return None
    limits = [resolution_of(results, Measurement(distance, c.target, c.placer, c.kernel)) for c in sweep.cases]
    kept = np.flatnonzero(np.vstack([sweep.measured, sweep.true_samples]).min(axis=0) > limits)
    tables = sweep.measured[:, kept], sweep.true_samples[:, kept]
    return Sweep(over, sweep.values[kept], *tables, distance.name) if len(kept) else None
