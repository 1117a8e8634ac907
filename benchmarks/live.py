"""How quickly the app answers in Chromium, beside the fastest that Streamlit can: python -m benchmarks.live [PART…]"""

import math
import statistics
import sys
import time

from benchmarks.report import heading, row, verdict
from pushviz.board.figure_updater import STEPS_OF_N
from tests.harness import ROOT, Server, chromium, streamlit_run

RUNS = 5
REPEATS = 8  # of an action in one run
SECONDS = 3  # over which a rate is counted
AIMS = {
    (UNSEEN_256 := "change n to an unseen value near 256"): 2,
    (UNSEEN_1024 := "change n to an unseen value near 1,024"): 3.5,
    (PREPARED := "step n from 256 to 1,024, after a rest"): 1.5,
    (BANDWIDTH := "change the bandwidth at n = 256, with the bands"): 2,
    (DRAG := "drag a component at n = 1,024"): 0.75,
    (STEP := "a step on the Solver page"): 2,
    (PROBE := "the probe on the Network page"): 2,
}
HEAVY = "target=spiral&seeds=40"
# Milliseconds from `act` until `isDone` holds and the browser has painted a frame.
TIMER = """
window.timed = (act, isDone) => new Promise((resolve) => {
  const start = performance.now();
  const observer = new MutationObserver(() => {
    if (!isDone()) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  observer.observe(document.body, { subtree: true, attributes: true, childList: true, characterData: true });
  act();
});
window.slide = (name, value) => {
  const input = document.querySelector(`input[aria-label="${name}"]`);
  input.value = Math.log2(value);
  input.dispatchEvent(new Event("input", { bubbles: true }));
};
window.stage = () => document.querySelector("[data-testid=stage]");
"""
CLICK = """(k) => timed(
  () => document.querySelector("[data-testid=stButton] button").click(),
  () => document.querySelector("[data-testid=stText]").textContent === `clicks ${k}`)"""
EDIT = """(fields) => {
  const before = stage().stage.scene;
  return timed(() => stage().stage.send({ do: "set", fields }), () => stage().stage.scene !== before);
}"""
CHANGE_N = """(n) => timed(() => slide("Atoms (n)", n), () => stage().dataset.n === String(n))"""
CHANGE_BANDWIDTH = """(sigma) => {
  const plots = ["mmd", "ksd"].map((name) => document.querySelector(`[data-figure=${name}] .pv-plot`));
  const width = (plot, part) => plot.querySelector(part).getBBox().width;
  const room = (plot) => plot.querySelector(".pv-plot-data").width.baseVal.value;
  const isWhole = (plot) => plot.querySelector(".pv-band") && width(plot, ".pv-own") > 0.9 * room(plot);
  const before = plots.map((plot) => plot.dataset.digest);
  const isDone = () => plots.every((plot, k) => plot.dataset.digest !== before[k] && isWhole(plot));
  return timed(() => slide("Bandwidth", sigma), isDone);
}"""
COUNT_SCENES = """() => {
  const own = stage().stage, show = own.show.bind(own);
  window.scenes = 0;
  own.show = (...parts) => (scenes++, show(...parts));
  const { left, top } = stage().getBoundingClientRect(), { x, y } = own.components[0];
  const [px, py] = own.target.toPixel([x, y]);
  return [left + px, top + py];
}"""


def open_page(browser, url):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(TIMER)
    page.goto(url)
    return page


def latency(page, script, values, *, settle=True):
    """The median over the values, but for the first."""
    times = []
    for value in values:
        if settle:
            page.wait_for_selector("[data-state=idle]", timeout=120_000)
        page.wait_for_timeout(400)
        times.append(page.evaluate(script, value))
    return statistics.median(times[1:])


def click_floor(browser):
    # Run from the checkout, so that the floors get the app's own Streamlit settings.
    with Server(streamlit_run("benchmarks/floors/text.py"), folder=ROOT) as server:
        page = open_page(browser, server.url)
        page.get_by_text("clicks 0").wait_for()
        text = latency(page, CLICK, range(1, 2 * REPEATS), settle=False)
        page.close()
    return text


def echo_floor(browser):
    with Server(streamlit_run("benchmarks/floors/echo.py"), folder=ROOT) as server:
        page = open_page(browser, server.url)
        page.wait_for_function("Boolean(window.ping)")
        page.wait_for_timeout(1000)
        page.evaluate("window.echoing = true, ping()")
        trips = per_second(page, "trips", lambda: page.wait_for_timeout(100))
        page.close()
    return trips


def per_second(page, counter, act):
    before, start = page.evaluate(counter), time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        act()
    return (page.evaluate(counter) - before) / (time.perf_counter() - start)


def drag_rate(page):
    x, y = page.evaluate(COUNT_SCENES)
    page.mouse.move(x, y)
    page.mouse.down()

    def move():
        turn = 2 * time.perf_counter()
        page.mouse.move(x + (30 + turn % 7) * math.cos(turn), y + 30 * math.sin(turn))

    rate = per_second(page, "scenes", move)
    page.mouse.up()
    return rate


def visit(page, url):
    page.goto(url)
    page.wait_for_selector("[data-state=idle]", timeout=120_000)
    page.wait_for_timeout(1500)


