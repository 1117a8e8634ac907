"""How a screen names a control, and the controls that many topics share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from pushviz.board import work_controls
from pushviz.board.widgets import Control, Option, button, choice, setting, slider, toggles
from pushviz.figures.model.pictures import Json, View
from pushviz.pipeline.construction import kernel_of, no_ksd
from pushviz.pipeline.jobs import Pending, Ready
from pushviz.scenario.describe import range_of
from pushviz.scenario.model import PRESET_PARAMETERS, SETTINGS
from pushviz.scenario.own_work import TARGETS
from pushviz.scenario.target import is_users_own, parameters_of


@dataclass(frozen=True)
class NamedControl:
    """A control as a screen lists it. `build` describes it for one view, or returns None where it does not apply."""

    name: str  # a presenter's link holds it, so it is kept for good
    build: Callable[[View], Control | None]
    companions: tuple["NamedControl", ...] = ()  # the controls that always stand beside it

    def describe(self, view: View) -> Control | None:
        """Return None also if it needs a result that has failed. The figure then says why."""
        match view.poll(self.build):
            case Ready(control) | Pending(control):
                return control
        return None


def described(view: View, named: Iterable[NamedControl]) -> list[Control]:
    """Describe those of the controls that apply, each followed by its companions."""
    wanted = {each.name: each for control in named for each in (control, *control.companions)}
    return [control for each in wanted.values() if (control := each.describe(view))]


def of(name: str, kind: str = "") -> NamedControl:
    """Return the slider or the choice that a setting's description calls for."""
    return NamedControl(name, partial(control_for, name, kind=kind))


def action(name: str, label: str, edit: Json) -> NamedControl:
    """Return a button that always sends the same edit."""
    return NamedControl(name, lambda view: button(label, edit))


def with_atom_limit(limit: int, controls: Iterable[Control]) -> list[Control]:
    """Return the controls, with the slider for n ending at the limit."""
    return [
        replace(control, range=replace(control.range, high=limit))
        if control.field == "n" and control.range
        else control
        for control in controls
    ]


def control_for(name: str, view: View, kind: str = "") -> Control:
    """Describe a setting's slider or choice for one view."""
    description, value = SETTINGS[name], getattr(view.scenario, name)
    if description.slider:
        value = round(value) if description.slider.is_whole else value
        return slider(name, description.title, value, range_of(name, view.scenario), kind or "slider")
    if description.in_link == "list":
        return toggles(name, description.title, description.options, value, kind or "menu")
    return choice(name, description.title, description.options, value, kind or "select")


def up_to(high: int, name: str, view: View, kind: str = "") -> Control:
    """Describe a slider whose upper end depends on the scenario."""
    control = control_for(name, view, kind)
    return replace(control, value=min(control.value, high), range=replace(range_of(name, view.scenario), high=high))


def _target(view: View) -> Control:
    presets, own = control_for("target", view), work_controls.options(TARGETS, view.scenario)
    options = [*own, *presets.options, Option("own", "Your own…", {"do": "visit", "page": "data"})]
    return replace(presets, value="edited" if is_users_own(view.scenario) else presets.value, options=options)


def _parameter(name: str, view: View) -> Control | None:
    return control_for(name, view) if name in parameters_of(view.scenario) else None


def _data_as(view: View) -> Control | None:
    return control_for("data_as", view) if view.scenario.target == "data" and view.scenario.rows else None


def _bandwidth(view: View) -> Control:
    return replace(control_for("bandwidth", view), value=kernel_of(view.scenario).bandwidth)


def _median(view: View) -> Control:
    if view.scenario.bandwidth == "median":
        return button("Keep this bandwidth fixed", setting(bandwidth=kernel_of(view.scenario).bandwidth))
    return button("Use the median distance as bandwidth", setting(bandwidth="median"))


def _placement(view: View) -> Control:
    control = control_for("placement", view)
    is_possible = {"stein": not no_ksd(view.scenario), "rows": bool(view.scenario.rows)}
    return replace(control, options=[option for option in control.options if is_possible.get(option.value, True)])


_OF_SOME_TARGETS = (
    *(NamedControl(name, partial(_parameter, name)) for name in PRESET_PARAMETERS),
    NamedControl("data_as", _data_as),
)
TARGET = NamedControl("target", _target, companions=_OF_SOME_TARGETS)
N = of("n")
KERNEL, SOURCE, SEED, SAMPLES, LAYERS = map(of, ("kernel", "source", "seed", "samples", "layers"))
BANDWIDTH, MEDIAN = NamedControl("bandwidth", _bandwidth), NamedControl("median", _median)
PLACEMENT = NamedControl("placement", _placement)
FLOW = NamedControl("flow", lambda view: Control("flow", SETTINGS["t"].title, "t"))
EDIT = NamedControl("edit", lambda view: Control("edit", "Draw, undo and reset"))
OPEN_PROOF = action("tour", "Why does it work?", {"do": "visit", "page": "tour", "fields": {"step": "1"}})
OPEN_PLAYGROUND = action("playground", "Open in the playground", {"do": "open"})
