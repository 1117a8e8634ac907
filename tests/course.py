"""A course site that is small enough for tests, and a reader for its files that shares no code with the browser's."""

import json
import re
from functools import cache

import pytest

from pushviz.export.recording import stops
from pushviz.export.site.build import files_of
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Scenario
from pushviz.topics.playground.figures import curves

TITLE = '</script><img src=x onerror="alert(1)"> 50% of $x$'
LECTURE = Scenario(
    target="custom",
    components=[
        {"weight": 3, "x": -2, "y": 0, "long": 0.5, "short": 0.5, "group": 0},
        {"weight": 1, "x": 2, "y": 1, "long": 0.4, "short": 0.4, "group": 1},
    ],
    n=24,
    pins=[
        {"figures": [["transport"]], "settings": "target=ring&n=12&t=0.5", "caption": TITLE},
        {"figures": [["from_the_future"]]},
        {"figures": [["mmd"]], "settings": "n=4"},
        {"figures": [["ksd"]], "settings": "n=4", "beside": True, "pair_title": "Two kernels’ views"},
    ],
)
KEYS = {
    "playground",
    *(f"tour-{k}" for k in (0, 1, 2, 3, 6, 7, "flow")),
    "exercises",
    "exercise-2",
    "pin-1",
    "pin-2",
    "pin-3",
}


@cache
def small_site(theme=LIGHT):
    """Its files: some of the screens, with one preset and few stops."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(curves, "BAND_SEEDS", 2)
        patch.setattr(stops, "PRESETS", ["three"])
        patch.setattr(stops, "POWERS_OF_TWO", [4, 64, 256])
        return files_of(LECTURE, sorted(KEYS), theme, "", Batch())


def trees_in(files):
    """By each screen's key, with every part in place."""
    site = json.loads(re.search(r'id="site">(.*?)</script>', files["index.html"].decode())[1])
    parts = [part for pack in site["packs"] for part in json.loads(files[pack["path"]].split(b"=", 1)[1][:-2])]

    @cache
    def numbered(number):
        return whole(parts[number])

    def whole(value):
        if isinstance(value, dict):
            return numbered(value["$"]) if "$" in value else {name: whole(part) for name, part in value.items()}
        return [whole(part) for part in value] if isinstance(value, list) else value

    return {screen["key"]: whole(screen["tree"]) for screen in site["screens"]}


def frames_in(tree, choices=None):
    """Each frame, with the choices that lead to it."""
    if "branches" not in tree:
        yield choices or {}, tree
        return
    for stop, branch in zip(tree["stops"], tree["branches"], strict=True):
        yield from frames_in(branch, (choices or {}) | {tree["field"]: stop})
