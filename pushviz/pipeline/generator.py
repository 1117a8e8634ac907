"""Experiments on the generator: checking it on fresh samples, and smoothing it."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.generators.scores import is_stranded
from pushviz.measures.sources import sample_source
from pushviz.measures.target import Distribution
from pushviz.network.network import Network
from pushviz.network.smooth import smoothed_gradient
from pushviz.pipeline.construction import Solution, atom_count, network_job, solution_job
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.pipeline.solver import common_frame
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

CHECK_SAMPLES = 2000


class Smoothing(NamedTuple):
    x: Floats
    images: Floats
    is_stranded: np.ndarray
    exact_share: float  # stranded by the exact map, by the same test


def smoothing_job(scenario: Scenario) -> Job[Smoothing]:
    count = int(np.clip(scenario.samples, 500, 5000))
    arguments = (solution_job(scenario), target_of(scenario).distribution, count, scenario.seed, scenario.temperature)
    return Job(_smoothing, arguments, 2e-8 * count * atom_count(scenario))


def check_job(scenario: Scenario, seed: int) -> Job[tuple[float, float]]:
    """The largest differences of the network from the maximum, and of its gradient from the cell look-up."""
    return Job(_check, (solution_job(scenario), network_job(scenario), seed), NEVER_INLINE)


def _check(solution: Solution, network: Network, seed: int) -> tuple[float, float]:
    transport = solution.transport
    x = sample_source(transport.source, CHECK_SAMPLES, seed=seed)
    winners = transport.assign(x)
    maxima = (x * transport.points[winners]).sum(axis=1) + transport.offsets[winners]
    value_gap = np.abs(network(x) - maxima).max()
    gradient_gap = np.abs(network.gradient(x) - transport.points[winners]).max()
    return float(value_gap), float(gradient_gap)


def _smoothing(solution: Solution, target: Distribution, count: int, seed: int, temperature: float) -> Smoothing:
    transport = solution.transport
    x = sample_source(transport.source, count, seed=seed)
    images = smoothed_gradient(transport, x, temperature * common_frame(target)[1])
    smooth, exact = (is_stranded(y, transport.points, target) for y in (images, transport.push(x)))
    return Smoothing(x, images, smooth, float(exact.mean()))
