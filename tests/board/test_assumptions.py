"""The theorem's table of assumptions, and the screen that each of its links leads to."""

import re
from urllib.parse import parse_qsl

import numpy as np
import pytest

import pushviz as pv
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.results import InlineExecutor, Results
from pushviz.scenario.model import Scenario
from pushviz.topics.proof.assumptions import assumptions
from tests.board.client import Client
from tests.figures.page import draw


def table_of(scenario):
    return assumptions(View(scenario, LIGHT, Results(InlineExecutor())))


def followed(words):
    """From settings that would hide each failure if the link kept them. Gives the scenario and its figures' names."""
    client = Client("tour", "target=moons&kernel=imq&placement=stein&n=3&seeds=4")
    before = client.chosen
    page, query = re.search(rf"\[{words}\]\((?:\./)?(\w*)\?(.*?)\)", table_of(before)).groups()
    reply = client.send({"do": "visit", "page": page, "fields": dict(parse_qsl(query))})
    assert not reply.notices
    shown = client.shown
    assert client.chosen.without("section", "step") == before
    return shown, {name for row in reply.screen.rows for name in row}


@pytest.mark.parametrize(
    ("settings", "met"),
    [
        ({"target": "one"}, "✓✓✓✓✓✓"),
        ({"target": "three"}, "✓✓✓✓✓✗"),
        ({"target": "ring", "kernel": "matern32"}, "✓✓✓✓✓✓"),
        ({"target": "ring", "kernel": "laplace"}, "✓✓✓✗✓✓"),
        ({"target": "ring", "kernel": "linear"}, "✓✓✗✗✓✓"),
        ({"target": "student", "dof": 3}, "✓✗✓✓✗✓"),
        ({"target": "student", "dof": 3.1}, "✓✓✓✓✗✓"),
        ({"target": "banana"}, "✓✓✓✓✗✗"),
        ({"target": "checkerboard"}, "✓✓✓✓✓✗"),
    ],
)
def test_each_assumption_says_whether_it_is_met(settings, met):
    assert "".join(re.findall("[✓✗]", table_of(Scenario(**settings)))) == met


def test_the_default_target_is_told_which_bound_is_concerned_and_where_all_are_met():
    words = table_of(Scenario())
    assert "promises nothing about KSD with" in words
    assert "promises nothing about W1 and KSD with" in table_of(Scenario(target="student", dof=2))
    met = table_of(followed("Another target")[0])
    assert (met.count("✓"), "concerned" in met) == (6, False)


def test_the_linear_kernel_gives_zero_to_atoms_that_are_far_off():
    scenario, names = followed("A linear kernel")
    assert {"w1", "mmd"} <= names
    chart = draw(["mmd"], scenario)["mmd"]
    assert chart.title.endswith("= 0")
    assert "only means" in chart.caption
    assert pv.wasserstein1(pv.preset(scenario.target), [scenario.moved[0][1:]]).value > 2


def test_the_laplace_kernel_has_no_ksd():
    scenario, names = followed("The Laplace kernel")
    assert "ksd" in names
    assert "Laplace" in draw(["ksd"], scenario)["ksd"].message


@pytest.mark.slow
def test_heavy_tails_slow_w1_and_leave_mmd_its_rate(monkeypatch):
    monkeypatch.setattr("pushviz.topics.rates.compute.rates.POWERS_OF_TWO", (8, 32, 128, 512))
    scenario, names = followed("Heavy tails")
    assert {"rate_w1", "rate_mmd"} <= names
    w1, mmd = draw(["rate_w1", "rate_mmd"], scenario).values()
    heavy, light, kernel = (
        float(re.search(r"slope −([\d.]+)", text)[1]) for text in (w1.title, w1.series[-1].name, mmd.title)
    )
    assert heavy < light - 0.1
    assert kernel == pytest.approx(0.5, abs=0.07)
    assert "no finite third moment" in w1.caption


def test_a_source_with_atoms_keeps_its_error_however_large_the_network(monkeypatch):
    monkeypatch.setattr("pushviz.topics.point_source.figures.POWERS_OF_TWO", (32, 512))
    scenario, names = followed("A source with atoms")
    scene, chart = draw(sorted(names), scenario).values()
    network = pv.build_network(pv.solve(pv.preset("moons").sample(64)))
    images = network.gradient(scene.planes[0].marks[-1].xy)
    assert np.sort(scene.planes[1].marks[-1].xy, axis=0) == pytest.approx(np.sort(images, axis=0))
    points, density = chart.series
    assert points.y[1] > 0.8 * points.y[0]
    assert points.y[1] > 3 * density.y[1]
