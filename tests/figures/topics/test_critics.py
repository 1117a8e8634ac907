import numpy as np
import pytest
import shapely

from pushviz.figures.model.theme import DIVERGING_STEPS, LIGHT, diverging
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from tests.figures.page import draw


def colour_at(bands, point):
    """Its place in the palette, or None. A point is in a band if an odd number of the band's rings surround it."""
    is_around = [shapely.contains_xy(shapely.Polygon(ring), *point) for ring in np.split(bands.xy, bands.starts[1:-1])]
    filled = np.flatnonzero(np.bincount(bands.colour_of, is_around) % 2)
    return filled[0] if len(filled) else None


@pytest.mark.parametrize("plane", [0, 1])
def test_too_many_atoms_have_the_solvers_colour_and_empty_corners_have_none(plane):
    scenario = Scenario(target="two", n=32, atom_weights=(0, 1))
    shown = draw(["critics"], scenario, LIGHT)["critics"].planes[plane]
    bands, (missed, crowded) = shown.marks[0], target_of(scenario).mixture.means
    assert bands.palette == diverging(LIGHT) and bands.palette[-1] == LIGHT.surplus
    assert colour_at(bands, crowded) > DIVERGING_STEPS > colour_at(bands, missed)
    assert colour_at(bands, np.add(shown.window[:2], 0.01)) is None
