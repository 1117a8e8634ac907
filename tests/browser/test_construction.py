import re
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

import pushviz as pv
from pushviz.scenario.model import Scenario
from pushviz.topics.proof.screens import STEPS, STEPS_BY_ID
from tests.browser.app import SOURCE
from tests.harness import ROOT
from tests.matrix import matrix

MARK = """([plane, text]) => {
  const root = document.querySelector("[data-testid=stage]"), frame = root.stage.frames[plane];
  const mark = frame.plane.marks.find(({ texts }) => texts.some((words) => words.startsWith(text)));
  const k = mark.texts.findIndex((words) => words.startsWith(text)), { left, top } = root.getBoundingClientRect();
  const ends = mark.starts ? [frame.at(mark, 2 * k), frame.at(mark, 2 * k + 1)] : Array(2).fill(frame.at(mark, k));
  return [left, top].map((corner, axis) => corner + (root.stage.zoom * (ends[0][axis] + ends[1][axis])) / 2);
}"""


@pytest.mark.exhaustive
def test_newton_steps_scrubs_and_plays_to_balance(visit):
    app = visit("solver")
    start, dual = app.picture(), app.value("iterate_dual")
    assert app.press("Step forward").value("iterate_dual") > dual
    assert app.slide("Step", 0).shows(start)
    app.press("Play")
    expect(app.figure("iterate_masses").locator("h2")).to_contain_text(re.compile(r"10⁻|off by 0\.0"))
    app.press("Race")
    expect(app.figure("race_error")).to_contain_text(
        re.compile(r"Newton reaches .* in \d steps. Gradient ascent .* \d\d+ steps")
    )


@pytest.mark.exhaustive
def test_weights_by_hand_and_then_by_newton(visit):
    app = visit("solver?section=hand")
    dual = app.value("hand_dual")
    app.slide("Weight 4", 0)
    assert app.value("hand_dual") < dual < app.press("Let Newton finish").value("hand_dual")
    assert app.read("[...stage.scene.map.facts[0][1]]") == pytest.approx([0.2] * 5, abs=1e-5)
    expect(app.open("solver?section=hand&weights=0,0,0,-9,0").figure("hand")).to_contain_text(
        "Cell 4 is empty or nearly empty"
    )
    app.screenshot("empty")


@pytest.mark.exhaustive
def test_the_probe_runs_through_the_network(visit):
    app, transport = visit("network"), pv.solve(pv.preset("three").sample(8))
    app.drag(app.pixel(SOURCE, (1.7, 0.1)), app.pixel(SOURCE, (-1.5, -1.5)), release=False)
    expect(app.figure("network")).to_contain_text(f"atom {transport.assign([[-1.5, -1.5]]).item() + 1} wins")
    app.page.mouse.up()
    app.page.mouse.move(*app.page.evaluate(MARK, [1, "weight"]))
    expect(app.page.get_by_role("tooltip")).to_contain_text("weight")
    app.page.mouse.click(*app.page.evaluate(MARK, [1, "layer 2, unit 3"]))
    expect(app.figure("rounds")).to_be_visible()
    assert app.answered().read("stage.target.plane.title") == "Output of layer 2, unit 3: ReLU(a − b)"
    app.page.mouse.click(*app.page.evaluate(MARK, [0, "layer 3:"]))
    assert app.scenario.layer == 3


@pytest.mark.exhaustive
def test_the_surface_turns_and_smoothing_leaves_samples_off_target(visit):
    app = visit("network?section=surface")
    x, y = app.pixel(SOURCE, (0, 1))
    assert app.drag((x, y), (x + 100 * app.read("stage.zoom"), y)).scenario.turn == -25
    assert urlsplit(app.page.url).path == "/tour"
    app.open("network?section=smooth")
    expect(app.figure("smoothing")).to_be_visible()
    shares = [
        float(app.slide("Temperature", at).read("stage.frames[1].plane.title").split()[-3][:-1]) for at in (0.1, 0.7)
    ]
    assert shares[0] < 1 < 10 < shares[1]


@pytest.mark.exhaustive
def test_the_check_runs_and_the_weights_download(visit):
    app = visit("network").press("Check the network")
    differences = re.findall(r"\d\.\de[-+]\d+", app.page.get_by_text("new points of noise").inner_text())
    assert [float(difference) for difference in differences] == pytest.approx([0, 0], abs=1e-12)
    app.type("Exact n", "12", key=None)
    assert np.load(app.download("Download the weights"))["shape0"].tolist() == [24, 2]


@pytest.mark.parametrize(("width", "height"), matrix([(1366, 768), (390, 844)], usual=[(1366, 768)]))
def test_the_tour_from_the_first_screen_to_the_playground(visit, width, height):
    app = visit(viewport={"width": width, "height": height})
    app.press("Why does it work?").press("Back")
    expect(app.page.get_by_text("Theorem 2.1")).to_be_visible()
    app.screenshot(f"theorem-{width}")
    app.press("Next")
    for number, step in enumerate(STEPS, start=1):
        expect(app.page.get_by_role("heading", name=step.question)).to_be_visible()
        expect(app.figure(step.grid[0][0].name).locator("canvas, .pv-plot").first).to_be_visible(timeout=120_000)
        assert str(app.scenario.step) == step.id
        app.screenshot(f"tour{number}-{width}")
        app.page.keyboard.press("ArrowRight")
    for _ in STEPS[STEPS.index(STEPS_BY_ID["7"]) + 1 :]:
        app.page.go_back()
        app.answered()
    expect(app.page.get_by_role("heading", name=STEPS_BY_ID["7"].question)).to_be_visible()
    assert app.scenario == Scenario(step=7)
    app.press("Open in the playground")
    expect(app.slider("Bandwidth")).to_be_visible()
    assert (app.scenario.n, len(app.scenario.atom_weights)) == (256, 3)


@pytest.mark.exhaustive
def test_a_step_links_deeper_and_the_tour_starts_again(visit):
    app = visit("tour?step=6&target=ring")
    app.page.get_by_role("link", name="See it layer by layer").click()
    expect(app.figure("rounds")).to_be_visible()
    assert (app.scenario.target, app.page.url.startswith(f"{app.url}network?")) == ("ring", True)
    app.page.go_back()
    expect(app.figure("network")).to_be_visible()
    expect(app.press("Start again").page.get_by_role("link", name="start with step 1")).to_be_visible()


@pytest.mark.exhaustive
def test_the_teaching_guides_links_open(visit):
    links = re.findall(r"\(http://localhost:8501/([^)]*)\)", (ROOT / "docs" / "teaching.md").read_text("utf-8"))
    app = visit()
    assert len(links) >= 5
    for link in links:
        expect(app.open(link).page.get_by_role("alert")).to_be_hidden()


@pytest.mark.exhaustive
def test_an_error_becomes_an_n_in_the_playground(visit):
    app = visit("convergence?section=error&seeds=2&epsilon=0.4").finished()
    app.page.get_by_role("button", name="more:").click()
    row = app.page.get_by_role("row").filter(has_text="Lloyd").first
    n = row.get_by_role("cell").nth(2).inner_text()
    row.get_by_role("button", name="Open").click()
    expect(app.stage).to_have_attribute("data-n", n)
    assert app.scenario.placement == "lloyd"
    assert app.value("w1") <= 0.4
