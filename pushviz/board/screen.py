"""All that a page shows around its pictures, as a pure function of the visitor's state."""

from dataclasses import dataclass, replace

from pushviz.board.chips import chips, example_line
from pushviz.board.controls import described
from pushviz.board.page_model import Page, Prose, Section
from pushviz.board.prose import to_html
from pushviz.board.state import State
from pushviz.board.widgets import Control, button, choice, setting
from pushviz.figures.catalog import Rows, figures_in
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.jobs import Pending, Ready
from pushviz.scenario.model import SETTINGS, Scenario

SHARED = ("target", "n", "kernel", "bandwidth", "source", "placement", "seed", "samples")
BESIDE_A_FLOW = ("flow", "layers", "edit", "tour")


@dataclass(frozen=True)
class Screen:
    """`lead` and `notes` are HTML."""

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
    more: tuple[str, ...] = ()  # the names of the controls in the More panel


def screen_of(state: State, view: View) -> Screen:
    """`view` is of the scenario that the state shows."""
    page, chosen = state.page, state.with_example
    section = page.section(chosen)
    has_stage = any(figure.is_editable for figure in figures_in(section.figures))
    acting = section.settings_in(view.scenario)
    words_view = replace(view, scenario=view.scenario.only(acting))
    screen = Screen(
        page.path,
        page.place(chosen),
        section.question,
        view.theme,
        section.figures,
        _html(section.lead, words_view),
        (*(_html(note, words_view) for note in section.notes[:-1]), *_last_note(section, words_view)),
        tuple(_navigation(page, chosen, view)),
        (*described(view, section.controls), *_suggestion(page, chosen)),
        tuple(described(view, ("layers",) if has_stage else ())),
        tuple(described(view, section.extras)),
    )
    screen = _with_panels(screen, acting)
    shown = [control.field for control in (*screen.controls, *screen.tools, *screen.extras)]
    if chosen.present:  # a presenter may hide a control whose value the figures show
        screen = _presented(screen, page, chosen, view)
        shown = [name for name in shown if name and SETTINGS[name].is_evident] + [
            control.field for control in screen.controls
        ]
    idle = section.idle_settings(view.scenario)
    controls = [control for control in screen.controls if control.field not in idle]
    return replace(screen, controls=(*example_line(state), *controls, *chips(state, shown)))


def offered(page: Page, chosen: Scenario) -> tuple[str, ...]:
    """The controls from which a presenter may pick."""
    on_screen = page.section(chosen).controls
    return tuple(dict.fromkeys([*on_screen, *(BESIDE_A_FLOW if "flow" in on_screen else ()), *SHARED]))


def _with_panels(screen: Screen, acting: set[str]) -> Screen:
    """The panels offer only settings that act on the screen, and More only those that have no control on it."""
    lacking = acting - {control.field for control in (*screen.controls, *screen.extras)}
    more = (*(name for name in SHARED if name in lacking), *(["median"] if "bandwidth" in acting else []))
    is_of_use = {"mixture": "target" in acting, "more": bool(more), "share": True}
    return replace(screen, panels=tuple(name for name in is_of_use if is_of_use[name]), more=more)


def _presented(screen: Screen, page: Page, chosen: Scenario, view: View) -> Screen:
    """Only the figures and the controls that were picked. The theorem's page keeps its words and its steps."""
    picked = page.section(chosen).controls if chosen.controls is None else chosen.controls
    controls = described(view, tuple(name for name in offered(page, chosen) if name in picked))
    screen = replace(screen, controls=tuple(controls), tools=(), extras=(), is_presented=True)
    return screen if page.section_field == "step" else replace(screen, heading="", notes=(), navigation=())


def _navigation(page: Page, chosen: Scenario, view: View) -> list[Control]:
    if not page.path:
        return described(view, ("tour",))
    if len(page.sections) == 1:
        return []
    titles = {key: section.title for key, section in page.sections.items()}
    if page.section_field == "section":
        return [choice("section", "Sections", titles, page.place(chosen), "tabs")]
    return [choice("step", "Steps", titles, page.place(chosen), "steps")]


def _suggestion(page: Page, chosen: Scenario) -> list[Control]:
    """A step keeps the user's own n, and offers the one that it was written for."""
    suggested = page.start(chosen).get("n")
    if page.section_field != "step" or suggested is None or chosen.chosen().get("n", suggested) == suggested:
        return []
    return [button(f"Use n = {suggested}", setting(n=None))]


def _last_note(section: Section, view: View) -> list[str]:
    return [_html(note, view, section.in_the_app) for note in section.notes[-1:]]


def _html(words: Prose, view: View, ending: str = "") -> str:
    match view.poll(words) if callable(words) else Ready(words):
        case Ready(text) | Pending(str(text)):
            return to_html(text + ending)
    return to_html(ending)  # the figures say why
