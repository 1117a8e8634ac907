"""Words for the settings that change a figure without showing in it, when they are not at their defaults."""

from collections.abc import Collection
from typing import Literal

from pushviz.figures.model.pictures import number
from pushviz.figures.parts.charts import KERNEL_TITLES
from pushviz.pipeline.construction import kernel_of
from pushviz.scenario.model import Scenario

Setting = Literal["placement", "atom_weights", "moved", "seed", "source", "kernel", "bandwidth", "seeds"]

PLACEMENTS = {
    "iid": "i.i.d. atoms",
    "lloyd": "Lloyd’s atoms",
    "herding": "atoms by kernel herding",
    "stein": "Stein points",
    "rows": "your rows as atoms",
}
SOURCES = {"gaussian": "the Gaussian source", "cube": "the square source", "ball": "the disc source"}
DEFAULTS = Scenario()


def _in_a_sentence(title: str) -> str:
    """Only the kernels that are named after people keep their capital."""
    return title.lower() if title.startswith(("Inverse", "Linear")) else title


def unusual(scenario: Scenario, settings: Collection[Setting]) -> str:
    """Such as "With Lloyd’s atoms and seed 3.", or nothing if `settings` are all at their defaults."""
    if "placement" in settings and scenario.placement in ("herding", "stein"):
        settings = {*settings, "kernel", "bandwidth"}  # these atoms are chosen with the kernel
    words: dict[Setting, str] = {
        "placement": PLACEMENTS[scenario.placement],
        "atom_weights": "the atoms’ shares set by hand",
        "moved": "atoms moved by hand",
        "seed": f"seed {scenario.seed}",
        "source": SOURCES[scenario.source],
        "kernel": f"the {_in_a_sentence(KERNEL_TITLES[scenario.kernel])} kernel",
        "bandwidth": f"σ = {number(kernel_of(scenario).bandwidth)}",
        "seeds": f"{scenario.seeds} seeds",
    }
    named = [words[name] for name in words if name in settings and getattr(scenario, name) != getattr(DEFAULTS, name)]
    if not named:
        return ""
    *others, last = named
    return f"With {', '.join(others)} and {last}." if others else f"With {last}."
