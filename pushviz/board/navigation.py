"""Going to another screen, by a link, a button or the browser's history. No way of going changes a choice."""

from dataclasses import replace

from pushviz.board import saved_work
from pushviz.board.catalog import Catalog
from pushviz.board.page_model import Page
from pushviz.board.state import POSITION, State
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Json
from pushviz.scenario.links import Example, read_address
from pushviz.scenario.model import SETTINGS, TARGET, in_scope
from pushviz.scenario.own_work import LESSONS
from pushviz.scenario.setting import Scope

PLACE = in_scope(Scope.SECTION)


def restored(
    catalog: Catalog, path: str, query: str, stored: saved_work.Stored | None = None
) -> tuple[State, list[str]]:
    """Open an address over the browser's saved work. Also return a sentence for each part that was ignored."""
    scenario, example, notes = read_address(query)
    if stored:
        named, scenario = "" if scenario.pins else scenario.lesson, saved_work.opened_over(stored, scenario)
        if named and all(item.label != named for item in stored[LESSONS].values()):
            notes.append(
                f"This browser has no lesson called “{named}”. Ask its author for the link under Lesson, or the file."
            )
    state = redirected(catalog, State.opening(catalog.page(path), scenario))
    try:
        return state.showing(example) if example else state, notes
    except InputError as error:
        return state, [*notes, f"Ignored the example: {error}"]


def returned(state: State, page: Page, query: str) -> State:
    """Back or Forward: the screen and the example of an earlier address, over the present choices."""
    earlier, example, _ = read_address(query)
    state = state.at(page, {name: earlier.chosen().get(name) for name in PLACE})
    return state.showing_if_it_fits(example) if example else state


def visited(catalog: Catalog, state: State, path: str, fields: Json, title: str) -> State:
    """Settings that a link carries are shown as an example called `title`."""
    if unknown := fields.keys() - SETTINGS.keys():
        raise InputError(f"{min(unknown)[:40]} is not a setting that pushviz knows.")
    page = catalog.page(path)
    is_first_visit = page.entry and (state.page.is_lesson or page.section_field not in state.choices.model_fields_set)
    entry = {page.section_field: page.entry} if is_first_visit else {}
    state = state.at(page, entry | {name: fields[name] for name in fields if name in PLACE})
    if settings := {name: fields[name] for name in fields.keys() - {*PLACE, *POSITION}}:
        state = replace(state, example=None, position={}).showing(Example(title, settings))
    state, position = redirected(catalog, state), {name: fields[name] for name in fields.keys() & POSITION}
    return state.changed(lambda scenario: scenario.changed(**position)) if position else state


def in_playground(catalog: Catalog, state: State, fields: Json, title: str) -> State:
    """What this screen shows beyond the user's choices goes along, as an example."""
    start = {name: getattr(state.shown, name) for name in state.page.start(state.choices) if name not in PLACE}
    example = state.example.fields if state.example else {}
    if opened := state.section.opens(state.shown):
        example, title = {name: example[name] for name in example if name in TARGET} | opened.fields, opened.title
    return visited(catalog, state, "", start | example | fields, title or state.section.title)


def redirected(catalog: Catalog, state: State) -> State:
    """Go from a section that only released links name to the screen that now does its job."""
    redirect = state.page.redirects.get(state.choices.section or "")
    if redirect is None:
        return state
    moved = replace(
        state, page=catalog.page(redirect.path), choices=state.choices.changed(section=None, **redirect.place)
    )
    if redirect.example is None:
        return moved
    title, fields = redirect.example(state.with_example)
    return replace(moved, example=None, position={}).showing(
        Example(title, (state.example.fields if state.example else {}) | fields)
    )
