"""A job is a pure function and its arguments. Its result is ready, pending or failed."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar

from cachetools import cached

from pushviz.errors import InputError
from pushviz.pipeline.cache import CACHE, CACHE_LOCK
from pushviz.threads import one_thread
from pushviz.transport.result import ConvergenceError

T = TypeVar("T")
U = TypeVar("U")
NEVER_INLINE = 1.0  # added to a job's seconds to keep it, and its imports, out of the server's process


class Priority(IntEnum):
    """What a job is for, the most urgent first."""

    PICTURE = 0
    NUMBER = 1
    CURVE = 2
    BACKGROUND = 3
    PREFETCH = 4  # what the user may ask for next


class NotReady(Exception):
    """Ends a build that needs a pending result. `Results.poll` turns it into `Pending`."""


@dataclass(frozen=True)
class Ready(Generic[T]):
    value: T

    def require(self) -> T:
        return self.value

    def value_or(self, while_pending: object) -> T:
        return self.value


@dataclass(frozen=True)
class Pending(Generic[T]):
    so_far: T | None = None  # what can be shown meanwhile

    def require(self) -> NoReturn:
        raise NotReady

    def value_or(self, while_pending: U) -> U:
        return while_pending


@dataclass(frozen=True)
class Failed:
    """Asking for its value raises the error, so that a failure is never taken for a wait."""

    message: str

    def require(self) -> NoReturn:
        raise InputError(self.message)

    def value_or(self, while_pending: object) -> NoReturn:
        raise InputError(self.message)


Result: TypeAlias = Ready[T] | Pending[T] | Failed


@dataclass(frozen=True)
class Job(Generic[T]):
    """The function and its arguments are the cache key. `seconds` estimates how long the job takes.

    Among jobs of one priority, those of the earliest `turn` run first, and of those the job with the least
    `seconds / urgency`. A study that knows all its jobs beforehand gives each its `work`, which is its seconds without
    the work that a process does only once. The visitor is then told how long the rest will take.

    An argument that is itself a job is run first, and the function gets its value.
    """

    function: Callable[..., T]
    arguments: tuple[Hashable, ...]
    seconds: float = field(default=0.0, compare=False)
    urgency: float = field(default=1.0, compare=False)
    turn: tuple[float, ...] = field(default=(), compare=False)
    work: float = field(default=0.0, compare=False)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, as a job is looked up many times and a mixture is slow to hash."""
        return hash((self.function, self.arguments))

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the hash, which differs between processes."""
        return Job, (self.function, self.arguments, self.seconds, self.urgency)

    def run(self) -> Ready[T] | Failed:
        """For executors: here and now, unless it is cached. Threads that ask at once share one computation."""
        return _cached_run(self)[1]

    def known(self) -> Result[T]:
        with CACHE_LOCK:
            return CACHE.get(self, (self, Pending()))[1]

    def pending_steps(self) -> list["Job[Any]"]:
        """The jobs that running this one would run, in order."""
        if not isinstance(self.known(), Pending):
            return []
        return [*(step for given in self.arguments if isinstance(given, Job) for step in given.pending_steps()), self]

    def remember(self, result: Ready[T] | Failed) -> None:
        with CACHE_LOCK, suppress(ValueError):  # larger than the whole cache
            CACHE[self] = (self, result)


@cached(CACHE, key=lambda job: job, condition=CACHE_LOCK)
@one_thread()
def _cached_run(job: Job[Any]) -> tuple[Job[Any], Any]:
    """The job is stored beside its result, so that the cache counts its bytes too."""
    try:
        values = [given.run().require() if isinstance(given, Job) else given for given in job.arguments]
        return job, Ready(job.function(*values))
    except (InputError, ConvergenceError) as error:
        return job, Failed(str(error))
