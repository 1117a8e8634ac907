"""A plain page that draws pictures with the web modules, and no app around them."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import plotly

import pushviz
from pushviz.export.images import draw_figures
from pushviz.figures.figure import Tier
from pushviz.figures.model.theme import LIGHT
from pushviz.figures.render.wire import to_wire
from pushviz.pipeline.results import Batch, InlineExecutor
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES
from tests.matrix import matrix

ADDRESS = "http://127.0.0.1/"  # answered from files by the browser's driver, so nothing is connected to
USUAL = Scenario(seeds=2, n=16)  # for every test that needs no other, so that the slow figures are computed once
# Most figures of the slow tier train networks, which takes longer than drawing all the others.
UNTRAINED_FIGURES = [name for name, figure in FIGURES.items() if figure.tier != Tier.SLOW]
EVERY_FIGURE = matrix(FIGURES, usual=UNTRAINED_FIGURES)
FOLDERS = (Path(pushviz.__file__).parent / "web", Path(__file__).parent, Path(plotly.__file__).parent / "package_data")


def draw(names, scenario, theme=LIGHT):
    pictures = draw_figures([(name, scenario) for name in names], theme, Batch(InlineExecutor()))
    return dict(zip(names, pictures, strict=True))


def broken_numbers(sent):
    """The texts that hold a NaN or an infinity, anywhere in a picture as the browser gets it."""
    if isinstance(sent, dict):
        return broken_numbers([part for key, part in sent.items() if key != "float32"])  # arrays, as base64
    if isinstance(sent, list):
        return [text for part in sent for text in broken_numbers(part)]
    return [sent] if isinstance(sent, str) and re.search(r"\b(nan|NaN|inf)\b", sent) else []


class Page:
    def __init__(self, browser):
        self.tab, self.errors = browser.new_page(), []
        self.tab.on("pageerror", lambda error: self.errors.append(error))
        self.tab.route("**/*", lambda route: route.fulfill(path=_file(route.request.url)))
        self.tab.goto(f"{ADDRESS}page.html")

    def show(self, picture, width, height, theme=LIGHT, zoom=1):
        """A narrow scene and a table take the height that they need."""
        self.tab.set_viewport_size({"width": int(width), "height": int(height)})
        arguments = json.dumps([to_wire(picture), asdict(theme), zoom])
        self.tab.evaluate("text => show(...JSON.parse(text))", arguments)
        assert not self.errors

    def show_plotly(self, figure):
        if not self.tab.evaluate("'Plotly' in window"):
            self.tab.add_script_tag(url="plotly.min.js")
        self.tab.set_viewport_size({side: int(figure["layout"][side]) for side in ("width", "height")})
        self.tab.evaluate("text => showPlotly(JSON.parse(text))", json.dumps(figure))

    def measure(self):
        """As one text, which Playwright passes many times faster than objects."""
        return json.loads(self.tab.evaluate("async () => JSON.stringify(await measure())"))

    def screenshot(self):
        return self.tab.locator("main").screenshot()


def _file(url):
    return next(path for folder in FOLDERS if (path := folder / url.removeprefix(ADDRESS)).exists())
