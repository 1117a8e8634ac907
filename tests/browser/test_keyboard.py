"""The app with the keyboard alone."""

import pytest
from playwright.sync_api import expect

from pushviz.topics.catalog import PAGES

SCREENS = [f"{path}?{page.section_field}={key}" for path, page in PAGES.items() for key in page.sections]
ON_THE_BOARD = "document.activeElement.closest('.pv-board') !== null"
NOTE_FOCUS = """(board) => {
  window.unreached = new Set(board.querySelectorAll("button, select, input, summary, a[href], [tabindex='0']"));
  addEventListener("focusin", ({ target }) => unreached.delete(target));
}"""
NEVER_REACHED = "[...unreached].filter((it) => it.checkVisibility() && !it.disabled).map((it) => it.outerHTML)"
MAX_PRESSES = 300


def leave_the_board(app, key):
    for _ in range(MAX_PRESSES):
        app.page.keyboard.press(key)
        if not app.page.evaluate(ON_THE_BOARD):
            return
    pytest.fail(f"{key} is trapped on {app.page.evaluate('document.activeElement.outerHTML')}")


def assert_tab_reaches_everything(app):
    board = app.page.get_by_test_id("board")
    expect(board.locator(".pv-placeholder")).to_have_count(0)
    board.evaluate(NOTE_FOCUS)
    board.focus()
    leave_the_board(app, "Tab")
    assert app.page.evaluate(NEVER_REACHED) == [], app.page.url
    board.locator("button:visible, a[href]:visible, [tabindex='0']").last.focus()
    leave_the_board(app, "Shift+Tab")


def test_tab_goes_through_the_playground_and_a_panel(visit):
    assert_tab_reaches_everything(visit("?n=8").press("Share"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("screen", SCREENS)
def test_tab_goes_through_every_screen(visit, screen):
    app = visit(f"{screen}&seeds=2")
    if not app.page.locator("[data-figure]").count():
        app.finished()  # The theorem's words are replaced as their numbers arrive, which drops the focus.
    assert_tab_reaches_everything(app)


def test_a_slider_counts_every_key_press_while_the_replies_lag(visit):
    app = visit("?n=8")
    app.stage.press("]")
    held = []
    app.page.route("**/live", lambda route: held.append(route))
    weight = app.slider("Weight")
    for _ in range(4):
        with app.page.expect_request("**/live"):
            for _ in range(2):
                weight.press("ArrowRight")
            while held:
                held.pop().continue_()
    app.page.unroute("**/live")
    expect(weight).to_have_value("58")
    weights = [component.weight for component in app.scenario.components]
    assert weights[0] / sum(weights) == pytest.approx(0.58, abs=1e-3)


@pytest.mark.exhaustive
def test_the_overlap_can_be_typed_and_stepped_back_to_where_it_began(visit):
    app = visit("solver?section=entropic&n=4")
    box = app.page.get_by_role("textbox", name="Exact overlap")
    box.fill("0.37")
    box.press("Enter")
    assert app.scenario.overlap == 0.37
    for _ in range(2):
        app.page.get_by_role("slider", name="Overlap").press("ArrowRight")
    assert app.scenario.overlap == 0.5
