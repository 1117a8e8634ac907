"""The parts that all charts of a distance share."""

from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import KSD
from pushviz.discrepancy.kernels import Kernel
from pushviz.figures.model.pictures import Chart, View, number
from pushviz.measures.density.stein import CUT_OFF
from pushviz.pipeline.construction import atom_count, kernel_of
from pushviz.pipeline.curves import measured, measurement_of, resolution_of
from pushviz.pipeline.jobs import Priority
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.scenario.units import units_of

ROUNDING = 1e-8  # A resolution below this share of the target's spread is only that of the arithmetic.
NO_KSD = {  # by what is to blame: what KSD needs, and why that is missing
    "laplace": (
        "KSD needs a kernel that has second derivatives.",
        "The Laplace kernel has a corner at zero, so it has no KSD.",
    ),
    "linear": (
        "KSD needs a bounded kernel with bounded derivatives.",
        "The linear kernel is unbounded, so it has no KSD.",
    ),
    "target": (
        "KSD needs the target’s score, the gradient of its log-density.",
        "This density jumps at its edges, so it has no score and no KSD.",
    ),
    "box": (
        "KSD needs a density that falls to zero without a jump.",
        "The box cuts this density off, so it has no KSD. A larger box may give it one.",
    ),
}


def is_defined(scenario: Scenario, distance: Distance) -> bool:
    return not distance.why_undefined(target_of(scenario).distribution, Kernel(scenario.kernel))


def without_ksd(scenario: Scenario) -> Chart:
    """Return the message that replaces a chart of KSD, which is the only distance that a scenario can lack."""
    is_cut_off = target_of(scenario).distribution.why_no_score == CUT_OFF
    caption, message = NO_KSD.get(scenario.kernel, NO_KSD["box" if is_cut_off else "target"])
    return Chart(f"{KSD.title}: not defined", caption, message=message)


def reading_of(value: float, resolution: float, spread: float) -> str:
    """Write a distance as text. At or below the resolution, a value cannot be told from zero."""
    if value > resolution:
        return number(value, 3)
    return "0" if resolution < ROUNDING * spread else f"{number(resolution, 1)} or less"


def axis_detail(scenario: Scenario, distance: Distance) -> str:
    """Return what follows the distance's name on an axis: the bandwidth, or the units if they are not the data's."""
    if not distance.uses_kernel:
        return "standardised" if units_of(scenario).is_standardised else ""
    kernel = kernel_of(scenario)
    return f"σ = {number(kernel.bandwidth)}" if kernel.is_radial else ""


def error_of(view: View, distance: Distance) -> float | None:
    """Return the distance of the scenario's own atoms from the target, or None while it is being measured."""
    n = atom_count(view.scenario)
    return measured(view.results, measurement_of(view.scenario, distance), [n], Priority.NUMBER).get(n)


def error_words(view: View, distance: Distance) -> str:
    """Write that distance as text, or as an ellipsis while it is being measured."""
    error, measurement = error_of(view, distance), measurement_of(view.scenario, distance)
    if error is None:
        return "…"
    return reading_of(error, resolution_of(view.results, measurement), measurement.target.spread)
