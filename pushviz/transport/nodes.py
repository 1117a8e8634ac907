"""Where an average over the source has no closed form, it is taken over the evenly spread points made here."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.measures.quadrature import lattice
from pushviz.measures.sources import Source, from_uniforms, quantiles


def source_nodes(source: Source, count: int, dim: int, is_fresh: bool = False) -> Floats:
    """Return `count` evenly spread points of the source, which all stand for the same mass.

    They are most even when `count` is a power of two. `is_fresh` gives a second set, which can check a result that was
    computed on the first set.
    """
    rank, shift = np.arange(count), 0.3 if is_fresh else 0.0
    if dim == 1:
        return quantiles(source, (rank + 0.5 + shift) / count, np.ones(1))[:, None]
    if dim == 2:
        uniform = lattice(np.arange(0.5, count), count, shift)
        if source == "cube":
            return 2 * uniform - 1
        within, angle = uniform[:, :1], 2 * np.pi * uniform[:, 1]
        radius = np.sqrt(-2 * np.log1p(-within) if source == "gaussian" else within)
        return radius * np.column_stack([np.cos(angle), np.sin(angle)])
    from scipy.stats.qmc import Sobol  # slow to import, and not needed in the plane

    return from_uniforms(source, np.maximum(Sobol(dim + 1, rng=int(is_fresh)).random(count), 2.0**-31))
