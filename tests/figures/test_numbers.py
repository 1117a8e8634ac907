"""The atoms' numbers, however the atoms crowd."""

import numpy as np
import pytest

from pushviz.figures.model.layout import Frame, legible
from pushviz.figures.model.pictures import Mark, Plane
from pushviz.figures.model.text import SMALL, text_size
from pushviz.figures.model.theme import LIGHT
from pushviz.figures.parts.numbers import dot_numbers

WINDOW, RADIUS = (-4, -3, 4, 3), 9


@pytest.mark.parametrize("height", [220, 300, 384, 700])
@pytest.mark.parametrize("seed", range(4))
def test_every_number_is_shown_and_touches_no_other_atom(seed, height):
    rng = np.random.default_rng(seed)
    points = rng.choice([(-2, -1), (2, -1), (0, 1.5)], 16) + rng.normal(0, 0.4, (16, 2))
    dots = Mark("dots", points, ["#0072b2"], np.zeros(16, dtype=np.intp), size=RADIUS)
    frame = Frame(0, 0, 1.25 * height, height, Plane("", WINDOW, dot_numbers(dots, WINDOW, 1.25, LIGHT)))
    *leaders, numbers = frame.shown_marks()
    places, centres = frame.place(numbers.xy), frame.place(points)
    assert legible(numbers.texts, places, SMALL, frame) == list(range(16))
    for k, words in enumerate(numbers.texts):
        outside = np.maximum(
            np.abs(np.delete(centres, k, axis=0) - places[k]) - np.divide(text_size(words, SMALL), 2), 0
        )
        assert np.linalg.norm(outside, axis=1).min() > RADIUS - 2  # A digit does not fill the corners of its box.
    is_beside = np.linalg.norm(places - centres, axis=1) > 1e-6
    starts = [start for mark in leaders for start in mark.xy[::2]]
    assert np.allclose(np.reshape(starts, (-1, 2)), points[is_beside])
