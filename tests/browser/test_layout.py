"""What stays in place, what comes into view and what closes while the board is used, and the board on paper."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import TARGET
from tests.browser.devices import PHONE, Finger
from tests.harness import Server

# Makes every reply as disruptive as it can be: whatever may wrap, does.
CRAMPED = """
.pv-menu:has(> button:first-child:not([hidden], .pv-locked-hidden)) { flex-basis: 100%; }
.pv-board:has(option[value=edited]) figcaption { line-height: 3; }
"""
TARGET_IS_CLEAR = """({ stage }) => {
  const { left, top } = stage.root.getBoundingClientRect(), { centre, top: high, bottom: low } = stage.target;
  const at = (y) => document.elementFromPoint(left + centre[0] * stage.zoom, top + y * stage.zoom);
  return [high + 2, low - 2].every((y) => at(y) === stage.canvases[1]);
}"""


@pytest.mark.exhaustive
def test_nothing_shifts_under_a_pointer_that_is_down(visit):
    app = visit("?n=8")
    app.page.add_style_tag(content=CRAMPED)
    end, undo = app.pixel(TARGET, (1, 0.6)), app.page.get_by_role("button", name="Undo")
    app.drag(app.pixel(TARGET, (-1.8, -0.7)), app.pixel(TARGET, (-1, 0)), release=False)
    app.page.mouse.move(*end, steps=3)
    assert app.answered().pixel(TARGET, (1, 0.6)) == pytest.approx(end, abs=0.01)
    app.page.mouse.up()
    expect(undo).to_be_visible()
    moved = app.scenario.components[0]
    assert (moved.x, moved.y) == pytest.approx((1, 0.6), abs=0.02)
    assert app.pixel(TARGET, (1, 0.6)) != pytest.approx(end, abs=5)  # so there was a shift to hold back

    for path, name in (("?n=8", "Atoms (n)"), ("solver?section=hand", "Weight 2")):
        track = app.open(path).slider(name).bounding_box()
        app.drag(app.along(name, 0.5), app.along(name, 0.43), release=False)
        assert app.slider(name).bounding_box() == pytest.approx(track, abs=0.05)
        app.page.mouse.up()


@pytest.mark.exhaustive
def test_the_selection_escape_and_modes_out_of_view(visit):
    app = visit("?target=ring&n=8").press("Mixture")
    strip, layers = app.page.locator(".pv-inspector"), app.page.get_by_role("checkbox", name="Voronoi")
    app.page.mouse.click(*app.pixel(TARGET, (0, 2.2)))
    app.page.get_by_role("button", name="Delete component 1").dblclick(delay=150)
    assert len(app.scenario.components) == 7
    expect(strip).to_contain_text("Component 2")
    assert app.read("stage.components[stage.selectedComponent].y") == pytest.approx(2.2)

    app.stage.focus()
    app.page.get_by_role("button", name="Layers").press("Enter")
    for part in (layers, strip, app.page.get_by_role("complementary")):
        expect(part).to_be_visible()
        app.page.keyboard.press("Escape")
        expect(part).to_be_hidden()
    app.stage.press("]")
    app.slider("Weight").press("Escape")
    expect(strip).to_be_hidden()
    expect(app.stage).to_be_focused()

    app.press("Mixture").type("x of component 2", "30").type("y of component 2", "0").screenshot("out-of-view")
    edge = app.pixel(TARGET, app.read("stage.target.toPlane([stage.target.right - 12, stage.target.centre[1]])"))
    app.page.mouse.move(*edge)
    expect(app.page.get_by_role("tooltip")).to_contain_text("out of view")
    app.page.mouse.click(*edge)
    assert app.answered().read("stage.target.holds(stage.target.toPixel([30, 0]))")


@pytest.mark.exhaustive
def test_on_a_phone_draw_and_play_bring_their_plane_into_view(visit):
    app = visit("?n=8", **PHONE)
    finger = Finger(app)
    finger.press("Mixture")
    finger.press("Draw")
    assert app.stage.evaluate(TARGET_IS_CLEAR)
    app.screenshot("phone-draw")

    assert not app.open("tour?step=9").finished().stage.evaluate(TARGET_IS_CLEAR)
    finger.press("Play")
    assert app.stage.evaluate(TARGET_IS_CLEAR)
    expect(app.page.get_by_role("button", name="Pause")).to_be_in_viewport(ratio=1)
    app.screenshot("phone-play")
    finger.press("Pause")


@pytest.mark.exhaustive
def test_the_canvas_follows_the_pixel_ratio_and_keeps_its_shape_on_paper(visit):
    app = visit("?n=8")
    page = app.page
    screen = page.context.new_cdp_session(page)
    for factor, motion in ((2, "reduce"), (1, "no-preference")):
        metrics = page.viewport_size | {"deviceScaleFactor": factor, "mobile": False}
        screen.send("Emulation.setDeviceMetricsOverride", metrics)
        page.emulate_media(reduced_motion=motion)  # an emulated ratio alone does not wake the media queries
        expect(app.stage.locator("canvas").first).to_have_attribute("width", str(factor * app.read("stage.size[0]")))

    assert b"/Width 2500" in page.pdf(format="A4")  # the planes, as an image
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    drawn, shown = app.read(
        "[stage.canvases[0], stage.root.getBoundingClientRect()].map((it) => [it.width, it.height])"
    )
    assert drawn[0] / drawn[1] == pytest.approx(shown[0] / shown[1], rel=0.01)
    assert shown[0] == pytest.approx(180 / 25.4 * 96, abs=1)  # 180 mm


@pytest.mark.exhaustive
def test_while_the_server_is_away_nothing_covers_the_notice(visit):
    with Server() as server:
        app = visit(None, url=server.url)
        app.page.add_init_script("addEventListener('message', ({ data }) => (window[data.type] = true))")
        app.open("?n=8")
    app.slider("Atoms (n)").press("ArrowRight")
    app.page.wait_for_function("window.CLIENT_ERROR_DIALOG")  # the moment at which Streamlit would open its dialog
    expect(app.page.get_by_role("alert")).to_contain_text("not answering")
    assert not app.page.get_by_role("dialog").count()
    app.page.goto("about:blank")
    app.problems.clear()  # the stopped server's broken connections


@pytest.mark.exhaustive
def test_the_keyboard_reaches_a_block_of_code(visit):
    app = visit("data?n=8").unfold("Code")
    block = app.page.locator(".pv-code").first
    block.locator("summary").press("Enter")
    app.page.keyboard.press("Tab")
    expect(block.locator("pre[tabindex]")).to_be_focused()
