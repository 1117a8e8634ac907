"""What a scenario's fields say about its sweep: the values along the axis, the curves, and each point's case."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from pushviz.discrepancy.kernels import KERNELS, Kernel
from pushviz.measures.target import Distribution
from pushviz.measures.variants import WrongModel, as_mixture
from pushviz.pipeline.construction import kernel_of
from pushviz.scenario.model import SETTINGS, Scenario
from pushviz.scenario.target import as_components, parameters_of, target_of, usual_unit
from pushviz.scenario.wrong_models import MODEL, possible_models, unused_model_settings, wrong_model_of
from pushviz.studies.cases import Case
from pushviz.studies.placement import METHODS, Method
from pushviz.studies.sweeps import case_at


class Variable(NamedTuple):
    """Something to vary. Its title is an option of the setting `over`."""

    values: tuple[float, ...]
    words: Callable[[Any], str]
    applies: Callable[[Scenario], bool] = lambda scenario: True
    needs: str = ""  # the kind of target that it applies to, in a sentence


def _of_setting(name: str, values: Iterable[float], **condition: Any) -> Variable:
    return Variable(tuple(values), SETTINGS[name].describe, **condition)


def _has_separate_modes(scenario: Scenario) -> bool:
    """The components along the spiral form one connected curve, so they count as one mode here."""
    return scenario.is_mixture and target_of(scenario).mixture.mode_count > 1


FACTORS = (0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4)
SEVERAL_MODES = "a Gaussian mixture with at least two modes"
VARIABLES = {
    "n": _of_setting("n", (2**k for k in range(2, 11))),
    "bandwidth": _of_setting("bandwidth", np.geomspace(0.02, 20, 19).tolist()),
    "separation": Variable(FACTORS, "a relative gap of {:g}".format, _has_separate_modes, SEVERAL_MODES),
    "spread": Variable(
        FACTORS, "a relative width of {:g}".format, lambda scenario: scenario.is_mixture, "a Gaussian mixture"
    ),
    "share": _of_setting(
        "share", (k / 10 for k in range(11)), applies=lambda scenario: scenario.has_modes, needs=SEVERAL_MODES
    ),
    "shift": _of_setting("shift", (k / 20 for k in range(11))),
    "dof": _of_setting(
        "dof",
        (1.5, 2, 2.5, 3, 4, 6, 10, 15, 30),
        applies=lambda scenario: "dof" in parameters_of(scenario),
        needs="Student’s t",
    ),
    "dim": Variable((2, 4, 8, 16, 32, 64), "d = {:g}".format),
}
WRONG_BY_ITSELF = ("share", "shift")  # to vary one of these is to choose that wrong model


def variable_of(scenario: Scenario) -> str:
    """Return what is varied. That is n if the user's choice does not apply to this target."""
    return scenario.over if VARIABLES[scenario.over].applies(scenario) else "n"


def values_of(scenario: Scenario) -> tuple[float, ...]:
    over = variable_of(scenario)
    if over == "dof" and (scenario.atoms_from == "gaussian" or comparison_of(scenario) == "atoms_from"):
        return tuple(dof for dof in VARIABLES[over].values if dof > 2)  # the others have no covariance to match
    return _in_units(over, VARIABLES[over].values, scenario)


def possible_comparisons(scenario: Scenario) -> list[str]:
    over = variable_of(scenario)
    return [name for name in SETTINGS["by"].options if name != ("atoms_from" if over in WRONG_BY_ITSELF else over)]


def comparison_of(scenario: Scenario) -> str:
    """Return the setting that has one curve for each of some values, or "none"."""
    return scenario.by if scenario.by in possible_comparisons(scenario) else "none"


def has_wrong_model(scenario: Scenario) -> bool:
    is_varied = variable_of(scenario) in WRONG_BY_ITSELF or comparison_of(scenario) == "atoms_from"
    return is_varied or wrong_model_of(scenario) is not None


def shows_power(scenario: Scenario) -> bool:
    return scenario.y_axis == "power" and has_wrong_model(scenario)


