"""The exact flow beside the transport: its basins, how far the two agree, and the paths of one noise point.

Paths and costs compare the source's plane with the target's, so they are taken in `common_frame`. That changes no
cell and no basin.
"""

from typing import NamedTuple

import numpy as np
import shapely

from pushviz.arrays import Floats, Window
from pushviz.generators.basins import basins, disagreement
from pushviz.generators.flow import ExactFlow, exact_flow
from pushviz.generators.scores import Agreement, agreement
from pushviz.measures.sources import sample_source
from pushviz.measures.target import Distribution
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import Solution, atom_count, solution_job
from pushviz.pipeline.jobs import Job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import source_window, target_of
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

MAX_BASINS = 64  # tracing more takes several seconds
NOISE_POINTS = 20_000
CANDIDATES = 2000  # for the example
TIMES = np.linspace(0, 1, 81)
CLOUD, CLOUD_TIMES = 600, TIMES[::4]


class Basins(NamedTuple):
    regions: list[shapely.Geometry]  # one for each atom
    disagreement: shapely.Geometry
    example: tuple[float, float] | None  # a noise point in the disagreement, if there is any


class Cloud(NamedTuple):
    """Many noise points' paths in the target's plane, of shape (points, times, 2). A straight one has two times."""

    straight: Floats
    curved: Floats


class ProbePaths(NamedTuple):
    """Where one noise point is at each of `TIMES`, in the target's plane, and the atoms that it reaches."""

    straight: Floats
    curved: Floats
    cell: int
    basin: int


def for_diffusion(scenario: Scenario) -> Scenario:
    """Return the scenario with Gaussian noise, which diffusion needs. The other functions here take the result."""
    return scenario if scenario.source == "gaussian" else scenario.without("source", "source_view", "probe")


def basins_job(scenario: Scenario) -> Job[Basins]:
    arguments = (solution_job(scenario), target_of(scenario).distribution, source_window(scenario))
    return Job(_basins, arguments, 0.1 + 0.02 * atom_count(scenario))


def agreement_job(scenario: Scenario) -> Job[Agreement]:
    arguments = (solution_job(scenario), target_of(scenario).distribution, scenario.seed)
    return Job(_agreement, arguments, 0.1 + 0.015 * atom_count(scenario))


def cloud_job(scenario: Scenario) -> Job[Cloud]:
    arguments = (solution_job(scenario), target_of(scenario).distribution, scenario.seed)
    return Job(_cloud, arguments, 0.03 + 0.001 * atom_count(scenario))


def probe_paths_job(scenario: Scenario, probe: tuple[float, float]) -> Job[ProbePaths]:
    """Ask for the solution first."""
    return Job(_probe_paths, (solution_job(scenario), target_of(scenario).distribution, probe), 0.02)


def _basins(solution: Solution, target: Distribution, window: Window) -> Basins:
    transport, flow = solution.transport, _flow(solution, target)
    regions = basins(flow, window)
    differing = disagreement(regions, transport.cells(window))
    return Basins(regions, differing, _example(transport, flow, differing))


def _example(transport: Transport, flow: ExactFlow, differing: shapely.Geometry) -> tuple[float, float] | None:
    """The most telling one: it lies deep in the disagreement, and its paths are long and end far apart."""
    noise = sample_source("gaussian", CANDIDATES)
    noise = noise[shapely.contains_xy(differing, *noise.T)]
    if not len(noise):
        return None
    by_cell, by_basin = flow.points[transport.assign(noise)], flow.push(noise)
    sides = np.linalg.norm([by_cell - noise, by_basin - noise, by_cell - by_basin], axis=2)
    depths = shapely.distance(shapely.points(noise), differing.boundary)
    x, y = noise[np.argmax(depths * sides.prod(axis=0))].tolist()
    return x, y


def _agreement(solution: Solution, target: Distribution, seed: int) -> Agreement:
    flow = _flow(solution, target)
    return agreement(solve(flow.points, flow.masses), sample_source("gaussian", NOISE_POINTS, seed=seed))


def _cloud(solution: Solution, target: Distribution, seed: int) -> Cloud:
    flow, (centre, scale) = _flow(solution, target), common_frame(target)
    noise = sample_source("gaussian", CLOUD, seed=seed)
    straight = np.stack([noise, flow.points[solution.transport.assign(noise)]], axis=1)
    return Cloud(centre + scale * straight, centre + scale * flow.paths(noise, CLOUD_TIMES).transpose(1, 0, 2))


def _probe_paths(solution: Solution, target: Distribution, probe: tuple[float, float]) -> ProbePaths:
    flow, (centre, scale) = _flow(solution, target), common_frame(target)
    cell, basin = int(solution.transport.assign([probe])[0]), int(flow.assign([probe])[0])
    straight = np.outer(1 - TIMES, probe) + np.outer(TIMES, flow.points[cell])
    return ProbePaths(centre + scale * straight, centre + scale * flow.paths([probe], TIMES)[:, 0], cell, basin)


def _flow(solution: Solution, target: Distribution) -> ExactFlow:
    transport, (centre, scale) = solution.transport, common_frame(target)
    return exact_flow((transport.points - centre) / scale, transport.masses)
