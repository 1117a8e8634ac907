import numpy as np
import pytest
from scipy.special import ndtri
from scipy.stats import qmc

import pushviz as pv
from pushviz.generators.scores import agreement, is_on_atom, length_over_chord

ATOMS = pv.preset("three").sample(16)
EVEN_NOISE = ndtri(qmc.Sobol(2, seed=0).random(2**15))


@pytest.mark.slow
def test_both_costs_are_the_plain_means_over_evenly_spread_noise():
    transport, flow = pv.solve(ATOMS), pv.exact_flow(ATOMS)
    result = agreement(transport, EVEN_NOISE)
    optimal, flowed = (((EVEN_NOISE - m.push(EVEN_NOISE)) ** 2).sum(axis=1).mean() for m in (transport, flow))
    assert result.transport_cost == pytest.approx(optimal, abs=2e-3)
    assert result.flow_cost == pytest.approx(flowed, abs=2e-3)
    assert result.flow_cost - result.transport_cost > 0.008
    assert result.share == pytest.approx(0.88, abs=0.01)


@pytest.mark.parametrize("seed", range(8))
def test_the_flow_never_costs_less_than_the_optimum_even_on_little_noise(seed):
    random = np.random.default_rng(seed)
    transport = pv.solve(2000 + random.standard_normal((seed + 1, 2)), random.uniform(1, 5, seed + 1))
    result = agreement(transport, random.standard_normal((50, 2)))
    assert result.flow_cost >= result.transport_cost


def test_a_half_circle_is_longer_than_its_chord_by_half_of_pi():
    turns = np.linspace(0, np.pi, 200)
    assert length_over_chord(np.column_stack([np.cos(turns), np.sin(turns)])[:, None]) == pytest.approx(np.pi / 2, 1e-4)
    assert length_over_chord(np.ones((3, 4, 2))) == 1


@pytest.mark.parametrize(("shift", "scale"), [(0, 1), (2000, 1), (0, 1e-6)])
@pytest.mark.parametrize("n", [1, 16, 4096])
def test_copies_sit_on_atoms_and_true_samples_do_not(n, shift, scale):
    atoms, fresh = (shift + scale * pv.preset("three").sample(count, seed) for count, seed in ((n, 0), (750, 1)))
    samples = np.vstack([atoms[np.arange(250) % n], fresh])
    assert is_on_atom(samples, np.vstack([atoms, atoms])).mean() == pytest.approx(0.25, abs=0.002)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: agreement(pv.solve(ATOMS, source="cube"), EVEN_NOISE), "Gaussian noise"),
        (lambda: agreement(pv.solve([[0], [1]]), [[0]]), "two columns"),
        (lambda: agreement(pv.solve(ATOMS), np.empty((0, 2))), "x is empty"),
        (lambda: length_over_chord(ATOMS), "paths must have shape"),
        (lambda: length_over_chord([[[0]], [[1]], [[0]]]), "no chord"),
        (lambda: is_on_atom([[0]], ATOMS), r"samples must have shape \(n, 2\)"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(pv.InputError, match=message):
        call()
