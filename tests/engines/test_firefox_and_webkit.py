"""What a student does, in the two engines that the other browser tests leave out."""

import base64
import subprocess
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

import pushviz as pv
from pushviz.scenario.links import from_query
from pushviz.topics.catalog import PAGES
from tests.browser.app import SOURCE, TARGET
from tests.conftest import need_programs

pytestmark = pytest.mark.exhaustive

COLOURS = """(() => {
  const [canvas] = stage().canvases;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
})()"""
HAS_MATHS_FONT = (
    "[...document.fonts].some(({ family, status }) => family.includes('pushviz maths') && status === 'loaded')"
)
SHAPES = "[stage().canvases[0], stage().root.getBoundingClientRect()].map((it) => it.width / it.height)"
# A held key repeats about every 80 ms.
HOLD_KEYS = """const [slider, done] = arguments;
for (let k = 0; k < 120; k++) {
  const key = k % 2 ? "ArrowLeft" : "ArrowRight";
  setTimeout(() => slider.dispatchEvent(new KeyboardEvent("keydown", { key })), 80 * k);
}
setTimeout(done, 80 * 120);"""
TOOLTIP = "document.querySelector('[role=tooltip]')?.innerText"


def atoms_are(n):
    return f"stage().root.dataset.n === '{n}'"


def mmd_in(tab):
    title = "document.querySelector('[data-figure=mmd]:not(.pv-stale) h2')?.innerText.split('= ')[1]"
    return float(tab.until(title).read(title))


def test_the_proxy_sees_a_request_for_any_other_host(driver, proxy):
    address = f"http://localhost:{proxy.port}/"  # the proxy itself, by a name that is not let through
    driver.get("about:blank")
    driver.execute_async_script("fetch(arguments[0]).catch(() => {}).then(arguments[1])", address)
    assert proxy.requests.pop() == f"GET {address} HTTP/1.1"


def test_the_playground_takes_keys_and_drags_and_survives_a_reload(tab, app_url):
    three = pv.preset("three")
    tab.open(f"{app_url}?n=16").until(atoms_are(16))
    assert tab.read(COLOURS) > 16
    assert mmd_in(tab) == pytest.approx(pv.mmd(three, three.sample(16), pv.Kernel()), rel=6e-3)
    tab.point(SOURCE, (0, 1)).until(f"{TOOLTIP}?.includes('cell mass 6.25%')").screenshot("playground")

    tab.slider("Atoms (n)").send_keys(Keys.ARROW_RIGHT)
    tab.until(atoms_are(19)).point(TARGET, (-1.8, -0.7), (-1, 0.2), (-2.2, 0.4))
    moved = mmd_in(tab.until("location.search.includes('components=')"))
    mode = from_query(urlsplit(tab.driver.current_url).query)[0].components[0]
    assert (mode.x, mode.y) == pytest.approx((-2.2, 0.4), abs=0.05)
    assert mmd_in(tab.open(tab.driver.current_url).until(atoms_are(19))) == moved
    tab.press("Play").until("stage().flow.t > 0.2")


def test_the_tour_has_its_font_and_back_returns_a_step(tab, app_url):
    tab.open(f"{app_url}tour?step=3").until(HAS_MATHS_FONT).screenshot("tour")
    heading = tab.find("h1").text
    tab.press("Next").until("!location.search.includes('step=3')")
    assert tab.find("h1").text != heading
    tab.driver.back()
    tab.until(f"document.querySelector('h1').innerText === {heading!r}")


@pytest.mark.parametrize("page", ["compare", "solver", "network", "data"])
def test_a_page_opens(tab, app_url, page):
    tab.open(f"{app_url}{page}?n=8").until("!document.querySelector('.pv-placeholder')").screenshot(page)
    assert tab.read(COLOURS) > 8
    assert PAGES[page].title in tab.driver.title
    assert not tab.read("[...document.querySelectorAll('.pv-error, .pv-problem')].map((it) => it.innerText).join('')")
    assert tab.read("document.documentElement.scrollWidth <= innerWidth")


def test_the_keyboard_reaches_a_block_of_code(tab, app_url):
    summary = tab.open(f"{app_url}network?n=8").find(".pv-code summary")
    summary.click()
    summary.send_keys(Keys.TAB)
    tab.until("document.activeElement.matches('.pv-code pre')")


def test_the_planes_keep_their_shape_on_paper(tab, app_url, tmp_path):
    tab.open(f"{app_url}?n=16").until(atoms_are(16))
    drawn, shown = tab.read(f"(dispatchEvent(new Event('beforeprint')), {SHAPES})")
    assert (drawn, tab.read("stage().size[0]")) == (pytest.approx(shown, rel=0.01), 1000)
    tab.read("dispatchEvent(new Event('afterprint'))")
    if tab.driver.name == "firefox":  # WebKit's driver cannot print
        (pdf := tmp_path / "page.pdf").write_bytes(base64.b64decode(tab.driver.print_page()))
        need_programs("pdfimages")
        images = [line.split() for line in subprocess.check_output(["pdfimages", "-list", pdf], text=True).splitlines()]
        widest = max(images[2:], key=lambda image: int(image[3]))
        width, across, down = (int(widest[column]) for column in (3, 12, 13))  # in pixels, then pixels per inch
        assert (across, width / across * 25.4) == (down, pytest.approx(180, abs=1))


def test_the_canvas_follows_the_pixel_ratio(tab, deck_url):
    tab.open(f"{deck_url}#2").until(atoms_are(20))
    assert tab.read("matchMedia(`(resolution: ${devicePixelRatio}dppx)`).matches")  # the query that the board watches
    if tab.driver.name == "firefox":  # WebKit's driver cannot change the ratio
        for ratio in (2, 1):
            tab.driver.browsing_context.set_viewport(context=tab.driver.current_window_handle, device_pixel_ratio=ratio)
            tab.until(f"stage().canvases[0].width === {ratio} * stage().size[0]")


def test_the_offline_deck_turns_its_slides_and_keeps_hover_and_the_slider(tab, deck_url):
    tab.open(deck_url).find("body").send_keys(Keys.ARROW_RIGHT)
    tab.until(f"document.querySelector('math') && {HAS_MATHS_FONT}").slider("Atoms (n)").send_keys(Keys.ARROW_RIGHT)
    tab.until(atoms_are(64)).point(SOURCE, (0, 1)).until(f"{TOOLTIP}?.includes('cell mass 1.56%')").screenshot("deck")
    assert tab.read(COLOURS) > 64


def test_the_site_follows_its_controls_from_a_file(tab, site_url):
    tab.open(site_url).until(atoms_are(24)).slider("Atoms (n)").send_keys(Keys.ARROW_RIGHT)
    tab.until(atoms_are(64)).open(tab.driver.current_url).until(atoms_are(64)).screenshot("site")
    assert tab.read(COLOURS) > 64
    tab.press("Why does it work?").until(HAS_MATHS_FONT).screenshot("site-tour")
    tab.driver.back()
    tab.until(atoms_are(64))


def test_held_keys_stay_under_safaris_limit_on_writing_the_address(tab, site_url):
    """Safari throws at the 101st write in ten seconds."""
    slider = tab.open(site_url).slider("Atoms (n)")
    tab.driver.execute_async_script(HOLD_KEYS, slider)
    slider.send_keys(Keys.END)
    tab.until(f"{atoms_are(256)} && location.hash.includes('n=256')")
