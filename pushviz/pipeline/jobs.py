"""Stages as cached jobs, and `Results`, which hands out what is ready and notes what is not."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Generic, TypeVar

from pushviz.errors import InputError
from pushviz.pipeline.cache import CACHE, MISSING
from pushviz.transport.result import ConvergenceError

T = TypeVar("T")
LONGEST_PICTURE = 0.15  # seconds; a slower one goes to the pool
NEVER_INLINE = 1.0  # added to a job's cost to keep it, and its imports, out of the server's process


class Urgency(IntEnum):
    PICTURE = 0
    NUMBER = 1
    CURVE = 2
    BACKDROP = 3


@dataclass(frozen=True)
class Failure:
    message: str


@dataclass(frozen=True)
class Job(Generic[T]):
    """A pure function and its arguments, which together are the cache key. `cost` is a guess in seconds."""

    function: Callable[..., T]
    arguments: tuple[Hashable, ...]
    cost: float = field(default=0.0, compare=False)

    def outcome(self) -> T | Failure:
        return CACHE.get_or_compute(self, self._attempt)

    def result(self) -> T:
        return _unwrap(self.outcome())

    def _attempt(self) -> T | Failure:
        try:
            return self.function(*self.arguments)
        except (InputError, ConvergenceError) as error:
            return Failure(str(error))


class Results:
    """Runs quick pictures on the spot, and curves while `budget` seconds last. The rest wait for the pool."""

    def __init__(self, budget: float) -> None:
        self.budget = budget
        self.misses = 0
        self.waiting: dict[Job[Any], Urgency] = {}

    def get(self, job: Job[T], urgency: Urgency = Urgency.CURVE) -> T | None:
        if (outcome := CACHE.get(job)) is not MISSING:
            return _unwrap(outcome)
        if urgency == Urgency.PICTURE and job.cost <= LONGEST_PICTURE:
            return job.result()
        if urgency == Urgency.CURVE and job.cost <= self.budget:
            self.budget -= job.cost
            return job.result()
        self.misses += 1
        self.waiting[job] = min(urgency, self.waiting.get(job, urgency))
        return None


def _unwrap(outcome: T | Failure) -> T:
    if isinstance(outcome, Failure):
        raise InputError(outcome.message)
    return outcome
