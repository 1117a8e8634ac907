import numpy as np
import pytest

import pushviz as pv
from pushviz.scenario.model import Scenario
from tests.figures.page import draw


@pytest.mark.parametrize("n", [1, 2, 5, 8])
def test_each_match_is_won_by_the_higher_plane(n):
    probe, transport = (-0.4, 0.9), pv.solve(pv.preset("three").sample(n))
    heights = transport.points @ probe + transport.offsets
    plane = draw(["network"], Scenario(n=n, probe=probe))["network"].planes[1]
    results = [text.split(" beats ") for mark in plane.marks for text in mark.texts if " beats " in text]
    assert all(heights[int(winner) - 1] > heights[int(loser) - 1] for winner, loser in results)
    assert sorted(int(loser) - 1 for _, loser in results) == np.delete(np.arange(n), heights.argmax()).tolist()
