import re

import numpy as np
import pytest
from playwright.sync_api import expect

import pushviz as pv
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from tests.browser.app import SOURCE, TARGET

THREE = pv.preset("three")


def test_the_first_screen_is_whole_and_each_setting_changes_what_it_should(visit):
    app = visit()
    expect(app.stage).to_have_attribute("data-n", "128")
    w1, mmd, cells = app.value("w1"), app.value("mmd"), app.picture()
    assert mmd == pytest.approx(pv.mmd(THREE, THREE.sample(128), pv.Kernel()), rel=5e-3)
    for part in (app.stage, app.slider("Bandwidth"), *map(app.figure, ("w1", "mmd", "ksd"))):
        expect(part).to_be_in_viewport(ratio=1)

    app.slide("Bandwidth", 0.8)
    assert app.value("w1") == w1
    assert app.shows(cells)
    assert app.value("mmd") != mmd
    app.slide("Atoms (n)", 0.3)
    expect(app.stage).to_have_attribute("data-n", str(app.scenario.n))
    assert app.value("w1") > w1
    before, cells = app.scenario, app.picture()
    app.page.get_by_label("Target", exact=True).select_option("ring")
    assert app.scenario == before.changed(target="ring")
    assert not app.shows(cells)


@pytest.mark.exhaustive
def test_cells_and_curves_follow_during_a_scrub(visit):
    app = visit()
    app.drag(app.along("Atoms (n)", 0.58), app.along("Atoms (n)", 0.4), release=False)
    expect(app.stage).to_have_attribute("data-n", app.slider("Atoms (n)").get_attribute("aria-valuetext"))
    assert 20 < int(app.stage.get_attribute("data-n")) < 35
    app.page.mouse.up()
    mmd = app.value("mmd")
    app.drag(app.along("Bandwidth", 0.47), app.along("Bandwidth", 0.7), release=False)
    assert app.value("mmd") < mmd
    app.page.mouse.up()
    expect(app.figure("mmd").locator(".pv-previous")).to_be_attached()
    expect(app.figure("mmd").locator(".pv-legend")).to_contain_text("before: σ = 0.50")
    app.page.get_by_label("Target", exact=True).select_option("ring")
    expect(app.figure("mmd").locator(".pv-previous")).not_to_be_attached()


@pytest.mark.exhaustive
def test_components_move_stretch_weigh_add_delete_undo_and_reset(visit):
    app = visit()
    cells = app.picture()
    app.drag(app.pixel(TARGET, (-1.8, -0.7)), app.pixel(TARGET, (-1, 0.2)), release=False)
    assert not app.shows(cells)
    app.page.mouse.move(*app.pixel(TARGET, (-2.2, 0.4)), steps=20)
    app.page.mouse.up()
    moved = app.scenario.components[0]
    assert (moved.x, moved.y) == pytest.approx((-2.2, 0.4), abs=0.03)

    app.page.mouse.click(*app.pixel(TARGET, (0.2, 1.7)))
    app.drag(app.pixel(TARGET, (0.2 + 1.8 * 0.56, 1.7)), app.pixel(TARGET, (1.2, 0.7)))
    turned = app.scenario.components[2]
    assert (turned.long, turned.short, turned.angle / 100) == pytest.approx((2**0.5 / 1.8, 0.24, -0.45), abs=0.03)
    assert target_of(app.slide("Weight", 0.5).scenario).mixture.weights[2] == pytest.approx(0.5, abs=0.02)

    app.page.mouse.dblclick(*app.pixel(TARGET, (0, -2)))
    assert [component.y for component in app.scenario.components][3:] == pytest.approx([-2], abs=0.03)
    app.page.mouse.click(*app.pixel(TARGET, (1.9, -0.7)))
    assert 1.9 not in [component.x for component in app.press("Delete").scenario.components]
    assert len(app.press("Undo").scenario.components) == 4
    assert app.press("Mixture").press("Reset").shows(cells)


@pytest.mark.exhaustive
def test_the_table_stays_in_step_both_ways(visit):
    app = visit().press("Mixture").type("x of component 1", "-1,5")
    assert app.scenario.components[0].x == -1.5
    app.screenshot("mixture")
    app.drag(app.pixel(TARGET, (-1.5, -0.7)), app.pixel(TARGET, (-2.5, -0.7)))
    expect(app.page.get_by_label("x of component 1")).to_have_value(re.compile(r"-2\.[45]"))
    expect(app.press("Add a component").page.get_by_label("long of component 4")).to_have_value(re.compile(r"0\.\d"))
    app.type("short of component 2", "0")
    expect(app.page.get_by_role("alert")).to_contain_text("The short axis of component 2 must be above zero")
    expect(app.page.get_by_label("short of component 2")).to_have_value("0.28")


