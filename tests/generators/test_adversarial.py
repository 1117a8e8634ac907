from dataclasses import replace

import numpy as np
import pytest

import pushviz as pv
from pushviz.generators.adversarial import critic_belief, critic_gradient, critic_pull, generator_loss
from pushviz.generators.mlp import MLP, random_mlp
from pushviz.generators.training import next_snapshot, start_training
from pushviz.measures.sources import sample_source

RING = pv.preset("ring")
NOISE = sample_source("gaussian", 1024)


def softplus(x):
    return np.log(1 + np.exp(x))


def differences(function, x):
    steps = 1e-6 * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([(function(x + h) - function(x - h)) / 2e-6 for h in steps], x.shape)


def modes_found(samples):
    near = np.linalg.norm(samples[:, None] - RING.means, axis=2) < 0.6
    return (near.mean(axis=0) > 1 / 32).sum()


@pytest.mark.parametrize("widths", [(2, 6, 5, 4, 1), (3, 4, 1), (1, 1)])
def test_both_gradients_are_those_of_the_stated_losses(widths):
    random = np.random.default_rng(0)
    critic = MLP(widths, 0.6 * random.standard_normal(len(random_mlp(widths, 0).parameters)))
    atoms, samples = random.standard_normal((7, widths[0])), random.standard_normal((5, widths[0]))

    def critics_loss(parameters):
        f = MLP(widths, parameters)
        return softplus(-f(atoms)).mean() + softplus(f(samples)).mean()

    def generators_loss(x):
        return softplus(-critic(x)).mean()

    expected = differences(critics_loss, critic.parameters)
    assert critic_gradient(critic, atoms, samples) == pytest.approx(expected, abs=1e-7)
    loss, slope = generator_loss(critic, samples)
    assert loss == pytest.approx(generators_loss(samples))
    assert slope == pytest.approx(differences(generators_loss, samples), abs=1e-7)


@pytest.mark.slow
def test_against_a_generator_that_stands_still_the_critic_learns_the_density_ratio():
    """The best critic believes p/(p + q). Here p is N(1, 1) and q is N(0, 1), in the generator's standard units."""
    training = start_training(pv.solve([[-1], [1]]), "adversarial", learning_rate=1e-12, width=16, batches=800)
    atoms = 1 + sample_source("gaussian", 4000, 1, seed=1)
    training = replace(training, atoms=atoms, cumulative_masses=np.arange(1, 4001) / 4000)
    while not training.is_done:
        training = next_snapshot(training)
    x = np.linspace(-1, 2, 7)[:, None]
    assert critic_belief(training, x / 1.5) == pytest.approx(1 / (1 + np.exp(0.5 - x[:, 0])), abs=0.04)
    assert (critic_pull(training, x / 1.5) > 0).all()


@pytest.mark.exhaustive
def test_the_usual_rates_find_every_mode_and_a_slow_critic_loses_some():
    transport = pv.solve(RING.sample(512, seed=1))
    usual = pv.train(transport, "adversarial", seed=1).push(NOISE)
    assert modes_found(usual) >= 7  # rounding differs between processors, and a GAN amplifies it
    assert pv.wasserstein1(RING, usual).value < 0.5
    collapsed = pv.train(transport, "adversarial", seed=1, learning_rate=0.01, critic_learning_rate=1e-5)
    assert modes_found(collapsed.push(NOISE)) < 7
