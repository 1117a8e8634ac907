"""Where a GAN sends its noise, and what its critic thinks, at one checkpoint."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints, Window
from pushviz.figures.parts.marks import grid_points
from pushviz.generators.adversarial import critic_belief, critic_pull
from pushviz.generators.scores import is_off_target
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import Solution, solution_job, strips
from pushviz.pipeline.jobs import Job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.topics.training.compute.checkpoints import Checkpoint, trained_job

OFF_TARGET = -1  # in place of a component
DIVERGED_BEYOND = 2  # times the distance from the atoms' mean to the furthest atom
NOISE_GRID, CRITIC_GRID = 160, 96  # points along a side


class GanSamples(NamedTuple):
    points: Floats
    components: Ints  # as an atom in that place would have, or `OFF_TARGET`
    pulls: Floats  # the way down the generator's loss
    belief: float  # the critic's mean probability that one of them is an atom
    has_diverged: bool  # whether most of them lie far outside the atoms


def samples_job(scenario: Scenario, checkpoint: Checkpoint, count: int) -> Job[GanSamples]:
    target = target_of(scenario).distribution
    return Job(_samples, (checkpoint, trained_job(checkpoint, 1, count), solution_job(scenario), target), 0.01)


def destinations_job(scenario: Scenario, checkpoint: Checkpoint, window: Window) -> Job[Ints]:
    """The component that each point of a grid of noise reaches, or `OFF_TARGET`. Rows run upward."""
    return Job(_destinations, (checkpoint, window, solution_job(scenario), target_of(scenario).distribution), 0.08)


def belief_job(checkpoint: Checkpoint, window: Window) -> Job[Floats]:
    """The critic's probability that each point of a grid is an atom. Rows run upward."""
    return Job(_belief, (checkpoint, window), 0.01)


def has_diverged(samples: Floats, atoms: Floats) -> bool:
    """Return whether most samples lie far outside the atoms. A generator of one atom can only return that atom."""
    of_samples, of_atoms = (np.linalg.norm(points - atoms.mean(axis=0), axis=1) for points in (samples, atoms))
    return len(atoms) > 1 and bool(np.median(of_samples) > DIVERGED_BEYOND * of_atoms.max())


def _samples(checkpoint: Checkpoint, points: Floats, solution: Solution, target: Distribution) -> GanSamples:
    components, pulls = _components(points, solution, target), critic_pull(checkpoint.training, points)
    belief = float(critic_belief(checkpoint.training, points).mean())
    return GanSamples(points, components, pulls, belief, has_diverged(points, solution.transport.points))


def _destinations(checkpoint: Checkpoint, window: Window, solution: Solution, target: Distribution) -> Ints:
    points = checkpoint.generator.push(grid_points(window, NOISE_GRID).reshape(-1, 2))
    return _components(points, solution, target).reshape(NOISE_GRID, NOISE_GRID)


def _belief(checkpoint: Checkpoint, window: Window) -> Floats:
    points = grid_points(window, CRITIC_GRID).reshape(-1, 2)
    return critic_belief(checkpoint.training, points).reshape(CRITIC_GRID, CRITIC_GRID)


def _components(points: Floats, solution: Solution, target: Distribution) -> Ints:
    found = target.likeliest_component(points) if isinstance(target, GaussianMixture) else strips(target, points)
    return np.where(is_off_target(points, solution.transport.points, target), OFF_TARGET, found)
