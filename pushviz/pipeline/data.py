"""A table's points to the fields of a scenario."""

from typing import Any

import numpy as np

from pushviz.arrays import Floats
from pushviz.errors import InputError
from pushviz.measures.density.target import FormulaDensity
from pushviz.measures.fit import MAX_FITTED, fit_mixture
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.target import Distribution
from pushviz.measures.thinning import merged, thinned
from pushviz.scenario.model import DEFAULTS, MAX_ATOMS, MAX_OWN_SAMPLES
from pushviz.scenario.target import as_components
from pushviz.scenario.values import MAX_MAGNITUDE
from pushviz.tables.points import Points
from pushviz.transport.atoms import MIN_MASS

MIN_ROWS = 3
USUAL_SPREADS = (0.2, 20)  # for which the default bandwidth and ε will do


def data_fields(points: Points, *, components: int | None, as_rows: bool, standardise: bool) -> dict[str, Any]:
    """The rows and their fit, either of which can be the target."""
    distinct, masses = merged(points.xy, points.masses)
    if len(distinct) < max(MIN_ROWS, components or 0):
        raise InputError(
            f"The table has {len(distinct)} distinct points; this fit needs at least {max(MIN_ROWS, components or 0)}."
        )
    centre = masses @ distinct
    scale = np.sqrt(masses @ (distinct - centre) ** 2)
    if not standardise and (
        np.abs(distinct).max() > MAX_MAGNITUDE / 100 or scale.min() < 1e-9 or scale.max() > 1e4 * scale.min()
    ):
        raise InputError(
            "These columns are too large, too small or too unequal in scale to use as they are. Standardise them."
        )
    fit = fit_mixture(*thinned((distinct - centre) / scale, masses, MAX_FITTED), components)
    if standardise:
        distinct = ((distinct - centre) / scale).round(9)
    else:
        fit = GaussianMixture(fit.weights, centre + scale * fit.means, fit.covariances * np.outer(scale, scale))
        centre, scale = np.zeros(2), np.ones(2)
    axes = [
        {"name": name[:80], "centre": c, "scale": s} for name, c, s in zip(points.names, centre, scale, strict=True)
    ]
    rows = _kept_rows(distinct, masses)
    fields: dict[str, Any] = {
        "target": "data",
        "data_as": "rows" if as_rows else "fit",
        "axes": axes,
        "rows": rows.tolist(),
        "rows_by_mass": bool(np.ptp(rows[:, 2])) or None,  # of equal masses, the first n are as good
        "components": as_components(fit, tuple(range(len(fit.weights)))),
    }
    return fields | lengths_for(fit)


def formula_fields(target: FormulaDensity) -> dict[str, Any]:
    """Return the fields that make a formula the target. Those at their defaults are left out, to keep links short."""
    box = tuple(target.bounds.T.ravel().tolist())
    fields = {"target": "formula", "formula": target.formula, "box": None if box == DEFAULTS.box else box}
    return fields | {"formula_as": "log" if target.is_log else None} | unusual_lengths(target)


def unusual_lengths(target: Distribution) -> dict[str, float]:
    """Return the lengths that suit the target, or none if the defaults do."""
    return {} if USUAL_SPREADS[0] < target.spread < USUAL_SPREADS[1] else lengths_for(target)


def lengths_for(target: Distribution) -> dict[str, float]:
    """The settings that are in the target's units, at round values that suit its size."""
    return {"bandwidth": float(f"{target.spread / 4:.1g}"), "epsilon": float(f"{target.spread / 10:.1g}")}


def _kept_rows(points: Floats, masses: Floats) -> Floats:
    """x, y and mass, shuffled, as atoms are chosen by their position. Rows too light to be atoms are left out."""
    rows = np.column_stack(thinned(points, masses, MAX_ATOMS))
    rows = rows[rows[:, 2] >= MIN_MASS]
    rows[:, 2] = (rows[:, 2] / rows[:, 2].min()).round(9)
    return rows[np.argsort(uniforms(len(rows), 1, 0, Stream.ROWS)[:, 0])]


def own_samples(points: Points) -> list[list[float]]:
    """A model's samples, for the field of that name. Rows beyond its limit are left out at random."""
    if np.ptp(points.masses) > 0:
        raise InputError("Samples all count alike, so set the mass column to “Equal masses”.")
    if np.abs(points.xy).max() > MAX_MAGNITUDE:
        raise InputError(f"A sample lies beyond {MAX_MAGNITUDE:g}, which is too far from any target to score.")
    order = np.argsort(uniforms(len(points.xy), 1, 0, Stream.ROWS)[:, 0])
    return points.xy[np.sort(order[:MAX_OWN_SAMPLES])].tolist()
