"""The fast solver against the textbook one, with which it shares no code."""

import numpy as np
import pytest

import pushviz as pv
from pushviz.arrays import as_complex
from pushviz.measures.sources import SOURCES
from pushviz.transport import textbook
from pushviz.transport.exact.newton import newton
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.problem import Problem
from tests.oracles import masses_by_slices
from tests.transport.shapes import atoms_of

pytestmark = pytest.mark.parametrize("source", SOURCES)


@pytest.mark.parametrize("shape", ["normal", "clusters", "banana", "lattice"])
@pytest.mark.slow
def test_both_reach_the_same_offsets(shape, source):
    points, masses = atoms_of(shape, 12, spread=2)
    fast = pv.solve(points, masses, source, tolerance=1e-10)
    assert textbook.solve(points, fast.masses, source, 1e-10) == pytest.approx(fast.offsets, abs=1e-8)


def test_the_textbooks_masses_match_brute_force(source):
    points, offsets = atoms_of("normal", 10)[0], np.linspace(0, 1, 10)
    masses = textbook.masses_and_laplacian(points, offsets, source)[0]
    assert masses == pytest.approx(masses_by_slices(points, offsets, source), abs=1e-4)


def test_a_fast_step_is_a_damped_newton_step_on_the_root_of_the_masses(source):
    points, goal = np.random.default_rng(0).uniform(-0.7, 0.7, (15, 2)), np.full(15, 1 / 15)
    offsets = -(points**2).sum(axis=1) / 2
    problem = Problem(as_complex(points), goal, source)
    step = next(newton(problem, problem.evaluate(Offsets.of(offsets)), 1e-6)).offsets.rounded - offsets
    masses, laplacian = textbook.masses_and_laplacian(points, offsets, source)
    wanted = 2 * (np.sqrt(goal * masses) - masses)
    lengths = laplacian @ step / (wanted - masses * wanted.sum())
    assert 0 < lengths[0] <= 1 + 1e-9
    assert lengths == pytest.approx(lengths[0])
