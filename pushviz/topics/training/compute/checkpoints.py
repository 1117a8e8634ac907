"""Training as a chain of short jobs, so that it can be watched and never holds a worker for long."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pushviz.arrays import Floats
from pushviz.generators.state import SNAPSHOTS, Training
from pushviz.generators.trained import Method, TrainedGenerator
from pushviz.generators.training import BATCHES, batches_at, next_snapshot, start_training
from pushviz.measures.sources import sample_source
from pushviz.measures.target import Distribution
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import Solution, solution_job
from pushviz.pipeline.jobs import NEVER_INLINE, Job, Pending, Priority
from pushviz.pipeline.results import Results
from pushviz.scenario.model import CHECKPOINTS, Scenario
from pushviz.topics.diffusion.compute import TIMES


class Options(NamedTuple):
    """Those of `start_training`. None is the method's default."""

    learning_rate: float | None = None
    critic_learning_rate: float | None = None
    width: int | None = None


@dataclass(frozen=True)
class Checkpoint:
    """A training so far. It carries its state from one worker to the next, but is a cache key by its origin alone."""

    atoms: Hashable  # the arguments of the solution's job
    method: Method
    seed: int
    options: Options
    number: int
    training: Training = field(compare=False)

    @property
    def generator(self) -> TrainedGenerator:
        return self.training.generator

    @property
    def batches(self) -> int:
        return len(self.generator.losses)

    @property
    def progress(self) -> str:
        return f"After {self.batches:,} of {self.training.batches:,} batches"


def checkpoints(results: Results, scenario: Scenario, method: Method) -> list[Checkpoint]:
    """Return the checkpoints that are ready, from the untrained network on, and start work on the next."""
    solution = solution_job(scenario)
    results.need(solution)
    options = _options(scenario, method)
    found = [results.need(Job(_first, (solution, solution.arguments, method, scenario.seed, options)))]
    while found[-1].number < CHECKPOINTS:
        following = results.poll(Job(_following, (found[-1],), NEVER_INLINE), Priority.NUMBER)
        if isinstance(following, Pending):
            break
        found.append(following.require())
    return found


def batches_at_checkpoints(method: Method) -> list[int]:
    """Return how many batches a network has seen at each checkpoint."""
    return [batches_at(number * SNAPSHOTS // CHECKPOINTS, BATCHES[method]) for number in range(CHECKPOINTS + 1)]


def trained_job(checkpoint: Checkpoint, steps: int, count: int) -> Job[Floats]:
    """The samples that a network makes of the first `count` points of the scenario's noise."""
    return Job(_samples, (checkpoint, steps, count), 1e-6 * steps * count)


def paths_job(checkpoint: Checkpoint, target: Distribution, steps: int, count: int) -> Job[Floats]:
    """Their paths, of shape (count, times, 2), with the noise laid over the target by `common_frame`."""
    return Job(_paths, (checkpoint, target, steps, count), 0.01)


def _options(scenario: Scenario, method: Method) -> Options:
    """The user tunes only the GAN."""
    if method != "adversarial":
        return Options()
    return Options(scenario.learning_rate, scenario.critic_learning_rate, scenario.width)


def _first(solution: Solution, atoms: Hashable, method: Method, seed: int, options: Options) -> Checkpoint:
    training = start_training(solution.transport, method, seed, **options._asdict())
    return Checkpoint(atoms, method, seed, options, 0, training)


def _following(checkpoint: Checkpoint) -> Checkpoint:
    training, number = checkpoint.training, checkpoint.number + 1
    while training.snapshot * CHECKPOINTS < number * SNAPSHOTS:
        training = next_snapshot(training)
    return replace(checkpoint, number=number, training=training)


def _samples(checkpoint: Checkpoint, steps: int, count: int) -> Floats:
    generator = checkpoint.generator
    return generator.push(sample_source(generator.source, count, seed=checkpoint.seed), steps)


def _paths(checkpoint: Checkpoint, target: Distribution, steps: int, count: int) -> Floats:
    generator, (centre, scale) = checkpoint.generator, common_frame(target)
    near = replace(generator, centre=(generator.centre - centre) / scale, scale=generator.scale / scale)
    noise = sample_source(generator.source, count, seed=checkpoint.seed)
    return centre + scale * near.paths(noise, TIMES, steps).transpose(1, 0, 2)
