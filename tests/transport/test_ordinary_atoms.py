"""Whatever their shape, number, dimension and spread of masses, atoms within the limits solve."""

import numpy as np
import pytest
import shapely
from scipy.stats import norm

import pushviz as pv
from pushviz.measures.sources import SOURCES
from tests.oracles import source_samples
from tests.transport.shapes import SHAPES, atoms_of

pytestmark = pytest.mark.filterwarnings("ignore:Merged", "ignore:Dropped", "ignore:Rounding")


def assert_samples_land_by_mass(transport, count, slack=0.0):
    x = source_samples(transport.source, count, transport.points.shape[1], seed=987_654)
    count = len(x)  # the ball keeps only some
    shares, masses = np.bincount(transport.assign(x), minlength=len(transport.masses)) / count, transport.masses
    assert (np.abs(shares - masses) <= slack * masses + 5 * np.sqrt(masses / count) + 3 / count).all()


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.slow
def test_in_the_plane(shape, source):
    rng = np.random.default_rng([list(SHAPES).index(shape), SOURCES.index(source)])
    n, spread = int(10 ** rng.uniform(1, 3)), rng.choice([0, 5, 10, 20])
    transport = pv.solve(*atoms_of(shape, n, 2, spread, seed=rng), source)
    assert transport.mass_error <= 1e-6
    assert_samples_land_by_mass(transport, 20_000)
    if source == "cube":
        assert shapely.area(transport.cells((-1, -1, 1, 1))) / 4 == pytest.approx(transport.masses, rel=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("source", SOURCES)
def test_importance_weights_on_separated_modes(source):
    masses = np.exp(np.random.default_rng(2).uniform(-5, 0, 4096))
    assert_samples_land_by_mass(pv.solve(pv.preset("three").sample(4096, 2), masses, source), 20_000)


@pytest.mark.parametrize(("shape", "source"), [("parabola", "ball"), ("thin", "ball"), ("clusters", "gaussian")])
@pytest.mark.slow
def test_masses_across_ten_powers_of_e_take_few_steps(shape, source):
    assert pv.solve(*atoms_of(shape, 2000, spread=10), source).iterations < 30


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_above_the_plane(shape):
    rng = np.random.default_rng(list(SHAPES).index(shape))
    n, dim, spread = rng.integers(2, 40), rng.choice([3, 4, 5, 8]), rng.choice([0, 1, 3])
    source = rng.choice(SOURCES if dim <= 5 else ["gaussian", "cube"])
    transport = pv.solve(*atoms_of(shape, n, dim, spread, seed=rng), str(source), tolerance=0.05)
    assert transport.mass_error <= 0.05
    assert_samples_land_by_mass(transport, 200_000, slack=0.05)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("shape", ["normal", "cauchy", "lattice"])
def test_on_the_line(shape, source):
    assert_samples_land_by_mass(pv.solve(*atoms_of(shape, 300, 1, spread=10), source), 20_000)


@pytest.mark.slow
def test_slabs_in_many_dimensions_have_the_error_that_is_claimed():
    transport = pv.solve(np.outer(np.arange(20.0) ** 2, np.ones(25) / 5))
    walls = -np.diff(transport.offsets) / np.diff(np.arange(20.0) ** 2)
    true_error = np.abs(20 * np.diff(norm.cdf(walls), prepend=0, append=1) - 1).max()
    assert true_error <= 0.05
    assert abs(true_error - transport.mass_error) <= 4 * transport.mass_standard_error
