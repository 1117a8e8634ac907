import numpy as np
import pytest

import pushviz as pv
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Results
from pushviz.scenario.model import Scenario
from pushviz.topics.playground.figures.curves import curve
from tests.figures.page import draw


@pytest.mark.parametrize("name", ["mmd", "ksd"])
def test_once_the_pairs_are_binned_a_new_bandwidth_needs_no_job(name):
    draw([name], Scenario())
    results = Results(Pool(workers=0), curve_seconds=0.002)
    band, *_, line, _ = curve(View(Scenario(bandwidth=0.7771), LIGHT, results), name).series
    assert not results.waiting

    three, kernel, measure = pv.preset("three"), pv.Kernel("gaussian", 0.7771), getattr(pv, name)
    assert line.y == pytest.approx([measure(three, three.sample(int(n)), kernel) for n in line.x], rel=1e-6)
    seeds = [measure(three, three.sample(64, seed), kernel) for seed in range(10)]
    assert (band.low[6], band.high[6]) == pytest.approx(np.quantile(seeds, [0.1, 0.9]))
