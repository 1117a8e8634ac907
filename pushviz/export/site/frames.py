"""One recorded reply: the app's screen and pictures, less what the site cannot do."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import orjson

from pushviz.board.messages import Reply, Slot
from pushviz.board.screen import Screen, screen_of
from pushviz.board.state import State
from pushviz.board.widgets import Control, button, choice, setting, slider
from pushviz.export.site.dials import RecordedSetting, best_weights
from pushviz.export.site.links import Links
from pushviz.export.site.packs import Packs
from pushviz.export.site.places import SiteScreen
from pushviz.figures.catalog import draw
from pushviz.figures.model.pictures import Json, View
from pushviz.figures.render.wire import encode
from pushviz.pipeline.jobs import Failed, Ready
from pushviz.scenario.describe import Range
from pushviz.scenario.links import to_link
from pushviz.scenario.model import Scenario


class Stop(NamedTuple):
    dial: RecordedSetting
    stop: Any


class Frames:
    def __init__(self, packs: Packs, links: Links) -> None:
        self._packs, self._links = packs, links
        self._slots: dict[Hashable, Any] = {}  # a step, its deeper page and an exercise often show the same picture

    def frame(self, place: SiteScreen, turned: Mapping[str, Stop], chosen: Scenario, view: View) -> Json:
        """`turned` has the dials that lead to `chosen`, by their fields."""
        slots = {name: self._slot(name, view) for name in place.figures}
        app_url = self._links.app_url
        return {
            "reply": Reply(self._screen(place, turned, chosen, view), slots),
            "app": app_url and f"{app_url}{place.page.path}?{to_link(chosen).query}",
        }

    def _screen(self, place: SiteScreen, turned: Mapping[str, Stop], chosen: Scenario, view: View) -> Screen:
        screen, links = screen_of(State.opening(place.recorded_page, chosen), view), self._links
        ways = tuple(way for control in screen.navigation if (way := links.in_navigation(control, screen.page)))
        return replace(
            screen,
            lead=place.preface + links.in_prose(screen.lead),
            notes=tuple(map(links.in_prose, screen.notes)),
            navigation=ways if place.navigation is None else place.navigation,
            controls=tuple(served for control in screen.controls for served in _served(control, turned, view)),
            tools=(),
            extras=(),
        )

    def _slot(self, name: str, view: View) -> Any:
        """A Slot, or what stands for it in the packs."""
        key = (name, *(value for field, value in view.scenario if field not in ("section", "step")))
        if key not in self._slots:
            match view.results.poll(partial(draw, name, view.scenario, view.theme)):
                case Ready(picture):
                    digest, text = encode(picture)
                    self._slots[key] = self._packs.add(Slot(digest, orjson.Fragment(text)))
                case Failed(message):
                    self._slots[key] = Slot(problem=message)
        return self._slots.get(key, Slot())


def _served(control: Control, turned: Mapping[str, Stop], view: View) -> list[Control]:
    """What stands for a control on the site: nothing, unless it can do there what it says."""
    if control.kind in ("flow", "note"):
        return [control]
    if control.kind == "weights":
        return _weights(turned, view) if "weight2" in turned else []
    if control.kind == "button":
        return [control] if control.value["do"] == "set" and control.value["fields"].keys() <= turned.keys() else []
    if control.field not in turned:
        return []
    dial, stop = turned[control.field]
    if control.range:
        span = replace(control.range, low=dial.stops[0], high=dial.stops[-1], exact="", stops=dial.stops)
        return [replace(control, range=span)]
    return [choice(control.field, control.label, dict(zip(dial.stops, dial.titles, strict=True)), stop)]


def _weights(turned: Mapping[str, Stop], view: View) -> list[Control]:
    """A slider for each weight but the first."""
    best = {f"weight{j}": weight for j, weight in enumerate(best_weights(view.scenario)[1:], start=2)}
    sliders = []
    for j, field in enumerate(best, start=2):
        dial, stop = turned[field]
        sliders.append(slider(field, f"Weight {j}", stop, Range(dial.stops[0], dial.stops[-1], stops=dial.stops)))
    finish, zero = button("Let Newton finish", setting(**best)), button("Back to zero", setting(**dict.fromkeys(best)))
    return [*sliders, finish, zero]
