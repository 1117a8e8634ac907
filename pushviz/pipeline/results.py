"""The three ways to get a result.

- `results.poll(job)` never waits. It returns `Ready`, `Pending` or `Failed`.
- `results.need(job)` returns the value. Until there is one, it ends the build that asked, which is tried again later.
- `batch.finish(jobs)` waits for the values. It is for exports and the command line.

A *build*, such as a figure, is a function that makes something out of jobs' results. It can stand wherever a job can.
"""

import math
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn, Protocol, TypeAlias, TypeVar

from pushviz.errors import InputError
from pushviz.pipeline.jobs import Failed, Job, NotReady, Pending, Priority, Ready, Result

T = TypeVar("T")
K = TypeVar("K")
RequestedJobs = Mapping[Job[Any], Priority]
SLIGHT_SECONDS = 0.02


class Executor(Protocol):
    """Decides where a job runs."""

    def result(self, job: Job[T], max_inline_seconds: float) -> Result[T]:
        """What is known of the job, after running it inline if that takes at most `max_inline_seconds` seconds."""

    def request(self, visitor: Hashable, jobs: RequestedJobs, lease: float) -> None:
        """Work on these pending jobs, and no others of this visitor's, for up to `lease` seconds."""

    def waiting_visitors(self) -> int:
        """How many visitors are waiting. Nobody waits for what is only prefetched."""


class InlineExecutor:
    """Runs every job at once, in this process, so nothing is ever pending: for tests and the command line."""

    def result(self, job: Job[T], max_inline_seconds: float) -> Result[T]:
        return job.run()

    def request(self, visitor: Hashable, jobs: RequestedJobs, lease: float) -> None:
        pass

    def waiting_visitors(self) -> int:
        return 0


@dataclass(frozen=True)
class LowPriority:
    """For exports: runs only the slightest jobs inline, and puts the rest behind every visitor's pictures."""

    executor: Executor

    def result(self, job: Job[T], max_inline_seconds: float) -> Result[T]:
        return self.executor.result(job, min(max_inline_seconds, SLIGHT_SECONDS))

    def request(self, visitor: Hashable, jobs: RequestedJobs, lease: float) -> None:
        self.executor.request(visitor, dict.fromkeys(jobs, Priority.BACKGROUND), lease)

    def waiting_visitors(self) -> int:
        return self.executor.waiting_visitors()


class Results:
    """Hands out results, and notes in `waiting` the jobs that are pending.

    Each picture may be computed inline for `picture_seconds`, and all curves together for `curve_seconds`.
    """

    def __init__(self, executor: Executor, picture_seconds: float = 0.15, curve_seconds: float = 0.08) -> None:
        self.executor, self.picture_seconds, self.curve_seconds = executor, picture_seconds, curve_seconds
        self.waiting: dict[Job[Any], Priority] = {}

    def need(self, job: Job[T]) -> T:
        return self.poll(job, Priority.PICTURE).require()

    def poll(self, wanted: "Job[T] | Build[T]", priority: Priority = Priority.CURVE) -> Result[T]:
        """A build gives its jobs their priorities itself, and is ready only if none of them is pending."""
        return self._poll_job(wanted, priority) if isinstance(wanted, Job) else self._poll_build(wanted)

    def _poll_job(self, job: Job[T], priority: Priority) -> Result[T]:
        budgets = {Priority.PICTURE: self.picture_seconds, Priority.CURVE: self.curve_seconds}
        is_new = priority == Priority.CURVE and isinstance(job.known(), Pending)
        start = time.thread_time()
        result = self.executor.result(job, budgets.get(priority, -math.inf))
        if isinstance(result, Pending):
            self._wait_for(job, priority)
        elif is_new:
            self.curve_seconds -= max(job.seconds, time.thread_time() - start)
        return result

    def _poll_build(self, build: "Build[T]") -> Result[T]:
        inner = Results(self.executor, self.picture_seconds, self.curve_seconds)
        result: Result[T]
        try:
            built = build(inner)
            result = Pending(built) if inner.waiting else Ready(built)
        except NotReady:
            result = Pending()
        except InputError as error:
            return Failed(str(error))
        self.curve_seconds = inner.curve_seconds
        for job, priority in inner.waiting.items():
            self._wait_for(job, priority)
        return result

    def _wait_for(self, job: Job[Any], priority: Priority) -> None:
        self.waiting[job] = min(priority, self.waiting.get(job, priority))


Build: TypeAlias = Callable[[Results], T]


def ready_values(results: Mapping[K, Result[T]]) -> dict[K, T]:
    """Leaves out those that are pending, and raises if one has failed."""
    return {key: result.require() for key, result in results.items() if not isinstance(result, Pending)}


def postpone() -> NoReturn:
    """Ends a build when too few of its results have come to show anything."""
    raise NotReady


def remembered(key: Job[T], build: Build[T]) -> Build[T]:
    """The same build, whose finished value is cached as the result of `key`. That saves looking up all its jobs."""

    def from_cache(results: Results) -> T:
        if not isinstance(known := key.known(), Pending):
            return known.require()
        built = build(results)
        if not results.waiting:
            key.remember(Ready(built))
        return built

    return from_cache


@dataclass(frozen=True)
class Batch:
    """A long piece of work, such as an export: where its jobs run, and who is told the share that is done."""

    executor: Executor = field(default_factory=InlineExecutor)
    report: Callable[[float], None] = lambda share: None

    def part(self, start: float, end: float) -> "Batch":
        """A part that takes the whole from `start` to `end`."""
        return replace(self, report=lambda share: self.report(start + share * (end - start)))

    @contextmanager
    def turn(self, places: threading.Semaphore) -> Iterator[None]:
        """Hold one of the places. Waiting for it can be cancelled, like the work itself, by raising in `report`."""
        while not places.acquire(timeout=1):
            self.report(0)
        try:
            yield
        finally:
            places.release()

    def finish(self, builds: Sequence[Job[T] | Build[T]]) -> list[T]:
        """The value of each, once it is ready."""
        done: dict[int, T] = {}  # kept here, because the cache may be too small for a whole deck's results
        while len(done) < len(builds):
            results = Results(self.executor, curve_seconds=0.5)
            for index in [index for index in range(len(builds)) if index not in done]:
                match results.poll(builds[index], Priority.PICTURE):
                    case Ready(value):
                        done[index] = value
                        self.report(len(done) / len(builds))
                    case Failed(message):
                        raise InputError(message)
            # A build may ask for more jobs once these are done, so they count for only half of what is left.
            share, are_last = len(done) / len(builds), all(isinstance(build, Job) for build in builds)
            self.part(share, 1 if are_last else (share + 1) / 2)._wait(results.waiting)
        return [done[index] for index in range(len(builds))]

    def _wait(self, jobs: RequestedJobs) -> None:
        visitor, count = object(), len(jobs)
        while jobs := {job: jobs[job] for job in jobs if isinstance(self.executor.result(job, -math.inf), Pending)}:
            self.report(1 - len(jobs) / count)
            self.executor.request(visitor, jobs, lease=2)
            time.sleep(0.1)
