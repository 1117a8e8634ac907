"""Atoms of Student's t, of which a few lie very far out."""

import numpy as np
import pytest

import pushviz as pv
from pushviz.generators.scores import agreement
from pushviz.generators.trained import METHODS
from pushviz.generators.training import next_snapshot, start_training

NOISE = np.random.default_rng(0).standard_normal((6000, 2))


def atoms_with_an_outlier(distance):
    return np.vstack([np.random.default_rng(1).standard_t(1.5, (11, 2)), [distance, 0]])


@pytest.mark.slow
@pytest.mark.parametrize("distance", [1e2, 1e5])
def test_the_flow_gives_each_atom_its_mass(distance):
    atoms = atoms_with_an_outlier(distance)
    shares = np.bincount(pv.exact_flow(atoms).assign(NOISE), minlength=12) / len(NOISE)
    assert shares == pytest.approx(np.full(12, 1 / 12), abs=4 * np.sqrt(1 / 12 / len(NOISE)))
    found = agreement(pv.solve(atoms), NOISE)
    assert found.flow_cost >= found.transport_cost


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_training_lowers_the_loss(method):
    training = start_training(pv.solve(atoms_with_an_outlier(1e3)), method)
    for _ in range(6):
        training = next_snapshot(training)
    losses = training.generator.losses
    if method != "adversarial":  # whose loss rises as the critic learns
        assert losses[-20:].mean() < losses[:5].mean()
    assert np.isfinite(training.generator.push(NOISE[:100])).all()
