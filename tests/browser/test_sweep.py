import csv

import pytest
from playwright.sync_api import expect

DOT = """(figure, k) => {
  const dots = figure.querySelector(".pv-dots");
  const [x, y] = dots.getAttribute("d").match(/(?<=M)[\\d.]+,[\\d.]+/g)[k].split(",").map(Number);
  const pixel = new DOMPoint(x, y).matrixTransform(dots.getScreenCTM());
  return [pixel.x, pixel.y];
}"""


@pytest.mark.exhaustive
def test_keep_a_curve_then_sweep_point_open_and_come_back(visit):
    app = visit("?n=8&seeds=2")
    app.press("Keep curves").type("Exact σ", "2")
    expect(app.figure("mmd").locator(".pv-legend")).to_contain_text("σ = 0.5")
    app.press("σ = 0.5")
    assert app.scenario.bandwidth == 0.5
    app.press("Name these curves").type("Name of these curves", "Not this", key="Escape")
    assert app.scenario.curves[0].name == ""
    app.press("Name these curves").type("Name of these curves", "Narrow <i>", key=None).screenshot("naming")
    app.page.get_by_role("heading", level=1).click()
    expect(app.figure("mmd").locator(".pv-legend")).to_contain_text("Narrow <i>")
    app.press("Name these curves").type("Name of these curves", "Narrow")
    expect(app.page.get_by_role("button", name="Name these curves")).to_be_focused()
    assert app.scenario.curves[0].name == "Narrow"
    app.screenshot("named")
    app.press("Remove these curves")
    assert not app.scenario.curves

    app.tool("mmd", "Sweep a setting")
    app.page.get_by_role("combobox", name="Vary").select_option("shift")
    expect(app.finished().figure("sweep_mmd").locator("h2")).to_have_text("MMD can fall to the sampling noise")
    app.screenshot("sweep")
    app.tool("sweep_mmd", "Download this figure")
    rows = list(csv.reader(app.download("CSV").read_text("utf-8-sig").splitlines()))
    assert [row[0] for row in rows].count("true samples (sampling noise)") == 11
    app.press("Close the panel")

    app.page.mouse.move(*app.figure("sweep_mmd").evaluate(DOT, 8))
    expect(app.stage).to_have_accessible_name("One case: atoms shifted by 0.4")
    app.page.mouse.down()
    app.page.mouse.up()
    app.page.wait_for_selector("[data-place^='#']")
    assert (app.scenario.atoms_from, app.scenario.shift, app.scenario.n) == ("shift", 0.4, 8)

    app.page.go_back()
    app.figure("sweep_ksd").locator(".pv-plot[data-digest]").wait_for()
    app.figure("sweep_ksd").press("ArrowLeft")
    expect(app.stage).to_have_accessible_name("One case: atoms shifted by 0.2")
    assert app.scenario.atoms_from == "target"


@pytest.mark.exhaustive
def test_the_old_address_of_the_bandwidth_charts_leads_to_a_sweep(visit):
    app = visit("convergence?v=1&section=bandwidth&n=8&seeds=2")
    app.page.wait_for_url("**/sweep?*")
    app.page.reload()
    expect(app.figure("sweep_ksd").locator(".pv-legend")).to_contain_text("Matérn 3/2")
    expect(app.press("Kernels").figure("kernels")).to_contain_text("K3")
