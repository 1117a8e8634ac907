"""Grids of pixels as marks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import Mark
from pushviz.figures.model.theme import Theme, mix

GREYS = 33


def image_mark(boxes: ArrayLike, places: np.ndarray, palette: Sequence[str]) -> Mark:
    """`boxes` has a row (xmin, ymin, xmax, ymax) for each image, and `places` a grid of places in the palette.

    A grid's first row is its top. The palette has at most 256 colours.
    """
    corners = np.reshape(boxes, (-1, 4))[:, [0, 3, 2, 1]].reshape(-1, 2).astype(float)
    return Mark("images", corners, palette, starts=2 * np.arange(len(places) + 1), rasters=places.astype(np.uint8))


def grey_images(centres: Floats, widths: ArrayLike, ink: Floats, theme: Theme) -> Mark:
    """Images of shape (count, rows, columns), from 0 for blank to 1 for ink. Values beyond are drawn as those."""
    halves = np.reshape(widths, (-1, 1)) / 2 * (1, ink.shape[1] / ink.shape[2])
    blank = theme.tint(theme.muted, 0.08)
    palette = [mix(blank, theme.ink, k / (GREYS - 1)) for k in range(GREYS)]
    return image_mark(np.hstack([centres - halves, centres + halves]), np.rint(ink.clip(0, 1) * (GREYS - 1)), palette)
