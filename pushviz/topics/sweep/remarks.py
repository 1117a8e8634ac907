"""Sentences that say where a sweep differs from what the user's settings ask for."""

from pushviz.scenario.model import SETTINGS, Scenario
from pushviz.scenario.wording import SWEPT, listed
from pushviz.topics.sweep.compute.cases import VARIABLES, comparison_of, curves_of, values_of, variable_of

WHY_NO_CURVE = {
    "kernel": "Stein points need a kernel that has a KSD",
    "placement": "they need a target and a kernel that have a KSD",
    "atoms_from": "this target has no such wrong model",
}


def remarks(scenario: Scenario) -> list[str]:
    """Return a sentence for each choice that the sweep replaces, and for each curve or value that it leaves out."""
    over, by, found = variable_of(scenario), comparison_of(scenario), []
    if over != scenario.over:
        noun, needs = SWEPT[scenario.over].noun, VARIABLES[scenario.over].needs
        found.append(f"To vary {noun}, the target must be {needs}. These charts vary n instead.")
    if by != scenario.by:
        chosen = SETTINGS["by"].options[scenario.by]
        found.append(f"There is one curve, because “{chosen}” cannot be used while {SWEPT[over].noun} is varied.")
    if by == "kernel" and scenario.kernel == "linear":
        found.append("The linear kernel has no curve, because it sees only the mean.")
    if missing := _missing_curves(scenario):
        found.append(f"There is no curve for {listed(missing)}, because {WHY_NO_CURVE[by]}.")
    if len(values_of(scenario)) < len(VARIABLES[over].values):
        found.append("The values ν ≤ 2 are left out, because they have no covariance for one Gaussian to match.")
    if scenario.placement == "rows" and by != "placement":
        found.append("The atoms are random samples here and not your rows, because a sweep needs many random runs.")
    if scenario.moved:
        found.append("The atoms that you moved are not used here, because a sweep draws new atoms for each run.")
    return found


def _missing_curves(scenario: Scenario) -> list[str]:
    """Return the quoted titles of the curves that another target, kernel or placement would have had."""
    by = comparison_of(scenario)
    if by not in WHY_NO_CURVE:
        return []
    usual = curves_of(Scenario(by=scenario.by))
    return [f"“{label}”" for label in usual if label not in curves_of(scenario)]
