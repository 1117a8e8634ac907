"""The critic that attains each discrepancy, at points of the plane."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.coupling import c_transform, couple
from pushviz.discrepancy.ksd import stein_witness
from pushviz.discrepancy.mmd import mmd_witness
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import AtomSpec, atom_count, atom_spec_of, atoms, kernel_of, terms
from pushviz.pipeline.curves import Measurement
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.rates import Discrepancy
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

COUPLING_SEGMENTS = 300
GOLDEN_RATIO = (1 + 5**0.5) / 2


def w1_critic_job(scenario: Scenario, x: Floats) -> Job[tuple[Floats, Floats]]:
    """The 1-Lipschitz witness at the points `x`, and some of the coupling's segments, node to atom."""
    arguments = (target_of(scenario).distribution, atom_spec_of(scenario), atom_count(scenario), x.tobytes())
    return Job(_w1_critic, arguments, NEVER_INLINE + _critic_cost(scenario))


def kernel_critic_job(scenario: Scenario, discrepancy: Discrepancy, x: Floats) -> Job[Floats]:
    """The MMD witness, or the Stein witness field, at the points `x`."""
    measurement = Measurement(
        discrepancy, target_of(scenario).distribution, atom_spec_of(scenario), kernel_of(scenario)
    )
    return Job(_kernel_critic, (measurement, atom_count(scenario), x.tobytes()), _critic_cost(scenario))


def _critic_cost(scenario: Scenario) -> float:
    n = atom_count(scenario)
    return atom_spec_of(scenario).cost(n) + 1e-4 * n + 4e-3 * terms(target_of(scenario).distribution)


def _w1_critic(target: Distribution, spec: AtomSpec, n: int, x: bytes) -> tuple[Floats, Floats]:
    points, masses, _ = atoms(spec, n)
    nodes, weights, _ = target.nodes(max(1024, 5 * n // 4))
    coupling = couple(nodes, weights, points, masses)
    # Any constant may be added. This one gives a mean of W1/2 under the target, and of −W1/2 under the atoms.
    constant = masses @ coupling.duals - coupling.cost / 2
    witness = c_transform(np.frombuffer(x).reshape(-1, 2), points, coupling.duals)[0] + constant
    # Segments are picked in proportion to their mass, at the evenly spread multiples of the golden ratio.
    levels = np.cumsum(coupling.plan.data)
    shown = np.unique(np.searchsorted(levels, levels[-1] * (np.arange(COUPLING_SEGMENTS) * GOLDEN_RATIO % 1)))
    return witness, np.stack([nodes[coupling.plan.row[shown]], points[coupling.plan.col[shown]]], axis=1)


def _kernel_critic(measurement: Measurement, n: int, x: bytes) -> Floats:
    points, masses, _ = atoms(measurement.spec, n)
    witness = mmd_witness if measurement.discrepancy == "mmd" else stein_witness
    return witness(measurement.target, points, measurement.kernel, masses, np.frombuffer(x).reshape(-1, 2))
