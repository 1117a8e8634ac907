import pickle

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.special import softmax

import pushviz as pv

NOISE = np.random.default_rng(0).standard_normal((4000, 2))
ATOMS = pv.preset("three").sample(16)
MASSES = np.linspace(1, 4, 16) / 40


def textbook_velocity(x, t, atoms=ATOMS, masses=MASSES):
    logits = np.log(masses) - ((x[:, None] - t * atoms) ** 2).sum(axis=2) / (2 * (1 - t) ** 2)
    return (softmax(logits, axis=1) @ atoms - x) / (1 - t)


@pytest.mark.parametrize("t", [0, 0.3, 0.9, 0.999])
@pytest.mark.parametrize("atoms", [ATOMS, 2000 + ATOMS, 1e-6 * ATOMS])
def test_velocity_is_the_formula(atoms, t):
    x = (1 - t) * NOISE[:160] + t * np.tile(atoms, (10, 1))
    assert pv.exact_flow(atoms, MASSES).velocity(x, t) == pytest.approx(textbook_velocity(x, t, atoms), abs=1e-7)


def test_paths_and_their_ends_match_an_adaptive_solver():
    flow, noise, times = pv.exact_flow(ATOMS, MASSES), NOISE[:200], [0, 0.1, 0.5, 0.8, 0.9999]
    solution = solve_ivp(
        lambda t, x: textbook_velocity(x.reshape(-1, 2), t).ravel(),
        (0, times[-1]),
        noise.ravel(),
        t_eval=times,
        rtol=1e-9,
        atol=1e-9,
    )
    expected = solution.y.T.reshape(len(times), -1, 2)
    errors = np.abs(flow.paths(noise, times) - expected)
    assert np.median(errors[1:4]) < 1e-5
    assert errors.max() < 0.01
    assert flow.push(noise) == pytest.approx(expected[-1], abs=1e-3)


def test_a_path_runs_from_the_noise_to_its_atom_whatever_other_times_are_asked_for():
    flow, noise = pv.exact_flow(ATOMS), NOISE[:50]
    end, middle, start = flow.paths(noise, [1, 0.5, 0])
    assert (start == noise).all()
    assert (end == flow.push(noise)).all()
    assert (middle == flow.paths(noise, np.linspace(0, 1, 9))[4]).all()


@pytest.mark.parametrize("dim", [1, 2, 5, 40])
@pytest.mark.slow
def test_each_atom_gets_its_mass(dim):
    random = np.random.default_rng(dim)
    atoms, masses = random.standard_normal((6, dim)), random.dirichlet(np.full(6, 3))
    shares = np.bincount(pv.exact_flow(atoms, masses).assign(random.standard_normal((10_000, dim)))) / 10_000
    assert (np.abs(shares - masses) < 4 * np.sqrt(masses / 10_000)).all()


@pytest.mark.parametrize("along", [[0, 1], [-3, -1, 0, 0.1, 0.1001, 7], [0, 1e-8, 1], [0, 1, 2, 3, 1e4]])
@pytest.mark.slow
def test_for_atoms_on_a_line_the_basins_are_the_cells(along):
    atoms, masses = np.outer(along, [0.6, 0.8]), np.arange(1, len(along) + 1)
    assert (pv.exact_flow(atoms, masses).assign(NOISE) == pv.solve(atoms, masses).assign(NOISE)).mean() > 0.999


def test_a_very_light_atom_gets_its_far_tail():
    flow = pv.exact_flow([[0], [1]], [1 - 1e-8, 1e-8])  # Φ(−5.612) = 1e-8
    assert flow.assign([[5.59], [5.63], [1e5], [-1e5]]).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(("shift", "scale"), [(2000, 1), (0, 1e-6), (-1e9, 1e4), (0, 1e-60), (0, 1e90)])
@pytest.mark.slow
def test_units_change_no_basin(shift, scale):
    flow = pv.exact_flow(shift + scale * ATOMS)
    assert (flow.assign(NOISE) == pv.exact_flow(ATOMS).assign(NOISE)).mean() > 0.999
    assert np.isfinite(flow.paths(NOISE[:5], [0, 0.5, 1 - 1e-12, 1])).all()


def test_one_atom_draws_everything_straight_to_it():
    flow = pv.exact_flow([[2000, -3]])
    assert (flow.push(NOISE) == [2000, -3]).all()
    assert flow.paths(NOISE, [0.25])[0] == pytest.approx(0.75 * NOISE + [500, -0.75])


def test_atoms_are_numbered_as_the_transport_numbers_them():
    rows, masses = [[0, 0], [5, 5], [1, 0], [0, 0]], [1, 0, 1, 2]
    flow = pv.exact_flow(rows, masses)
    assert flow.points.tolist() == pv.solve(rows, masses).points.tolist() == [[0, 0], [1, 0]]
    assert (flow.masses.tolist(), flow.atom_of_row.tolist()) == ([0.75, 0.25], [0, -1, 1, 0])


def test_no_noise_gives_no_samples():
    flow, none = pv.exact_flow(ATOMS), np.empty((0, 2))
    assert flow.push(none).shape == flow.velocity(none, 0.5).shape == (0, 2)
    assert flow.paths(none, [0, 1]).shape == (2, 0, 2)


def test_a_flow_survives_a_pickle_and_stays_read_only():
    flow = pickle.loads(pickle.dumps(pv.exact_flow(ATOMS), protocol=4))
    assert (flow.push(NOISE[:50]) == pv.exact_flow(ATOMS).push(NOISE[:50])).all()
    with pytest.raises(ValueError, match="read-only"):
        flow.points[0] = 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: pv.exact_flow([]), "points is empty"),
        (lambda _: pv.exact_flow([[0, np.nan]]), "points contains NaN"),
        (lambda _: pv.exact_flow([[0], [1]], [1, -1]), "masses must not be negative"),
        (lambda flow: flow.push([0, 0]), r"x must have shape \(n, 2\)"),
        (lambda flow: flow.assign([[1e7, 0]]), "x is noise"),
        (lambda flow: flow.velocity([[0, 0]], 1), "t must be one number"),
        (lambda flow: flow.velocity([[0, 0]], [0.1, 0.2]), "t must be one number"),
        (lambda flow: flow.paths([[0, 0]], [0, 1.5]), "times must be"),
        (lambda flow: flow.paths([[0, 0]], 0.5), "times must be"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(pv.InputError, match=message):
        call(pv.exact_flow(ATOMS))
