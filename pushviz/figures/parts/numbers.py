"""The numbers of a few dots. A number stands on its dot or, where dots crowd, beside them at the end of a line."""

import numpy as np
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats, Window
from pushviz.figures.model.pictures import Mark
from pushviz.figures.model.text import SMALL
from pushviz.figures.model.theme import Theme, ink_on

# In pixels. Text keeps its size as a plane grows, so planes of at least each height have places of their own.
PLANE_HEIGHTS = (480, 360, 280, 220, 150)
HALF_NUMBER = np.array([7.5, 6.8])  # half the width and height that two digits need, in pixels
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
# The places that are tried around a dot, in pixels, with the nearest first.
OFFSETS = np.concatenate([far * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) for far in range(19, 80, 8)])


def dot_numbers(dots: Mark, window: Window, aspect: float, theme: Theme) -> list[Mark]:
    """Return marks that number the dots from 1. Each mark is shown only on planes of the sizes that it was made for."""
    assert dots.colour_of is not None
    middle, extent = np.reshape(window, (2, 2)).mean(axis=0), np.subtract(window[2:], window[:2])
    radii, words = np.broadcast_to(dots.size, len(dots.xy)), [str(k + 1) for k in range(len(dots.xy))]
    inks = [*map(ink_on, dots.palette), theme.ink]
    numbers: list[Mark] = []
    largest_scale = None
    for height in PLANE_HEIGHTS:
        size = np.array([aspect * height, height])
        scale = float((size / extent).min())
        scales = (0 if height == PLANE_HEIGHTS[-1] else scale, largest_scale)
        centres = (dots.xy - middle) * scale
        places = _places(centres, radii, size / 2)
        is_beside = (places != centres).any(axis=1)
        if is_beside.any():
            ends = _leaders(centres[is_beside], places[is_beside]) / scale + middle
            starts = np.arange(0, len(ends) + 1, 2)
            numbers.append(Mark("lines", ends, [theme.ink], starts=starts, size=0.8, scales=scales))
        ink_of = np.where(is_beside, len(inks) - 1, dots.colour_of)
        numbers.append(Mark("text", places / scale + middle, inks, ink_of, size=SMALL, scales=scales, texts=words))
        largest_scale = scale
    return numbers


def _places(centres: Floats, radii: Floats, half_plane: Floats) -> Floats:
    """Return the place of each number, in pixels from the middle of the plane."""
    gaps = cdist(centres, centres) + np.diag(np.full(len(centres), np.inf))
    is_crowded = (gaps < radii + HALF_NUMBER.max() + 1).any(axis=1) & (np.abs(centres) < half_plane).all(axis=1)
    places = centres.copy()
    for k in np.flatnonzero(is_crowded):
        tried = centres[k] + OFFSETS
        clearances = (cdist(tried, centres) - radii).min(axis=1)
        is_apart = (np.abs(tried[:, None] - np.delete(places, k, axis=0)) > 2 * HALF_NUMBER + 1).any(axis=2).all(axis=1)
        is_free = is_apart & (clearances > HALF_NUMBER.max()) & (np.abs(tried) < half_plane - HALF_NUMBER).all(axis=1)
        # A short line is best, and among lines of one length the one that ends furthest from the other dots.
        costs = np.where(is_free, np.linalg.norm(OFFSETS, axis=1) - clearances / 2, np.inf)
        if is_free.any():
            places[k] = tried[costs.argmin()]
    return places


def _leaders(centres: Floats, places: Floats) -> Floats:
    """Return the two ends of each line, which runs from the centre of a dot to just short of its number."""
    along = places - centres
    ends = places - HALF_NUMBER.max() * along / np.linalg.norm(along, axis=1, keepdims=True)
    return np.stack([centres, ends], axis=1).reshape(-1, 2)
