"""A scenario's numbers in the units on its axes."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field, ValidationError

from pushviz.errors import InputError
from pushviz.measures.presets import covariance, ellipse
from pushviz.measures.units import Units
from pushviz.scenario.model import Scenario
from pushviz.scenario.parsing import FrozenModel, describe
from pushviz.scenario.target import target_of
from pushviz.scenario.values import MAX_MAGNITUDE, TYPED, Component

Deviation = Annotated[float, Field(ge=1e-100), TYPED]


class DataGaussian(FrozenModel):
    """A component in the data's units. The two axes may measure different things, so it has no lengths or angle."""

    mean_x: Annotated[float, Field(ge=-1e100, le=1e100), TYPED]
    mean_y: Annotated[float, Field(ge=-1e100, le=1e100), TYPED]
    sd_x: Deviation
    sd_y: Deviation
    correlation: Annotated[float, Field(ge=-1, le=1), TYPED]


def units_of(scenario: Scenario) -> Units:
    axes = target_of(scenario).axes
    return (
        Units(*zip(*((axis.name, float(axis.centre), float(axis.scale)) for axis in axes), strict=True))
        if axes
        else Units()
    )


def in_data_units(component: Component, units: Units) -> dict[str, float]:
    """The fields of a `DataGaussian`."""
    matrix = covariance(component.long, component.short, component.angle)
    deviations = np.sqrt(np.diag(matrix))
    values = [
        *units.to_data([[component.x, component.y]])[0],
        *(deviations * units.scale),
        matrix[0, 1] / deviations.prod(),
    ]
    return dict(zip(DataGaussian.model_fields, map(float, values), strict=True))


def standardised_changes(component: Component, changes: dict[str, Any], units: Units) -> dict[str, Any]:
    """`changes` to a component, with any fields of a `DataGaussian` turned into those of a `Component`."""
    typed = {name: changes[name] for name in changes.keys() & DataGaussian.model_fields}
    result = {name: changes[name] for name in changes.keys() - typed}
    if not typed:
        return result
    try:
        wanted = DataGaussian(**in_data_units(component, units) | typed)
    except ValidationError as error:
        raise InputError(describe(error)) from None
    if typed.keys() & {"mean_x", "mean_y"}:
        result["x"], result["y"] = units.from_data([[wanted.mean_x, wanted.mean_y]])[0].round(9).tolist()
    if typed.keys() - {"mean_x", "mean_y"}:
        if abs(wanted.correlation) == 1:
            raise InputError("The correlation must lie strictly between −1 and 1.")
        deviations = np.divide([wanted.sd_x, wanted.sd_y], units.scale)
        if deviations.max() > MAX_MAGNITUDE:
            raise InputError("That standard deviation is too large.")
        matrix = np.outer(deviations, deviations) * [[1, wanted.correlation], [wanted.correlation, 1]]
        result["long"], result["short"], result["angle"] = ellipse(matrix)
    return result
