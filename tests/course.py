"""A course site that is small enough for tests, and a reader for its files that shares no code with the browser's."""

import json
import re
from functools import cache

import pytest

from pushviz.export.site import dials
from pushviz.export.site.build import files_of
from pushviz.export.site.places import screens_of
from pushviz.figures.model.theme import LIGHT
from pushviz.figures.playground import curves
from pushviz.pipeline.results import Batch, InlineExecutor
from pushviz.scenario.model import Scenario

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
    ],
)
KEYS = {"playground", *(f"tour-{k}" for k in range(8)), "exercises", "exercise-2", "pin-1", "pin-2"}


@cache
def small_site():
    """Its files: some of the screens, with one preset and few stops."""
    batch = Batch(InlineExecutor())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(curves, "BAND_SEEDS", 2)
        patch.setattr(dials, "PRESET_TITLES", ["three"])
        patch.setattr(dials, "POWERS_OF_TWO", [4, 64, 256])
        patch.setattr(dials, "BANDWIDTH_FACTORS", [2])
        patch.setattr(dials, "NETWORK_SIZES", [])
        patch.setattr(dials, "STOPS_OF_A_TURN", 5)
        return files_of([place for place in screens_of(LECTURE, batch) if place.key in KEYS], LIGHT, "", batch)


def trees_in(files):
    """By each place's key, with every part in place."""
    site = json.loads(re.search(r'id="site">(.*?)</script>', files["index.html"].decode())[1])
    parts = [part for pack in site["packs"] for part in json.loads(files[pack["path"]].split(b"=", 1)[1][:-2])]

    @cache
    def numbered(number):
        return whole(parts[number])

    def whole(value):
        if isinstance(value, dict):
            return numbered(value["$"]) if "$" in value else {name: whole(own) for name, own in value.items()}
        return [whole(own) for own in value] if isinstance(value, list) else value

    return {place["key"]: whole(place["tree"]) for place in site["places"]}


def frames_in(tree, choices=None):
    """Each frame, with the choices that lead to it."""
    if "branches" not in tree:
        yield choices or {}, tree
        return
    for stop, branch in zip(tree["stops"], tree["branches"], strict=True):
        yield from frames_in(branch, (choices or {}) | {tree["field"]: stop})
