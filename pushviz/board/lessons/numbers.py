"""The live numbers that a lesson's words can name, such as {n} and {w1}."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.figure import ATOMS, CELLS, KERNEL
from pushviz.figures.model.pictures import View, count
from pushviz.figures.parts.charts import is_defined, reading_of
from pushviz.network.build import parameter_count, values_per_layer
from pushviz.pipeline.construction import atom_count, distinct_atom_count, kernel_of
from pushviz.pipeline.curves import measured, measurement_of, resolution_of
from pushviz.pipeline.jobs import Pending, Priority, Ready
from pushviz.scenario.model import SETTINGS, TARGET
from pushviz.scenario.target import title_of

# Braces in code and in formulas, or after a backslash, are not a number's.
_SKIPPED_OR_NAME = re.compile(
    r"\\.|(`+).+?\1|~~~.+?~~~|\$\$.+?\$\$|(?<!\d)\$(?:[^$\n]|\n(?!\n))+\$(?!\d)|\{(?P<name>\w+)\}", re.DOTALL
)


class LiveNumber(NamedTuple):
    read: Callable[[View], str]
    settings: tuple[str, ...]  # those that it depends on


def _error(distance: Distance, view: View) -> str:
    if not is_defined(view.scenario, distance):
        return "not defined"
    n, measurement = atom_count(view.scenario), measurement_of(view.scenario, distance)
    error = measured(view.results, measurement, [n], Priority.NUMBER).get(n)
    if error is None:
        return "…"
    return reading_of(error, resolution_of(view.results, measurement), measurement.target.spread)


def _distinct_atoms(view: View) -> int:
    return distinct_atom_count(view.scenario, view.results, Priority.NUMBER)


def _slider_value(name: str, view: View) -> str:
    value = getattr(view.scenario, name)
    return (f"{value:,}" if isinstance(value, int) else f"{value:.3g}").replace("-", "−")


_OF_SLIDERS = ("seed", "samples", "dof", "epsilon", "overlap", "temperature", "sampling_steps", "share", "shift")
NUMBERS = {
    "n": LiveNumber(lambda view: f"{atom_count(view.scenario):,}", ATOMS),
    "depth": LiveNumber(lambda view: str(len(values_per_layer(_distinct_atoms(view)))), (*CELLS, *KERNEL)),
    "parameters": LiveNumber(lambda view: count(parameter_count(_distinct_atoms(view), 2)), (*CELLS, *KERNEL)),
    **{distance.name: LiveNumber(partial(_error, distance), (*ATOMS, *KERNEL)) for distance in DISTANCES},
    "target": LiveNumber(lambda view: title_of(view.scenario), TARGET),
    "bandwidth": LiveNumber(lambda view: f"{kernel_of(view.scenario).bandwidth:.3g}", (*TARGET, *KERNEL)),
    **{name: LiveNumber(partial(_slider_value, name), (name,)) for name in _OF_SLIDERS if name in SETTINGS},
}


def names_in(markdown: str) -> list[re.Match[str]]:
    """Find each place that names a live number. Other words in braces stay as they are."""
    return [found for found in _SKIPPED_OR_NAME.finditer(markdown) if (found["name"] or "").lower() in NUMBERS]


def settings_in(markdown: str) -> set[str]:
    """Return the settings on which the words' numbers depend."""
    return {name for found in names_in(markdown) for name in NUMBERS[found["name"].lower()].settings}


def filled(markdown: str, view: View) -> str:
    """Put in the numbers. One that is still being measured is an ellipsis."""
    places = names_in(markdown)
    values = {name: _value(name, view) for name in {found["name"].lower() for found in places}}
    for found in reversed(places):
        markdown = markdown[: found.start()] + values[found["name"].lower()] + markdown[found.end() :]
    return markdown


def _value(name: str, view: View) -> str:
    match view.poll(NUMBERS[name].read):
        case Ready(text) | Pending(str(text)):
            return text
        case Pending():
            return "…"
    return "not defined"
