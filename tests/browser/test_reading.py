"""The aids to reading: the glossary in place, the contents page, the list of steps and the menu."""

import pytest
from playwright.sync_api import expect

from pushviz.topics.proof.screens import STEPS


def test_a_term_is_defined_once_on_a_screen_by_hover_tap_and_keyboard(visit):
    app = visit("tour?step=2", has_touch=True)
    page, definition = app.page, app.page.locator(".pv-definition")
    term = page.locator(".pv-term", has_text="atom")
    expect(term).to_have_count(1)

    term.hover()
    expect(definition).to_contain_text("An atom is a single point")
    page.mouse.move(2, 700)
    expect(definition).to_be_hidden()

    term.tap()
    expect(definition).to_be_visible()
    page.locator("h1").tap()
    expect(definition).to_be_hidden()

    term.focus()
    for key in ("Escape", "Tab"):
        page.keyboard.press("Enter")
        expect(definition.get_by_role("link")).to_be_focused()
        page.keyboard.press(key)
        expect(definition).to_be_hidden()
        expect(term).to_be_focused()

    page.locator(".pv-term", has_text="target").press("Enter")
    page.keyboard.press("Enter")
    assert app.scenario.step == 1


def test_the_contents_page_finds_a_screen_in_one_step_and_the_menu_says_where_it_is(visit):
    app = visit("contents")
    page, box = app.page, app.page.get_by_role("textbox", name="Find a screen or a term")
    first = page.locator(".pv-notes li:visible a").first
    for typed, link in [
        ("Mode collapse", "compare?section=gan"),
        ("curse of dim", "dimension"),
        ("matern", "sweep?section=kernels"),
    ]:
        box.fill(typed)
        expect(page.locator(f".pv-notes li:visible a[href='{link}']").first).to_be_visible()
    box.fill("zzz")
    expect(page.get_by_text("Nothing was found")).to_be_visible()
    box.fill("sinkhorn")
    expect(first).to_have_attribute("href", "solver?section=entropic")
    box.press("Enter")
    page.wait_for_selector("[data-place='solver#entropic']")
    inside = "document.querySelector('[data-testid=stTopNavSection] p')"
    page.wait_for_function(f"getComputedStyle({inside}, '::after').content.includes('Solver')")


@pytest.mark.exhaustive
def test_the_menu_opens_the_first_step_and_a_screen_leads_back_to_its_step(visit):
    app = visit("tour")
    page = app.page
    page.wait_for_selector("[data-place='tour#0']")
    app.go("Playground").go("The theorem")
    page.wait_for_selector("[data-place='tour#1']")

    step = next(step for step in STEPS if step.id == "4")
    page.locator(".pv-steps summary").click()
    page.get_by_role("button", name=step.question).click()
    page.get_by_role("link", name=step.deeper[0]).click()
    page.wait_for_selector("[data-place='solver#steps']")
    expect(page.locator(".pv-footer math").first).to_be_hidden()
    page.get_by_text("How this is computed").click()
    expect(page.locator(".pv-footer math").first).to_be_in_viewport()
    page.get_by_role("link", name=f"step {STEPS.index(step) + 1} of the proof").click()
    page.wait_for_selector("[data-place='tour#4']")
