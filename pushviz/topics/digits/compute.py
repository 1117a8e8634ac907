"""The construction with handwritten digits as its atoms, and the flows that are trained on them."""

from functools import cache

import numpy as np

from pushviz.arrays import Floats, freeze
from pushviz.generators.trained import Method, TrainedGenerator
from pushviz.generators.training import next_snapshot, start_training
from pushviz.measures.digits import INK, labelled_digits
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.transport.atoms import prepare
from pushviz.transport.result import Transport
from pushviz.transport.sampled.many_atoms import solve_stochastic
from pushviz.transport.solve import RMS_TOLERANCE, solve

ROUGH_TOLERANCE = 0.5
WIDTH, BATCHES, LEARNING_RATE = 128, 1000, 0.01


@cache
def images() -> Floats:
    """All the digits, from −1 for blank to 1 for ink, which is about the noise's range."""
    scaled = 2 * labelled_digits()[0] / INK - 1
    freeze(scaled)
    return scaled


@cache
def principal_axes() -> Floats:
    """The two directions in which the digits differ most, as columns. The largest entry of each is positive."""
    axes = np.linalg.eigh(np.cov(images().T))[1][:, :-3:-1]
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])


def digits_job(n: int, tolerance: float = RMS_TOLERANCE) -> Job[Transport]:
    """The transport to the first n digits."""
    return Job(_solved, (n, tolerance), n**2 * (4e-8 + 6e-9 / tolerance**2))


def flow_job(n: int, method: Method) -> Job[TrainedGenerator]:
    return Job(_trained, (digits_job(n), method), NEVER_INLINE + 3)


def _solved(n: int, tolerance: float) -> Transport:
    """To a root-mean-square error at every n, since bounding each cell's would take up to minutes."""
    if n == 1:
        return solve(images()[:1])
    return solve_stochastic(prepare(images()[:n], None), "gaussian", tolerance)


def _trained(transport: Transport, method: Method) -> TrainedGenerator:
    training = start_training(
        transport, method, width=WIDTH, batches=BATCHES, learning_rate=LEARNING_RATE, predicts_atom=True
    )
    while not training.is_done:
        training = next_snapshot(training)
    return training.generator
