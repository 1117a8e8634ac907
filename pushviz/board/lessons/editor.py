"""The panel in which a lesson is written. The screen beside it is the preview."""

from urllib.parse import quote

from pushviz.board import work_controls
from pushviz.board.catalog import Catalog
from pushviz.board.exports import Formats
from pushviz.board.lessons import views
from pushviz.board.lessons.checks import problems_in
from pushviz.board.lessons.editing import lesson_page
from pushviz.board.lessons.page import COVER, heading_of
from pushviz.board.prose import line_to_text
from pushviz.board.state import State
from pushviz.board.widgets import Control, Group, Option, button, setting
from pushviz.figures.model.pictures import Json, View
from pushviz.scenario import pins
from pushviz.scenario.files import MAX_FILE_BYTES
from pushviz.scenario.links import to_link
from pushviz.scenario.model import Scenario
from pushviz.scenario.own_work import LESSONS
from pushviz.scenario.values import MAX_TITLE, MAX_WORDS, Pin

BOXES = {"caption": "Title", "text": "Text", "question": "Question", "answer": "Answer", "notes": "Speaker notes"}
HOW_TO_WRITE = "Write Markdown, with $formulas$ and live numbers such as {n}, {w1}, {mmd}, {ksd} and {depth}."
HOW_TO_CHANGE = "Open goes to a step’s view, and Update replaces that view with what is on screen."
TOO_LARGE = "This lesson is too large for a link. Save it as a file, and share that."
ABOUT_THE_LINK = "The link plays the lesson. It leaves out your speaker notes."
NEW = {"do": "new_lesson"}
LOAD = Control("file", "Load a lesson", value=MAX_FILE_BYTES)
SAVE = button("Save the lesson as Markdown", {"do": "export", "what": "lesson"})


def iframe_for(file_name: str) -> str:
    return f'<iframe src="{quote(file_name)}" width="100%" height="560"></iframe>'


def beginnings(choices: Scenario) -> list[Control]:
    """Return the controls of the Share panel that lead to the editor."""
    own = [Control("opener", "Edit your lesson", "lesson")] if LESSONS.is_in_use(choices) else []
    return [
        *own,
        Control("opener", "Start from the proof", "lesson", NEW | {"from_proof": True}),
        Control("opener", "Start an empty lesson", "lesson", NEW),
        *([SAVE] if own else []),
        LOAD,
    ]


def lesson_panel(catalog: Catalog, state: State, view: View, formats: Formats, address: str) -> list[Group]:
    page, choices = lesson_page(catalog), state.choices
    index = page.index(choices) if state.page.is_lesson else None
    if index is not None:
        form = _step_form(catalog, index, choices.pins[index], state, view)
    else:
        form = _cover_form(catalog, choices) if state.page.is_lesson else []
    adding = (
        [] if state.page.is_lesson or not state.section.figures else [button("Add this view as a step", {"do": "pin"})]
    )
    steps = [_step_list(catalog, state), *adding, button("Add a step of words", {"do": "add_step"})]
    export = {"do": "export", "background": view.theme.name}
    slides = [
        Control("deck_files", "", "", formats.deck, [Option("pins", "This lesson")]),
        button("Download it as a course site", export | {"what": "site"}),
    ]
    others = [Control("select", "Open", value="edited", options=work_controls.options(LESSONS, choices))]
    if state.page.is_lesson:
        steps.append(button("Present the lesson", setting(present=True)))
    groups = [
        Group("", [*form, *steps, Control("note", HOW_TO_CHANGE)]),
        Group("Share and export", [*_sharing(page.path, choices, address), SAVE, *slides] if choices.pins else []),
        Group("This step in your own slides", [] if index is None else _embedding(index, export)),
        Group("Other lessons", [*(others if choices.unused_lessons else []), *_others(choices)]),
    ]
    return [group for group in groups if group.controls]


def lesson_link(path: str, choices: Scenario, address: str, step: str = COVER) -> str:
    """Return the link that plays the lesson, or nothing if it would be too long. Students get no speaker notes."""
    lesson = choices.only(LESSONS.content).changed(pins=pins.without_notes(choices.pins))
    link = to_link(lesson if step == COVER else lesson.changed(step=step))
    return "" if link.overflow else f"{address}{path}?{link.query}"


def _others(choices: Scenario) -> list[Control]:
    return [control for control in beginnings(choices) if control.value is not None and control != SAVE]


def _sharing(path: str, choices: Scenario, address: str) -> list[Control]:
    link = lesson_link(path, choices, address)
    shown = [Control("link", "Link to the lesson", value=link), Control("note", ABOUT_THE_LINK)]
    return shown if link else [Control("note", TOO_LARGE)]


def _embedding(index: int, export: Json) -> list[Control]:
    edit = export | {"what": "deck", "format": "html", "slides": "pins", "step": index + 1}
    return [
        button("Download this step as HTML", edit),
        Control("code", "The line for reveal.js or Quarto", value=iframe_for(f"pushviz-step-{index + 1}.html")),
    ]


def _box(catalog: Catalog, label: str, edit: Json, name: str, words: str, *, has_view: bool) -> Control:
    """Return a box whose option is the edit that it sends, with the typed words under `name`."""
    problems = problems_in(words, catalog.pages, has_view=has_view and name != "introduction")
    value = {
        "words": words,
        "problem": problems[0].cause if problems else "",
        "limit": MAX_WORDS.get(name, MAX_TITLE),
        "is_a_line": name not in MAX_WORDS,
    }
    return Control("words", label, name, value, [Option(name, label, edit)])


def _cover_form(catalog: Catalog, choices: Scenario) -> list[Control]:
    boxes = {"lesson": "Title of the lesson", "introduction": "Introduction"}
    edit = {"do": "write_cover"}
    return [_box(catalog, label, edit, name, getattr(choices, name), has_view=False) for name, label in boxes.items()]


def _step_form(catalog: Catalog, index: int, pin: Pin, state: State, view: View) -> list[Control]:
    edit = {"do": "write_step", "index": index}
    form = [
        _box(catalog, label, edit, name, getattr(pin, name), has_view=pin.has_view) for name, label in BOXES.items()
    ]
    form.insert(2, Control("note", HOW_TO_WRITE))
    options = [
        Option(named.name, control.label, {"do": "step_control", "index": index, "name": named.name})
        for named in (state.section.own_words.offered if state.section.own_words else ())
        if (control := named.describe(view))
    ]
    picker = Control("toggles", "Controls of this step", value=views.picked_controls(catalog, pin), options=options)
    return [*form, *([picker] if options else [])]


def _step_list(catalog: Catalog, state: State) -> Control:
    page, choices = lesson_page(catalog), state.choices
    place = page.place(choices) if state.page.is_lesson else ""
    rows = [{"title": "Cover", "has_view": False}]
    rows += [
        {"title": f"{k}. {line_to_text(heading_of(catalog, pin))}", "has_view": pin.has_view}
        for k, pin in enumerate(choices.pins, 1)
    ]
    can_update = bool(state.section.figures or state.section.settings)
    value = [row | {"is_shown": str(k) == place, "can_update": can_update} for k, row in enumerate(rows)]
    return Control("lesson_steps", "Steps", page.path, value)
