"""Above two dimensions, the solver for many atoms bounds the root-mean-square mass error."""

import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import pushviz as pv
from pushviz.measures.digits import labelled_digits
from pushviz.transport.atoms import prepare
from pushviz.transport.sampled import progress
from pushviz.transport.sampled.many_atoms import solve_stochastic
from tests.oracles import source_samples

RANDOM = np.random.default_rng(0)
CLOUD = RANDOM.normal(size=(200, 4))
CASES = {
    "two atoms": (CLOUD[:2], None, "gaussian"),
    "cube": (CLOUD, None, "cube"),
    "ball": (CLOUD[:, :3], None, "ball"),
    "tight clusters": (np.repeat(CLOUD[:8], 25, axis=0) + 1e-4 * CLOUD, None, "gaussian"),
    "heavy tails": (RANDOM.standard_cauchy((200, 4)), None, "gaussian"),
    "uneven masses": (CLOUD, np.exp(2 * RANDOM.normal(size=200)), "gaussian"),
    "unequal units": (1e9 + CLOUD * (1000, 1, 1, 1), None, "gaussian"),
}


def counted_error(transport, size):
    """From the public offsets and other samples, less what the samples' noise adds."""
    x = source_samples(transport.source, size, transport.points.shape[1], seed=987_654)
    slopes = transport.points - transport.points[0]
    cells = np.concatenate([(part @ slopes.T + transport.offsets).argmax(axis=1) for part in np.array_split(x, 400)])
    masses = np.bincount(cells, minlength=len(slopes)) / len(x)
    return max(((masses - transport.masses) ** 2 / transport.masses).sum() - len(slopes) / len(x), 0) ** 0.5


def test_the_digits_are_scikit_learns():
    from sklearn.datasets import load_digits

    images, classes = load_digits(return_X_y=True)
    pv.digits()[:] = 0  # the caller's own copy
    assert np.array_equal(pv.digits(), images)
    assert np.array_equal(labelled_digits()[1], classes)


@pytest.mark.exhaustive
def test_the_digits_reach_the_default_tolerance_by_another_count(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0)
    transport = pv.solve(pv.digits())
    error = counted_error(transport, 100 * 1797)
    assert error < 0.1
    assert transport.rms_mass_error == pytest.approx(error, abs=0.012)
    assert "rms_mass_error=0.0" in repr(transport)
    assert "Solving" in capsys.readouterr().err


@pytest.mark.parametrize("case", CASES)
@pytest.mark.slow
def test_awkward_atoms_reach_the_tolerance(case):
    points, masses, source = CASES[case]
    transport = solve_stochastic(prepare(points, masses), source, 0.1)
    assert transport.rms_mass_error <= 0.1
    assert counted_error(transport, 150_000) < 0.1


@pytest.mark.parametrize("n", [32, 200])
@pytest.mark.slow
def test_with_no_tolerance_fewer_atoms_get_the_quick_solver_and_a_true_error(n, recwarn):
    transport = pv.solve(pv.digits()[:n])
    assert transport.rms_mass_error <= 0.1
    assert transport.rms_mass_error == pytest.approx(counted_error(transport, 150_000), abs=0.015)
    assert transport.rms_mass_error < transport.mass_error
    assert f"mass_error={transport.mass_error:.2g}, rms_mass_error={transport.rms_mass_error:.2g}" in repr(transport)
    assert not recwarn


def test_a_given_tolerance_bounds_every_cell_or_is_refused():
    assert pv.solve(CLOUD, tolerance=0.1).mass_error <= 0.1
    with pytest.raises(pv.InputError, match="Raise the tolerance"):
        pv.solve(CLOUD, tolerance=1e-4)


@pytest.mark.parametrize(("n", "tolerance", "cause"), [(20_001, None, "limit is 20,000"), (2000, 1e-4, "would take")])
def test_too_much_work_is_refused_at_once(n, tolerance, cause):
    with pytest.raises(pv.InputError, match=cause):
        pv.solve(np.random.default_rng(0).normal(size=(n, 3)), tolerance=tolerance)


def test_the_exact_solvers_give_the_root_mean_square_too():
    transport = pv.solve(CLOUD[:30, :2], np.arange(1, 31), "cube", tolerance=0.5)
    masses = np.array([cell.area / 4 for cell in transport.cells((-1, -1, 1, 1))])
    expected = np.average((masses / transport.masses - 1) ** 2, weights=transport.masses) ** 0.5
    assert 1e-4 < expected == pytest.approx(transport.rms_mass_error)


@pytest.mark.slow
def test_duplicate_images_merge_within_three_copies_of_the_data():
    images = np.random.default_rng(0).integers(0, 2, (1500, 784)).astype(float)
    images[:, 0], images[750:] = 0, images[:750]
    tracemalloc.start()
    atoms = prepare(images, None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(atoms.atom_of_row[::15], cdist(images[::15], atoms.points).argmin(axis=1))
    assert len(atoms.points) == 750
    assert peak < 3.2 * images.nbytes
