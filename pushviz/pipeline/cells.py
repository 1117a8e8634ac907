"""Cells for any weights at all, and the frame in which the source and the target are compared."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from pushviz.arrays import Floats, Window, as_complex
from pushviz.errors import InputError
from pushviz.measures.sources import Source
from pushviz.measures.target import Distribution
from pushviz.transport.atoms import PreparedAtoms, prepare
from pushviz.transport.exact.cells import clipped_cells, reach_of
from pushviz.transport.exact.diagram import power_diagram
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.problem import Iterate
from pushviz.transport.exact.triangulation import EmptyCell
from pushviz.transport.solve import plane_problem


def common_frame(target: Distribution) -> tuple[Floats, float]:
    """A centre and scale that bring the target near the source, if it is not there already.

    Voronoi cells, weights and temperatures compare the two planes, and mean little otherwise.
    """
    if 0.2 <= target.spread <= 10 and np.abs(target.centre).max() <= 5:
        return np.zeros(2), 1.0
    return target.centre, target.spread / 2


def offsets_of(target: Distribution, points: Floats, weights: Floats) -> Floats:
    """m_j = ψ_j − ½|y_j|², in the common frame."""
    centre, scale = common_frame(target)
    return scale * (weights - 0.5 * (((points - centre) / scale) ** 2).sum(axis=1))


def cells_of(points: Floats, offsets: Floats, window: Window) -> NDArray[np.object_]:
    """The cells for any offsets at all. Some may be empty."""
    atoms = prepare(points, None)
    with _explained():
        diagram = power_diagram(as_complex(atoms.unit), _in_units(atoms, offsets), max(reach_of(window), 1))
    return clipped_cells(diagram, window)


def evaluated(atoms: PreparedAtoms, source: Source, offsets: Floats) -> Iterate:
    with _explained():
        return plane_problem(atoms, source).evaluate(_in_units(atoms, offsets))


def _in_units(atoms: PreparedAtoms, offsets: Floats) -> Offsets:
    return Offsets.of((offsets - offsets.max()) / atoms.scale)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except EmptyCell:
        raise InputError("A cell is too thin to draw here. Nudge an atom or a weight.") from None
