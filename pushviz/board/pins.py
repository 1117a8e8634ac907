"""The edits that arrange pinned views as slides, and the list that shows them."""

from functools import lru_cache

from pushviz.board import edits
from pushviz.board.catalog import Catalog
from pushviz.board.widgets import Control
from pushviz.figures.figure import capped, settings_of
from pushviz.scenario import pins
from pushviz.scenario.links import from_query
from pushviz.scenario.mixture import StaleEditError
from pushviz.scenario.model import MAX_PINS, Scenario
from pushviz.scenario.target import title_of
from pushviz.scenario.values import Pin


def rearranged(chosen: Scenario, edit: edits.TitlePin | edits.PairPin | edits.MovePin) -> Scenario:
    if edit.index >= len(chosen.pins):
        raise StaleEditError("pin")
    match edit:
        case edits.TitlePin(index=index, caption=caption, of_pair=True):
            return chosen.changed(pins=pins.updated(chosen.pins, index, pair_title=caption))
        case edits.TitlePin(index=index, caption=caption):
            return chosen.changed(pins=pins.updated(chosen.pins, index, caption=caption))
        case edits.PairPin(index=index, beside=beside):
            return chosen.changed(pins=pins.set_beside(chosen.pins, index, beside))
        case edits.MovePin(index=index, to=to):
            after = pins.removed(chosen.pins, index) if to is None else pins.moved(chosen.pins, index, to)
            return chosen.changed(pins=after)


def pin_list(catalog: Catalog, chosen: Scenario) -> Control:
    seconds = [slide[1] for slide in pins.by_slide(chosen.pins) if len(slide) == 2]
    rows = [
        {"about": _about(catalog, pin), "caption": pin.caption, "beside": k in seconds, "pair_title": pin.pair_title}
        for k, pin in enumerate(chosen.pins)
    ]
    return Control("pins", "Pinned views", value=rows)


def _about(catalog: Catalog, pin: Pin) -> str:
    figures = ", ".join(figure.title for figure in catalog.figures_in(pin.figures))
    pinned = _scenario(pin.settings)
    acting = settings_of(catalog.figures_in(pin.figures), pinned)
    words = {"target": title_of(pinned), "n": f"n = {capped(pinned, catalog.figures_in(pin.figures)).n:,}"}
    settings = ", ".join(words[name] for name in words if name in acting)
    return f"{figures} ({settings})" if settings else figures


@lru_cache(maxsize=MAX_PINS)
def _scenario(query: str) -> Scenario:
    return from_query(query)[0]
