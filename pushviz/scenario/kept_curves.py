"""The curves that the user has kept. Each set has its settings, its colour and perhaps a name."""

from functools import lru_cache
from typing import Any

from pushviz.errors import InputError
from pushviz.scenario.describe import differences
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.mixture import StaleEditError
from pushviz.scenario.model import TARGET, Scenario
from pushviz.scenario.target import title_of
from pushviz.scenario.values import MAX_CURVES, KeptCurves
from pushviz.scenario.wording import as_label
from pushviz.scenario.wrong_models import MODEL, unused_model_settings

KERNEL = ("kernel", "bandwidth")
OF_A_CURVE = (*TARGET, "n", "placement", *MODEL, "moved", "seed", *KERNEL)


def with_current(shown: Scenario) -> tuple[KeptCurves, ...]:
    """Return the kept curves and those on screen, which get the first colour that is free."""
    if any(not difference(kept, shown) for kept in kept_scenarios(shown)):
        raise InputError("These curves are kept already. Change a setting, and they stay behind the new ones.")
    if len(shown.curves) >= MAX_CURVES:
        raise InputError(f"At most {MAX_CURVES} sets of curves can be kept. Remove one first.")
    colour = min({*range(MAX_CURVES)} - {kept.colour for kept in shown.curves})
    return (*shown.curves, KeptCurves(settings=to_query(shown.only(OF_A_CURVE)), colour=colour))


def renamed(shown: Scenario, index: int, name: str) -> tuple[KeptCurves, ...]:
    """Give one set of curves a name. With an empty name it is labelled by its settings again."""
    _check(shown, index)
    named = shown.curves[index].model_copy(update={"name": name.strip()})
    return (*shown.curves[:index], named, *shown.curves[index + 1 :])


def without(shown: Scenario, index: int) -> tuple[KeptCurves, ...]:
    _check(shown, index)
    return shown.curves[:index] + shown.curves[index + 1 :]


def fields_of(shown: Scenario, index: int) -> dict[str, Any]:
    """Return the settings that make a kept curve current again."""
    _check(shown, index)
    return dict.fromkeys(OF_A_CURVE) | _scenario(shown.curves[index].settings).chosen()


def kept_scenarios(scenario: Scenario) -> list[Scenario]:
    return [_scenario(kept.settings) for kept in scenario.curves]


def difference(scenario: Scenario, *others: Scenario, has_kernel: bool = True) -> str:
    """Name the settings in which `scenario` differs from any of the others, as in "σ = 0.5, Lloyd’s atoms".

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
    """Return a label for each set of kept curves: its name, or else the settings that tell it from the live curves.

    The label is empty if nothing tells them apart. Where the words are not enough, as for two edits of one mixture,
    the label ends with the number of its colour, which stays the same when other curves are removed.
    """
    pairs = zip(scenario.curves, kept_scenarios(scenario), strict=True)
    found = [kept.name or difference(settings, scenario, has_kernel=has_kernel) for kept, settings in pairs]
    taken = [*found, title_of(scenario)]
    return [
        f"{label} #{kept.colour + 1}" if label and taken.count(label) > 1 else label
        for kept, label in zip(scenario.curves, found, strict=True)
    ]


def _check(scenario: Scenario, index: int) -> None:
    if index >= len(scenario.curves):
        raise StaleEditError("kept curve")


@lru_cache(maxsize=32)
def _scenario(query: str) -> Scenario:
    return from_query(query)[0].only(OF_A_CURVE)
