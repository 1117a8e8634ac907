"""In a real browser, no word of any figure covers data or another word, is cut off, or is too small to read."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from pushviz.export.images import ExportStyle, render_request
from pushviz.figures.model.pictures import Chart
from pushviz.figures.parts import marks
from pushviz.figures.parts.labels import labelled_modes
from pushviz.measures.presets import PRESET_TITLES
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES
from tests.figures.page import UNTRAINED_FIGURES, USUAL, draw
from tests.matrix import matrix
from tests.scenarios import own_data

# The width and height that a figure gets, and the board's magnification there.
SCREENS = [(360, 640, 1), (640, 420, 1), (1024, 400, 1), (1366, 420, 1), (1920, 640, 1.3), (2560, 900, 1.7)]
THIRD_OF_A_SMALL_ROW = (220, 200, 1)
NAMES_ITS_ITEM = re.compile(r"\d+|atom \d+ wins|x₁|x₂|x|u")  # written on the very cell, atom or unit that it names
SLACK = 0.5  # pixels


def measurements(page, picture):
    """Where its words are, at each width."""
    for width, height, zoom in [*SCREENS, THIRD_OF_A_SMALL_ROW] if isinstance(picture, Chart) else SCREENS:
        page.show(picture, width, height, zoom=zoom)
        measured = page.measure()
        assert measured["labels"]
        yield width, measured


def faults(page, picture):
    return [
        f"at {width} px, {fault}" for width, measured in measurements(page, picture) for fault in _faults(**measured)
    ]


def _faults(labels, width, height):
    for label in labels:
        text, (left, top, right, bottom) = label["text"], label["box"]
        if min(left, top, width - right, height - bottom) < -SLACK:
            yield f"{text!r} is cut off"
        if label["size"] < 11.95:
            yield f"{text!r} is {label['size']:.1f} px high"
        if label["onData"] and not (label["isInPlane"] and NAMES_ITS_ITEM.fullmatch(text)):
            yield f"{text!r} covers data"
    for first, second in combinations(labels, 2):
        (a, b) = first["box"], second["box"]
        if all(min(a[side + 2], b[side + 2]) - max(a[side], b[side]) > SLACK for side in (0, 1)):
            yield f"{first['text']!r} covers {second['text']!r}"


@pytest.mark.parametrize("name", matrix(FIGURES, usual=list(UNTRAINED_FIGURES)[::3]))
def test_every_figure_is_legible_at_every_width(page, name):
    assert not faults(page, draw([name], USUAL)[name])


@pytest.mark.parametrize("name", ["mmd", "rate_ksd", "sweep_mmd", "dimension_mmd", "sizes", "kernels", "critics"])
def test_an_exported_figure_is_legible(page, name):
    picture = draw([name], USUAL)[name]
    page.show_plotly(render_request(picture, "png", ExportStyle()).figure)
    measured = page.measure()
    assert not list(_faults(**measured))
    if isinstance(picture, Chart):  # Plotly clips a legend to its background
        legend = page.tab.locator(".legend .bg").bounding_box()
        listed = [series.name for series in picture.series if series.in_legend]
        ends = [label["box"][2] for label in measured["labels"] if label["text"].strip() in listed]
        assert len(ends) == len(listed)
        assert max(ends) + 8 < legend["x"] + legend["width"]


@pytest.mark.parametrize(
    ("name", "scenario"),
    [
        ("transport", Scenario(t=0.5)),
        ("transport", Scenario(n=1024, source="ball", bandwidth=1.5)),
        ("network", Scenario(n=1024, target="penguins")),
        ("rounds", Scenario(n=1024, layer=3, unit=255)),
        ("critics", Scenario(n=24, target="penguins")),
        ("iterate_masses", Scenario(n=200)),
        *((name, own_data(centre=(5e5, 5e6), scale=300)) for name in ("transport", "network", "staircase", "mmd")),
    ],
)
def test_unusual_figures_are_legible_too(page, name, scenario):
    assert not faults(page, draw([name], scenario)[name])


@pytest.mark.parametrize("target", matrix(PRESET_TITLES, usual=["three", "penguins"]))
@pytest.mark.parametrize("name", ["atoms", "transport"])
def test_the_shares_are_on_screen_just_when_the_modes_are_labelled(page, name, target):
    scenario = Scenario(target=target)
    for width, measured in measurements(page, draw([name], scenario)[name]):
        assert not list(_faults(**measured)), width
        shares = [label for label in measured["labels"] if re.search(r"atoms \d+%", label["text"])]
        assert len(shares) == len(labelled_modes(scenario))


def test_the_measure_sees_each_kind_of_fault(page):

    scene = draw(["growth"], Scenario(placement="rows", rows=[(0, 0, 1), (1, 0, 1)]))["growth"]
    words = [marks.text([0, 0], [text], "#000000", size) for text, size in (("over", 14), ("tiny", 9))]
    plane = replace(scene.planes[0], marks=[*scene.planes[0].marks, *words])
    key = [replace(draw(["problem"], Scenario())["problem"].key[0], words="W" * 40)]
    found = " ".join(faults(page, replace(scene, planes=[plane], key=key)))
    for fault in ("'over' covers data", "'over' covers 'tiny'", "'tiny' is 9.0 px high", "WW' is cut off"):
        assert fault in found
