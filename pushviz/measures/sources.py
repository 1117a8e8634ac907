"""The three source distributions: standard Gaussian, uniform cube and uniform ball."""

from typing import Literal, get_args

import numpy as np
from scipy.special import betaincinv, ndtr, ndtri

from pushviz.arrays import Floats
from pushviz.errors import InputError
from pushviz.measures.stream import Stream, uniforms

Source = Literal["gaussian", "cube", "ball"]
SOURCES: tuple[Source, ...] = get_args(Source)


def as_source(name: object) -> Source:
    for source in SOURCES:
        if isinstance(name, str) and name == source:
            return source
    raise InputError(f"source must be 'gaussian', 'cube' or 'ball', not {name!r}.")


def sample_source(source: Source, count: int, dim: int = 2, seed: int = 0) -> Floats:
    return from_uniforms(source, uniforms(count, dim + 1, seed, Stream.SOURCE))


def from_uniforms(source: Source, uniform: Floats) -> Floats:
    """Points of the source in d dimensions, from rows of d + 1 numbers in (0, 1). The first is the ball's radius."""
    dim = uniform.shape[1] - 1
    if source == "cube":
        return 2 * uniform[:, 1:] - 1
    normal = ndtri(uniform[:, 1:])
    if source == "gaussian":
        return normal
    return normal / np.linalg.norm(normal, axis=1, keepdims=True) * uniform[:, :1] ** (1 / dim)


def mean_square_norm(source: Source, dim: int = 2) -> float:
    """E|x|²."""
    return {"gaussian": float(dim), "cube": dim / 3, "ball": dim / (dim + 2)}[source]


def quantiles(source: Source, levels: Floats, direction: Floats) -> Floats:
    """Quantiles of x·direction, for a unit direction on the line or in the plane."""
    if source == "gaussian":
        return ndtri(levels)
    if source == "ball":
        shape = (len(direction) + 1) / 2
        return 2 * betaincinv(shape, shape, levels) - 1
    wide = np.abs(direction).max()
    narrow = np.abs(direction).min() if len(direction) == 2 else 0.0
    # Seen from the side, the square's density is a trapezoid: a ramp, a plateau and a ramp.
    tail = np.minimum(levels, 1 - levels)
    ramp = wide + narrow - np.sqrt(8 * wide * narrow * tail)
    return np.sign(levels - 0.5) * np.where(tail < narrow / (2 * wide), ramp, wide * (1 - 2 * tail))


def line_cdf(source: Source, x: Floats) -> Floats:
    """The distribution function in one dimension, where the cube and the ball coincide."""
    return ndtr(x) if source == "gaussian" else np.clip((x + 1) / 2, 0, 1)
