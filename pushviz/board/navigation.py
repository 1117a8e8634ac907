"""Going to another screen, by a link, a button or the browser's history. No way of going changes a choice."""

from dataclasses import replace

from pushviz.board.page_model import Page
from pushviz.board.pages import CONVERGENCE, NETWORK, PAGES, PLAYGROUND, SWEEP, TOUR
from pushviz.board.state import POSITION, State
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Json
from pushviz.scenario.links import Example, read_address
from pushviz.scenario.migrations import SECTIONS_NOW_STEPS, bandwidth_sweep
from pushviz.scenario.model import SETTINGS, TARGET, in_scope
from pushviz.scenario.setting import Scope

PLACE = in_scope(Scope.SECTION)


def restored(path: str, query: str) -> tuple[State, list[str]]:
    """All that an address holds, and a sentence for each part of it that was ignored."""
    scenario, example, notes = read_address(query)
    state = redirected(State.opening(page_at(path), scenario))
    try:
        return state.showing(example) if example else state, notes
    except InputError as error:
        return state, [*notes, f"Ignored the example: {error}"]


def returned(state: State, path: str, query: str) -> State:
    """Back or Forward: the screen and the example of an earlier address, over the present choices."""
    earlier, example, _ = read_address(query)
    state = state.at(page_at(path), {name: earlier.chosen().get(name) for name in PLACE})
    return state.showing_if_it_fits(example) if example else state


def visited(state: State, path: str, fields: Json, title: str) -> State:
    """Settings that a link carries are shown as an example called `title`."""
    if unknown := fields.keys() - SETTINGS.keys():
        raise InputError(f"{min(unknown)[:40]} is not a setting that pushviz knows.")
    state = state.at(page_at(path), {name: fields[name] for name in fields if name in PLACE})
    if settings := {name: fields[name] for name in fields.keys() - {*PLACE, *POSITION}}:
        state = State(state.page, state.choices).showing(Example(title, settings))
    state, position = redirected(state), {name: fields[name] for name in fields.keys() & POSITION}
    return state.changed(lambda scenario: scenario.changed(**position)) if position else state


def in_playground(state: State, fields: Json, title: str) -> State:
    """What this screen shows beyond the user's choices goes along, as an example."""
    start = {name: getattr(state.shown, name) for name in state.page.start(state.choices) if name not in PLACE}
    example = state.example.fields if state.example else {}
    if opened := state.section.opens(state.shown):
        example, title = {name: example[name] for name in example if name in TARGET} | opened.fields, opened.title
    return visited(state, PLAYGROUND.path, start | example | fields, title or state.section.title)


def redirected(state: State) -> State:
    """From a section that released links name, to the screen that now does its job."""
    if state.page == NETWORK and (step := SECTIONS_NOW_STEPS.get(state.choices.section or "")):
        return replace(state, page=TOUR, choices=state.choices.without("section").changed(step=step))
    if (state.page, state.choices.section) != (CONVERGENCE, "bandwidth"):
        return state
    example = Example("Every kernel against the bandwidth", bandwidth_sweep(state.with_example.n))
    shown = state.example.fields if state.example else {}
    return State(SWEEP, state.choices.without("section")).showing(example._replace(fields=shown | example.fields))


def page_at(path: str) -> Page:
    if path not in PAGES:
        raise InputError(f"There is no page called {path!r}.")
    return PAGES[path]
