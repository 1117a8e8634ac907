"""How long until a screen is whole: python -m benchmarks.waiting first | busy | drag | screens [PAGE…]

`first` opens a new server as soon as it answers, and `busy` does so while other programs use every core. `drag` times
the curves and bands after a drag, beside the time that their mathematics alone takes.
`screens` opens each screen of those pages as the first visit to a new server, and times its main figure.
"""

import statistics
import sys
import time

from benchmarks.live import open_page
from benchmarks.report import busy_cores, heading, row, verdict
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import PAGES
from tests.figures.page import draw
from tests.harness import Server, chromium

# Seconds from the start of the navigation until each selector first matches.
FIRST_TIMES = """(selectors) => Promise.all(selectors.map(async (selector) => {
  while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 20));
  return performance.now() / 1000;
}))"""
PLANES, WHOLE = "[data-testid=stage][data-n]", "[data-state=idle]"
DRAG = """async (end) => {
  const move = (x, isDragging) => stage().stage.send({ do: "component", index: 0, values: { x } }, isDragging);
  for (let k = 10; k > 0; k--) {
    move(end - k / 50, true);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const isWhole = () => document.querySelector("[data-state=idle]");
  return (await timed(() => move(end, false), isWhole)) / 1000;
}"""


def first_screen(browser, link="", selectors=(PLANES, WHOLE)):
    """Return the seconds until a new server answers, and from then until each selector matches on the page."""
    start = time.perf_counter()
    with Server() as server, browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        started, page = time.perf_counter() - start, context.new_page()
        page.goto(f"{server.url.rstrip('/')}/{link}", wait_until="commit")
        return started, *page.evaluate(FIRST_TIMES, list(selectors))


def report_first_screen(browser, runs, aim):
    times = [first_screen(browser) for _ in range(runs)]
    ratios = [whole / planes for _, planes, whole in times]
    ratio = statistics.median(ratios)
    heading("The server answers", "Then the planes", "Whole", "Ratio", "Aim", "")
    seconds = [f"{statistics.median(column):.1f} s" for column in zip(*times, strict=True)]
    row(*seconds, f"{ratio:.2f} × ({min(ratios):.2f}–{max(ratios):.2f})", f"{aim} ×", verdict(ratio <= aim))


def first(browser):
    report_first_screen(browser, runs=5, aim=1.25)


def busy(browser):
    with busy_cores():
        report_first_screen(browser, runs=3, aim=1.5)


def until_main_figure(browser, page, key):
    """A screen of words alone is timed until it is whole."""
    figures = page.sections[key].figures
    selector = f"[data-figure={figures[0].name}][data-kind]" if figures else WHOLE
    return first_screen(browser, page.link_to(key), [selector])[1]


def screens(browser, *names):
    """A name is that of a page, such as `tour`, or the link to one screen, such as `tour?step=9`."""
    playground = PAGES[""]
    usual = statistics.median(until_main_figure(browser, playground, *playground.sections) for _ in range(3))
    heading("Screen", "Until its main figure", "Against the playground", "Aim", "")
    row("The playground", f"{usual:.1f} s", "", "", "")
    for page in PAGES.values():
        for key in page.sections:
            if page.path and page.figures and (not names or page.path in names or page.link_to(key) in names):
                seconds = until_main_figure(browser, page, key)
                ratio = seconds / usual
                row(page.link_to(key), f"{seconds:.1f} s", f"{ratio:.1f} ×", "3 ×", verdict(ratio <= 3))


def after_a_drag(browser):
    with Server() as server:
        page, times = open_page(browser, server.url), []
        for k in range(3):
            page.wait_for_selector(WHOLE, timeout=120_000)
            page.wait_for_timeout(1000)
            times.append(page.evaluate(DRAG, -1.5 + k / 3))
        page.close()
    return statistics.median(times)


def curves_alone():
    """Return the CPU seconds that the three curves and their bands take for a new target, with no server or browser."""
    draw(["w1", "mmd", "ksd"], Scenario(target="two"))  # This loads the libraries.
    start = time.process_time()
    draw(["w1", "mmd", "ksd"], Scenario())
    return time.process_time() - start


def drag(browser):
    seconds, floor = after_a_drag(browser), curves_alone()
    heading("From a drag's end until all is whole", "The curves alone, on one core", "Ratio")
    row(f"{seconds:.1f} s", f"{floor:.1f} s", f"{seconds / floor:.2f} ×")


if __name__ == "__main__":
    part, *arguments = sys.argv[1:] or ["first"]
    with chromium() as browser:
        {"first": first, "busy": busy, "drag": drag, "screens": screens}[part](browser, *arguments)
