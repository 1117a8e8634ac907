"""A GAN. The critic f learns to tell atoms y from samples g(z), and the generator g learns to raise f on its samples.

    f lowers softplus(−f(y)) + softplus(f(g(z))),    g lowers softplus(−f(g(z)))

These are the logistic loss and its non-saturating counterpart. Neither is an integral probability metric.
"""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from pushviz.arrays import Floats
from pushviz.generators.batches import batch_seed, examples
from pushviz.generators.losses import logistic_loss
from pushviz.generators.mlp import MLP, Adam, random_mlp
from pushviz.generators.state import Critic, Training
from pushviz.generators.trained import network_inputs

BATCH_SIZE = 128
CRITIC_LEARNING_RATE = 2e-3
OPTIMISER = Adam(mean_decay=0.5, square_decay=0.99)  # a short memory, since each network's loss moves with the other


def start_critic(widths: tuple[int, ...], learning_rate: float, seed: int) -> Critic:
    """Its weights start small, so that its learning rate decides whether it keeps up with the generator."""
    return Critic(random_mlp(widths, batch_seed(seed, 1), gain=1 / 3), OPTIMISER, learning_rate)


def train_adversarially(training: Training, batches: range) -> Training:
    """On each batch the critic takes a step, and then the generator takes one against the new critic."""
    assert training.critic is not None
    g, g_optimiser, g_rate = training.generator.network, training.optimiser, training.learning_rate
    f, f_optimiser, f_rate = training.critic.network, training.critic.optimiser, training.critic.learning_rate
    losses = training.generator.losses.tolist()
    for batch in batches:
        z, y, t = (array.astype(np.float32) for array in examples(training, batch, BATCH_SIZE))
        values = g.forward(network_inputs(z, np.zeros_like(t)))
        samples = z + values[-1]  # so g starts as the identity, and is sampled as one Euler step
        f, f_optimiser = f_optimiser.step(f, critic_gradient(f, y, samples), f_rate * training.decay(batch))
        loss, slope = generator_loss(f, samples)
        g, g_optimiser = g_optimiser.step(g, g.backward(values, slope), g_rate * training.decay(batch))
        losses.append(loss)
    generator = replace(training.generator, network=g, losses=np.array(losses))
    critic = replace(training.critic, network=f, optimiser=f_optimiser)
    return replace(training, generator=generator, optimiser=g_optimiser, critic=critic)


def critic_gradient(critic: MLP, atoms: np.ndarray, samples: np.ndarray) -> Floats:
    """The derivative of the critic's loss by its parameters."""
    values = critic.forward(np.vstack([atoms, samples]))
    on_atoms, on_samples = values[-1][: len(atoms)], values[-1][len(atoms) :]
    return critic.backward(values, np.vstack([logistic_loss(on_atoms, 1)[1], logistic_loss(on_samples, -1)[1]]))


def generator_loss(critic: MLP, samples: np.ndarray) -> tuple[float, np.ndarray]:
    """The generator's loss, and its derivative by the samples."""
    values = critic.forward(samples)
    loss, slope = logistic_loss(values[-1], 1)
    return loss, critic.input_gradient(values, slope)


def critic_belief(training: Training, x: Floats) -> Floats:
    """The probability that the critic gives each row of x, in the atoms' units, of being an atom and not a sample."""
    assert training.critic is not None
    return np.asarray(expit(training.critic.network(_standard(training, x))[:, 0]))


def critic_pull(training: Training, samples: Floats) -> Floats:
    """The way down the generator's loss for each sample. All rows share one arbitrary factor."""
    assert training.critic is not None
    slope = generator_loss(training.critic.network, _standard(training, samples))[1]
    return -slope * (training.generator.scale / (training.generator.scale.max() or 1))


def _standard(training: Training, x: Floats) -> Floats:
    return (x - training.generator.centre) / np.where(training.generator.scale > 0, training.generator.scale, 1)