def unused_settings(scenario: Scenario, *, has_kernel: bool = True) -> set[str]:
    """Return the settings that the sweep varies, and those that have no part in it.

    A table's rows are the same for every seed, so the sweep draws samples in their place.
    """
    over, by = variable_of(scenario), comparison_of(scenario)
    if over in WRONG_BY_ITSELF:
        unused = set(MODEL)
    elif by == "atoms_from":
        unused = {"atom_weights"}
    else:
        unused = unused_model_settings(scenario.model_copy(update={"placement": "iid"}))
    if by == "placement" or scenario.placement == "rows":
        unused.add("placement")
    if not (has_kernel or by == "placement" or scenario.placement in ("herding", "stein")):
        unused |= {"kernel", "bandwidth"}
    return unused | {over, by}


def curves_of(scenario: Scenario) -> dict[str, Scenario]:
    """Return each curve's label and settings. A lone curve has no label."""
    over, by = variable_of(scenario), comparison_of(scenario)
    base = scenario.only(SETTINGS.keys() - unused_settings(scenario))
    if over in WRONG_BY_ITSELF:
        base = base.model_copy(update={"atoms_from": over})
    if by == "none":
        return {"": base}
    setting = SETTINGS[by]
    return {
        setting.options.get(value) or setting.describe(value): base.model_copy(update={by: value})
        for value in _compared_values(by, base)
    }


def cases_along(curve: Scenario, over: str, values: tuple[float, ...]) -> tuple[Case, ...]:
    """Return the case at each value, made as `pushviz.sweep` makes it, so that a program gives the same numbers."""
    points = [curve.model_copy(update={over: value}) if over in SETTINGS else curve for value in values]
    kernel = kernel_of(curve)  # a median bandwidth is the target's as it stands, and holds still along the curve
    return tuple(
        _case(over, value, target_of(point).distribution, wrong_model_of(point), curve.n, kernel, curve.placement)
        for value, point in zip(values, points, strict=True)
    )


def pointed_at(scenario: Scenario) -> tuple[str, Scenario, float]:
    """Return the label, settings and value of the point that is pointed at, or of the middle of the first curve."""
    curves, values = list(curves_of(scenario).items()), values_of(scenario)
    curve, place = scenario.point or (0, len(values) // 2)
    return *curves[min(curve, len(curves) - 1)], values[min(place, len(values) - 1)]


def playground_fields(scenario: Scenario) -> dict[str, Any]:
    """Return the settings with which the playground shows the case that is pointed at. Of d dimensions it shows two."""
    over, (_, curve, value) = variable_of(scenario), pointed_at(scenario)
    fields = {name: curve.chosen().get(name) for name in ("n", "kernel", "placement", "atoms_from", "share", "shift")}
    fields |= {"bandwidth": kernel_of(curve).bandwidth, "atom_weights": curve.atom_weights, "moved": None}
    if over in SETTINGS:
        fields[over] = value
    elif over != "dim":
        mixture = as_mixture(cases_along(curve, over, (value,))[0].target, "This sweep")
        fields["components"] = [part.model_dump() for part in as_components(mixture, target_of(curve).groups)]
    return fields


def _compared_values(by: str, scenario: Scenario) -> list[Any]:
    match by:
        case "kernel":
            return [name for name in KERNELS if scenario.placement != "stein" or Kernel(name).has_ksd]
        case "placement":
            has_ksd = Kernel(scenario.kernel).has_ksd and target_of(scenario).distribution.has_score
            return [method for method in METHODS if method != "stein" or has_ksd]
        case "atoms_from":
            return [name for name in possible_models(scenario) if name != "target"]
    return list(_in_units(by, {"n": (32, 128, 512), "bandwidth": (0.1, 0.5, 2.5)}[by], scenario))


def _in_units(name: str, values: tuple[float, ...], scenario: Scenario) -> tuple[float, ...]:
    """Lengths suit the target's size, and have three digits, so that they can be typed."""
    if name not in SETTINGS or not SETTINGS[name].is_length:
        return values
    unit = usual_unit(scenario)
    return tuple(float(f"{unit * value:.3g}") for value in values)


@lru_cache(maxsize=256)
def _case(
    over: str,
    value: float,
    target: Distribution,
    wrong: WrongModel | Distribution | None,
    n: int,
    kernel: Kernel,
    method: Method,
) -> Case:
    return case_at(over, value, target, wrong, n, kernel, method)
