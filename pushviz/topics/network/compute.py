"""The transport on a line, and a check of the network against the maximum that it should compute."""

import numpy as np

from pushviz.measures.lifted import in_dimension
from pushviz.measures.sources import Source, sample_source
from pushviz.measures.target import Distribution
from pushviz.network.network import Network
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import Solution, network_job, solution_job
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

CHECK_SAMPLES = 2000


def line_job(scenario: Scenario, n: int) -> Job[Transport]:
    """The transport to n i.i.d. atoms of the target's first coordinate, in the common frame and in rising order."""
    return Job(_on_line, (target_of(scenario).distribution, n, scenario.seed, scenario.source))


def check_job(scenario: Scenario, seed: int) -> Job[tuple[float, float]]:
    """The largest differences of the network from the maximum, and of its gradient from the cell look-up."""
    return Job(_check, (solution_job(scenario), network_job(scenario), seed), NEVER_INLINE)


def _on_line(target: Distribution, n: int, seed: int, source: Source) -> Transport:
    centre, scale = common_frame(target)
    points = (in_dimension(target, 1).sample(n, seed) - centre[0]) / scale
    return solve(np.sort(points, axis=0), source=source)


def _check(solution: Solution, network: Network, seed: int) -> tuple[float, float]:
    transport = solution.transport
    x = sample_source(transport.source, CHECK_SAMPLES, seed=seed)
    winners = transport.assign(x)
    maxima = (x * transport.points[winners]).sum(axis=1) + transport.offsets[winners]
    value_gap = np.abs(network(x) - maxima).max()
    gradient_gap = np.abs(network.gradient(x) - transport.points[winners]).max()
    return float(value_gap), float(gradient_gap)