@pytest.mark.exhaustive
def test_a_dropped_mode_shows_in_w1_and_mmd_but_not_in_ksd(visit):
    app = visit("?n=256")
    before = np.array([app.value(name) for name in ("w1", "mmd", "ksd")])
    app.page.mouse.click(*app.pixel(TARGET, (1.9, -0.7)))
    app.press("Drop from atoms")
    w1, mmd, ksd = np.array([app.value(name) for name in ("w1", "mmd", "ksd")]) / before
    assert min(w1, mmd) > 2.5
    assert 0.7 < ksd < 1.3
    app.screenshot("dropped")
    assert app.slide("Proportion of atoms", 0.8).scenario.atom_weights[1] == pytest.approx(0.8, abs=0.05)
    assert app.press("Match the target").scenario.atom_weights == ()


@pytest.mark.exhaustive
def test_strokes_become_a_mixture(visit):
    app = visit().press("Mixture").press("Draw")
    app.drag(*(app.pixel(TARGET, (x, x * x / 2 - 2)) for x in np.linspace(-2.5, 2.5, 9)))
    app.drag(app.pixel(TARGET, (-1, 1.8)), app.pixel(TARGET, (1, 1.8)))
    components = app.scenario.components
    assert all(abs(c.y - (1.8 if c.group else c.x**2 / 2 - 2)) < 0.1 for c in components)
    assert {c.group for c in components} == {0, 1}
    app.press("Draw").screenshot("drawn")


@pytest.mark.exhaustive
def test_an_atom_moves_and_the_cells_rebalance(visit):
    app = visit("?n=6&source=cube")
    cells = app.picture()
    app.drag(app.pixel(TARGET, THREE.sample(6)[4]), app.pixel(TARGET, (0, -2)))
    assert app.scenario.moved[0] == pytest.approx((4, 0, -2), abs=0.03)
    assert not app.shows(cells)


@pytest.mark.exhaustive
def test_hover_tap_and_probe(visit):
    app, transport = visit("?n=8"), pv.solve(THREE.sample(8))
    atom = transport.assign([[-1.5, -1.5]]).item()
    for plane, point in ((SOURCE, (-1.5, -1.5)), (TARGET, transport.points[atom])):
        app.page.mouse.move(*app.pixel(plane, point))
        offset = f"{transport.offsets[atom]:.4g}".replace("-", "−")
        words = rf"Atom {atom + 1}\s+cell mass 12.5%\s+offset {offset}\s+1\d.*% of 2,000 samples"
        expect(app.page.get_by_role("tooltip")).to_have_text(re.compile(words))
    app.drag(app.pixel(SOURCE, (1.7, 0.1)), app.pixel(SOURCE, (-1.5, -1.5)), release=False)
    assert app.read("stage.probedAtom") == atom
    app.page.mouse.up()
    assert app.scenario.probe == pytest.approx((-1.5, -1.5), abs=0.03)
    app.page.mouse.click(*app.pixel(TARGET, transport.points[0]))
    assert transport.assign([app.scenario.probe]).item() == 0


@pytest.mark.exhaustive
def test_the_flow_plays_pauses_and_scrubs(visit):
    app = visit()
    app.page.get_by_role("button", name="Play").click()
    app.page.wait_for_function("document.querySelector('[data-testid=stage]').stage.flow.t > 0.05")
    assert app.press("Pause").scenario.t == app.read("stage.flow.t")
    app.slide("Flow", 1)  # a click on the thumb itself would not move it
    assert app.slide("Flow", 0.5).scenario.t == pytest.approx(0.5, abs=0.02)
    app.screenshot("flow")
    still = visit(reduced_motion="reduce").press("Play")
    assert (still.read("stage.flow.isPlaying"), still.scenario.t) == (False, 0.5)


