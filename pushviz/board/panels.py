"""The three side panels, each as groups of controls."""

from html import escape
from typing import Literal

from pushviz.board.catalog import Catalog
from pushviz.board.controls import EDIT, described, with_atom_limit
from pushviz.board.exports import Formats
from pushviz.board.lessons import editor
from pushviz.board.page_model import Page
from pushviz.board.pins import pin_list
from pushviz.board.screen import Screen, more_controls, offered, picked
from pushviz.board.state import State
from pushviz.board.widgets import Control, Group, Option, button, setting, toggles
from pushviz.board.work_controls import work_list
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import component_hues
from pushviz.scenario.files import MAX_FILE_BYTES
from pushviz.scenario.links import to_link
from pushviz.scenario.mixture import NO_COMPONENTS, typed_atom_weights
from pushviz.scenario.model import Scenario
from pushviz.scenario.own_work import KINDS, LESSONS, TARGETS
from pushviz.scenario.target import components_of, target_of
from pushviz.scenario.units import in_data_units, units_of

PanelName = Literal["more", "mixture", "share", "lesson"]
TOO_LARGE = "This scenario is too large for a link. Save it under “Save or load”, and send the file."
WITHOUT_ROWS = (
    "The link holds the fitted mixture. The table has too many rows for a link, but the scenario file holds them."
)
DRAW_INSTEAD = "Choose a mixture as the target, or press Draw and sketch one on the picture."
ABOUT_THE_SITE = (
    "You get a zip of web pages that need no server. They hold the playground with your target, the theorem, the "
    "exercises and your pinned views. Making them takes a few minutes, so keep this page open."
)
ABOUT_A_LESSONS_SITE = (
    "You get a zip of web pages that need no server. They hold your lesson, without its speaker notes."
)
ABOUT_SAVED_WORK = "This browser keeps the targets, samples and pins that you make until you remove them."
HOW_TO_EDIT = (
    "On the picture, drag a mode or its square handles, tap it to change its weight, or double-click to add one. "
    "To give a component the wrong proportion of the atoms, type another weight under “atoms”. With 0 it gets none."
)


def more_panel(state: State, screen: Screen, view: View) -> list[Group]:
    controls = described(view, more_controls(state, screen))
    return [Group("", with_atom_limit(state.section.atom_limit(view.scenario), controls))]


def mixture_panel(state: State, view: View) -> list[Group]:
    return [Group("", [*_mixture_editor(view), *work_list("Your targets", [TARGETS], state.choices)])]


def _mixture_editor(view: View) -> list[Control]:
    """The keyboard's route to everything that dragging does."""
    if not view.scenario.is_mixture:
        return [*described(view, [EDIT]), Control("note", f"{NO_COMPONENTS} {DRAW_INSTEAD}")]
    components, hues = components_of(view.scenario), component_hues(target_of(view.scenario).groups)
    units = units_of(view.scenario)
    rows = [
        component.model_dump() | in_data_units(component, units) | {"atoms": weight, "colour": hue}
        for component, weight, hue in zip(components, typed_atom_weights(view.scenario), hues, strict=True)
    ]
    axes = [Option(*axis) for axis in zip("xy", units.labels, strict=True)] if units.is_standardised else []
    table = [Control("components", "Components", value=rows, options=axes), button("Add a component", {"do": "add"})]
    if axes:
        table.insert(0, Control("note", f"x is {units.labels[0]}, and y is {units.labels[1]}."))
    return [*described(view, [EDIT]), *table, Control("note", HOW_TO_EDIT)]


def _links(state: State, address: str) -> tuple[list[Control], str]:
    """Return the controls that show the link to this screen, and the link for an iframe, which is empty if too long."""
    page = state.page
    if page.is_lesson:
        link = editor.lesson_link(page.path, state.choices, address, state.screen_key[1])
        return [
            Control("link", "Link", value=link) if link else Control("note", TOO_LARGE)
        ], link and f"{link}&present=1"
    seen = state.without_unseen_samples(state.shared()).without(*LESSONS.content)
    linked = _fit_for_a_link(seen)
    whole, embedded = to_link(linked), to_link(linked.changed(present=True, planes_only=None))
    if whole.overflow:
        return [Control("note", TOO_LARGE)], ""
    shown = [Control("link", "Link", value=f"{address}{page.path}?{whole.query}")]
    shown += [] if linked is seen else [Control("note", WITHOUT_ROWS)]
    return shown, "" if embedded.overflow else f"{address}{page.path}?{embedded.query}"


def share_panel(catalog: Catalog, state: State, view: View, formats: Formats, address: str) -> list[Group]:
    page, chosen = state.page, state.shared()
    sharing, embedded = _links(state, address)
    figures = [Option(figure.name, figure.title) for figure in page.section(chosen).figures]
    slides = [pin_list(catalog, chosen)]
    if figures:
        slides.append(button("Pin this whole view", {"do": "pin"}))
    saving = {"do": "export", "what": "scenario"}
    files = [button("Save the scenario file", saving), Control("file", "Load a scenario file", value=MAX_FILE_BYTES)]
    if chosen.pins:
        files.append(Control("note", "The file holds this view and your pinned views, with the data that they show."))
    work = work_list("Your saved work", KINDS.values(), state.choices)
    if work:
        work += [
            Control("note", ABOUT_SAVED_WORK),
            button("Save all of it in one file", saving | {"with_unused": True}),
        ]
    program = page.section(chosen).program
    code = [Control("code", "The same numbers from Python", value=program(view.scenario))] if program else []
    if embedded:
        frame = f'<iframe src="{escape(embedded)}" width="100%" height="620"></iframe>'
        code.append(Control("code", "Embed in reveal.js, Quarto or a web page", value=frame))
    site = {"do": "export", "what": "site", "background": view.theme.name}
    starts = [button("Start presenting", setting(present=True, planes_only=None))]
    if page.section(chosen).planes:
        starts.append(button("Present only the planes", setting(present=True, planes_only=True)))
    groups = [
        Group("", sharing),
        Group("Present", [_presenter_controls(page, chosen, view), *starts]),
        Group("Download a figure", [Control("figure_files", "", "", formats.figure, figures)] if figures else []),
        Group("Make slides", [*slides, Control("deck_files", "", "", formats.deck, _decks(page, chosen))]),
        Group("Write a lesson", editor.beginnings(chosen)),
        Group(
            "Make a course site",
            [
                Control("note", ABOUT_A_LESSONS_SITE if chosen.is_lesson else ABOUT_THE_SITE),
                button("Download the course site", site),
            ],
        ),
        Group("Save or load", files),
        Group("Your saved work", work),
        Group("Code", code),
    ]
    return [group for group in groups if group.controls]


def _fit_for_a_link(chosen: Scenario) -> Scenario:
    """Rows that are only drawn, and too many for a link, are left out of it."""
    are_only_drawn = chosen.rows and "rows" not in (chosen.data_as, chosen.placement)
    return chosen.without("rows") if are_only_drawn and to_link(chosen).overflow else chosen


def _decks(page: Page, chosen: Scenario) -> list[Option]:
    """The likeliest first."""
    story, tour = Option("story", "This scenario’s story"), Option("tour", "The theorem’s proof")
    decks = [tour, story] if page.section_field == "step" else [story, tour]
    return [Option("pins", "Your lesson" if chosen.is_lesson else "The pinned views"), *decks] if chosen.pins else decks


def _presenter_controls(page: Page, chosen: Scenario, view: View) -> Control:
    labels = {named.name: control.label for named in offered(page, chosen) if (control := named.describe(view))}
    return toggles("controls", "Controls to show", labels, picked(page, chosen))
