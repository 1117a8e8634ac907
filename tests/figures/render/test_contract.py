"""The screen and the exports draw the same picture: each kind of mark and series, compared pixel by pixel."""

import io
from dataclasses import replace
from typing import get_args, get_type_hints

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter

from pushviz.figures.model.pictures import Chart, ColourBar, LegendEntry, Mark, Plane, Scene
from pushviz.figures.model.scales import linear_scale, log_scale
from pushviz.figures.model.series import DASHED, Band, Bars, Dots, ErrorBars, Line, Series
from pushviz.figures.model.theme import DARK, HUES, LIGHT, diverging
from pushviz.figures.parts import marks
from pushviz.figures.parts.images import image_mark
from pushviz.figures.render.still import still
from pushviz.scenario.model import Scenario
from tests.figures.page import draw

WIDTH, HEIGHT = 800, 420
WINDOW = (-2, -2, 2, 2)
SAME, SAME_WORDS = 0.07, 0.2  # of `mismatch`; the two set a line of text up to a pixel apart
RANDOM = np.random.default_rng(0)
SPOTS, THREE = RANDOM.uniform(-1.8, 1.8, (12, 2)), np.arange(12) % 3
SQUARES = SPOTS[:, None] + 0.3 * marks.SQUARE
RIPPLES = np.sin(3 * np.linalg.norm(marks.grid_points(WINDOW, 40), axis=2))
WORDS = marks.text(
    [[-1, 1], [1, -1], [1.05, -1], [2, 0]], ["two\nlines", "<b>x₁</b>", "hidden", "cut off"], HUES[0], 20
)

MARKS = {
    "polygons": marks.paths("polygons", SQUARES, HUES, colour_of=THREE, edge="#000000", edge_width=2, opacity=0.6),
    "polygons with holes": marks.bands(WINDOW, RIPPLES, LIGHT),
    "lines": marks.paths("lines", SPOTS.reshape(3, 4, 2) * 1.5, HUES, colour_of=THREE[:3], size=3),
    "dashed lines": marks.paths("lines", [marks.CIRCLE], HUES, size=2, dashed=True),
    "arrows": marks.arrows(np.zeros((12, 2)), SPOTS, 0.2, HUES[2], 2),
    "dots": Mark("dots", SPOTS, HUES, THREE, size=np.linspace(3, 14, 12), edge="#000000"),
    "some dots": Mark("dots", SPOTS, HUES, size=9, opacity=0.5, at_rest=5),
    "many dots": Mark("dots", RANDOM.normal(size=(2000, 2)), HUES, size=1.5),
    "text": WORDS,
    "images": image_mark([(-1.8, -1, 0, 1.7), (0.5, -2.5, 2.5, 0)], RANDOM.integers(0, 8, (2, 6, 4)), HUES),
}
X, Y = np.array([1, 2, 3, 4]), np.array([2, 9, 4, 30])
SERIES = {
    "line": Line("", X, Y, 3, colour=HUES[0]),
    "dashed line": Line("", X, Y, 3, DASHED, colour=HUES[0]),
    **{shape: Dots("", X, Y, 9, shape, colour=HUES[1]) for shape in ("disc", "ring", "dash")},
    "bars": Bars("", X, Y, colours=HUES[:4], colour=HUES[0]),
    "band": Band("", X, Y, 1.5 * Y, colour=HUES[2]),
    "error bars": ErrorBars("", X, Y, 1.5 * Y, colour=HUES[3]),
}


def pixels(page):
    """Slightly blurred, because the two smooth their edges differently."""
    image = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), dtype=float)
    return gaussian_filter(image, (1.5, 1.5, 0))


def mismatch(ours, plotlys, paper):
    """As a share of all the ink: 0 for equal images, and 1 if one is blank or they have nothing in common."""
    paper = np.array(list(bytes.fromhex(paper[1:])))
    return np.abs(ours - plotlys).sum() / (np.abs(ours - paper).sum() + np.abs(plotlys - paper).sum())


def scene_mismatch(page, scene, theme=LIGHT, exported=None):
    page.show(scene, WIDTH, HEIGHT, theme)
    ours = pixels(page)
    page.show_plotly(still(exported or scene, theme, WIDTH, HEIGHT, titled=False))
    return mismatch(ours, pixels(page), theme.paper)


def alone(*content, **details):
    return Scene("", "", [Plane("", WINDOW, list(content), **details)])


def test_every_kind_is_compared():
    assert {mark.kind for mark in MARKS.values()} == set(get_args(get_type_hints(Mark)["kind"]))
    assert set(map(type, SERIES.values())) == set(get_args(Series))


@pytest.mark.parametrize("name", MARKS)
def test_a_mark_is_the_same_on_the_canvas_and_in_plotly(page, name):
    assert scene_mismatch(page, alone(MARKS[name])) < (SAME_WORDS if name == "text" else SAME)


def test_the_comparison_sees_a_shift_of_three_pixels(page):
    lines = MARKS["lines"]
    assert scene_mismatch(page, alone(lines), exported=alone(replace(lines, xy=lines.xy + (0.03, 0)))) > 4 * SAME


def test_an_image_covers_earlier_marks_and_not_later_ones(page):
    assert scene_mismatch(page, alone(MARKS["polygons with holes"], MARKS["images"], MARKS["dots"])) < SAME / 2


def test_titles_axes_bars_and_keys_are_the_same(page):
    ticks = [(-1, "−1"), (0, "0"), (1, "1")]
    plane = Plane("A title", WINDOW, [], ticks=(ticks, ticks), axis_names=("across", "up"))
    planes = [plane, replace(plane, bar=ColourBar(diverging(LIGHT), "low", "high"))]
    key = [LegendEntry(shape, HUES[0], shape) for shape in ("disc", "ring", "line")]
    assert scene_mismatch(page, Scene("", "", planes, key=[*key, LegendEntry("hidden", HUES[1], below=1)])) < SAME


@pytest.mark.parametrize("t", [0, 0.5, 0.95])
def test_the_stage_and_its_flow_are_the_same(page, t):
    assert scene_mismatch(page, draw(["transport"], Scenario(n=24, t=t), DARK)["transport"], DARK) < SAME


@pytest.mark.parametrize("name", ["partitions", "overlap"])
def test_a_flow_within_its_plane_and_an_arrow_that_splits_are_the_same(page, name):
    assert scene_mismatch(page, draw([name], Scenario(n=8, t=0.5, partition="swapped"))[name]) < SAME


@pytest.mark.parametrize("name", SERIES)
def test_a_series_is_the_same_in_svg_and_in_plotly(page, name):
    y = linear_scale("y", 0, 50) if name == "bars" else log_scale("y", [1, 50])
    chart = Chart("", "", linear_scale("x", 0, 5), replace(y, ticks=[]), [SERIES[name]])
    page.show(chart, WIDTH, HEIGHT)
    box, ours = page.tab.locator(".pv-plot-data").evaluate("area => area.getAttribute('viewBox')"), pixels(page)
    left, top, width, height = (round(float(value)) for value in box.split())

    figure = still(chart, LIGHT, WIDTH, HEIGHT, titled=False)
    figure["layout"]["margin"] = {"l": left, "t": top, "r": WIDTH - left - width, "b": HEIGHT - top - height}
    figure["layout"]["margin"]["autoexpand"] = False
    page.show_plotly(figure)
    inside = np.s_[top : top + height - 6, left + 6 : left + width]
    assert mismatch(ours[inside], pixels(page)[inside], LIGHT.paper) < SAME
