"""The app in a browser tab, as the tests drive it."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pushviz.board import saved_work
from pushviz.scenario.links import from_query
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import INSIDE_PAGES, PAGES

expect.set_options(timeout=90_000)
PIXEL = """([plane, point]) => {
  const root = document.querySelector("[data-testid=stage]"), { left, top } = root.getBoundingClientRect();
  const [x, y] = root.stage.frames.at(plane).toPixel(point);
  return [left + x * root.stage.zoom, top + y * root.stage.zoom];
}"""
# A request that carries no edit, as when a panel opens, leaves the board's state as it is. So requests are tracked too.
TRACK_REQUESTS = """{
  const send = fetch;
  window.fetch = (address, options) => {
    const response = send(address, options);
    if (String(address).endsWith("/live")) window.lastReply = response.then((it) => it.clone().blob()).catch(() => {});
    return response;
  };
}"""
ANSWERED = """async () => {
  const find = (selector) => document.querySelector(selector) ??
    [...document.querySelectorAll("div")].find((host) => host.shadowRoot?.querySelector(selector)); // in a notebook
  const isAnswered = () =>
    !document.documentElement.hasAttribute("data-address-behind") && find("[data-state=idle], [data-state=working]");
  await window.lastReply;
  do {
    while (!isAnswered()) await new Promise((resolve) => setTimeout(resolve, 10));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // laid out and painted
  } while (!isAnswered());
  return { failure: document.querySelector("[data-testid=stException]")?.textContent };
}"""
SOURCE, TARGET = 0, -1


class App:
    """Notes every console error, and every request that leaves the server, in `problems`."""

    def __init__(self, context, url):
        self.url, self.page, self.problems = url, context.new_page(), []
        self.page.set_default_timeout(120_000)
        self.page.add_init_script(TRACK_REQUESTS)
        self.stage = self.page.get_by_test_id("stage")
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.page.on(
            "console", lambda line: line.type == "error" and self.problems.append(f"{line.text} {line.location}")
        )
        self.page.on("request", lambda request: self._check(request.url))
        self.page.on("websocket", lambda socket: self._check(socket.url))

    def _check(self, address):
        parts = urlsplit(address)
        if parts.scheme not in ("data", "blob", "file") and parts.netloc != urlsplit(self.url).netloc:
            self.problems.append(f"outside request: {address}")

    def open(self, path=""):
        self.page.goto(self.url + path)
        return self.answered()

    def answered(self):
        """Every edit has been answered and the address bar updated. Slow curves may still be coming."""
        assert not self.page.wait_for_function(ANSWERED).json_value()["failure"]
        return self

    def finished(self):
        self.answered().page.wait_for_selector("[data-state=idle]", timeout=240_000)
        return self

    @property
    def scenario(self):
        """As the address bar has it."""
        scenario, notes = from_query(urlsplit(self.answered().page.url).query)
        assert not notes
        return scenario

    @property
    def pins(self):
        """Those of the latest lesson in the browser's store."""
        texts = self.answered().page.evaluate(
            "async (store) => (await import(store)).loadWork()", f"{self.url}pushviz/web/hosts/streamlit/store.js"
        )
        return saved_work.opened_over(saved_work.read(texts), Scenario()).pins

    def read(self, expression):
        return self.stage.evaluate(f"({{ stage }}) => {expression}")

    def picture(self):
        """The source plane's cells."""
        return self.answered().read("[...stage.source.mark('cells').xy]")

    def shows(self, cells):
        """Whether `picture` gives these cells. Their last digits depend on which solution the solver started from."""
        return self.picture() == pytest.approx(cells, abs=1e-4)

    def figure(self, name):
        return self.page.locator(f"[data-figure={name}]")

    def value(self, name):
        """The number in a curve's title, once it is up to date."""
        self.answered()
        title = self.page.locator(f"[data-figure={name}]:not(.pv-stale) h2").inner_text()
        return float(title.split("= ")[1].split()[0].replace("−", "-"))

    def pixel(self, plane, point):
        return self.page.evaluate(PIXEL, [plane, list(point)])

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self.answered()

    def unfold(self, title):
        """Opens the Share panel at one of its groups."""
        if not self.page.get_by_role("complementary", name="Share").is_visible():
            self.press("Share")
        self.page.locator("summary").get_by_text(title, exact=True).click()
        return self

    def tool(self, figure, name):
        """Presses one of the buttons that appear on a figure."""
        self.figure(figure).locator("figcaption").hover()
        self.figure(figure).get_by_role("button", name=name).click()
        return self.answered()

    def type(self, name, text, key="Enter"):
        box = self.page.get_by_role("textbox", name=name, exact=True)
        box.fill(text)
        if key:
            box.press(key)
        return self.answered()

    def go(self, title):
        """To another page, by Streamlit's navigation."""
        (path,) = [path for path, page in PAGES.items() if page.title == title]
        is_inside = PAGES[path] in INSIDE_PAGES
        if is_inside:
            self.page.get_by_role("button", name="Inside").click()
        self.page.get_by_role("menuitem" if is_inside else "link", name=title, exact=True).click()
        self.page.wait_for_selector(f"[data-place^='{path}#']")
        return self.answered()

    def sections(self):
        """Show each of the page's sections in turn, and yield its number."""
        tabs = self.page.get_by_role("group", name="Sections").get_by_role("button")
        for k in range(max(tabs.count(), 1)):
            if k:
                tabs.nth(k).click()
                expect(tabs.nth(k)).to_have_attribute("aria-pressed", "true")
            self.answered()
            yield k

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def along(self, name, share):
        """The pixel that far along a slider."""
        box = self.slider(name).bounding_box()
        return box["x"] + 1 + share * (box["width"] - 2), box["y"] + box["height"] / 2

    def slide(self, name, share):
        self.slider(name).scroll_into_view_if_needed()
        self.page.mouse.click(*self.along(name, share))
        return self.answered()

    def drag(self, *pixels, release=True):
        self.page.mouse.move(*pixels[0])
        self.page.mouse.down()
        for pixel in pixels[1:]:
            self.page.mouse.move(*pixel, steps=6)
        if release:
            self.page.mouse.up()
        return self.answered()

    def download(self, name):
        with self.page.expect_download(timeout=240_000) as waiting:
            self.page.get_by_role("button", name=name, exact=True).click()
        return waiting.value.path()

    def screenshot(self, name):
        """Kept in the folder that PUSHVIZ_SCREENSHOTS names, for people to look at."""
        if folder := os.environ.get("PUSHVIZ_SCREENSHOTS"):
            self.page.wait_for_timeout(600)
            self.page.screenshot(path=Path(folder) / f"{name}.png")
