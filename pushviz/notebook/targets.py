"""A target of the library's as a scenario's fields.

A scenario is data and holds no code, so a sampler or a density written in Python goes in as its samples.
"""

import warnings
from typing import Any

import numpy as np
from pydantic import ValidationError

from pushviz.errors import InputError
from pushviz.measures.density.target import FormulaDensity
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.pixels import Pixels
from pushviz.measures.presets import as_preset
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution
from pushviz.pipeline.data import data_fields, formula_fields, unusual_lengths
from pushviz.scenario.model import MAX_ATOMS
from pushviz.scenario.parsing import describe
from pushviz.scenario.target import as_components, as_picture
from pushviz.tables.points import Points

MAX_SPREAD_RATIO = 5  # of one column to the other, for which the data's own units are readable


def target_fields(target: Distribution, *, may_standardise: bool) -> dict[str, Any]:
    if target.dim != 2:
        raise InputError(
            f"The board shows the plane, and this target has dimension {target.dim}. pv.plot draws one dimension; "
            "of more, show two coordinates of its samples, as in pv.show(samples[:, :2])."
        )
    if preset := as_preset(target):
        name, parameters = preset
        return {"target": name} | parameters
    match target:
        case GaussianMixture():
            return {"target": "custom"} | _components(target) | unusual_lengths(target)
        case FormulaDensity():
            return formula_fields(target)
        case Pixels():
            return {"target": "picture", "picture": as_picture(target)}
        case Samples():
            return _table(target, may_standardise=may_standardise)
    return _table(Samples(target.sample(MAX_ATOMS), columns=target.columns), may_standardise=may_standardise)


def _components(mixture: GaussianMixture) -> dict[str, Any]:
    try:
        return {"components": as_components(mixture, tuple(mixture.modes.tolist()))}
    except ValidationError as error:
        raise InputError(f"The board cannot hold this mixture. {describe(error)}") from None


def _table(samples: Samples, *, may_standardise: bool) -> dict[str, Any]:
    """The board draws both axes at one scale, so columns of very unequal spread are standardised, as in the app."""
    x, y = map(str, samples.columns or ("", ""))
    if (count := len(np.unique(samples.points, axis=0))) > MAX_ATOMS:
        warnings.warn(
            f"The board keeps {MAX_ATOMS:,} of the {count:,} samples, in the same distribution.", stacklevel=6
        )
    deviations = np.sqrt(samples.masses @ (samples.points - samples.mean) ** 2)
    standardise = may_standardise and 0 < MAX_SPREAD_RATIO * deviations.min() < deviations.max()
    points, components = Points((x, y), samples.points, samples.masses, []), 1 if samples.fit else None
    fields = data_fields(points, components=components, as_rows=True, standardise=standardise)
    if fit := samples.fit:
        centre, scale = (np.array([axis[key] for axis in fields["axes"]]) for key in ("centre", "scale"))
        fields |= _components(
            GaussianMixture(fit.weights, (fit.means - centre) / scale, fit.covariances / np.outer(scale, scale))
        )
    return fields if standardise or samples.columns else fields | {"axes": None}
