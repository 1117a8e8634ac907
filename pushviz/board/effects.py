"""What each edit makes of a visitor's state."""

from dataclasses import replace
from functools import partial
from typing import assert_never

from pushviz.board import edits, navigation
from pushviz.board.catalog import Catalog
from pushviz.board.lessons import editing
from pushviz.board.lessons import file as lesson_file
from pushviz.board.pins import rearranged
from pushviz.board.state import State
from pushviz.errors import InputError
from pushviz.scenario import changes, kept_curves, mixture, own_work, pins
from pushviz.scenario.files import read_file
from pushviz.scenario.links import fields_in, from_texts
from pushviz.scenario.model import Scenario


def next_state(catalog: Catalog, state: State, edit: edits.Transition) -> State:
    """Apply an edit. No edit but a removal loses any of the user's own work."""
    if isinstance(edit, edits.RemoveWork):
        return state.with_work(own_work.removed(state.choices, edit.key)).following_lesson(state)
    after = _applied(catalog, state, edit).following_lesson(state)
    choices = own_work.keeping_earlier(after.choices, state.choices, _replaced_kinds(state, edit))
    if isinstance(edit, edits.DrawStroke) and "target" in after.covered:
        choices = own_work.keeping_drawing(choices, state.with_example, after.with_example)
    own_work.check_room(state.choices, choices)
    return after if choices is after.choices else replace(after, choices=choices)


def _replaced_kinds(state: State, edit: edits.Transition) -> list[own_work.Kind]:
    """Return the kinds of work of which the edit brings another item, where other edits amend the one in use."""
    match edit:
        case edits.ReuseWork(key=key):
            return [own_work.find(state.choices, key)[0]]
        case edits.UseData() | edits.UseCurves() | edits.KeepExample():
            return [own_work.TARGETS]
    return []


def _applied(catalog: Catalog, state: State, edit: edits.Transition) -> State:
    if isinstance(edit, edits.LessonEdit):
        return editing.edited(catalog, state, edit)
    match edit:
        case edits.Visit(page=path, fields=fields, title=title):
            return navigation.visited(catalog, state, path, from_texts(fields), title)
        case edits.OpenPlayground(fields=fields, title=title):
            return navigation.in_playground(catalog, state, from_texts(fields), title)
        case edits.Return(page=path, query=query):
            return navigation.returned(state, catalog.page(path), query)
        case edits.ShowExample() if state.page.is_lesson:
            return state.at_its_start()
        case edits.ShowExample():
            return state.showing(state.section.example(state.choices))
        case edits.CloseExample():
            return state.without_example()
        case edits.KeepExample():
            return state.keeping_example()
        case edits.PinView(figure=figure):
            pin = editing.pin_on_screen(catalog, state, ((figure,),) if figure else state.section.rows)
            return state.with_work(editing.with_pin(state.choices, pin, len(state.choices.pins)))
        case edits.MovePin(index=index, to=int(to)) if state.page.is_lesson and state.screen_key[1] == str(index + 1):
            moved = rearranged(state.choices, edit)
            return editing.showing_step(catalog, state, moved, pins.position_after(state.choices.pins, index, to))
        case edits.LoadFile(content=content, name=name) if name.lower().endswith(lesson_file.SUFFIXES):
            lesson = lesson_file.read_lesson(catalog, content, partial(_chosen_beside, edit.beside)).scenario
            return editing.showing_step(catalog, state, editing.with_lesson(state.choices, lesson), None)
        case edits.LoadFile(content=content):
            file = read_file(content)
            loaded = own_work.opened_over(state.choices, file.scenario)
            page = state.page if file.page is None else catalog.pages.get(file.page, state.page)
            return navigation.redirected(catalog, State.opening(page, loaded))
        case edits.ReuseWork(key=key):
            return _reusing(catalog, state, key)
        case edits.UseData() | edits.UseCurves():
            state = state.without_example()
        case edits.Set(fields=fields):
            state = state.at(state.page, {name: fields[name] for name in fields if name in navigation.PLACE})
    assert not isinstance(edit, edits.RemoveWork)
    return navigation.redirected(catalog, state.changed(partial(changed, edit=edit, state=state)))


def _reusing(catalog: Catalog, state: State, key: str) -> State:
    kind = own_work.find(state.choices, key)[0]
    if kind is own_work.LESSONS:
        choices = own_work.reused(state.choices, key)
        return editing.showing_step(catalog, state, choices, None) if state.page.is_lesson else state.with_work(choices)
    if state.page.is_lesson and state.example:  # the item is only tried in this step
        fields = fields_in(own_work.find(state.choices, key)[1].settings)
        return state.changed(lambda seen: changes.set_fields(seen, fields))
    return (state.without_example() if kind is own_work.TARGETS else state).with_work(
        own_work.reused(state.choices, key)
    )


def _chosen_beside(files: dict[str, bytes], path: str) -> bytes:
    """A browser tells a file's name, but not its folder."""
    name = path.rpartition("/")[2]
    if name not in files:
        raise InputError(f"This view is the file {name[:80]}. Choose it together with the lesson.")
    return files[name]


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
        case edits.TitlePin() | edits.PairPin() | edits.MovePin():
            return rearranged(chosen, edit)
        case edits.KeepCurves():
            return chosen.changed(curves=kept_curves.with_current(state.shown))
        case edits.UseCurves(index=index):
            return changes.set_fields(chosen, kept_curves.fields_of(chosen, index))
        case edits.NameCurves(index=index, name=name):
            return chosen.changed(curves=kept_curves.renamed(chosen, index, name))
        case edits.RemoveCurves(index=index):
            return chosen.changed(curves=kept_curves.without(chosen, index) or None)
    assert_never(edit)


def notice_of(edit: edits.Transition, before: Scenario, after: Scenario) -> str:
    """What to tell the user of a change that does not show by itself."""
    match edit:
        case edits.PinView():
            return f"Pinned as slide {len(after.pins)}. Find it under Share, and add your own words under Lesson."
        case edits.UpdateStep(index=index):
            return f"Step {index + 1} now has the view that is on screen."
        case edits.NewLesson() if len(after.unused_lessons) > len(before.unused_lessons):
            return "Your earlier lesson is under “Other lessons”."
        case edits.RemoveWork(key=key):
            return f"Removed “{own_work.find(before, key)[1].label}”. Undo brings it back."
        case edits.LoadFile() if len(after.unused_lessons) > len(before.unused_lessons):
            return "The file is loaded. Your earlier pins are under Share, in “Your saved work”."
        case edits.LoadFile(name=name):
            return "Lesson loaded." if name.lower().endswith(lesson_file.SUFFIXES) else "Scenario loaded."
        case edits.UseData() if after.target == "picture":
            return "Every page now shows your picture."
        case edits.UseData() if after.target == "formula":
            return "Every page now shows your formula."
        case edits.UseData():
            return (
                f"Every page now shows your data. To suit its scale, the bandwidth σ is {after.bandwidth} "
                f"and the error ε is {after.epsilon}."
            )
    return ""
