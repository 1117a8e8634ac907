"""The app under a finger, on phones of several heights."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.app import TARGET
from tests.browser.devices import PHONE, Finger
from tests.matrix import matrix

PLANES_ARE_CLEAR = """({ stage }) => {
  const { left, top } = stage.root.getBoundingClientRect();
  const at = (x, y) => document.elementFromPoint(left + x * stage.zoom, top + y * stage.zoom);
  const edges = stage.frames.flatMap(({ centre: [x], top, bottom }) => [at(x, top + 1), at(x, bottom - 1)]);
  return edges.every((element) => element === stage.canvases[1]);
}"""
PAUSE_IS_CLEAR = """(button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.mark.parametrize("path", matrix(["?n=8", "tour?step=flow"], usual=["?n=8"]))
@pytest.mark.exhaustive
def test_play_shows_the_whole_flow_and_its_button(visit, path):
    app = visit(None, **PHONE | {"device_scale_factor": 1}).open(path)
    for height in (664, 720, 844):
        app.page.set_viewport_size({"width": 390, "height": height})
        app.page.get_by_role("heading", level=1).scroll_into_view_if_needed()
        Finger(app.answered()).press("Play")
        assert app.stage.evaluate(PLANES_ARE_CLEAR), height
        assert app.page.get_by_role("button", name="Pause").evaluate(PAUSE_IS_CLEAR), height
        app.screenshot(f"phone-flow-{height}")
        Finger(app).press("Pause")


@pytest.mark.exhaustive
def test_a_tap_on_a_modes_handle_takes_the_mode_among_many_atoms(visit):
    app = visit("?n=256", **PHONE | {"device_scale_factor": 1})
    app.stage.locator("canvas").last.evaluate("(canvas) => canvas.scrollIntoView({ block: 'end' })")
    for index, mean in enumerate(app.read("stage.components.map(({ x, y }) => [x, y])")):
        for miss in ((7, -5), (-6, 6)):
            app.page.touchscreen.tap(*np.add(app.pixel(TARGET, mean), miss))
            assert app.answered().read("[stage.selectedComponent, stage.selectedAtom]") == [index, -1]
            expect(app.stage.get_by_role("tooltip")).to_be_hidden()
            app.page.keyboard.press("Escape")
            app.page.wait_for_timeout(350)  # so that two taps are not a double tap
