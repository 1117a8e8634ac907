"""A continuous stand-in for the generator."""

import numpy as np
from scipy.special import softmax

from pushviz.arrays import Floats, chunks
from pushviz.threads import one_thread
from pushviz.transport.result import Transport


@one_thread()
def smoothed_gradient(transport: Transport, x: Floats, temperature: float) -> Floats:
    """The gradient of τ·log Σ exp((x·y_j + m_j)/τ): an average of atoms, which tends to ∇u as τ → 0."""
    centre = transport.masses @ transport.points
    slopes, offsets, images = transport.points - centre, transport.offsets, np.empty_like(x)
    for rows in chunks(len(x), len(slopes)):
        images[rows] = softmax((x[rows] @ slopes.T + offsets) / temperature, axis=1) @ slopes
    return centre + images
