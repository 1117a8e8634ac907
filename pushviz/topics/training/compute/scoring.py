"""Samples of several generators, and their scores. Each generator gets the same noise and makes as many samples."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.wasserstein import wasserstein1
from pushviz.generators.scores import is_off_target, is_on_atom
from pushviz.measures.sources import sample_source
from pushviz.measures.stream import Stream
from pushviz.measures.target import Distribution
from pushviz.network.smooth import smoothed_gradient
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import Solution, atom_count, solution_job
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.scenario.units import units_of
from pushviz.topics.entropic.compute import entropic_job
from pushviz.transport.entropic.plan import EntropicTransport


class ClassifiedSamples(NamedTuple):
    """Samples, and where each has landed."""

    samples: Floats
    is_on_atom: np.ndarray
    is_off_target: np.ndarray


def constructed_job(scenario: Scenario, count: int) -> Job[Floats]:
    solution = solution_job(scenario)
    return Job(_constructed, (solution, count, scenario.seed), 4e-9 * count * atom_count(scenario))


def smoothed_job(scenario: Scenario, count: int, temperature: float) -> Job[Floats]:
    if scenario.offsets == "balanced":
        plan = entropic_job(scenario, temperature)
        return Job(_balanced, (plan, target_of(scenario).distribution, count, scenario.seed), plan.seconds)
    scale = common_frame(target_of(scenario).distribution)[1]
    arguments = (solution_job(scenario), count, scenario.seed, temperature * scale)
    return Job(_smoothed, arguments, 2e-8 * count * atom_count(scenario))


def true_job(scenario: Scenario, count: int, run: int = 0) -> Job[Floats]:
    """Return the job that draws samples of the target. They are independent of the atoms, and of every other run."""
    return Job(_true, (target_of(scenario).distribution, count, scenario.seed + run))


def own_job(scenario: Scenario) -> Job[Floats]:
    """The visitor's samples. They are kept in the units on the axes, and scored in the target's own."""
    samples = units_of(scenario).from_data(np.reshape(scenario.own_samples, (-1, 2)))
    return Job(_unpacked, (samples.tobytes(),))


def classified_job(scenario: Scenario, samples: Job[Floats]) -> Job[ClassifiedSamples]:
    """Ask for the solution first."""
    return Job(_classified, (samples, solution_job(scenario), target_of(scenario).distribution), samples.seconds + 0.02)


def distance_job(scenario: Scenario, samples: Job[Floats]) -> Job[float]:
    """W1 from the samples to the target."""
    return Job(_distance, (samples, target_of(scenario).distribution), NEVER_INLINE)


def _constructed(solution: Solution, count: int, seed: int) -> Floats:
    transport = solution.transport
    return transport.push(sample_source(transport.source, count, seed=seed))


def _smoothed(solution: Solution, count: int, seed: int, temperature: float) -> Floats:
    transport = solution.transport
    return smoothed_gradient(transport, sample_source(transport.source, count, seed=seed), temperature)


def _balanced(plan: EntropicTransport, target: Distribution, count: int, seed: int) -> Floats:
    centre, scale = common_frame(target)
    return centre + scale * plan.push(sample_source(plan.source, count, seed=seed))


def _true(target: Distribution, count: int, seed: int) -> Floats:
    return target.draw(count, seed, Stream.FRESH)[0]


def _unpacked(content: bytes) -> Floats:
    return np.frombuffer(content).reshape(-1, 2)


def _classified(samples: Floats, solution: Solution, target: Distribution) -> ClassifiedSamples:
    y, atoms = samples, solution.transport.points
    return ClassifiedSamples(y, is_on_atom(y, atoms), is_off_target(y, atoms, target))


def _distance(samples: Floats, target: Distribution) -> float:
    return wasserstein1(target, samples).value
