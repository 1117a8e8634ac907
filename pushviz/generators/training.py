"""Training, whole or from snapshot to snapshot. Each batch has its own random numbers, so pausing changes nothing."""

from dataclasses import dataclass, replace

import numpy as np

from pushviz.arrays import Floats, whole_number
from pushviz.errors import InputError
from pushviz.generators.frozen import FrozenArrays
from pushviz.generators.inputs import as_transport
from pushviz.generators.losses import energy_distance, squared_error
from pushviz.generators.mlp import MLP, Adam, random_mlp
from pushviz.generators.trained import METHODS, Method, TrainedGenerator, network_inputs
from pushviz.measures.sources import sample_source
from pushviz.measures.stream import Stream, uniforms
from pushviz.transport.pieces import largest_piece
from pushviz.transport.result import Transport

BATCHES: dict[Method, int] = {"paired": 3000, "independent": 3000, "direct": 2000}
FIRST_RATES: dict[Method, float] = {"paired": 4e-3, "independent": 4e-3, "direct": 1e-2}  # falling linearly to zero
BATCH_SIZE = 256
HIDDEN_LAYERS = 3
SNAPSHOTS = 24
SPREAD = 1.5  # the atoms' root-mean-square coordinate in standard units


@dataclass(frozen=True, eq=False, repr=False)
class Training(FrozenArrays):
    """A paused training, with all that it needs to go on. `snapshot` counts from 0 to `SNAPSHOTS`."""

    generator: TrainedGenerator
    snapshot: int
    batches: int  # in the whole training
    learning_rate: float  # of the first batch
    optimiser: Adam
    seed: int
    atoms: Floats  # in standard units, as the offsets are
    offsets: Floats
    cumulative_masses: Floats

    def __repr__(self) -> str:
        return f"Training({self.generator.method!r}, seed={self.seed}, snapshot={self.snapshot} of {SNAPSHOTS})"

    @property
    def is_done(self) -> bool:
        return self.snapshot == SNAPSHOTS


def train(transport: Transport, method: Method = "paired", seed: int = 0) -> TrainedGenerator:
    """A small network, trained to turn the noise of the transport's source into its atoms.

    "independent" is flow matching, with each noise point joined to a random atom. "paired" joins it to
    the atom of its own cell, which makes the paths straight, so that one step comes close. "direct" is
    a one-step generator, trained on the energy distance. In the plane training takes a few seconds,
    and on one machine a seed always gives the same network.

    >>> from pushviz import solve
    >>> generator = train(solve([[1990], [2010]]), "paired")
    >>> generator
    TrainedGenerator('paired', source='gaussian', dim=1, batches=3000)
    >>> generator.push([[-1], [1]], steps=1).round().tolist()
    [[1990.0], [2010.0]]
    """
    training = start_training(transport, method, seed)
    while not training.is_done:
        training = next_snapshot(training)
    return training.generator


def start_training(
    transport: Transport,
    method: Method = "paired",
    seed: int = 0,
    *,
    width: int | None = None,
    batches: int | None = None,
    learning_rate: float | None = None,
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
        raise InputError(f"method must be 'paired', 'independent' or 'direct', not {method!r}.")
    dim = transport.points.shape[1]
    centre = transport.masses @ transport.points
    centred = transport.points - centre
    # One scale for all coordinates keeps the pairs optimal. It is 0 for one atom, which every sample then equals.
    scale = float(np.hypot.reduce(np.sqrt(transport.masses[:, None] / dim) * np.abs(centred), axis=None)) / SPREAD
    width = width or int(np.clip(4 * dim, 64, 256))
    network = random_mlp((dim + 1, *[width] * HIDDEN_LAYERS, dim), _batch_seed(seed, 0))
    generator = TrainedGenerator(
        method, transport.source, np.empty(0), network, centre, scale, transport.columns, predicts_atom
    )
    atoms, offsets = centred / (scale or 1), transport.offsets / (scale or 1)
    batches, learning_rate = batches or BATCHES[method], learning_rate or FIRST_RATES[method]
    return Training(generator, 0, batches, learning_rate, Adam(), seed, atoms, offsets, np.cumsum(transport.masses))


def next_snapshot(training: Training) -> Training:
    """The next snapshot, or this one if it is the last. Early ones are close together, since most changes then."""
    if training.is_done:
        return training
    generator, optimiser, snapshot = training.generator, training.optimiser, training.snapshot + 1
    network, losses, total = generator.network, generator.losses.tolist(), training.batches
    for batch in range(len(losses), total * snapshot**2 // SNAPSHOTS**2):
        loss, gradient = _loss_and_gradient(network, generator, *_examples(training, batch))
        network, optimiser = optimiser.step(network, gradient, training.learning_rate * (1 - batch / total))
        losses.append(loss)
    generator = replace(generator, network=network, losses=np.array(losses))
    return replace(training, generator=generator, snapshot=snapshot, optimiser=optimiser)


def _examples(training: Training, batch: int) -> tuple[Floats, Floats, Floats]:
    """One batch of noise, the atoms that it is joined to, and times."""
    seed, generator = _batch_seed(training.seed, batch), training.generator
    noise = sample_source(generator.source, BATCH_SIZE, generator.dim, seed)
    uniform = uniforms(BATCH_SIZE, 2, seed, Stream.ATOMS)
    if generator.method == "paired":
        chosen = largest_piece(noise, training.atoms, training.offsets)
    else:
        # One atom from each equal slice of the mass: still independent of the noise, but a steadier batch.
        levels = (np.arange(BATCH_SIZE) + uniform[:, 0]) / BATCH_SIZE
        chosen = np.searchsorted(training.cumulative_masses[:-1], levels)
    return noise, training.atoms[chosen], uniform[:, 1:]


def _loss_and_gradient(
    network: MLP, generator: TrainedGenerator, z: Floats, y: Floats, t: Floats
) -> tuple[float, Floats]:
    if generator.method == "direct":
        # Its sample is one Euler step from t = 0, so that all three generators are sampled alike.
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


def _batch_seed(seed: int, batch: int) -> int:
    """Far above the seeds that people choose, so that no generator is scored on the noise that it was trained on."""
    return seed + (batch + 1) * 2**64
