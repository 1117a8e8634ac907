"""The course site in Chromium, with no app running."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import pushviz as pv
from pushviz.export.site.saving import save
from tests.browser.app import SOURCE, App
from tests.browser.attempts import match_the_target, number_in
from tests.course import TITLE, small_site

pytestmark = pytest.mark.xdist_group("small site")

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "week 3"
    save(small_site(), folder)
    return folder


@pytest.fixture
def open_site(browser, folder):
    """From its file, unless `url` is given. The test fails on any console error or outside request."""
    sites = []

    def open_site(place="", url=None, device=LAPTOP):
        sites.append(App(browser.new_context(**device), url or (folder / "index.html").as_uri()))
        return sites[-1].open(place)

    yield open_site
    for site in sites:
        site.page.context.close()
    assert not [problem for site in sites for problem in site.problems]


def test_the_playground_follows_its_controls_from_a_file(open_site):
    site, target = open_site(), pv.preset("three")
    expect(site.stage).to_have_attribute("data-n", "24")
    site.page.get_by_role("combobox", name="Target").select_option("three")
    site.slide("Flow", 0.5).slide("Bandwidth", 0.75).slider("Atoms (n)").press("ArrowRight")
    expect(site.stage).to_have_attribute("data-n", "64")
    atoms = target.sample(64, seed=0)
    assert site.value("mmd") == pytest.approx(pv.mmd(target, atoms, pv.Kernel("gaussian", 1)), rel=6e-3)
    assert site.read("stage.flow.t") == pytest.approx(0.5, abs=0.05)

    site.slide("Flow", 0).page.mouse.click(*site.pixel(SOURCE, (-1, 0.4)))
    (atom,) = pv.solve(atoms).assign([[-1, 0.4]])
    expect(site.page.get_by_role("tooltip").first).to_contain_text(f"Atom {atom + 1}\n")
    assert site.read("stage.probedAtom") == atom

    site.page.reload()
    expect(site.answered().stage).to_have_attribute("data-n", "64")


def test_a_screen_starts_afresh_and_says_when_it_lacks_the_students_target(open_site):
    site = open_site().press("Why does it work?")
    assert site.press("Back").page.locator("math").count() > 10
    site.press("Next").press("Next").page.get_by_role("combobox", name="Target").select_option("three")
    expect(site.answered().press("Next").page.get_by_role("group", name="Note")).to_contain_text("Your mixture")
    title = site.figure("hand_masses").locator("h2")
    before = title.inner_text()
    site.press("Let Newton finish")
    assert site.read("Math.max(...stage.scene.map.facts[0][1].map((mass) => Math.abs(mass - 0.2)))") < 1e-4
    site.press("Back to zero")
    expect(title).to_have_text(before)

    probe, winner = site.press("Next").read("[stage.probe, stage.probedAtom]")
    site.drag(site.pixel(SOURCE, probe), site.pixel(SOURCE, (-1.9, -1.9)))
    assert site.read("stage.probe") == [-1.89, -1.89]
    assert site.read("stage.scene.map.selected") != winner

    site.press("Next").slide("Flow", 0.5).press("Next")
    assert site.read("stage.flow.t") == 0
    match_the_target(site)
    assert number_in(site.press("Use wrong proportions"), "error_ratios", "W1 × {}") > 2
    site.page.go_back()
    expect(site.page.get_by_role("heading", level=1)).to_have_text("What does the generator do to the noise?")


def test_the_menu_keeps_the_target_and_the_arrow_keys_move_the_probe(open_site):
    site = open_site("#playground?target=three")
    for entry in ("The theorem", "Playground"):
        site.page.get_by_role("navigation").get_by_role("link", name=entry).click()
        expect(site.page.locator("[aria-current=page]")).to_have_text(entry)
    assert site.answered().page.get_by_role("combobox", name="Target").input_value() == "three"

    for screen, has_a_picture_for_each_place in (("#playground", False), ("#tour-6", True)):
        site.page.goto("about:blank")
        before = site.open(screen).read("stage.probe")
        assert site.read("stage.scene.map.follows_probe") == has_a_picture_for_each_place
        site.stage.press("ArrowLeft")
        assert site.answered().read("stage.probe")[0] < before[0]


def test_a_pair_of_pins_shares_a_screen(open_site):
    site = open_site("#pin-3")
    expect(site.page.get_by_role("heading", level=1)).to_have_text("Two kernels’ views")
    left, right = (figure.bounding_box() for figure in site.page.locator("figure").all())
    assert (left["y"], left["x"] + left["width"] < right["x"]) == (right["y"], True)
    site.screenshot("site-pair")


def test_exercises_and_pins_on_a_phone_under_a_sub_path(open_site, folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            site = open_site("#nowhere?n=lots", f"http://127.0.0.1:{server.server_port}/week%203/", PHONE)
            page = site.page
            expect(site.stage).to_have_attribute("data-n", "24")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            assert page.evaluate("performance.getEntriesByType('resource').length") < len(small_site()) / 2

            page.get_by_role("link", name="Exercises").tap()
            page.get_by_role("link", name="Count the units").tap()
            expect(site.figure("network")).to_be_visible()
            expect(page.get_by_text("22, 12, 6 and 4")).to_be_hidden()
            page.get_by_text("Answer", exact=True).tap()
            expect(page.get_by_text("22, 12, 6 and 4")).to_be_visible()

            page.get_by_role("link", name="Pinned views").tap()
            expect(page.get_by_role("heading", level=1)).to_have_text(TITLE)
            assert site.answered().read("stage.flow.t") == 0.5
            expect(site.press("Next").figure("from_the_future")).to_contain_text("newer pushviz")
        finally:
            server.shutdown()


def test_a_site_without_its_frames_says_so(browser, tmp_path):
    (tmp_path / "index.html").write_bytes(small_site()["index.html"])
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "index.html").as_uri())
        expect(page.get_by_text("unpack all of it first")).to_be_visible()
