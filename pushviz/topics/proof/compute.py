"""The samples of the smoothed potential, whose gradient is continuous."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.generators.scores import is_off_target
from pushviz.measures.sources import sample_source
from pushviz.measures.target import Distribution
from pushviz.network.smooth import smoothed_gradient
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import Solution, atom_count, solution_job
from pushviz.pipeline.jobs import Job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of


class Smoothing(NamedTuple):
    x: Floats
    images: Floats
    is_off_target: np.ndarray
    exact_share: float  # the proportion that the exact map leaves off target


def smoothed_count(scenario: Scenario) -> int:
    """Return the number of samples that the smooth map is given."""
    return int(np.clip(scenario.samples, 500, 5000))


def smoothing_job(scenario: Scenario) -> Job[Smoothing]:
    count = smoothed_count(scenario)
    arguments = (solution_job(scenario), target_of(scenario).distribution, count, scenario.seed, scenario.temperature)
    return Job(_smoothing, arguments, 2e-8 * count * atom_count(scenario))


def _smoothing(solution: Solution, target: Distribution, count: int, seed: int, temperature: float) -> Smoothing:
    transport = solution.transport
    x = sample_source(transport.source, count, seed=seed)
    images = smoothed_gradient(transport, x, temperature * common_frame(target)[1])
    smooth, exact = (is_off_target(y, transport.points, target) for y in (images, transport.push(x)))
    return Smoothing(x, images, smooth, float(exact.mean()))
