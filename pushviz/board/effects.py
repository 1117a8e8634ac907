"""What each change makes of the user's choices."""

from typing import assert_never

from pushviz.board import edits
from pushviz.board.page_model import Page
from pushviz.board.pins import rearranged, with_earlier_pins
from pushviz.errors import InputError
from pushviz.pipeline.results import Batch
from pushviz.pipeline.solver import solved_weights_job
from pushviz.scenario import changes, mixture
from pushviz.scenario.files import from_json
from pushviz.scenario.links import to_query
from pushviz.scenario.model import MAX_PINS, Scenario
from pushviz.scenario.pins import lost_count


def changed(chosen: Scenario, edit: edits.Change, page: Page) -> Scenario:
    """A change may read what the page shows, but writes only what it names: starting values never become choices."""
    match edit:
        case edits.Set(fields=fields) | edits.UseData(fields=fields):
            return changes.set_fields(chosen, fields)
        case edits.ChangeComponent(index=index, values=values):
            return mixture.change_component(chosen, index, values)
        case edits.MoveMode(index=index, at=at):
            return mixture.move_mode(chosen, index, at)
        case edits.WeighComponent(index=index, share=share):
            return mixture.weigh_component(chosen, index, share)
        case edits.WeighAtoms(index=index, share=share):
            return chosen.changed(atom_weights=mixture.weigh_atoms(page.shown(chosen), index, share).atom_weights)
        case edits.SetAtomWeight(index=index, weight=weight):
            return chosen.changed(atom_weights=mixture.set_atom_weight(page.shown(chosen), index, weight).atom_weights)
        case edits.AddComponent(at=at):
            return mixture.add_component(chosen, at)
        case edits.DeleteComponent(index=index, whole_mode=whole_mode):
            return mixture.delete_component(chosen, index, whole_mode=whole_mode)
        case edits.DrawStroke(points=points):
            return mixture.draw_stroke(chosen, points)
        case edits.MoveAtom(index=index, at=at):
            return changes.move_atom(chosen, index, *at)
        case edits.Reset():
            return changes.reset(chosen)
        case edits.FinishWeights():
            return chosen.changed(weights=Batch().finish([solved_weights_job(page.shown(chosen))])[0])
        case edits.PinView(figure=figure):
            return _pinned(chosen, page, figure)
        case edits.TitlePin() | edits.PairPin() | edits.MovePin():
            return rearranged(chosen, edit)
        case edits.LoadFile(content=content):
            return with_earlier_pins(from_json(content), chosen)
    assert_never(edit)


def notice_of(edit: edits.Change, before: Scenario, after: Scenario) -> str:
    """What to tell the user of a change that does not show by itself."""
    match edit:
        case edits.PinView():
            return f"Pinned as slide {len(after.pins)}. The slides are under Share."
        case edits.LoadFile() if lost_count(before.pins, after.pins):
            return f"Scenario loaded. A deck holds {MAX_PINS} pins, so some of yours made way; Undo brings them back."
        case edits.LoadFile():
            return "Scenario loaded."
        case edits.UseData() if after.target == "picture":
            return "Every page now shows your picture."
        case edits.UseData():
            return (
                f"Every page now shows your data. To suit its scale, σ is {after.bandwidth} and ε is {after.epsilon}."
            )
    return ""


def _pinned(chosen: Scenario, page: Page, figure: str | None) -> Scenario:
    if len(chosen.pins) >= MAX_PINS:
        raise InputError(f"A deck holds at most {MAX_PINS} pinned views. Remove one first.")
    figures = ((figure,),) if figure else page.section(chosen).figures
    settings = to_query(page.shown(chosen).without("pins", "present"))
    return chosen.changed(pins=[*chosen.pins, {"figures": figures, "page": page.path, "settings": settings}])
