"""What a scenario's atoms are drawn from, where that is not the target."""

import math

from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.presets import RAMP
from pushviz.measures.target import Distribution
from pushviz.measures.variants import WrongModel
from pushviz.scenario.model import SETTINGS, Scenario
from pushviz.scenario.target import target_of

MODEL = ("atoms_from", "share", "shift", "atom_weights")  # the settings that decide it


def wrong_model_of(scenario: Scenario) -> WrongModel | GaussianMixture | None:
    """As `pushviz.sweep` takes it. Shares that were set by hand count only if no wrong model is chosen."""
    match scenario.atoms_from:
        case "share":
            return WrongModel("share", scenario.share, first_mode(scenario))
        case "dropped":
            return WrongModel("share", 0, first_mode(scenario))
        case "shift":
            return WrongModel("shift", scenario.shift)
        case "gaussian":
            return WrongModel("gaussian")
    if scenario.atom_weights:
        mixture = target_of(scenario).mixture
        return GaussianMixture(scenario.atom_weights, mixture.means, mixture.covariances, modes=mixture.modes)
    return None


def model_of(scenario: Scenario) -> Distribution:
    """The distribution on which the atoms are placed."""
    target, wrong = target_of(scenario).distribution, wrong_model_of(scenario)
    return wrong(target) if isinstance(wrong, WrongModel) else wrong or target


def possible_models(scenario: Scenario) -> list[str]:
    """The values of `atoms_from` that its target allows."""
    has_covariance = math.isfinite(target_of(scenario).distribution.variance)
    is_possible = {"share": scenario.has_modes, "dropped": scenario.has_modes, "gaussian": has_covariance}
    return [name for name in SETTINGS["atoms_from"].options if is_possible.get(name, True)]


def unused_model_settings(scenario: Scenario) -> set[str]:
    """Some wrong models have an amount, which is the setting of the same name. A table's rows come from no model."""
    if scenario.placement == "rows":
        return set(MODEL)
    return set(MODEL) - {"atoms_from", "atom_weights" if scenario.atoms_from == "target" else scenario.atoms_from}


def first_mode(scenario: Scenario) -> list[int]:
    """The components of the first one's group. Those along a ramp stand alone."""
    groups = target_of(scenario).groups
    return [k for k, group in enumerate(groups) if k == 0 or group == groups[0] != RAMP]
