"""Pillow's measure of words against a browser's, and figures laid out afresh for little room."""

from itertools import combinations

import pytest

from pushviz.errors import InputError
from pushviz.export.images import ExportStyle, render_request
from pushviz.figures.model.layout import MIN_SIDE, frames
from pushviz.figures.model.pictures import TextTable
from pushviz.figures.model.text import fitted_title, shortened, text_width, wrapped
from pushviz.scenario.model import Scenario
from tests.figures.page import draw

TEXTS = ["WWW illi", "−0.5", "Source μ: 1,024 cells of probability 1/1,024", "Łódź, лекция, σ²"]
FAMILY = "👨‍👩‍👧"


def on_screen(page, function, *arguments):
    return page.tab.evaluate(f"async values => (await import('./draw/text.js')).{function}(...values)", arguments)


@pytest.mark.parametrize("text", TEXTS)
def test_the_screen_and_the_exports_measure_alike(page, text):
    assert on_screen(page, "textWidth", text, 12) == pytest.approx(text_width(text), abs=0.1)
    for width in (40, 130, 260):
        assert on_screen(page, "shortened", text, width) == shortened(text, width)
        words, size = fitted_title(text, width)
        assert on_screen(page, "fittedTitle", text, width) == [words, pytest.approx(size, abs=0.01)]


def test_widths_are_those_that_adobe_published_for_helvetica():
    assert text_width("Wi", 1000) == pytest.approx(944 + 222, abs=1)
    assert text_width("Wi", 1000, is_bold=True) == pytest.approx(944 + 278, abs=1)


def test_no_emoji_is_cut_in_two(page):
    for width in range(20, 60, 3):
        for short in (shortened(FAMILY * 9, width), on_screen(page, "shortened", FAMILY * 9, width)):
            assert short.replace(FAMILY, "") == "…"
        assert {line.replace(FAMILY, "") for line in wrapped(FAMILY * 9, width)} == {""}


def test_in_a_column_the_network_gets_a_row_of_its_own():
    scene = draw(["network"], Scenario(n=8))["network"]
    layout = render_request(scene, "svg", ExportStyle(width="column")).figure["layout"]
    source, network, target = placed = frames(scene, layout["width"], layout["height"])
    assert source.top == target.top < network.top
    assert all(one.height >= MIN_SIDE and 0 <= one.left < one.right <= layout["width"] for one in placed)
    assert network.bottom <= layout["height"]
    assert not any(a.holds(b.centre) for a, b in combinations(placed, 2))


def test_a_table_with_too_many_columns_for_a_paper_says_so():
    table = TextTable("Sizes", "", ["Parameters"] * 7, [["1"] * 7])
    assert render_request(table, "svg", ExportStyle(width="text"))
    with pytest.raises(InputError, match=r"“Sizes” has too many columns for 3\.25 inches"):
        render_request(table, "svg", ExportStyle(width="column"))
