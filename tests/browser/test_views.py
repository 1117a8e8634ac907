"""A zoomed view on screen and in an export, and the choices for a download."""

from functools import partial

import numpy as np
import pytest

from pushviz.figures.model.layout import frames
from pushviz.figures.model.theme import LIGHT
from pushviz.figures.render.plotly.scene import scene_figure
from pushviz.pipeline.results import Batch
from pushviz.topics.catalog import FIGURES
from tests.browser.app import TARGET
from tests.browser.devices import Mouse

CORNERS = """[[stage.target.left, stage.target.top], [stage.target.right, stage.target.bottom]]
  .map((pixel) => stage.target.toPlane(pixel))"""
INK_ABOVE_THE_PLANES = """stage.canvases[1].getContext("2d")
  .getImageData(0, 0, stage.canvases[1].width, stage.target.top * stage.zoom - 4).data.some(Boolean)"""


def test_an_export_shows_all_of_a_zoomed_view_and_no_arrow_leaves_the_planes(visit):
    app = visit("?n=48&layers=cells,arrows")
    before = app.read("stage.target.scale")
    Mouse(app).zoom(TARGET, (-1.8, -1), 3)
    assert app.answered().read("stage.target.scale") == pytest.approx(3 * before, rel=0.01)
    assert not app.read(INK_ABOVE_THE_PLANES)

    (scene,) = Batch().finish([partial(FIGURES["transport"].draw, app.scenario, LIGHT)])
    for width, height in ((960, 540), (520, 520)):
        target = frames(scene, width, height)[-1]
        corners = target.place(np.array(app.read(CORNERS)))
        assert target.holds(target.centre + 0.998 * (corners - target.centre)).all()
        arrows = [it for it in scene_figure(scene, LIGHT, width, height)["data"] if "0.35)" in str(it.get("line"))]
        assert arrows
        assert all(target.top <= y <= target.bottom for arrow in arrows for y in arrow["y"])


@pytest.mark.exhaustive
def test_the_chosen_background_outlasts_the_first_pin_and_the_panel(visit):
    app = visit("?n=8").unfold("Make slides")
    background = app.page.get_by_role("combobox", name="Background")
    background.select_option("dark")
    app.tool("transport", "Pin this figure")
    assert app.page.get_by_role("combobox", name="Slides").input_value() == "pins"
    assert background.input_value() == "dark"
    app.press("Close the panel").unfold("Make slides")
    assert background.input_value() == "dark"
