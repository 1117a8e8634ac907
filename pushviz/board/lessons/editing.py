"""What the edits of a lesson's editor make of a visitor's state."""

from dataclasses import replace

from pushviz.board import edits, navigation
from pushviz.board.catalog import Catalog
from pushviz.board.lessons import views
from pushviz.board.lessons.page import COVER, LessonPage
from pushviz.board.state import State
from pushviz.errors import InputError
from pushviz.figures.figure import Rows
from pushviz.scenario import own_work, pins
from pushviz.scenario.links import to_query
from pushviz.scenario.mixture import StaleEditError
from pushviz.scenario.model import MAX_PINS, Scenario, in_scope
from pushviz.scenario.setting import Scope
from pushviz.scenario.values import Pin


def lesson_page(catalog: Catalog) -> LessonPage:
    return next(page for page in catalog.pages.values() if isinstance(page, LessonPage))


def edited(catalog: Catalog, state: State, edit: edits.LessonEdit) -> State:
    page, choices = lesson_page(catalog), state.choices
    changes: dict[str, object]
    match edit:
        case edits.NewLesson(from_proof=from_proof):
            lesson = page.proof(choices) if from_proof else Scenario(lesson="New lesson")
            return showing_step(catalog, state, with_lesson(choices, lesson), None)
        case edits.AddStep():
            current = page.index(choices) if state.page.is_lesson else len(choices.pins) - 1
            slides = pins.by_slide(choices.pins)
            index = next((slide[-1] + 1 for slide in slides if current in slide), 0)
            return showing_step(catalog, state, with_pin(choices, Pin(figures=(), caption="New step"), index), index)
        case edits.WriteCover(fields=fields):
            return state.with_work(choices.changed(**{name: words or None for name, words in fields.items()}))
        case edits.OpenStep(index=index):
            return _opened(catalog, state, _pin_at(choices, index), f"The view of step {index + 1}")
        case edits.WriteStep(index=index, fields=fields):
            changes = {str(name): words for name, words in fields.items()}
        case edits.UpdateStep(index=index):
            changes = _view_on_screen(catalog, state, _pin_at(choices, index))
        case edits.PickStepControl(index=index, name=name):
            pin = _pin_at(choices, index)
            picked = views.picked_controls(catalog, pin)
            names = [each for each in picked if each != name] if name in picked else [*picked, name]
            changes = {"settings": to_query(views.scenario_of(pin.settings).changed(controls=names))}
    amended = dict(_pin_at(choices, index)) | changes  # as a dictionary, so that it is checked
    return state.with_work(choices.changed(pins=[*choices.pins[:index], amended, *choices.pins[index + 1 :]]))


def with_lesson(choices: Scenario, lesson: Scenario) -> Scenario:
    """Open a lesson. The one that was open is put away, and every other choice stays."""
    opened = choices.changed(**{name: lesson.chosen().get(name) for name in own_work.LESSONS.content})
    return own_work.with_unused(own_work.LESSONS, opened, own_work.items(own_work.LESSONS, choices))


def with_pin(choices: Scenario, pin: Pin, index: int) -> Scenario:
    if len(choices.pins) >= MAX_PINS:
        raise InputError(f"A deck or a lesson holds at most {MAX_PINS} pinned views. Remove one first.")
    return choices.changed(pins=[*choices.pins[:index], pin, *choices.pins[index:]])


def showing_step(catalog: Catalog, state: State, choices: Scenario, index: int | None) -> State:
    """Take new choices, and go to a step of their lesson, or to its cover if `index` is None."""
    return replace(state, choices=choices).at(lesson_page(catalog), {"step": COVER if index is None else index + 1})


def pin_on_screen(catalog: Catalog, state: State, figures: Rows) -> Pin:
    """Pin figures as they are now. In a lesson, they still belong to the screen that the step's view came from."""
    index = state.page.index(state.choices) if isinstance(state.page, LessonPage) else None
    if not figures and not state.section.settings:
        raise InputError("This screen has no view to pin.")
    if index is None:
        return views.pin_of(catalog, state.page.path, state.shown, figures)
    step = state.choices.pins[index]
    origin = views.scenario_of(step.settings).chosen()
    shown = state.shown.changed(**{name: origin.get(name) for name in (*in_scope(Scope.SECTION), "controls")})
    return views.pin_of(catalog, step.page, shown, figures)


def _pin_at(choices: Scenario, index: int) -> Pin:
    if index >= len(choices.pins):
        raise StaleEditError("step")
    return choices.pins[index]


def _opened(catalog: Catalog, state: State, pin: Pin, title: str) -> State:
    """Go to the screen on which a step was pinned, with the step's settings as an example."""
    fields = views.fields_of(pin, Scope.CHOICE, Scope.DISPLAY, Scope.POSITION)
    page = views.origin_of(catalog, pin)
    place = {page.section_field: page.place(views.scenario_of(pin.settings))}
    return navigation.visited(catalog, state, page.path, fields | place, title)


def _view_on_screen(catalog: Catalog, state: State, earlier: Pin) -> dict[str, object]:
    """Return a step's new view. On the screen that it came from, it keeps its choice of figures and controls."""
    pin = pin_on_screen(catalog, state, state.section.rows)
    page, before = views.origin_of(catalog, earlier), views.scenario_of(earlier.settings)
    now = views.scenario_of(pin.settings)
    if earlier.has_view and (pin.page, page.place(now)) == (earlier.page, page.place(before)):
        pin = views.pin_of(catalog, pin.page, now.changed(controls=before.controls), earlier.figures)
    return {"figures": pin.figures, "page": pin.page, "settings": pin.settings}
