"""All that a page shows around its pictures, as a pure function of the visitor's state."""

from dataclasses import dataclass, replace

from pushviz.board import controls as shared
from pushviz.board.chips import chips, example_line
from pushviz.board.controls import NamedControl, described
from pushviz.board.page_model import Page, Prose, Section
from pushviz.board.prose import line_to_html, to_html
from pushviz.board.state import State
from pushviz.board.widgets import Control, button, choice, setting
from pushviz.figures.figure import Rows
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.jobs import Pending, Ready
from pushviz.scenario.model import SETTINGS, Scenario
from pushviz.scenario.own_work import LESSONS

SHARED = (
    shared.TARGET,
    shared.N,
    shared.KERNEL,
    shared.BANDWIDTH,
    shared.SOURCE,
    shared.PLACEMENT,
    shared.SEED,
    shared.SAMPLES,
)
BESIDE_A_FLOW = (shared.LAYERS, shared.EDIT, shared.OPEN_PROOF)


@dataclass(frozen=True)
class ShownWords:
    """The HTML of a lesson's `OwnWords`."""

    heading: str
    question: str
    answer: str
    hides_captions: bool
    figure_titles: dict[str, str]  # by name. They state no result, so they stand in until the answer is shown


@dataclass(frozen=True)
class Screen:
    """`lead`, `notes`, `method` and `way_back` are HTML."""

    page: str
    place: str  # the section's key
    heading: str
    theme: Theme
    rows: Rows
    lead: str = ""
    notes: tuple[str, ...] = ()
    navigation: tuple[Control, ...] = ()  # beside the heading
    controls: tuple[Control, ...] = ()
    tools: tuple[Control, ...] = ()  # on the stage, when it is pointed at
    extras: tuple[Control, ...] = ()
    is_presented: bool = False
    panels: tuple[str, ...] = ()  # those that have something to offer here
    method: tuple[str, ...] = ()
    way_back: str = ""
    defines_terms: bool = False
    own_words: ShownWords | None = None


def screen_of(state: State, view: View) -> Screen:
    """`view` is of the scenario that the state shows."""
    page, chosen = state.page, state.with_example
    section = page.section(chosen)
    has_stage = any(figure.is_editable for figure in section.figures)
    acting = section.settings_in(view.scenario)
    words_view = replace(view, scenario=view.scenario.only(acting))
    screen = Screen(
        page.path,
        page.place(chosen),
        section.question,
        view.theme,
        section.rows,
        _html(section.answer, words_view, section.in_the_app),
        tuple(_html(note, words_view) for note in section.notes),
        tuple(_navigation(page, chosen, view)),
        (*described(view, section.controls), *_suggestion(page, chosen)),
        tuple(described(view, [shared.LAYERS] if has_stage else [])),
        tuple(described(view, section.extras)),
        method=tuple(_html(paragraph, words_view) for paragraph in section.method),
        way_back=to_html(section.way_back),
        defines_terms=section.defines_terms,
        own_words=_own_words(section, words_view),
    )
    is_of_use = {
        "mixture": "target" in acting,
        "more": bool(more_controls(state, screen)),
        "share": bool(acting or section.figures) or page.is_lesson,
        "lesson": page.is_lesson or LESSONS.is_in_use(chosen),
    }
    screen = replace(screen, panels=tuple(name for name in is_of_use if is_of_use[name]))
    shown = [control.field for control in (*screen.controls, *screen.tools, *screen.extras)]
    if chosen.present:  # a presenter may hide a control whose value the figures show
        screen = _presented(screen, page, chosen, view)
        shown = [name for name in shown if name and SETTINGS[name].is_evident] + [
            control.field for control in screen.controls
        ]
    idle = section.idle_settings(view.scenario)
    controls = [control for control in screen.controls if control.field not in idle]
    controls = shared.with_atom_limit(section.atom_limit(view.scenario), controls)
    return replace(screen, controls=(*example_line(state), *controls, *chips(state, shown)))


def offered(page: Page, chosen: Scenario) -> list[NamedControl]:
    """Return the controls from which a presenter may pick."""
    if own_words := page.section(chosen).own_words:
        return list(own_words.offered)
    section = page.section(chosen)
    on_screen = section.controls
    return list(
        dict.fromkeys([*on_screen, *(BESIDE_A_FLOW if shared.FLOW in on_screen else ()), *section.more, *SHARED])
    )


def picked(page: Page, chosen: Scenario) -> tuple[str, ...]:
    """Return the names of the controls that a presenter shows: the screen's own, until they pick others."""
    own = tuple(control.name for control in page.section(chosen).controls)
    return own if chosen.controls is None else chosen.controls


def more_controls(state: State, screen: Screen) -> list[NamedControl]:
    """Return the controls of the More panel, for the settings that act on the screen and have no control on it."""
    acting = state.section.settings_in(state.shown)
    lacking = acting - {control.field for control in (*screen.controls, *screen.extras) if control.kind != "chip"}
    return [
        *(control for control in (*state.section.more, *SHARED) if control.name in lacking),
        *([shared.MEDIAN] if "bandwidth" in acting else []),
    ]


def _presented(screen: Screen, page: Page, chosen: Scenario, view: View) -> Screen:
    """Only the figures and the controls that were picked. The theorem's page keeps its words and its steps."""
    controls = described(view, [control for control in offered(page, chosen) if control.name in picked(page, chosen)])
    screen = replace(screen, controls=tuple(controls), tools=(), extras=(), method=(), way_back="", is_presented=True)
    return screen if page.section_field == "step" else replace(screen, heading="", lead="", notes=(), navigation=())


def _navigation(page: Page, chosen: Scenario, view: View) -> list[Control]:
    if not page.path:
        return described(view, [shared.OPEN_PROOF])
    sections = page.sections_in(chosen)
    if len(sections) == 1:
        return []
    titles = {key: section.title for key, section in sections.items()}
    if page.section_field == "section":
        return [choice("section", "Sections", titles, page.place(chosen), "tabs")]
    steps = choice("step", "Steps", titles, page.place(chosen), "steps")
    options = [replace(option, detail=sections[option.value].question) for option in steps.options]
    return [replace(steps, options=options)]


def _suggestion(page: Page, chosen: Scenario) -> list[Control]:
    """A step keeps the user's own n, and offers the one that it was written for."""
    suggested = page.start(chosen).get("n")
    if page.section_field != "step" or suggested is None or chosen.chosen().get("n", suggested) == suggested:
        return []
    return [button(f"Use n = {suggested}", setting(n=None))]


def _own_words(section: Section, view: View) -> ShownWords | None:
    if (words := section.own_words) is None:
        return None
    heading = line_to_html(words.heading(view) if callable(words.heading) else words.heading)
    titles = {figure.name: figure.title for figure in section.figures}
    return ShownWords(heading, _html(words.question, view), _html(words.answer, view), words.hides_captions, titles)


def _html(words: Prose, view: View, ending: str = "") -> str:
    match view.poll(words) if callable(words) else Ready(words):
        case Ready(text) | Pending(str(text)):
            return to_html(f"{text.rstrip()} {ending}".rstrip().lstrip("\n"))
    return to_html(ending)  # the figures say why
