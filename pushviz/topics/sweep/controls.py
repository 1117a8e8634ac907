"""The controls that say what a sweep varies, and what it compares."""

from collections.abc import Collection
from dataclasses import replace

from pushviz.board.controls import NamedControl
from pushviz.board.widgets import Control, Option, choice, setting
from pushviz.figures.model.pictures import View
from pushviz.scenario.changes import set_fields
from pushviz.scenario.model import SETTINGS
from pushviz.scenario.wrong_models import possible_models
from pushviz.topics.sweep.compute.cases import (
    VARIABLES,
    comparison_of,
    has_wrong_model,
    possible_comparisons,
    variable_of,
)
from pushviz.topics.sweep.remarks import remarks

CARRIED_OVER = ("n", "kernel", "bandwidth", "placement", "atoms_from", "shift", "by", "y_axis", "seeds")


def _choice_among(name: str, values: Collection[str], value: str, kind: str = "select") -> Control:
    titles = {key: title for key, title in SETTINGS[name].options.items() if key in values}
    return choice(name, SETTINGS[name].title, titles, value, kind)


def _over(view: View) -> Control:
    """Only Student's t has a ν. On another target it is offered as an example, which leaves the user's target alone."""
    scenario = view.scenario
    possible = [name for name, variable in VARIABLES.items() if variable.applies(scenario)]
    control = _choice_among("over", [*possible, "dof"], variable_of(scenario))
    if "dof" in possible:
        return control
    student = set_fields(scenario, {"target": "student", "over": "dof"}).chosen()
    fields = {name: student.get(name) for name in ("target", "over", *CARRIED_OVER)}
    visit = {"do": "visit", "page": "sweep", "title": "Student’s t in place of your target", "fields": fields}
    options = [replace(option, edit=visit) if option.value == "dof" else option for option in control.options]
    return replace(control, options=options)


def _remarks(view: View) -> Control | None:
    sentences = remarks(view.scenario)
    return Control("note", " ".join(sentences)) if sentences else None


def _by(view: View) -> Control:
    return _choice_among("by", possible_comparisons(view.scenario), comparison_of(view.scenario))


def _atoms_from(view: View) -> Control:
    scenario = view.scenario
    control = _choice_among("atoms_from", [*possible_models(scenario), scenario.atoms_from], scenario.atoms_from)
    options = [replace(option, edit=setting(atoms_from=option.value, atom_weights=None)) for option in control.options]
    if scenario.atoms_from == "target" and scenario.atom_weights:
        return replace(control, value="by_hand", options=[Option("by_hand", "Proportions set by hand"), *options])
    return replace(control, options=options)


def _y_axis(view: View) -> Control | None:
    if not has_wrong_model(view.scenario):
        return None
    return _choice_among("y_axis", SETTINGS["y_axis"].options, view.scenario.y_axis, "tabs")


OVER = NamedControl("over", _over, companions=(NamedControl("remarks", _remarks),))
BY = NamedControl("by", _by)
ATOMS_FROM, Y_AXIS = NamedControl("atoms_from", _atoms_from), NamedControl("y_axis", _y_axis)
