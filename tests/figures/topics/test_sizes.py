"""The table that answers "I want error ε"."""

from functools import cache

import numpy as np
import pytest

import pushviz as pv
from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Results
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES
from tests.figures.page import USUAL, draw

pytestmark = pytest.mark.slow
DISCREPANCY_CALLED = {distance.title: distance.name for distance in DISTANCES}
RING = Scenario(target="ring", seeds=2)


@cache
def error(discrepancy, method, n, seed):
    """From the library alone."""
    target, kernel = pv.preset(RING.target), pv.Kernel(RING.kernel, RING.bandwidth)
    points, masses = pv.place_atoms(target, n, method, kernel=kernel, seed=seed)
    if discrepancy == "w1":
        return pv.wasserstein1(target, points, masses).value
    return getattr(pv, discrepancy)(target, points, kernel, masses)


@pytest.fixture(scope="module")
def table():
    return draw(["sizes"], USUAL)["sizes"]


@pytest.mark.exhaustive
@pytest.mark.parametrize("epsilon", [0.2, 0.6])
def test_every_row_is_true_and_opens_atoms_that_meet_the_error(epsilon):
    table = draw(["sizes"], RING.changed(epsilon=epsilon))["sizes"]
    assert len(table.rows) == 14
    assert not table.unfinished
    for (title, _, n, basis, depth, *_), fields in zip(table.rows, table.opens, strict=True):
        assert fields or basis != "measured"
        if not fields:
            continue
        discrepancy, method = DISCREPANCY_CALLED[title], fields["placement"]
        assert (n, int(depth)) == (f"{fields['n']:,}", np.ceil(np.log2(fields["n"])))
        opened = draw([discrepancy], RING.changed(**fields))[discrepancy] if discrepancy == "mmd" else None
        value = error(discrepancy, method, fields["n"], fields["seed"])
        assert value <= epsilon, (title, method)
        assert opened is None or opened.series[-1].y == pytest.approx([value])
        if basis == "measured":
            assert np.mean([error(discrepancy, method, fields["n"], seed) for seed in range(2)]) <= epsilon


def test_the_bounded_size_is_mcdiarmids(table):
    bounded = next(row for row in table.rows if row[3].startswith("bounded"))
    assert int(bounded[2]) == np.ceil((1 + np.sqrt(2 * np.log(10))) ** 2 / 0.2**2)


def test_unfinished_rows_are_dimmed_and_open_nothing(page):
    early = FIGURES["sizes"].draw(RING.changed(target="moons", bandwidth=0.4321), LIGHT, Results(Pool(workers=0)))
    assert 0 in early.unfinished
    assert all(early.opens[k] is None and early.rows[k][3] != "measured" for k in early.unfinished)
    page.show(early, 1366, 600)
    assert float(page.tab.locator("tbody tr").first.evaluate("row => getComputedStyle(row).opacity")) < 0.5


@pytest.mark.parametrize("width", [360, 1366])
def test_three_rows_lead_and_a_click_shows_the_rest(page, table, width):
    page.show(table, width, 640)
    rows = page.tab.locator("tbody tr:visible")
    assert [row.locator("td").first.inner_text() for row in rows.all()] == list(DISCREPANCY_CALLED)
    assert page.tab.locator("main").bounding_box()["height"] <= 640
    rows.first.get_by_role("button", name="Open").click()
    title = ", ".join(table.rows[0][:2])
    assert page.tab.evaluate("sent.pop()") == {"do": "open", "fields": table.opens[0], "title": title}
    page.tab.get_by_role("button", name="Show 11 more").click()
    assert rows.count() == 14
    assert page.tab.locator(".pv-table").evaluate("table => table.scrollWidth <= table.clientWidth")