def changes_of_n(page, url):
    # No stop of the slider is among these values, so the server has prepared none of them.
    delays = {UNSEEN_256: latency(page, CHANGE_N, range(257, 257 + REPEATS))}
    delays[UNSEEN_1024] = latency(page, CHANGE_N, range(1023, 1023 - REPEATS, -1))
    visit(page, url + "?n=256&seed=1")
    return delays | {PREPARED: latency(page, CHANGE_N, [n for n in STEPS_OF_N if n > 256], settle=False)}


def one_run_of_n(browser):
    floor = click_floor(browser)
    with Server() as server:
        page = open_page(browser, server.url)
        delays = {"floor: a click in a text-only app": floor} | changes_of_n(page, server.url)
        page.close()
    return {name: (delay, delay / floor) for name, delay in delays.items()}


def one_run(browser):
    """Each action's figure, and its ratio to this run's floor, on a server that has seen nothing."""
    floor, echo = click_floor(browser), echo_floor(browser)
    delays, rates = {"floor: a click in a text-only app": floor}, {"floor: an empty echoing component": echo}
    with Server() as server:
        page = open_page(browser, server.url)
        delays |= changes_of_n(page, server.url)
        visit(page, server.url + "?n=256")
        delays[BANDWIDTH] = latency(page, CHANGE_BANDWIDTH, [0.6 + k / 50 for k in range(REPEATS)])
        visit(page, server.url + "?n=1024")
        rates[DRAG] = drag_rate(page)
        visit(page, server.url + "solver")
        delays[STEP] = latency(page, EDIT, [{"iterate": 1 + k % 3} for k in range(REPEATS)], settle=False)
        visit(page, server.url + "network")
        delays[PROBE] = latency(page, EDIT, [{"probe": [k / 9, 1]} for k in range(REPEATS)], settle=False)
        page.close()
    return {name: (delay, delay / floor) for name, delay in delays.items()} | {
        name: (rate, rate / echo) for name, rate in rates.items()
    }


def actions(browser):
    report_runs([one_run(browser) for _ in range(RUNS)])


def n_alone(browser):
    """One run of the three actions on n, in under a minute."""
    report_runs([one_run_of_n(browser)])


def report_runs(runs):
    heading("Action", "Measured", "Against the floor", "Aim", "")
    for name in runs[0]:
        figures, ratios = zip(*(run[name] for run in runs), strict=True)
        figure, ratio, is_rate = statistics.median(figures), statistics.median(ratios), name == DRAG or "echo" in name
        measured = f"{figure:.0f} a second" if is_rate else f"{figure:.0f} ms"
        if aim := AIMS.get(name):
            is_met = ratio >= aim if is_rate else ratio <= aim
            row(name, measured, f"{ratio:.2f} × ({min(ratios):.2f}–{max(ratios):.2f})", f"{aim} ×", verdict(is_met))
        else:
            row(name, measured, "", "", "")


def beside_a_heavy_page(browser):
    """A picture at n = 3,000: alone, and then while another visitor's Dimension page keeps every worker busy."""
    pairs = []
    with Server() as server:
        page, other = open_page(browser, server.url + "?n=3000"), open_page(browser, "about:blank")
        for run in range(RUNS):
            counts = range(3001 + 8 * run, 3009 + 8 * run)
            visit(page, server.url + f"?n=3000&seed={run}")
            alone = latency(page, CHANGE_N, counts[:4], settle=False)
            visit(page, server.url + f"?n=3000&seed={run}")
            other.goto(server.url + f"dimension?{HEAVY}&bandwidth={0.5 + run / 10}")
            other.wait_for_selector("[data-figure^=dimension] .pv-plot[data-digest]")
            pairs.append((alone, latency(page, CHANGE_N, counts[4:], settle=False)))
            assert not other.locator("[data-state=idle]").count(), "the heavy page finished too soon"
            other.goto("about:blank")
    alone, beside = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(beside / alone for alone, beside in pairs)
    heading("A picture at n = 3,000", "Beside a heavy Dimension page", "Ratio", "Aim", "")
    row(f"{alone:.0f} ms", f"{beside:.0f} ms", f"{ratio:.2f} ×", "2 ×", verdict(ratio <= 2))


def pages(browser):
    with Server() as server:
        page = open_page(browser, server.url)
        visit(page, server.url + "?samples=5000")
        page.get_by_role("button", name="Play").click()
        rate = per_second(page, "Number(stage().dataset.frame)", lambda: page.wait_for_timeout(200))
        heading("Play, 5,000 samples", "Aim", "")
        row(f"{rate:.0f} frames a second", "50", verdict(rate >= 50))
        heading("Page, on a target it has not seen", "First curves", "Finished")
        for name, figure, target in (("Convergence", "rate", "two"), ("Dimension", "dimension", "ring")):
            visit(page, server.url + f"solver?target={target}")
            page.get_by_role("button", name="Inside").click()
            start = time.perf_counter()
            page.get_by_role("menuitem", name=name).click()
            page.wait_for_selector(f"[data-figure^={figure}] .pv-plot[data-digest]")
            first = time.perf_counter() - start
            page.wait_for_selector("[data-state=idle]", timeout=120_000)
            row(name, f"{first:.1f} s", f"{time.perf_counter() - start:.0f} s")


PARTS = {"actions": actions, "beside": beside_a_heavy_page, "pages": pages, "n": n_alone}

if __name__ == "__main__":
    with chromium() as browser:
        for part in sys.argv[1:] or ["actions", "beside", "pages"]:
            PARTS[part](browser)
