import numpy as np
import pytest

import pushviz as pv
from pushviz.discrepancy.distances import as_distance
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.construction import atom_spec_of
from pushviz.pipeline.curves import measured, measurement_of
from pushviz.pipeline.jobs import Priority
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import InlineExecutor, Results
from pushviz.scenario.model import Scenario
from pushviz.topics.playground.figures.curves import curve
from tests.figures.page import draw


@pytest.mark.parametrize("name", ["mmd", "ksd"])
def test_once_the_pairs_are_binned_a_new_bandwidth_needs_no_job(name):
    draw([name], Scenario())
    results = Results(Pool(workers=0), curve_seconds=0.002)
    band, *_, line, _ = curve(View(Scenario(bandwidth=0.7771), LIGHT, results), as_distance(name)).series
    assert not results.waiting

    three, kernel, measure = pv.preset("three"), pv.Kernel("gaussian", 0.7771), getattr(pv, name)
    assert line.y == pytest.approx([measure(three, three.sample(int(n)), kernel) for n in line.x], rel=1e-6)
    seeds = [measure(three, three.sample(64, seed), kernel) for seed in range(10)]
    assert (band.low[6], band.high[6]) == pytest.approx(np.quantile(seeds, [0.1, 0.9]))


@pytest.mark.parametrize("name", ["mmd", "ksd"])
def test_rows_chosen_by_mass_are_measured_with_the_masses_that_they_have_at_each_n(name):
    rng = np.random.default_rng(0)
    rows = np.column_stack([pv.preset("three").sample(40), rng.lognormal(size=40)]).tolist()
    scenario = Scenario(placement="rows", rows=rows, rows_by_mass=True)
    curve = measured(Results(InlineExecutor()), measurement_of(scenario, as_distance(name)), [4, 40], Priority.CURVE)
    points, masses = atom_spec_of(scenario).place(4)
    assert curve[4] == pytest.approx(getattr(pv, name)(pv.preset("three"), points, pv.Kernel("gaussian", 0.5), masses))
