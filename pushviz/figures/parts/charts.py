"""What the charts of the three discrepancies share."""

from pushviz.figures.model.pictures import Chart, number
from pushviz.pipeline.construction import kernel_of, no_ksd
from pushviz.rates import Discrepancy
from pushviz.scenario.model import Scenario
from pushviz.scenario.units import units_of

NAMES = {"w1": "W1", "mmd": "MMD", "ksd": "KSD"}
FULL_NAMES = {"w1": "Wasserstein distance", "mmd": "Maximum mean discrepancy", "ksd": "Kernel Stein discrepancy"}
ROUNDING = 1e-8  # a floor below this share of the target's spread is only that of the arithmetic
NO_RATE = {
    "w1": "These tails have no third moment, so the theorem promises no rate for W1.",
    "mmd": "With an unbounded kernel and an infinite variance, theory promises no 1/√n.",
    "ksd": "The score is the fit’s and the atoms are the rows’, so KSD need not fall to 0.",
}
NO_KSD = {  # by what is to blame: what KSD needs, and why that is missing
    "laplace": (
        "KSD needs a kernel with second derivatives (assumption K3).",
        "The Laplace kernel has a corner at zero, so it has no KSD.",
    ),
    "linear": (
        "KSD needs a kernel that is bounded, with its derivatives (K2 and K3).",
        "The linear kernel is unbounded, so it has no KSD.",
    ),
    "target": (
        "KSD needs the target’s score, the gradient of its log-density.",
        "This density jumps at its edges, so it has no score and no KSD.",
    ),
}


def is_defined(scenario: Scenario, discrepancy: Discrepancy) -> bool:
    return discrepancy != "ksd" or not no_ksd(scenario)


def without_ksd(scenario: Scenario) -> Chart:
    """What stands in place of a chart of the KSD."""
    caption, message = NO_KSD.get(scenario.kernel, NO_KSD["target"])
    return Chart("Kernel Stein discrepancy: not defined", caption, message=message)


def reading_of(value: float, floor: float, spread: float) -> str:
    """A discrepancy in words. At or below its floor it cannot be told from zero."""
    if value > floor:
        return number(value, 3)
    return "0" if floor < ROUNDING * spread else f"{number(floor, 1)} or less"


def axis_detail(scenario: Scenario, discrepancy: Discrepancy) -> str:
    """What follows the discrepancy's name on an axis: W1's units, if they are not the data's, or the bandwidth."""
    if discrepancy == "w1":
        return "standardised" if units_of(scenario).is_standardised else ""
    kernel = kernel_of(scenario)
    return f"σ = {number(kernel.bandwidth)}" if kernel.is_radial else ""
