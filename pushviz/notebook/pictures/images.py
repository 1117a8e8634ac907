"""The library's arrays and generators as a sheet of images."""

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, finite, whole_number
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Plane, Scene, counted
from pushviz.figures.model.theme import Theme
from pushviz.figures.parts.images import grey_images
from pushviz.generators.flow import ExactFlow
from pushviz.generators.trained import TrainedGenerator
from pushviz.measures.sources import sample_source
from pushviz.transport.result import Transport

MAX_IMAGES, GENERATED = 128, 50
PITCH = 1.12  # from one image to the next, in widths of an image


def as_image_shape(shape: object) -> tuple[int, int]:
    if not isinstance(shape, tuple | list) or len(shape) != 2:
        raise InputError(f"image_shape must be (rows, columns) of a grey image, such as (8, 8), not {shape!r}.")
    return whole_number(shape[0], "image_shape's rows", 1), whole_number(shape[1], "image_shape's columns", 1)


def array_sheet(values: ArrayLike, shape: tuple[int, int], theme: Theme) -> Scene:
    array = finite(values, "images")
    if not array.size or not (array.shape[-2:] == shape or array.shape[-1:] == (shape[0] * shape[1],)):
        raise InputError(f"images of shape {shape} need {shape[0] * shape[1]:,} numbers a row, not {array.shape}.")
    images = array.reshape(-1, *shape)
    title = counted(len(images), "image")
    if len(images) > MAX_IMAGES:
        title = f"The first {MAX_IMAGES} of {title}"
    return _sheet(title, images[:MAX_IMAGES], array.min(), array.max(), theme)


def generator_sheet(
    generator: Transport | ExactFlow | TrainedGenerator, shape: tuple[int, int], theme: Theme, steps: int
) -> Scene:
    """All generators of one source get the same noise, so their sheets can be compared."""
    dim = generator.points.shape[1] if isinstance(generator, Transport) else generator.dim
    if dim != shape[0] * shape[1]:
        raise InputError(f"image_shape {shape} has {shape[0] * shape[1]:,} pixels, but a sample has {dim:,} numbers.")
    noise = sample_source("gaussian" if isinstance(generator, ExactFlow) else generator.source, GENERATED, dim)
    if isinstance(generator, TrainedGenerator):
        samples = generator.push(noise, steps)
        name = f"“{generator.method}” generator, in {counted(steps if generator.is_flow else 1, 'step')}"
        low, high = np.quantile(samples, [0.01, 0.99])  # a few pixels overshoot, and would grey the rest
    else:
        samples, name = generator.push(noise), "transport" if isinstance(generator, Transport) else "exact flow"
        low, high = generator.points.min(), generator.points.max()
    return _sheet(f"{GENERATED} samples of the {name}", samples.reshape(-1, *shape), low, high, theme)


def _sheet(title: str, images: Floats, low: float, high: float, theme: Theme) -> Scene:
    """In reading order, about twice as wide as tall. `low` is blank and `high` is ink."""
    count, height = len(images), images.shape[1] / images.shape[2]
    columns = min(count, int(np.ceil(np.sqrt(2 * count * height))))
    row, column = np.divmod(np.arange(count), columns)
    cell = np.array([PITCH, height + PITCH - 1])
    centres = np.column_stack([column + 0.5, -row - 0.5]) * cell
    window = (0, -(row[-1] + 1) * cell[1], columns * cell[0], 0)
    return Scene(title, "", [Plane("", window, [grey_images(centres, 1, (images - low) / (high - low or 1), theme)])])