@pytest.mark.exhaustive
def test_layers_pan_and_zoom_survive_updates(visit):
    app = visit()
    marks = app.read("stage.source.plane.marks.length")
    app.tool("transport", "Layers")
    for layer in ("Voronoi", "Arrows", "Density", "Counts"):
        app.page.get_by_role("checkbox", name=layer).click()
    assert app.answered().read("stage.source.plane.marks.length") == marks + 1
    assert app.read("stage.scene.map.arrows.length") == 48
    assert set(app.scenario.layers) == {"cells", "samples", "voronoi", "arrows", "counts"}
    app.screenshot("layers")
    held = app.pixel(SOURCE, (-1, 1))
    app.drag(held, end := app.pixel(SOURCE, (0, 0)))
    app.page.mouse.wheel(0, -400)
    app.page.wait_for_timeout(400)
    app.slide("Atoms (n)", 0.4)
    assert app.pixel(SOURCE, (-1, 1)) == pytest.approx(end, abs=1.5)
    view = app.scenario.source_view
    assert view[2] - view[0] < 3.5
    assert app.tool("transport", "Fit the view").pixel(SOURCE, (-1, 1)) == pytest.approx(held)


@pytest.mark.exhaustive
def test_the_keyboard_does_it_too(visit):
    app = visit("?n=1")
    app.slider("Atoms (n)").press("ArrowRight")
    app.stage.press("ArrowUp")
    assert (app.scenario.n, app.scenario.probe[1] > 0.15) == (2, True)
    for key in ("]", "ArrowRight", "ArrowRight"):
        app.stage.press(key)
    assert app.scenario.components[0].x == pytest.approx(-1.8 + 16 / app.read("stage.target.scale"), abs=0.02)
    app.stage.press("Delete")
    assert len(app.scenario.components) == 2
    app.stage.press("Control+z")
    assert len(app.scenario.components) == 3


@pytest.mark.exhaustive
def test_an_atom_moves_by_keyboard(visit):
    app = visit("?n=6")
    for key in (".", ".", "ArrowUp", "ArrowUp"):
        app.stage.press(key)
    ((index, x, y),) = app.scenario.moved
    assert (index, x, y) == pytest.approx((1, *THREE.sample(6)[1] + (0, 16 / app.read("stage.target.scale"))), abs=0.01)


@pytest.mark.exhaustive
def test_the_focus_stays_in_the_board(visit):
    app = visit()
    app.stage.press("]")
    for name in ("Drop from atoms", "Match the target"):
        expect(app.press(name).page.get_by_role("button", name=name)).to_be_focused()
    expect(app.press("Delete").stage).to_be_focused()
    picker = app.page.get_by_label("Target", exact=True)
    picker.press("ArrowDown")
    assert app.scenario.target == "one"
    expect(picker).to_be_focused()


@pytest.mark.exhaustive
def test_control_z_takes_back_the_last_edit_and_not_the_last_typing(visit):
    app = visit().type("Exact n", "1,024").type("Exact n", "20")
    app.page.mouse.click(*app.pixel(TARGET, (1.9, -0.7)))
    app.press("Delete").page.keyboard.press("Control+z")
    assert app.scenario == Scenario(n=20)
    app.page.get_by_label("Exact n").press("Control+z")
    assert app.scenario == Scenario(n=1024)


@pytest.mark.exhaustive
def test_a_modes_weight_and_its_share_of_atoms_are_of_the_same_thing(visit):
    app = visit("?target=moons")
    app.stage.press("]")
    assert [app.slider(name).input_value() for name in ("Weight", "Proportion of atoms")] == ["50", "50"]


@pytest.mark.exhaustive
def test_a_4k_screen_and_the_dark_theme(visit):
    app = visit(viewport={"width": 3840, "height": 2160}, color_scheme="dark")
    assert (app.read("stage.theme.name"), round(app.read("stage.zoom"), 1)) == ("dark", 3.0)
    expect(app.figure("ksd")).to_be_in_viewport(ratio=1)
    app.screenshot("4k")


@pytest.mark.exhaustive
def test_an_invalid_edit_and_a_lost_connection_keep_the_last_picture(visit):
    app = visit("?n=20")
    cells, box = app.picture(), app.page.get_by_label("Exact n")
    box.fill("5000")
    box.press("Enter")
    expect(app.page.get_by_role("alert")).to_contain_text("n must be at most 4,096")
    assert app.shows(cells)
    assert app.scenario == Scenario(n=20)

    app.page.route("**/live", lambda route: route.abort())
    box.fill("30")
    box.press("Enter")
    expect(app.page.get_by_role("alert")).to_contain_text("not answering")
    expect(app.stage.locator("canvas").first).to_have_css("opacity", "0.45")
    expect(app.stage).to_have_attribute("data-n", "20")
    app.page.unroute("**/live")
    expect(app.stage).to_have_attribute("data-n", "30")
    expect(app.page.get_by_role("alert")).to_be_hidden()
    app.problems[:] = [problem for problem in app.problems if "ERR_FAILED" not in problem]
