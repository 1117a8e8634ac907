"""On the line the cells are intervals between quantiles of the source, so no iteration is needed."""

from collections.abc import Callable

import numpy as np

from pushviz.arrays import Floats
from pushviz.measures.sources import Source, line_cdf
from pushviz.transport.exact.offsets import Offsets


def offsets_on_line(positions: Floats, goal: Floats, quantile: Callable[[Floats], Floats]) -> Offsets:
    """Return the exact offsets of atoms at `positions` on a line, for a source with the given quantile function."""
    order = np.argsort(positions, kind="stable")
    walls = quantile(np.cumsum(goal[order])[:-1])
    offsets = Offsets.running_sum(-walls * np.diff(positions[order]))[order.argsort()]
    return offsets - float(offsets.rounded @ goal)


def interval_moments(source: Source, positions: Floats, offsets: Floats) -> tuple[Floats, Floats]:
    """Return the mass of each cell and the integral of x over it. The cells lie in the same order as their atoms."""
    order = np.argsort(positions)
    walls = np.concatenate([[-np.inf], -np.diff(offsets[order]) / np.diff(positions[order]), [np.inf]])
    rank = np.argsort(order)
    return np.diff(line_cdf(source, walls))[rank], np.diff(moment_up_to(source, walls))[rank]


def moment_up_to(source: Source, x: Floats) -> Floats:
    """Return the integral of t times the density for all t below x. On the line, the ball is the same as the cube."""
    if source == "gaussian":
        return -np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
    return (np.clip(x, -1, 1) ** 2 - 1) / 4
