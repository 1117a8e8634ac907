"""A screen that draws fewer atoms than were chosen says the smaller number everywhere, and keeps the choice."""

import pytest

from pushviz.board.pins import pin_list
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import CATALOG
from tests.board.client import Client
from tests.figures.page import draw
from tests.scenarios import own_data

LIMITS = [
    ("tour", "step=3", 8),
    ("tour", "step=cost", 64),
    ("tour", "step=9", 64),
    ("solver", "section=hand", 8),
    ("solver", "section=cost", 64),
    ("solver", "section=entropic", 64),
    ("network", "section=line", 16),
    ("compare", "section=diffusion", 64),
    ("compare", "section=digits", 1797),
]


@pytest.mark.parametrize(("page", "place", "limit"), LIMITS)
def test_controls_chips_pins_and_the_program_follow_the_limit(page, place, limit):
    client = Client(page, f"{place}&n=2000")
    reply = client.send({"do": "pin"}, panel="more")
    controls = [*reply.screen.controls, *(control for group in reply.panel for control in group.controls)]
    (slider,) = [control for control in controls if control.field == "n" and control.kind == "slider"]
    assert (slider.value, slider.range.high) == (limit, limit)
    assert {control.label for control in controls if control.field == "n" and control.kind == "chip"} <= {
        f"n = {limit}"
    }
    assert pin_list(CATALOG, client.chosen).value[0]["about"].endswith(f"n = {limit:,})")
    program = client.controller.state.section.program(client.shown)
    assert f", {limit}, " in program or f"({limit}, " in program or f":{limit}]" in program
    client.visit("")
    assert client.shown.n == 2000


def test_there_are_no_more_atoms_than_rows_unless_the_screen_draws_others():
    client = Client("solver", "section=steps")
    client.load(own_data(rows=12).changed(n=100))
    assert (client.shown.n, client.chosen.n) == (12, 100)
    client.send({"do": "visit", "page": "network", "fields": {"section": "line"}})
    assert client.shown.n == 16


def test_a_figure_on_its_own_keeps_to_its_limit():
    pictures = draw(["hand_masses", "staircase"], Scenario(n=512))
    assert len(pictures["hand_masses"].series[0].y) == 8
    assert len([series for series in pictures["staircase"].series if series.name.startswith("atom")]) == 16
