"""Measurements that sweep something other than n: the bandwidth and the plane."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.coupling import c_transform, couple
from pushviz.discrepancy.kernels import Kernel, KernelName
from pushviz.discrepancy.ksd import ksd_curve, stein_witness
from pushviz.discrepancy.mmd import mmd_curve, mmd_witness
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import AtomSpec, atom_count, atom_spec_of, atoms, kernel_of, terms
from pushviz.pipeline.curves import Measurement, similarity_cost
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.rates import Discrepancy
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

COUPLING_SEGMENTS = 300
GOLDEN_RATIO = (1 + 5**0.5) / 2


def bandwidth_job(
    discrepancy: Discrepancy,
    target: Distribution,
    kernel: KernelName,
    bandwidths: tuple[float, ...],
    n: int,
    seeds: int,
) -> Job[Floats]:
    cost = len(bandwidths) * seeds * (1e-3 + 2e-8 * n * (n + 50 * terms(target)) + similarity_cost(target) / seeds)
    return Job(_over_bandwidths, (discrepancy, target, kernel, bandwidths, n, seeds), cost)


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


def _over_bandwidths(
    discrepancy: Discrepancy,
    target: Distribution,
    kernel: KernelName,
    bandwidths: tuple[float, ...],
    n: int,
    seeds: int,
) -> Floats:
    curve, masses = mmd_curve if discrepancy == "mmd" else ksd_curve, np.full(n, 1 / n)
    samples, kernels = (
        [target.sample(n, seed) for seed in range(seeds)],
        [Kernel(kernel, variant) for variant in bandwidths],
    )
    return np.array(
        [np.mean([curve(target, points, variant, masses)[-1] for points in samples]) for variant in kernels]
    )
