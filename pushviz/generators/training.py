"""Training, whole or from snapshot to snapshot."""

from dataclasses import replace
from numbers import Real

import numpy as np

from pushviz.arrays import Floats, whole_number
from pushviz.errors import InputError
from pushviz.generators import adversarial
from pushviz.generators.batches import batch_seed, examples
from pushviz.generators.inputs import as_transport
from pushviz.generators.losses import energy_distance, squared_error
from pushviz.generators.mlp import MLP, Adam, random_mlp
from pushviz.generators.standard_units import standard_units
from pushviz.generators.state import SNAPSHOTS, Training
from pushviz.generators.trained import METHODS, Method, TrainedGenerator, network_inputs
from pushviz.threads import one_thread
from pushviz.transport.result import Transport

BATCHES: dict[Method, int] = dict.fromkeys(METHODS, 3000) | {"direct": 2000}
LEARNING_RATES: dict[Method, float] = dict.fromkeys(METHODS, 4e-3) | {"direct": 1e-2, "adversarial": 1e-3}
BATCH_SIZE = 256
HIDDEN_LAYERS = 3
MAX_LEARNING_RATE, MAX_WIDTH = 1, 1024


def train(
    transport: Transport,
    method: Method = "paired",
    seed: int = 0,
    *,
    learning_rate: float | None = None,
    critic_learning_rate: float | None = None,
    width: int | None = None,
) -> TrainedGenerator:
    """Train a small network to turn the noise of the transport's source into its atoms.

    Three methods are flow matching. "independent" joins each noise point to a random atom, and "minibatch" matches
    64 of each by an assignment. "paired" joins it to the atom of its own cell, which makes the paths straight, so that
    one step comes close. The other two make one-step generators: "direct" lowers the energy distance, and
    "adversarial" is a GAN, the only one with a critic.

    If the columns differ greatly in scale, as income and age do, they are brought to one scale for training, and the
    pairs are those of the rescaled atoms. Samples always come back in the caller's units.

    The learning rates are those of the first batch, and `width` is that of every hidden layer. In the plane training
    takes a few seconds, and on one machine a seed always gives the same network.

    >>> from pushviz import solve
    >>> generator = train(solve([[1990], [2010]]), "paired")
    >>> generator
    TrainedGenerator('paired', source='gaussian', dim=1, batches=3000)
    >>> generator.push([[-1], [1]], steps=1).round().tolist()
    [[1990.0], [2010.0]]
    """
    training = start_training(
        transport, method, seed, learning_rate=learning_rate, critic_learning_rate=critic_learning_rate, width=width
    )
    while not training.is_done:
        training = next_snapshot(training)
    return training.generator


def start_training(
    transport: Transport,
    method: Method = "paired",
    seed: int = 0,
    *,
    learning_rate: float | None = None,
    critic_learning_rate: float | None = None,
    width: int | None = None,
    batches: int | None = None,
    predicts_atom: bool = False,
) -> Training:
    """Snapshot 0, in which the network's output is zero. By default its width suits the dimension.

    A flow that `predicts_atom` learns y in place of the velocity y − z. In many dimensions a narrow network cannot
    carry the noise z through its layers, and that spares it the need.

    >>> from pushviz import solve
    >>> next_snapshot(start_training(solve([[0, 0], [1, 1]]), "direct"))
    Training('direct', seed=0, snapshot=1 of 24)
    """
    transport, seed = as_transport(transport), whole_number(seed, "seed")
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"method must be one of {', '.join(map(repr, METHODS))}, not {method!r}.")
    dim = transport.points.shape[1]
    rate, hidden = _rate(learning_rate, "learning_rate", LEARNING_RATES[method]), [_width(width, dim)] * HIDDEN_LAYERS
    optimiser, critic = Adam(), None
    if method == "adversarial":
        optimiser = adversarial.OPTIMISER
        critic_rate = _rate(critic_learning_rate, "critic_learning_rate", adversarial.CRITIC_LEARNING_RATE)
        critic = adversarial.start_critic((dim, *hidden, 1), critic_rate, seed)
    elif critic_learning_rate is not None:
        raise InputError(f"critic_learning_rate belongs to the method 'adversarial'; {method!r} has no critic.")

    centre, scale, atoms, offsets = standard_units(transport)
    network = random_mlp((dim + 1, *hidden, dim), batch_seed(seed, 0))
    generator = TrainedGenerator(
        method, transport.source, np.empty(0), network, centre, scale, transport.columns, predicts_atom
    )
    masses = np.cumsum(transport.masses)
    return Training(generator, 0, batches or BATCHES[method], rate, optimiser, seed, atoms, offsets, masses, critic)


def batches_at(snapshot: int, batches: int) -> int:
    """Return how many of all the `batches` have been trained on at a snapshot."""
    return batches * snapshot**2 // SNAPSHOTS**2


@one_thread()
def next_snapshot(training: Training) -> Training:
    """The next snapshot, or this one if it is the last. Early ones are close together, since most changes then."""
    if training.is_done:
        return training
    snapshot = training.snapshot + 1
    batches = range(len(training.generator.losses), batches_at(snapshot, training.batches))
    loop = adversarial.train_adversarially if training.critic else _descend
    # Apple's BLAS sets the processor's floating-point flags when nothing is wrong, so only the values can be trusted.
    with np.errstate(all="ignore"):
        trained = loop(training, batches)
    networks = [learner.network for learner in (trained.generator, trained.critic) if learner]
    if not all(np.isfinite(values).all() for values in (trained.generator.losses, *(n.parameters for n in networks))):
        raise InputError(f"Training diverged within {batches.stop:,} batches. Lower the learning rate.")
    return replace(trained, snapshot=snapshot)


def _descend(training: Training, batches: range) -> Training:
    """The loop of every method whose loss is fixed."""
    generator, optimiser = training.generator, training.optimiser
    network, losses = generator.network, generator.losses.tolist()
    for batch in batches:
        loss, gradient = _loss_and_gradient(network, generator, *examples(training, batch, BATCH_SIZE))
        network, optimiser = optimiser.step(network, gradient, training.learning_rate * training.decay(batch))
        losses.append(loss)
    generator = replace(generator, network=network, losses=np.array(losses))
    return replace(training, generator=generator, optimiser=optimiser)


def _loss_and_gradient(
    network: MLP, generator: TrainedGenerator, z: Floats, y: Floats, t: Floats
) -> tuple[float, Floats]:
    if generator.method == "direct":
        # Its sample is one Euler step from t = 0, so that all generators are sampled alike.
        values = network.forward(network_inputs(z, np.zeros_like(t)))
        loss, slope = energy_distance(z + values[-1], y)
    elif generator.predicts_atom:
        t = t**2  # in many dimensions the atom is settled early, so early times need most of the examples
        values = network.forward(network_inputs((1 - t) * z + t * y, t))
        loss, slope = squared_error(values[-1], y)
    else:
        values = network.forward(network_inputs((1 - t) * z + t * y, t))
        loss, slope = squared_error(values[-1], y - z)
    return loss, network.backward(values, slope.astype(np.float32))


def _rate(value: object, name: str, default: float) -> float:
    if value is None:
        return default
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) <= MAX_LEARNING_RATE:
        raise InputError(f"{name} must be a number above 0 and at most {MAX_LEARNING_RATE}, not {value!r}.")
    return float(value)


def _width(value: object, dim: int) -> int:
    if value is None:
        return int(np.clip(4 * dim, 64, 256))
    if (width := whole_number(value, "width", least=1)) > MAX_WIDTH:
        raise InputError(f"width must be at most {MAX_WIDTH:,}, not {width:,}.")
    return width
