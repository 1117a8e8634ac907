"""Scenario → atoms → transport → samples. Each job is keyed on just what it reads."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.discrepancy.kernels import Kernel, median_bandwidth
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.presets import STRIPS
from pushviz.measures.sources import Source, sample_source
from pushviz.measures.target import Distribution
from pushviz.measures.thinning import priority_sample
from pushviz.network.build import tournament
from pushviz.network.network import Network
from pushviz.pipeline.jobs import Job, Pending, Priority
from pushviz.pipeline.recent import solve_from_recent
from pushviz.pipeline.results import Results
from pushviz.scenario.model import MAX_ATOMS, Scenario
from pushviz.scenario.target import target_of
from pushviz.scenario.wrong_models import model_of
from pushviz.studies.placement import KERNEL_METHODS, Method, Placed, Placer
from pushviz.transport.result import Transport


@dataclass(frozen=True)
class AtomSpec(Placer):
    """A placer for the atoms on the screen, which can also be a table's rows, or have been moved by hand."""

    moved: tuple[tuple[int, float, float], ...] = ()
    rows: bytes = b""  # Each row has x, y and a mass. They are bytes so that the spec can be a cache key.
    rows_by_mass: bool = False
    coloured_by: Distribution | None = None  # This is the true target, if `model` is a wrong one that lacks its modes.

    @property
    def is_nested(self) -> bool:
        """Rows that are chosen by their mass get new masses for each n."""
        return super().is_nested and not self.rows_by_mass

    @property
    def is_random(self) -> bool:
        return super().is_random and not self.rows

    @property
    def most(self) -> int:
        return len(self.table) if self.rows else MAX_ATOMS

    @property
    def table(self) -> Floats:
        return np.frombuffer(self.rows).reshape(-1, 3)

    def place(self, n: int) -> Placed:
        return Placed(*atoms(self, n)[:2])


class Atoms(NamedTuple):
    points: Floats
    masses: Floats
    components: Ints  # which component each belongs to, or which strip if there are none, for its colour


class Solution(NamedTuple):
    transport: Transport
    components: Ints
    rows: Ints  # each atom's number before duplicates were merged


def no_ksd(scenario: Scenario) -> str:
    """Why this kernel and target have no KSD; empty if they have one."""
    return Kernel(scenario.kernel).no_ksd or target_of(scenario).distribution.no_ksd


def kernel_of(scenario: Scenario) -> Kernel:
    if scenario.bandwidth == "median":
        return Kernel(scenario.kernel, _median_bandwidth(target_of(scenario).distribution))
    return Kernel(scenario.kernel, scenario.bandwidth)


def unedited_spec(scenario: Scenario, method: Method, seed: int) -> AtomSpec:
    """Atoms from the target itself, with none of the user's deliberate mistakes."""
    kernel = kernel_of(scenario) if method in KERNEL_METHODS else None
    return AtomSpec(target_of(scenario).distribution, method, seed, kernel)


def atom_spec_of(scenario: Scenario) -> AtomSpec:
    method = "iid" if scenario.placement == "rows" else scenario.placement
    spec = replace(unedited_spec(scenario, method, scenario.seed), moved=scenario.moved)
    if scenario.placement == "rows":
        return replace(
            spec, seed=0, rows=np.array(scenario.rows, dtype=np.float64).tobytes(), rows_by_mass=scenario.rows_by_mass
        )
    return replace(
        spec, model=model_of(scenario), coloured_by=spec.model if scenario.atoms_from == "gaussian" else None
    )


def atom_count(scenario: Scenario) -> int:
    return min(scenario.n, len(scenario.rows)) if scenario.placement == "rows" else scenario.n


def distinct_atom_count(scenario: Scenario, results: Results, priority: Priority) -> int:
    """Atoms that coincide, as a table's rows often do when sampled, count once as soon as that is known."""
    solution = results.poll(solution_job(scenario), priority)
    return atom_count(scenario) if isinstance(solution, Pending) else len(solution.require().rows)


def atoms(spec: AtomSpec, n: int) -> Atoms:
    if spec.is_random:
        (points, components), masses = spec.model.draw(n, spec.seed), np.full(n, 1 / n)
    else:
        if spec.rows:
            masses = spec.table[:, 2]
            chosen, masses = priority_sample(masses, n) if spec.rows_by_mass else (slice(n), masses[:n])
            points, masses = spec.table[chosen, :2], masses / masses.sum()
        else:
            points, masses = Placer.place(spec, n)
        points, components = points.copy(), spec.model.likeliest_component(points)
    target = spec.coloured_by or spec.model
    if not isinstance(target, GaussianMixture):
        components = strips(target, points)
    elif spec.coloured_by:
        components = target.likeliest_component(points)
    for index, x, y in spec.moved:
        if index < len(points):
            points[index] = x, y
    return Atoms(points, masses, components)


def strips(target: Distribution, points: Floats) -> Ints:
    """Which of the target's upright strips of equal mass each point lies in, from the left."""
    nodes, weights, _ = target.nodes(1024)
    edges = np.quantile(nodes[:, 0], np.arange(1, STRIPS) / STRIPS, weights=weights, method="inverted_cdf")
    return np.searchsorted(edges, points[:, 0])


def atoms_job(spec: AtomSpec, n: int) -> Job[Atoms]:
    return Job(atoms, (spec, n), spec.seconds(n))


def solution_job(scenario: Scenario) -> Job[Solution]:
    spec, n = atom_spec_of(scenario), atom_count(scenario)
    return Job(_solution, (spec, n, scenario.source), spec.seconds(n) + 8e-5 * n)


def assignment_job(scenario: Scenario) -> Job[tuple[Floats, Ints]]:
    """Source samples and the atom that each lands on. Ask for the solution first."""
    job = solution_job(scenario)
    return Job(_assignment, (job, scenario.samples, scenario.seed), 4e-9 * scenario.samples * atom_count(scenario))


def network_job(scenario: Scenario) -> Job[Network]:
    """Ask for the solution first."""
    return Job(_network, (solution_job(scenario),))


def _network(solution: Solution) -> Network:
    return tournament(solution.transport)


def _solution(spec: AtomSpec, n: int, source: Source) -> Solution:
    points, masses, components = atoms(spec, n)
    transport = solve_from_recent(points, masses, source)
    atom_numbers, first_rows = np.unique(transport.atom_of_row, return_index=True)
    rows = first_rows[atom_numbers >= 0]
    return Solution(transport, components[rows], rows)


def _assignment(solution: Solution, count: int, seed: int) -> tuple[Floats, Ints]:
    transport = solution.transport
    x = sample_source(transport.source, count, seed=seed)
    return x, transport.assign(x)


@lru_cache(maxsize=64)
def _median_bandwidth(target: Distribution) -> float:
    return median_bandwidth(target)
