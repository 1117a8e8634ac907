"""What each edit makes of a visitor's state."""

from functools import partial
from typing import assert_never

from pushviz.board import edits, navigation
from pushviz.board.catalog import Catalog
from pushviz.board.pins import rearranged, with_earlier_pins
from pushviz.board.state import State
from pushviz.errors import InputError
from pushviz.scenario import changes, kept_curves, mixture
from pushviz.scenario.files import read_file
from pushviz.scenario.links import from_texts, to_query
from pushviz.scenario.model import MAX_PINS, Scenario, in_scope
from pushviz.scenario.pins import lost_count
from pushviz.scenario.setting import Scope
from pushviz.scenario.unused_targets import reuse_target, with_unused_targets


def next_state(catalog: Catalog, state: State, edit: edits.Transition) -> State:
    match edit:
        case edits.Visit(page=path, fields=fields, title=title):
            return navigation.visited(catalog, state, path, from_texts(fields), title)
        case edits.OpenPlayground(fields=fields, title=title):
            return navigation.in_playground(catalog, state, from_texts(fields), title)
        case edits.Return(page=path, query=query):
            return navigation.returned(state, catalog.page(path), query)
        case edits.ShowExample():
            return state.showing(state.section.example(state.choices))
        case edits.CloseExample():
            return state.without_example()
        case edits.KeepExample():
            return state.keeping_example()
        case edits.LoadFile(content=content):
            file = read_file(content)
            loaded = with_unused_targets(with_earlier_pins(file.scenario, state.choices), state.choices)
            page = state.page if file.page is None else catalog.pages.get(file.page, state.page)
            return navigation.redirected(catalog, State.opening(page, loaded))
        case edits.UseData() | edits.ReuseTarget() | edits.UseCurves():
            state = state.without_example()
        case edits.Set(fields=fields):
            state = state.at(state.page, {name: fields[name] for name in fields if name in navigation.PLACE})
    return navigation.redirected(catalog, state.changed(partial(changed, edit=edit, state=state)))


def changed(chosen: Scenario, edit: edits.Change, state: State) -> Scenario:
    """A change may read what the screen shows, but writes only what it names: starting values never become choices."""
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
            return mixture.weigh_atoms(chosen, index, share)
        case edits.SetAtomWeight(index=index, weight=weight):
            return mixture.set_atom_weight(chosen, index, weight)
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
        case edits.PinView(figure=figure):
            return _pinned(chosen, state, figure)
        case edits.TitlePin() | edits.PairPin() | edits.MovePin():
            return rearranged(chosen, edit)
        case edits.KeepCurves():
            return chosen.changed(curves=kept_curves.with_current(state.shown))
        case edits.UseCurves(index=index):
            return changes.set_fields(chosen, kept_curves.fields_of(chosen, index))
        case edits.RemoveCurves(index=index):
            return chosen.changed(curves=kept_curves.without(chosen, index) or None)
        case edits.ReuseTarget(target=target):
            return reuse_target(chosen, target)
    assert_never(edit)


def notice_of(edit: edits.Transition, before: Scenario, after: Scenario) -> str:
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


def _pinned(chosen: Scenario, state: State, figure: str | None) -> Scenario:
    if len(chosen.pins) >= MAX_PINS:
        raise InputError(f"A deck holds at most {MAX_PINS} pinned views. Remove one first.")
    figures = ((figure,),) if figure else state.section.rows
    settings = to_query(state.shown.without("present", *in_scope(Scope.COLLECTION)))
    return chosen.changed(pins=[*chosen.pins, {"figures": figures, "page": state.page.path, "settings": settings}])
