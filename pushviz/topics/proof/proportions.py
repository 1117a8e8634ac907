"""Atoms that are divided among the modes in the wrong proportions, to show which distances notice."""

from dataclasses import replace

import numpy as np

from pushviz.board.controls import NamedControl
from pushviz.board.widgets import Control, button, setting
from pushviz.figures.model.pictures import View
from pushviz.scenario.links import Example
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

EXCESS = 6  # the factor by which one mode’s proportion of the atoms is raised


def has_proportions(scenario: Scenario) -> bool:
    """Return whether the atoms could be divided wrongly among the target's components."""
    if scenario.placement == "rows" or not scenario.is_mixture:
        return False
    return len(np.flatnonzero(target_of(scenario).mixture.weights)) > 1


def wrong_proportions(chosen: Scenario) -> Example | None:
    """Give too many atoms to the last mode or, if there is only one mode, to the later half of its components."""
    if not has_proportions(chosen):
        return None
    target = target_of(chosen)
    groups, weights = np.array(target.groups), target.mixture.weights
    present = np.flatnonzero(weights)
    is_favoured = groups == groups[present[-1]]
    if is_favoured[present].all():
        is_favoured = np.arange(len(groups)) >= present[len(present) // 2]
    return Example(
        "Wrong proportions", {"atom_weights": tuple(np.where(is_favoured, EXCESS * weights, weights).round(9).tolist())}
    )


def _button(view: View) -> Control | None:
    if not has_proportions(view.scenario):
        return None
    if view.scenario.atom_weights:
        return replace(button("Match the target", setting(atom_weights=())), field="atom_weights")
    return replace(button("Use wrong proportions", {"do": "show_example"}), field="atom_weights")


PROPORTIONS = NamedControl("shares", _button)
