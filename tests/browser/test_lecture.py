import html
import re
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import to_query
from tests.harness import Server
from tests.scenarios import HOSTILE, drawn, own_data


@pytest.mark.exhaustive
def test_a_copied_link_restores_everything_on_any_page(visit):
    app = visit(f"?{to_query(drawn())}").slide("Atoms (n)", 0.4).press("Share").press("Copy link")
    cells, link = app.picture(), app.page.evaluate("navigator.clipboard.readText()")
    assert visit(link.removeprefix(app.url)).shows(cells)
    before = app.scenario
    cells = app.go("Network").picture()
    assert app.scenario == before.without("target_view")
    app.page.reload()
    assert app.shows(cells)
    app.page.go_back()
    expect(app.figure("transport")).to_be_visible()


@pytest.mark.exhaustive
def test_a_mangled_link_says_what_it_ignored(visit):
    app = visit("playground?n=7&seed=<b>x</b>&<i>=1")
    expect(app.page.get_by_role("alert")).to_contain_text(re.compile("Ignored <i>.*Ignored seed", re.DOTALL))
    expect(app.stage).to_have_attribute("data-n", "7")


@pytest.mark.exhaustive
def test_a_scenario_too_large_for_a_link_travels_as_a_file(visit):
    app, large = visit().unfold("Save or load"), own_data(rows=600)
    for content, outcome in ((b"{", "not valid JSON"), (to_json(large).encode(), "Scenario loaded")):
        app.page.get_by_label("Load a scenario file").set_input_files(
            {"name": "a.json", "mimeType": "application/json", "buffer": content}
        )
        expect(app.page.locator(".pv-message")).to_contain_text(outcome)
    expect(app.stage).to_have_attribute("data-n", "600")
    expect(app.page.get_by_text("too large for a link")).to_be_visible()
    app.screenshot("share")
    assert from_json(app.download("Save the scenario file").read_bytes()) == large
    app.page.locator(".pv-message").click()
    expect(app.go("Solver").page.locator(".pv-message")).to_be_hidden()


@pytest.mark.exhaustive
def test_presenter_mode_by_button_and_in_an_iframe(visit, tmp_path):
    app = visit("?controls=n,kernel").unfold("Code")
    app.page.get_by_text("Embed in reveal.js").click()
    snippet = app.page.locator("pre", has_text="<iframe").inner_text()
    app.unfold("Present").press("Start presenting")
    expect(app.page.get_by_test_id("stHeader")).to_be_hidden()
    expect(app.page.get_by_role("slider")).to_have_count(1)
    expect(app.page.get_by_label("Kernel", exact=True)).to_be_visible()
    assert app.answered().read("stage.zoom") > 1.3
    app.screenshot("present")
    app.press("Leave presenter mode")
    expect(app.slider("Bandwidth")).to_be_visible()
    app.unfold("Present").press("Start presenting").page.keyboard.press("Escape")
    expect(app.slider("Bandwidth")).to_be_visible()

    (tmp_path / "talk.html").write_text(snippet)
    assert "present=1" in html.unescape(snippet)
    app.page.goto((tmp_path / "talk.html").as_uri())
    frame = app.page.frame_locator("iframe")
    frame.get_by_role("slider", name="Atoms (n)").press("ArrowLeft")
    expect(frame.get_by_test_id("stage")).to_have_attribute("data-n", "108")


@pytest.mark.exhaustive
def test_figures_download(visit):
    app = visit("?n=16&layers=cells")
    app.tool("transport", "Download this figure")
    assert "16 cells" in app.download("SVG").read_text("utf-8")
    assert "16 cells" in PdfReader(app.download("PDF")).pages[0].extract_text()
    app.screenshot("export")
    app.page.get_by_role("combobox", name="Background").select_option("dark")
    app.tool("mmd", "Download this figure")
    assert "these atoms,16" in app.download("CSV").read_text("utf-8")
    image = Image.open(app.download("PNG"))
    assert (image.size, image.getpixel((1, 1))[:3]) == ((1920, 1080), (16, 20, 28))


@pytest.mark.exhaustive
def test_without_chrome_on_the_server_the_browser_still_makes_images(visit):
    with Server(environment={"BROWSER_PATH": "/no/such/chrome"}) as bare:
        app = visit("network", url=bare.url).unfold("Download a figure")
        expect(app.page.get_by_role("button", name="PDF")).to_be_disabled()
        expect(app.page.get_by_text("apt install chromium").first).to_be_visible()
        assert Image.open(app.download("PNG")).size == (1920, 1080)
        app.page.goto("about:blank")


@pytest.mark.exhaustive
def test_pins_are_captioned_ordered_and_exported(visit):
    app = visit("solver").tool("iterate", "Pin this figure to the deck").press("By hand")
    app.unfold("Make slides").press("Pin this whole view").type("Title of slide 2", "First").press("Move slide 2 up")
    expect(app.page.get_by_label("Title of slide 1")).to_have_value("First")
    assert [pin.figures[0] for pin in app.pins] == [("hand",), ("iterate",)]
    app.screenshot("deck")
    app.page.get_by_label("Title of slide 1").fill(HOSTILE)  # with no Enter
    with zipfile.ZipFile(app.download("PowerPoint")) as deck:
        slides = [deck.read(name).decode() for name in deck.namelist() if name.startswith("ppt/slides/slide")]
    assert any(HOSTILE in html.unescape(slide) for slide in slides)
