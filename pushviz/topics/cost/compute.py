"""The cost of the power cells, and of other cells with the same masses. All of it is in the common frame."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.measures.sources import mean_square_norm
from pushviz.measures.target import Distribution
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import Solution, solution_job
from pushviz.pipeline.jobs import Job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.transport.partitions import Partition, PowerCells, sectors, strips, swapped
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve


class CostedPartition(NamedTuple):
    partition: Partition
    cost: float
    centroids: Floats


def framed_job(scenario: Scenario) -> Job[Transport]:
    """The same cells, with the atoms brought near the source if they lie far from it."""
    solution = solution_job(scenario)
    return Job(_framed, (solution, target_of(scenario).distribution), solution.seconds)


def power_cells(transport: Transport) -> CostedPartition:
    return _costed(transport, PowerCells(transport))


def partition_job(scenario: Scenario, name: str) -> Job[CostedPartition]:
    return Job(_partition, (framed_job(scenario), name, scenario.swaps if name == "swapped" else ()), 0.01)


def independent_cost(transport: Transport) -> float:
    """Of pairing each x with a random atom."""
    return mean_square_norm(transport.source) + float(transport.masses @ (transport.points**2).sum(axis=1))


def swap_order(transport: Transport, swaps: tuple[int, ...]) -> Ints:
    """Whose power cell each atom has, once the atoms in `swaps` have exchanged theirs two by two.

    With no swaps, the leftmost and the rightmost atom do. A pair that names a missing atom is skipped.
    """
    order, across = np.arange(len(transport.points)), transport.points[:, 0]
    swaps = swaps or (int(across.argmin()), int(across.argmax()))
    for i, j in zip(swaps[::2], swaps[1::2], strict=False):
        if max(i, j) < len(order):
            order[[i, j]] = order[[j, i]]
    return order


def _framed(solution: Solution, target: Distribution) -> Transport:
    (centre, scale), transport = common_frame(target), solution.transport
    if scale == 1 and not centre.any():
        return transport
    return solve((transport.points - centre) / scale, transport.masses, transport.source)


def _partition(transport: Transport, name: str, swaps: tuple[int, ...]) -> CostedPartition:
    problem = transport.source, transport.points, transport.masses
    if name == "swapped":
        return _costed(transport, swapped(*problem, swap_order(transport, swaps)))
    return _costed(transport, (sectors if name == "sectors" else strips)(*problem))


def _costed(transport: Transport, partition: Partition) -> CostedPartition:
    moments = partition.moments
    cost = moments.cost(transport.source, transport.points)
    return CostedPartition(partition, cost, moments.first / moments.masses[:, None])
