"""The critic that attains each discrepancy, at points of the plane."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.coupling import c_transform, couple
from pushviz.discrepancy.distance import KernelDistance
from pushviz.discrepancy.embedding import kernel_mean_terms
from pushviz.discrepancy.kernels import Kernel
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import AtomSpec, atom_count, atom_spec_of, kernel_of
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

COUPLING_SEGMENTS = 300
GOLDEN_RATIO = (1 + 5**0.5) / 2


def w1_critic_job(scenario: Scenario, x: Floats) -> Job[tuple[Floats, Floats]]:
    """Return the job that gives W1's witness at the points `x`, and some segments from the target to the atoms."""
    arguments = (target_of(scenario).distribution, atom_spec_of(scenario), atom_count(scenario), x.tobytes())
    return Job(_w1_critic, arguments, NEVER_INLINE + _critic_seconds(scenario))


def kernel_critic_job(scenario: Scenario, distance: KernelDistance, x: Floats) -> Job[Floats]:
    """Return the job that evaluates MMD's witness, or KSD's witness field, at the points `x`."""
    problem = target_of(scenario).distribution, atom_spec_of(scenario), atom_count(scenario), x.tobytes()
    return Job(_kernel_critic, (distance, kernel_of(scenario), *problem), _critic_seconds(scenario))


def _critic_seconds(scenario: Scenario) -> float:
    n = atom_count(scenario)
    return atom_spec_of(scenario).seconds(n) + 1e-4 * n + 4e-3 * kernel_mean_terms(target_of(scenario).distribution)


def _w1_critic(target: Distribution, spec: AtomSpec, n: int, x: bytes) -> tuple[Floats, Floats]:
    points, masses = spec.place(n)
    nodes, weights, _ = target.nodes(max(1024, 5 * n // 4))
    coupling = couple(nodes, weights, points, masses)
    # Any constant may be added. This one gives a mean of W1/2 under the target, and of −W1/2 under the atoms.
    constant = masses @ coupling.duals - coupling.cost / 2
    witness = c_transform(np.frombuffer(x).reshape(-1, 2), points, coupling.duals)[0] + constant
    # Segments are picked in proportion to their mass, at the evenly spread multiples of the golden ratio.
    levels = np.cumsum(coupling.plan.data)
    shown = np.unique(np.searchsorted(levels, levels[-1] * (np.arange(COUPLING_SEGMENTS) * GOLDEN_RATIO % 1)))
    return witness, np.stack([nodes[coupling.plan.row[shown]], points[coupling.plan.col[shown]]], axis=1)


def _kernel_critic(
    distance: KernelDistance, kernel: Kernel, target: Distribution, spec: AtomSpec, n: int, x: bytes
) -> Floats:
    points, masses = spec.place(n)
    return distance.witness(target, points, kernel, masses, np.frombuffer(x).reshape(-1, 2))
