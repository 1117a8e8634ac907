"""Examples, chips and positions, through reloads and the browser's history."""

import pytest
from playwright.sync_api import expect

from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario
from tests.browser.app import App
from tests.scenarios import drawn, own_data

PARTS = [{"weight": 1, "x": x, "y": 0, "long": 1, "short": 1} for x in range(20)]


def example(app):
    return app.page.get_by_role("group", name="Example")


@pytest.mark.exhaustive
def test_an_example_lies_over_the_users_mixture_until_they_leave(visit):
    app = visit(f"tour?{to_query(drawn())}")
    app.page.get_by_role("link", name="A linear kernel").click()
    expect(example(app)).to_contain_text("Example: A linear kernel (Ring of 8, n = 1")
    app.answered().page.reload()
    expect(app.answered().stage).to_have_attribute("data-n", "1")
    app.finished().screenshot("example")
    app.page.go_back()
    expect(app.page.locator(".pv-lead")).to_contain_text("n = 20")
    expect(example(app)).to_have_count(0)
    app.answered().page.go_forward()
    expect(example(app)).to_be_visible()
    expect(app.press("Back to yours").stage).to_have_attribute("data-n", "20")
    assert app.scenario.components == drawn().components
    app.screenshot("chips")
    assert not app.press("Reset: 1 atom moved").scenario.moved


@pytest.mark.exhaustive
def test_a_table_stays_in_the_picker_and_out_of_the_address(visit):
    app = visit(f"?{to_query(own_data())}")
    picker = app.page.get_by_role("combobox", name="Target")
    picker.select_option(label="Ring of 8")
    assert "rows" not in app.answered().page.url
    app.page.reload()
    picker.select_option(label="Your data")
    assert app.scenario == own_data()


@pytest.mark.exhaustive
def test_a_playing_flow_does_not_follow_to_the_next_screen(visit):
    app = visit("tour?step=flow").press("Play")
    app.page.wait_for_function("document.querySelector('[data-testid=stage]').stage.flow.t > 0.1")
    for _ in range(3):
        app.page.keyboard.press("PageDown")
    expect(example(app)).to_contain_text("Wrong proportions")
    assert app.answered().read("[stage.flow.t, stage.flow.isPlaying]") == [0, False]


@pytest.mark.exhaustive
def test_an_address_that_could_not_be_read_is_not_overwritten(visit):
    app = visit("?n=8&pins=eJyLrlYq")
    expect(app.page.get_by_role("alert").filter(has_text="Ignored pins")).to_be_visible()
    assert app.page.url.endswith("pins=eJyLrlYq")
    assert app.type("Exact n", "9").scenario.n == 9
    app.page.go_back()
    expect(app.page.get_by_role("alert").filter(has_text="Ignored pins")).to_be_visible()
    assert app.answered().page.url.endswith("pins=eJyLrlYq")


@pytest.mark.exhaustive
def test_pins_and_drawings_outlive_links_and_back_and_are_shared_by_tabs(visit):
    app = visit(f"?{to_query(drawn())}").tool("transport", "Pin this figure to the deck")
    app.open("tour?step=3").unfold("Make slides")
    expect(app.page.get_by_label("Title of slide 1")).to_be_visible()

    other = App(app.page.context, app.url).open("?target=ring").tool("transport", "Pin this figure to the deck")
    expect(app.page.get_by_label("Title of slide 2")).to_be_visible()
    other.page.get_by_role("combobox", name="Target").select_option(label="Your mixture")
    assert (other.scenario.components, other.problems) == (drawn().components, [])

    app.press("Remove slide 1").unfold("Your saved work").screenshot("saved-work")
    app.page.go_back()
    assert [from_query(pin.settings)[0].target for pin in app.pins] == ["ring"]


@pytest.mark.exhaustive
def test_at_the_limit_the_app_asks_which_target_to_remove(visit):
    items = [
        {"title": "Your mixture", "settings": to_query(Scenario(target="custom", components=[part]))} for part in PARTS
    ]
    app = visit(f"?{to_query(Scenario(unused_targets=items))}").press("Mixture").press("Add a component")
    expect(app.page.get_by_role("group", name="Choose one to remove")).to_be_visible()
    app.screenshot("no-room")
    assert len(app.press("Remove Your mixture (7)").scenario.components) == 4
