import numpy as np
import pytest

from pushviz.figures.model.series import Band, Dots
from pushviz.scenario.model import Scenario
from tests.figures.page import draw


def areas(chart):
    return [np.trapezoid(band.high, band.x) for band in chart.series if isinstance(band, Band)]


@pytest.mark.parametrize("source", ["gaussian", "ball"])
def test_each_cell_has_an_equal_area_under_the_sources_density(source):
    assert areas(draw(["line_source"], Scenario(n=5, source=source))["line_source"]) == pytest.approx(
        [0.2] * 5, abs=4e-3
    )


@pytest.mark.parametrize("target", ["three", "penguins", "checkerboard", "banana"])
def test_the_targets_density_has_area_one_and_the_staircases_atoms(target):
    chart, stairs = draw(["line_target", "staircase"], Scenario(n=5, target=target)).values()
    assert areas(chart) == pytest.approx([1], abs=0.02)
    assert [dot.x[0] for dot in chart.series if isinstance(dot, Dots)] == [step.y[0] for step in stairs.series[1:]]
