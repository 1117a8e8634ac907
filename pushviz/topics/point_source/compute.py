"""A source that breaks the first assumption: it has no density, but a few points of equal mass."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.wasserstein import wasserstein1
from pushviz.measures.sources import Source
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import Solution, solution_job
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

POINTS = 5


def pentagon_radius(source: Source) -> float:
    """Return the radius of the circle that holds about half of the source that the network was built for."""
    return 1.2 if source == "gaussian" else 0.72


def source_points(source: Source) -> Floats:
    """Return the corners of a regular pentagon."""
    angles = np.pi / 2 + 2 * np.pi * np.arange(POINTS) / POINTS
    return pentagon_radius(source) * np.column_stack([np.cos(angles), np.sin(angles)])


def point_w1_job(scenario: Scenario) -> Job[float]:
    """W1 between the target and those points' images under the scenario's map."""
    solution = solution_job(scenario)
    return Job(_w1, (solution, target_of(scenario).distribution), NEVER_INLINE + solution.seconds)


def _w1(solution: Solution, target: Distribution) -> float:
    transport = solution.transport
    return wasserstein1(target, transport.push(source_points(transport.source))).value
