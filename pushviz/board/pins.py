"""The edits that arrange pinned views as slides."""

from pushviz.board import edits
from pushviz.scenario import pins
from pushviz.scenario.mixture import StaleEditError
from pushviz.scenario.model import Scenario


def rearranged(chosen: Scenario, edit: edits.TitlePin | edits.PairPin | edits.MovePin) -> Scenario:
    if edit.index >= len(chosen.pins):
        raise StaleEditError("pin")
    match edit:
        case edits.TitlePin(index=index, caption=caption):
            return chosen.changed(pins=pins.updated(chosen.pins, index, caption=caption))
        case edits.PairPin(index=index, beside=beside):
            return chosen.changed(pins=pins.set_beside(chosen.pins, index, beside))
        case edits.MovePin(index=index, to=to):
            after = pins.removed(chosen.pins, index) if to is None else pins.moved(chosen.pins, index, to)
            return chosen.changed(pins=after)


def with_earlier_pins(loaded: Scenario, before: Scenario) -> Scenario:
    return loaded.changed(pins=pins.merged(before.pins, loaded.pins)) if before.pins else loaded
