"""How figures ask for results, and how a whole export waits for them."""

import math
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn, Protocol, TypeVar

from pushviz.errors import InputError
from pushviz.pipeline.jobs import Failed, Job, Pending, Priority, Ready, Result

T = TypeVar("T")
RequestedJobs = Mapping[Job[Any], Priority]


class Executor(Protocol):
    """Decides where a job runs."""

    def result(self, job: Job[T], max_inline_seconds: float) -> Result[T]:
        """What is known of the job, after running it on the spot if that takes at most `max_inline_seconds` seconds."""

    def request(self, visitor: Hashable, jobs: RequestedJobs, lease: float) -> None:
        """Work on these pending jobs, and no others of this visitor's, for up to `lease` seconds."""

    def waiting_visitors(self) -> int:
        """How many visitors are waiting."""


class InlineExecutor:
    """Runs every job on the spot, so nothing is ever pending: for tests and the command line."""

    def result(self, job: Job[T], max_inline_seconds: float) -> Result[T]:
        return job.run()

    def request(self, visitor: Hashable, jobs: RequestedJobs, lease: float) -> None:
        pass

    def waiting_visitors(self) -> int:
        return 0


class _NotYet(Exception):
    """Ends an attempt that needs a pending result."""


class Results:
    """Hands out results, and notes in `waiting` those that are pending.

    Each picture may be computed on the spot for `picture_seconds`, and all curves together for `curve_seconds`.
    """

    def __init__(self, executor: Executor, picture_seconds: float = 0.15, curve_seconds: float = 0.08) -> None:
        self.executor, self.picture_seconds, self.curve_seconds = executor, picture_seconds, curve_seconds
        self.waiting: dict[Job[Any], Priority] = {}

    def need(self, job: Job[T]) -> T:
        """The value, without which nothing can be shown. While it is pending, the attempt ends here."""
        return self.need_all([job])[0]

    def need_all(self, jobs: Sequence[Job[T]]) -> list[T]:
        """As `need`, but the jobs can be worked on side by side."""
        results = [self._ask(job, Priority.PICTURE) for job in jobs]
        values = [result.value for result in results if isinstance(result, Ready)]
        if len(values) < len(jobs):
            raise _NotYet
        return values

    def if_ready(self, job: Job[T], priority: Priority = Priority.CURVE) -> T | None:
        """The value of something that can be added later, or None for now."""
        result = self._ask(job, priority)
        return result.value if isinstance(result, Ready) else None

    def once(self, build: Callable[..., T | None], *arguments: Hashable) -> T | None:
        """`build(results, *arguments)` if it lacks nothing, or else None. It is cached, which saves many look-ups."""
        job = Job(build, arguments)
        if isinstance(result := job.known(), Pending):
            result = self.attempt(lambda results: build(results, *arguments))
            if isinstance(result, Ready):
                job.remember(result)
        return result.value if isinstance(result, Ready) else None

    def postpone(self) -> NoReturn:
        """Ends the attempt, when too little of what `if_ready` was asked for has come to show anything."""
        raise _NotYet

    def attempt(self, build: Callable[["Results"], T | None]) -> Result[T]:
        """What `build` makes of the results so far. It is ready only if it lacked nothing."""
        inner = Results(self.executor, self.picture_seconds, self.curve_seconds)
        try:
            built = build(inner)
        except _NotYet:
            built = None
        except InputError as error:
            return Failed(str(error))
        self.curve_seconds = inner.curve_seconds
        for job, priority in inner.waiting.items():
            self._wait_for(job, priority)
        return Pending(built) if inner.waiting or built is None else Ready(built)

    def _ask(self, job: Job[T], priority: Priority) -> Ready[T] | Pending[T]:
        max_inline_seconds = {Priority.PICTURE: self.picture_seconds, Priority.CURVE: self.curve_seconds}.get(
            priority, -math.inf
        )
        is_new = priority == Priority.CURVE and isinstance(job.known(), Pending)
        result = self.executor.result(job, max_inline_seconds)
        if isinstance(result, Failed):
            raise InputError(result.message)
        if isinstance(result, Pending):
            self._wait_for(job, priority)
        elif is_new:
            self.curve_seconds -= job.cost
        return result

    def _wait_for(self, job: Job[Any], priority: Priority) -> None:
        self.waiting[job] = min(priority, self.waiting.get(job, priority))


@dataclass(frozen=True)
class Batch:
    """A long piece of work, such as an export: where its jobs run, and who is told the share that is done."""

    executor: Executor
    report: Callable[[float], None] = lambda share: None

    def part(self, start: float, end: float) -> "Batch":
        """A stage that takes the whole from `start` to `end`."""
        return replace(self, report=lambda share: self.report(start + share * (end - start)))

    def finish(self, builds: Sequence[Callable[[Results], T | None]]) -> list[T]:
        """What each of `builds` makes once it lacks nothing."""
        done: dict[int, T] = {}  # kept here, because the cache may be too small for a whole deck's results
        while len(done) < len(builds):
            results = Results(self.executor, curve_seconds=0.5)
            for index in [index for index in range(len(builds)) if index not in done]:
                match results.attempt(builds[index]):
                    case Ready(value):
                        done[index] = value
                        self.report(len(done) / len(builds))
                    case Failed(message):
                        raise InputError(message)
            self._wait(results.waiting, len(done) / len(builds))
        return [done[index] for index in range(len(builds))]

    def _wait(self, jobs: RequestedJobs, share: float) -> None:
        visitor, count = object(), len(jobs)
        while jobs := {job: jobs[job] for job in jobs if isinstance(self.executor.result(job, -math.inf), Pending)}:
            self.report(share + (1 - share) * (1 - len(jobs) / count) / 2)
            self.executor.request(visitor, jobs, lease=2)
            time.sleep(0.1)
