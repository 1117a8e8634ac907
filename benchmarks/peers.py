"""Other solvers, given the same atoms and asked for the same mass error. Each returns the error that it reached."""

import os
from importlib.util import find_spec

import numpy as np

from pushviz.transport.atoms import prepare
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.solve import plane_problem

TOLERANCE = 1e-6
os.environ |= {"LOOM_KERNELS": "catalogue", "LOOM_EXTERNALS": "0"}  # so that sdot downloads nothing


def is_installed(name):
    return find_spec(name) is not None


def pysdot_square(points):
    from pysdot import OptimalTransport
    from pysdot.domain_types import ConvexPolyhedraAssembly

    n, square = len(points), ConvexPolyhedraAssembly()
    square.add_box([-1, -1], [1, 1], 0.25, 2**64 - 1)
    # It starts from Voronoi cells, so the atoms must lie in its box. Scaling them changes no cell.
    centred = points - (points.max(axis=0) + points.min(axis=0)) / 2
    solver = OptimalTransport(
        0.99 * centred / np.abs(centred).max(), np.zeros(n), square, np.full(n, 1 / n), linear_solver="Scipy"
    )
    solver.set_stopping_criterion(TOLERANCE / n, "max delta masses")
    solver.adjust_weights()
    return n * solver.delta_m[-1]


def sdot_gaussian(points):
    from sdot import SumOfDiracs, SumOfGaussians, ot_solve

    n = len(points)
    plan = ot_solve(SumOfDiracs(points), SumOfGaussians(np.zeros((1, 2)), np.ones(1)), tol=TOLERANCE / n, max_iter=1000)
    masses = np.asarray(plan.cell_masses)
    return float(np.abs(masses / masses.mean() - 1).max())


def pot_gaussian(points):
    """Stochastic, with POT's default settings and no tolerance. Its cells are weighed with our closed forms."""
    from ot.semidiscrete import solve_semidiscrete

    random = np.random.default_rng(0)
    potential = solve_semidiscrete(points, lambda size: random.standard_normal((size, 2)))
    atoms = prepare(points, None)
    offsets = (potential - (points**2).sum(axis=1)) / 2 / atoms.scale
    return plane_problem(atoms, "gaussian").evaluate(Offsets.of(offsets)).error
