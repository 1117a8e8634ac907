"""Each claim of the theorem's page, on every preset."""

import re

import numpy as np
import pytest

import pushviz as pv
from pushviz.board.prose import to_html
from pushviz.board.screen import screen_of
from pushviz.board.state import State
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.measures.presets import PRESET_TITLES
from pushviz.pipeline.results import InlineExecutor, Results
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES, PAGES, TOUR
from pushviz.topics.newton.compute import by_hand, iterates_job, solved_weights_job
from pushviz.topics.proof.screens import STEPS, STEPS_BY_ID
from pushviz.topics.proof.theorem import statement


def view_of(step, **chosen):
    return View(TOUR.shown(Scenario(step=step, **chosen)), LIGHT, Results(InlineExecutor()))


@pytest.mark.parametrize("n", [1, 2, 5, 13, 128])
def test_the_theorem_has_the_librarys_numbers(n):
    target, kernel = pv.preset("two"), pv.Kernel()
    points, text = target.sample(n), statement(view_of(0, target="two", n=n))
    network = pv.build_network(pv.solve(points))
    errors = [pv.wasserstein1(target, points).value, pv.mmd(target, points, kernel), pv.ksd(target, points, kernel)]
    assert [float(x) for x in re.findall(r"(?:W1|MMD|KSD) = ([\d.]+)", text)] == pytest.approx(errors, rel=6e-3)
    widths = network.widths if network.depth <= 4 else [*network.widths[:2], "…", network.widths[-1]]
    assert (f"of {', '.join(map(str, widths))} units" if n > 1 else "no hidden layer") in text


@pytest.mark.parametrize("target", PRESET_TITLES)
@pytest.mark.slow
def test_each_steps_attempt_can_be_done(target):
    hand = view_of(3, target=target)
    assert by_hand(hand.scenario, hand.results).state.error > 0.01  # the Voronoi cells do miss
    weights = hand.results.need(solved_weights_job(hand.scenario))
    (control,) = [
        control for control in screen_of(State.opening(TOUR, hand.scenario), hand).controls if control.kind == "weights"
    ]
    assert np.ptp(weights) <= control.range.high - control.range.low
    assert by_hand(hand.scenario.changed(weights=weights), hand.results).state.error < 1e-4
    assert (
        iterates_job(view_of(4, target=target).scenario, "newton").run().value[-1].error < 0.01
    )  # every cell turns grey
    surface, network = view_of(5, target=target), view_of(6, target=target)
    assert "turn" in FIGURES["surface"].draw(surface.scenario, LIGHT, surface.results).handles
    assert FIGURES["network"].draw(network.scenario, LIGHT, network.results).map.probe


@pytest.mark.parametrize("target", PRESET_TITLES)
@pytest.mark.slow
def test_step_7_speaks_of_wrong_proportions_only_where_they_are_and_as_they_measure(target):
    view, mixture = view_of(7, target=target), pv.preset(target)
    are_wrong = "have the wrong proportions. Compare" in STEPS_BY_ID["7"].lead(view)
    assert are_wrong == bool(view.scenario.atom_weights) == (len(getattr(mixture, "weights", ())) > 1)
    factors = FIGURES["error_ratios"].draw(view.scenario, LIGHT, view.results).series[0].y
    if not are_wrong:
        assert set(factors) == {1}
    else:
        wrong = pv.GaussianMixture(view.scenario.atom_weights, mixture.means, mixture.covariances).sample(256)
        ratio = pv.mmd(mixture, wrong, pv.Kernel()) / pv.mmd(mixture, mixture.sample(256), pv.Kernel())
        assert factors[1] == pytest.approx(ratio)
        assert ratio > 1.5


def test_one_atom_is_not_asked_to_cross_a_wall():
    assert all("raise n" in STEPS_BY_ID[str(step)].lead(view_of(step, n=1)) for step in (3, 4, 6))


@pytest.mark.parametrize("step", STEPS)
def test_each_step_links_to_a_section_that_exists(step):
    path, _, section = step.deeper[1].partition("?section=")
    assert not section or section in PAGES[path].sections


def test_formulas_are_typeset_and_html_stays_text():
    assert to_html("<script> $x^2$").startswith("<p>&lt;script&gt; ")
    for page in PAGES.values():
        for place in page.sections:
            chosen = Scenario(n=2, **{page.section_field: place})
            screen = screen_of(State.opening(page, chosen), View(page.shown(chosen), LIGHT, Results(InlineExecutor())))
            assert not re.search(r"[$\\]", screen.lead + "".join(screen.notes))
