"""The curves that the user has kept. Each is the query string of the settings that it was measured with."""

from functools import lru_cache
from typing import Any

from pushviz.errors import InputError
from pushviz.scenario.describe import differences
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.mixture import StaleEditError
from pushviz.scenario.model import MAX_CURVES, TARGET, Scenario
from pushviz.scenario.wording import as_label
from pushviz.scenario.wrong_models import MODEL, unused_model_settings

KERNEL = ("kernel", "bandwidth")
OF_A_CURVE = (*TARGET, "n", "placement", *MODEL, "moved", "seed", *KERNEL)


def with_current(shown: Scenario) -> tuple[str, ...]:
    """The kept curves, and those on screen."""
    if any(not difference(kept, shown) for kept in kept_scenarios(shown)):
        raise InputError("These curves are kept already. Change a setting, and they stay behind the new ones.")
    if len(shown.curves) >= MAX_CURVES:
        raise InputError(f"At most {MAX_CURVES} sets of curves can be kept. Remove one first.")
    return (*shown.curves, to_query(shown.only(OF_A_CURVE)))


def without(shown: Scenario, index: int) -> tuple[str, ...]:
    _check(shown, index)
    return shown.curves[:index] + shown.curves[index + 1 :]


def fields_of(shown: Scenario, index: int) -> dict[str, Any]:
    """The settings that make a kept curve current again."""
    _check(shown, index)
    return dict.fromkeys(OF_A_CURVE) | _scenario(shown.curves[index]).chosen()


def kept_scenarios(scenario: Scenario) -> list[Scenario]:
    return [_scenario(query) for query in scenario.curves]


def difference(scenario: Scenario, *others: Scenario, has_kernel: bool = True) -> str:
    """Such as "σ = 0.5, Lloyd’s atoms": the settings in which `scenario` differs from any of the others.

    W1 has no kernel, unless its atoms were chosen with one.
    """
    names = {*OF_A_CURVE} - unused_model_settings(scenario)
    if not has_kernel and scenario.placement not in ("herding", "stein"):
        names -= {*KERNEL}
    phrases = {name: words for other in others for name, words in differences(scenario, other, names).items()}
    if phrases.keys() & {"share", "shift"}:
        phrases.pop("atoms_from", None)  # the amount's words say it
    return ", ".join(as_label(words) if not place else words for place, words in enumerate(phrases.values()))


def labels(scenario: Scenario, *, has_kernel: bool = True) -> list[str]:
    """For each kept curve, what tells it from the live one. Empty if nothing does."""
    found = [difference(kept, scenario, has_kernel=has_kernel) for kept in kept_scenarios(scenario)]
    return [f"{label} ({k + 1})" if label and found.count(label) > 1 else label for k, label in enumerate(found)]


def _check(scenario: Scenario, index: int) -> None:
    if index >= len(scenario.curves):
        raise StaleEditError("kept curve")


@lru_cache(maxsize=32)
def _scenario(query: str) -> Scenario:
    return from_query(query)[0].only(OF_A_CURVE)
