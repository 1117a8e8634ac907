"""The board from the back of a room: the size of its text and of its main figure."""

import pytest

from pushviz.board.prose import to_html

SIZES = """() => {
  const size = (selector) => parseFloat(getComputedStyle(document.querySelector(selector)).fontSize);
  const tick = document.querySelector(".pv-plot-area text");
  return {
    caption: size("figcaption"),
    legend: size(".pv-legend"),
    tick: size(".pv-plot-area text") * tick.getScreenCTM().a,
    plane: 12 * document.querySelector(".pv-stage").stage.zoom,
  };
}"""
# How far a root's sign reaches below what stands under it, in ems.
ROOT_DROPS = """async (html) => {
  const place = document.body.appendChild(Object.assign(document.createElement("div"), { innerHTML: html }));
  place.style.fontSize = "100px";
  await document.fonts.load('1em "pushviz maths"');
  const bottom = (element) => element.getBoundingClientRect().bottom;
  return [...place.querySelectorAll("msqrt")].map((root) => (bottom(root) - bottom(root.firstChild)) / 100);
}"""
PLANES = "stage.source.height * stage.zoom"


@pytest.mark.exhaustive
def test_text_is_large_enough_and_grows_with_the_figures(visit):
    app = visit("?n=8").finished()
    laptop = app.page.evaluate(SIZES)
    assert laptop["caption"] >= 14
    assert min(laptop.values()) >= 12.99
    drops = app.page.evaluate(ROOT_DROPS, to_html(r"$\sqrt{n}$ $\sqrt{d/2}$ $\sqrt{\mu(j)}$ $\sqrt{\frac{a}{b}}$"))
    assert len(drops) == 4
    assert max(drops) < 0.12

    app.page.set_viewport_size({"width": 1920, "height": 1080})
    assert app.answered().page.evaluate(SIZES) == pytest.approx({k: 1.4 * size for k, size in laptop.items()}, rel=0.02)
    app.page.set_viewport_size({"width": 1366, "height": 768})
    presented = app.open("?n=8&present=1").finished().page.evaluate(SIZES)
    assert all(presented[name] > 1.25 * laptop[name] for name in laptop)
    assert not app.open("tour?step=3&present=1").finished().read("stage.target.isBelow(stage.source)")


def test_charts_stand_beside_a_scene_only_where_that_makes_it_larger(visit):
    app = visit("solver?section=hand").finished()
    scene, chart = app.figure("hand"), app.figure("hand_masses")
    assert chart.bounding_box()["x"] > scene.bounding_box()["width"]
    assert app.read(PLANES) > 340
    app.page.set_viewport_size({"width": 1000, "height": 1100})
    app.page.wait_for_selector(".pv-figures:not(.pv-beside)")
    assert chart.bounding_box()["y"] > scene.bounding_box()["y"] + scene.bounding_box()["height"]
