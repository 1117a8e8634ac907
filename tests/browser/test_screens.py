"""The front door, on screens from a phone to a wall, by mouse and by touch."""

import pytest
from playwright.sync_api import expect

from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import PAGES
from tests.browser.app import SOURCE, TARGET
from tests.browser.devices import PHONE, swipe
from tests.matrix import matrix

SIZES = [(360, 640), (768, 1024), (1024, 768), (1280, 720), (2560, 1440)]
FAULTS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const name = (part) => part.dataset.figure ?? part.ariaLabel ?? part.textContent.slice(0, 30);
  const parts = shown(".pv-screen :is(h1, .pv-menu, .pv-prose > div, .pv-stage, .pv-plot, figcaption), " +
    ".pv-screen > .pv-controls > *, .pv-navigation > *");
  const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  const faults = parts.flatMap((part, k) => parts.slice(0, k)
    .filter((other) => overlap(part.getBoundingClientRect(), other.getBoundingClientRect()))
    .map((other) => `${name(part)} covers ${name(other)}`));
  const cut = [...parts, ...shown(".pv-panel, .pv-board :is(button, input, select, table)")].filter((part) => {
    const { left, right } = part.getBoundingClientRect();
    return left < 0 || right > innerWidth + 0.5;
  });
  return [...faults, ...cut.map((part) => `${name(part)} is cut off`)];
}"""


def test_the_first_screen_says_what_it_is_with_few_controls(visit):
    app = visit()
    board = app.page.get_by_test_id("board")
    expect(board.get_by_role("heading", level=1)).to_contain_text("neural network")
    for words in ("Wasserstein", "Maximum mean discrepancy", "Kernel Stein discrepancy", "Drag a mode"):
        expect(board.get_by_text(words).first).to_be_in_viewport(timeout=120_000)
    assert board.locator(":is(button, input, select, summary, a):visible").count() <= 16
    assert not app.page.get_by_role("dialog").count()


@pytest.mark.parametrize("sizes", matrix([SIZES[:1], SIZES[1:]], usual=[SIZES[:1]]), ids=["phone", "larger"])
def test_nothing_overlaps_or_is_cut_off_at_any_size_with_any_panel(visit, sizes):
    app = visit()
    for width, height in sizes:
        app.page.set_viewport_size({"width": width, "height": height})
        for panel in ("Mixture", "More", "Share"):
            assert app.press(panel).page.evaluate(FAULTS) == [], (width, panel)
            app.screenshot(f"{panel}-{width}")
            expect(app.page.get_by_role("button", name="Close the panel")).to_be_in_viewport(ratio=1)
            app.page.keyboard.press("Escape")


@pytest.mark.parametrize(
    "path", matrix(["tour?step=3", "tour", "tour?step=6", "convergence?section=critics"], usual=["tour?step=3"])
)
def test_words_and_formulas_fit_too(visit, path):
    app = visit(path)
    for width, height in SIZES:
        app.page.set_viewport_size({"width": width, "height": height})
        assert app.answered().page.evaluate(FAULTS) == [], width


@pytest.mark.exhaustive
def test_every_formula_is_whole_on_the_narrowest_phone(visit):
    app = visit(None, viewport={"width": 360, "height": 640})
    too_wide = """(formulas) => formulas
      .filter((one) => Math.max(one.scrollWidth, one.clientWidth) > one.closest("p, div").clientWidth + 1)
      .map((one) => one.textContent)"""
    for path, page in PAGES.items():
        for section in page.sections:
            app.open(f"{path}?{page.section_field}={section}")
            app.page.locator(".pv-footer details").evaluate("(method) => (method.open = true)")
            assert app.page.locator("math").evaluate_all(too_wide) == [], (path, section)


@pytest.mark.exhaustive
def test_scrolling_on_a_phone_changes_nothing(visit):
    app = visit("?n=20", **PHONE | {"viewport": {"width": 390, "height": 980}})  # tall enough to reach both planes
    main = app.page.get_by_test_id("stMain")
    starts = [app.along("Bandwidth", 0.9), app.along("Atoms (n)", 0.36), app.pixel(SOURCE, (-1, 0))]
    starts += [app.pixel(SOURCE, app.read("stage.probe")), app.pixel(TARGET, (0.2, 1.7)), app.pixel(TARGET, (0, 0))]
    for x, y in starts:
        swipe(app, ((x, y), (x + 15, y - 90)))
        assert main.evaluate("(main) => main.scrollTop") > 30, (x, y)
        main.evaluate("(main) => main.scrollTo(0, 0)")
    assert app.scenario.chosen() == {"n": 20}
    assert app.slider("Bandwidth").get_attribute("aria-valuetext") == "0.5"
    swipe(app, (app.along("Bandwidth", 0.47), app.along("Bandwidth", 0.9)))
    assert app.scenario.bandwidth > 5


@pytest.mark.exhaustive
def test_a_finger_taps_drags_and_pinches(visit):
    app = visit(**PHONE)
    assert app.read("stage.canvases[0].width / stage.root.clientWidth") == pytest.approx(3, abs=0.01)
    app.screenshot("phone")
    app.stage.evaluate("(stage) => stage.scrollIntoView({ block: 'center' })")
    app.page.touchscreen.tap(*app.pixel(TARGET, (-1.8, -0.7)))
    tip = app.answered().page.locator(".pv-tip").bounding_box()
    assert tip is None or tip["y"] + tip["height"] < app.pixel(TARGET, (0, 2.5))[1]
    expect(app.page.get_by_role("button", name="Drop from atoms")).to_be_in_viewport()
    app.screenshot("phone-tapped")
    swipe(app, (app.pixel(TARGET, (-1.8, -0.7)), app.pixel(TARGET, (-1.8, 1))))
    assert app.scenario.components[0].y == pytest.approx(1, abs=0.05)
    app.page.touchscreen.tap(*app.pixel(SOURCE, (-1, 1)))
    assert app.scenario.probe == pytest.approx((-1, 1), abs=0.05)
    expect(app.page.get_by_role("tooltip")).to_contain_text("cell mass 0.781%")
    expect(app.page.get_by_role("button", name="Zoom in")).to_be_visible()
    swipe(app, *((app.pixel(SOURCE, (side / 2, -1)), app.pixel(SOURCE, (side, -1))) for side in (-1, 1)))
    view = app.scenario.source_view
    assert view[2] - view[0] == pytest.approx(2.7, abs=0.1)


@pytest.mark.exhaustive
def test_the_hand_sliders_and_their_error_share_a_phones_screen(visit):
    app = visit("solver?section=hand", **PHONE)
    for part in (app.slider("Weight 1"), app.slider("Weight 5"), app.figure("hand_masses")):
        expect(part).to_be_in_viewport(ratio=1)
    app.screenshot("phone-hand")
    assert app.scenario == Scenario(section="hand")
