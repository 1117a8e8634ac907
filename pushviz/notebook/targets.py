"""A target of the library's as a scenario's fields. A scenario is data, so a user's sampler goes in as its samples."""

import warnings
from functools import partial
from typing import Any

from pydantic import ValidationError

from pushviz.errors import InputError
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.pixels import Pixels
from pushviz.measures.presets import as_preset
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution
from pushviz.pipeline.data import data_fields, distinct_rows, lengths_for
from pushviz.pipeline.results import Batch, InlineExecutor
from pushviz.scenario.model import MAX_ATOMS
from pushviz.scenario.parsing import describe
from pushviz.scenario.target import as_components, as_picture
from pushviz.tables.points import Points

USUAL_SPREADS = (0.2, 20)  # for which the default bandwidth and ε will do


def target_fields(target: Distribution) -> dict[str, Any]:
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
            is_usual = USUAL_SPREADS[0] < target.spread < USUAL_SPREADS[1]
            return {"target": "custom"} | _components(target) | ({} if is_usual else lengths_for(target))
        case Pixels():
            return {"target": "picture", "picture": as_picture(target)}
        case Samples():
            return _table(target)
    return _table(Samples(target.sample(MAX_ATOMS)))


def _components(mixture: GaussianMixture) -> dict[str, Any]:
    try:
        return {"components": as_components(mixture, tuple(range(len(mixture.weights))))}
    except ValidationError as error:
        raise InputError(f"The board cannot hold this mixture. {describe(error)}") from None


def _table(samples: Samples) -> dict[str, Any]:
    """In the user's own units, so that the board's transport is too."""
    points = Points(("", ""), samples.points, samples.masses, [])
    if (count := len(distinct_rows(points)[0])) > MAX_ATOMS:
        warnings.warn(f"The board keeps a random {MAX_ATOMS:,} of the {count:,} samples.", stacklevel=5)
    fitted = partial(data_fields, points, components=1 if samples.fit else None, as_rows=True, standardise=False)
    (fields,) = Batch(InlineExecutor()).finish([fitted])
    return fields | {"axes": None} | (_components(samples.fit) if samples.fit else {})
