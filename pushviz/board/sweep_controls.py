"""The controls of sweeps, wrong models and kept curves."""

from collections.abc import Callable, Collection
from dataclasses import replace

from pushviz.board.content.sweep import QUESTIONS, SWEEP
from pushviz.board.widgets import Control, Option, button, choice, setting
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import KEPT_HUES
from pushviz.scenario import kept_curves
from pushviz.scenario.model import SETTINGS
from pushviz.scenario.wrong_models import possible_models
from pushviz.topics.sweep.compute.cases import (
    VARIABLES,
    comparison_of,
    has_wrong_model,
    possible_comparisons,
    variable_of,
)


def _choice_among(name: str, values: Collection[str], value: str, kind: str = "select") -> Control:
    titles = {key: title for key, title in SETTINGS[name].options.items() if key in values}
    return choice(name, SETTINGS[name].title, titles, value, kind)


def _over(view: View) -> Control:
    """To vary ν is to choose Student's t."""
    scenario = view.scenario
    possible = [name for name, variable in VARIABLES.items() if variable.applies(scenario)]
    control = _choice_among("over", [*possible, "dof"], variable_of(scenario))
    to_student = setting(over="dof") if "dof" in possible else setting(over="dof", target="student")
    options = [replace(option, edit=to_student) if option.value == "dof" else option for option in control.options]
    return replace(control, options=options)


def _by(view: View) -> Control:
    return _choice_among("by", possible_comparisons(view.scenario), comparison_of(view.scenario))


def _atoms_from(view: View) -> Control:
    scenario = view.scenario
    control = _choice_among("atoms_from", [*possible_models(scenario), scenario.atoms_from], scenario.atoms_from)
    options = [replace(option, edit=setting(atoms_from=option.value, atom_weights=None)) for option in control.options]
    if scenario.atoms_from == "target" and scenario.atom_weights:
        return replace(control, value="by_hand", options=[Option("by_hand", "Shares set by hand"), *options])
    return replace(control, options=options)


def _y_axis(view: View) -> Control | None:
    if not has_wrong_model(view.scenario):
        return None
    return _choice_among("y_axis", SETTINGS["y_axis"].options, view.scenario.y_axis, "tabs")


def _questions(view: View) -> Control:
    options = [
        Option(title, title, {"do": "visit", "page": SWEEP.path, "title": title, "fields": fields})
        for title, fields in QUESTIONS
    ]
    return Control("tabs", "Questions to start from", options=options)


def _kept(view: View) -> Control | None:
    labels = kept_curves.labels(view.scenario)
    chips = [{"words": label or "As now", "colour": hue} for label, hue in zip(labels, KEPT_HUES, strict=False)]
    return Control("kept_curves", SETTINGS["curves"].title, "curves", chips) if chips else None


SWEEP_CONTROLS: dict[str, Callable[[View], Control | None]] = {
    "over": _over,
    "by": _by,
    "atoms_from": _atoms_from,
    "y_axis": _y_axis,
    "questions": _questions,
    "keep": lambda view: button("Keep curves", {"do": "keep_curves"}),
    "curves": _kept,
}
