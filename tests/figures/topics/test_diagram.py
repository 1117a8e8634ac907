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


@pytest.mark.parametrize(
    ("layer", "unit", "words"),
    [
        (1, 3, "a is the height of plane 1, and b is the height of plane 2. This unit says by how much a wins"),
        (1, 10, "Here a is the height of plane 5. This unit passes on the size of a where a is negative"),
        (3, 4, "a is the highest of planes 1 to 4, and b is the height of plane 5. This unit says by how much b wins"),
    ],
)
def test_a_units_picture_names_its_inputs_and_the_highest_plane_of_each_region(layer, unit, words):
    scene = draw(["rounds"], Scenario(n=5, layer=layer, unit=unit))["rounds"]
    assert words in scene.caption
    transport, labels = pv.solve(pv.preset("three").sample(5)), scene.planes[1].marks[-1]
    named = np.array([int(text.split()[1]) - 1 for text in labels.texts])
    heights = labels.xy @ transport.points[named].T + transport.offsets[named]
    assert heights.argmax(axis=1).tolist() == list(range(len(named)))
