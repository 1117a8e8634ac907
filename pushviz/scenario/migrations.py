"""What released links, pins and commands name, and what stands for it now.

The Convergence page had two charts against the bandwidth, with a curve for each kernel. They are sweeps.
The Network page had three sections that are steps of the proof.
"""

from typing import Any
from urllib.parse import parse_qsl, urlencode

FIGURES_NOW_SWEEPS = {"bandwidth_mmd": "sweep_mmd", "bandwidth_ksd": "sweep_ksd"}
MAX_ATOMS = 512  # in those charts
SECTIONS_NOW_STEPS = {"surface": "5", "smooth": "gradient", "line": "line"}


def bandwidth_sweep(n: int) -> dict[str, Any]:
    """The settings with which a sweep shows what those charts did: true samples, whatever else was chosen."""
    fields = {"over": "bandwidth", "by": "kernel", "placement": None, "atom_weights": None, "atoms_from": None}
    return fields | ({"n": MAX_ATOMS} if n > MAX_ATOMS else {})


def migrated_pin(figures: tuple[tuple[str, ...], ...], settings: str) -> dict[str, Any]:
    """The fields of a pin that must change; none, if it names neither chart."""
    if not any(name in FIGURES_NOW_SWEEPS for row in figures for name in row):
        return {}
    texts = dict(parse_qsl(settings, keep_blank_values=True))
    n = texts.get("n", "")
    changed = texts | bandwidth_sweep(int(n) if n.isdecimal() and len(n) < 9 else 0) | {"section": None}
    return {
        "figures": tuple(tuple(FIGURES_NOW_SWEEPS.get(name, name) for name in row) for row in figures),
        "page": "sweep",
        "settings": urlencode({name: text for name, text in changed.items() if text is not None}, safe=","),
    }


def migrated_curves(curves: Any) -> Any:
    """Release 1.0.0 saved each set of kept curves as a query string alone, and coloured it by its place in the list."""
    if not isinstance(curves, list | tuple):
        return curves
    return [{"settings": kept, "colour": k} if isinstance(kept, str) else kept for k, kept in enumerate(curves)]
