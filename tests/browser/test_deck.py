"""The offline deck, and the Share panel's part in making decks."""

import pytest
from playwright.sync_api import expect

from pushviz.scenario.links import to_query
from pushviz.scenario.model import Scenario
from tests.browser.app import SOURCE
from tests.export.running import export
from tests.scenarios import HOSTILE

PINS = [
    {"figures": [["transport"]], "settings": "n=20&step=5", "page": "tour", "caption": HOSTILE},
    {"figures": [["mmd"]], "settings": "n=20"},
    {"figures": [["atoms"]], "settings": "n=4"},
    {"figures": [["atoms"]], "settings": "n=9", "beside": True},
]


def test_the_offline_deck_keeps_hover_and_flow_and_its_numbers_follow_the_slider(visit, tmp_path):
    app = visit(None, offline=True)
    page, heading = app.page, app.page.locator("h1")
    page.goto(export(Scenario(pins=PINS), tmp_path / "deck.html").as_uri())
    expect(heading).to_contain_text("turns noise into any distribution")
    page.keyboard.press("ArrowRight")
    expect(heading).to_have_text(HOSTILE)
    expect(page.locator("math[display=block]")).to_contain_text("max")
    app.slider("Atoms (n)").press("ArrowRight")
    expect(app.stage).to_have_attribute("data-n", "64")
    page.mouse.move(*app.pixel(SOURCE, (0, 1)))
    expect(page.get_by_role("tooltip")).to_contain_text("cell mass 1.56%")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("() => document.querySelector('[data-testid=stage]').stage.flow.t > 0.2")

    before = float(app.press("Next").page.locator("h1").inner_text().split("= ")[1])
    app.slide("Atoms (n)", 0)
    assert float(heading.inner_text().split("= ")[1]) > 2 * before
    page.keyboard.press("PageDown")  # a clicker's key, while the slider has the focus
    expect(page.locator(".pv-lead h2")).to_have_count(2)
    page.keyboard.press("PageUp")
    expect(heading).to_contain_text(f"= {before}")  # a slide starts afresh
    app.slide("Atoms (n)", 0)
    page.get_by_text("Notes").click()
    expect(page.get_by_text("Atoms: n = 1,")).to_be_visible()

    app.press("Next")
    expect(page.locator(".pv-lead h2")).to_have_text(["n = 4", "n = 9"])
    left, right = (figure.bounding_box() for figure in page.locator("figure").all())
    assert (left["y"], left["x"] + left["width"] < right["x"]) == (right["y"], True)
    expect(app.press("Next").page.locator(".pv-lead")).to_contain_text("Theorem 2.1")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.exhaustive
def test_the_share_panel_pairs_pins_and_sizes_a_figure_for_a_paper(visit):
    app = visit(f"network?{to_query(Scenario(pins=PINS[:2]))}").unfold("Make slides")
    assert [pin.beside for pin in app.press("Put slide 2 beside the one before it").pins] == [False, True]
    assert app.type("Title of the pair 1 and 2", "Two views").pins[1].pair_title == "Two views"
    app.screenshot("paired")
    assert not app.press("Put slide 2 beside the one before it").pins[1].beside
    app.unfold("Download a figure").page.get_by_label("Size", exact=True).select_option("column")
    assert 'width="312"' in app.download("SVG").read_text("utf-8")[:400]
