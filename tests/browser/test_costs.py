"""Why these cells, and what if they may overlap."""

import pytest

from tests.browser.app import SOURCE, TARGET
from tests.browser.attempts import number_in


def costs(app):
    return [float(title.split()[-1]) for title in app.finished().read("stage.scene.planes.map(({ title }) => title)")]


@pytest.mark.exhaustive
def test_swapping_cells_raises_the_cost_and_sinkhorn_balances_the_bars(visit):
    app = visit("solver?section=cost").press("Swapped")
    for point in (0, 2.5), (-2, -1.5):
        app.page.mouse.click(*app.finished().pixel(TARGET, point))
    best, spoiled = costs(app)
    assert len(app.scenario.swaps) == 2 and spoiled > best == 1.096
    app.page.reload()
    assert costs(app) == [best, spoiled]
    for point in (0, 2.5), (-2, -1.5):
        app.page.mouse.click(*app.finished().pixel(TARGET, point))
    assert costs(app) == [best, best]
    app.screenshot("cost")

    app.press("Overlapping cells")
    assert number_in(app, "overlap_masses", "error {}%") <= 0.1
    assert number_in(app.slide("Sinkhorn’s step", 0), "overlap_masses", "error {}%") > 10
    before, probe = app.read("[stage.scene.map.branches, stage.probe]")
    app.drag(app.pixel(SOURCE, probe), app.pixel(SOURCE, (-1, -1))).finished()
    assert app.read("stage.scene.map.branches") != before
    app.screenshot("entropic")
    assert len(app.slide("Overlap λ", 0).finished().read("stage.scene.map.branches")) == 1
    assert len(app.slide("Overlap λ", 1).finished().read("stage.scene.map.branches")) == 16
    assert number_in(app, "overlap_masses", "error {}%") <= 0.1
