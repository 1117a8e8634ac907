"""The controls that say what a sweep varies, and what it compares."""

from collections.abc import Collection
from dataclasses import replace

from pushviz.board.controls import NamedControl
from pushviz.board.widgets import Control, Option, choice, setting
from pushviz.figures.model.pictures import View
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


OVER, BY = NamedControl("over", _over), NamedControl("by", _by)
ATOMS_FROM, Y_AXIS = NamedControl("atoms_from", _atoms_from), NamedControl("y_axis", _y_axis)
