"""The app's executor: a few worker processes, shared fairly between visitors.

Each visitor has a queue of jobs on a short lease. A new queue replaces the old one and an expired one is forgotten,
so work for a scenario that nobody looks at is not started, and is stopped if it has been.
"""

import logging
import math
import threading
import time
from collections.abc import Hashable
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

import loky
from cachetools import TTLCache

from pushviz.pipeline.estimates import Estimates
from pushviz.pipeline.jobs import Failed, Job, Pending, Priority, Result
from pushviz.pipeline.results import RequestedJobs
from pushviz.pipeline.worker import Worker

T = TypeVar("T")
MAX_WORKERS = 4
# At niceness 1 a worker gets almost half of a core that another program, such as a video call, also wants.
NICENESS, BACKGROUND_NICENESS = 1, 15
MANY_VISITORS = 8  # when this many wait, the server needs a whole core, and curves go to the background
IDLE_SECONDS, BACKGROUND_IDLE_SECONDS = 1800, 10
TRIES = 3  # of a job whose worker dies
FAILURE_SECONDS = 20  # after which a job that broke is tried afresh
GRACE_SECONDS = 4.0  # between looks at whether a running job is still wanted; a new worker starts in less
CRASHED = Failed("A background computation stopped unexpectedly. Try again in a moment; the server’s log has details.")
STOPPED = Failed("The server is stopping.")
log = logging.getLogger(__name__)


@dataclass
class _JobQueue:
    jobs: dict[Job[Any], Priority]  # in the order in which they should run
    expires: float


class Pool:
    def __init__(self, workers: int | None = None, *, is_background: bool = False) -> None:
        """By default a worker for each core that this process, or its container, may use.

        One more draws pictures only, and at normal priority, so that no picture waits for a slow curve.
        A background pool has none of those, leaves a core free, and gives way to everything else.
        """
        cores = min(loky.cpu_count(), MAX_WORKERS)
        self._count = (max(cores - 1, 1) if is_background else cores) if workers is None else workers
        self._is_background = is_background
        self._workers: list[Worker] = []
        self._queues: dict[Hashable, _JobQueue] = {}  # the visitor who has waited longest first
        self._running: set[Job[Any]] = set()
        self._broken: TTLCache[Job[Any], Failed] = TTLCache(1024, FAILURE_SECONDS)
        self._estimates = Estimates()
        self._changed = threading.Condition()
        self._is_stopped = False

    def start(self) -> list[Future[int]]:
        """Start the processes for curves now, rather than with their first jobs. Each future ends when one is ready."""
        self._add_workers()
        return [worker.start() for worker in self._workers[: self._count]]

    def stop(self) -> None:
        """For good."""
        with self._changed:
            self._is_stopped = True
        for worker in self._workers:
            worker.stop()

    def result(self, job: Job[T], max_inline_seconds: float) -> Result[T]:
        if not isinstance(known := job.known(), Pending):
            return known
        if job.seconds <= max_inline_seconds:
            steps = job.pending_steps()
            # A job's guess may or may not include those of its inputs, so the slowest step decides.
            if all(self._estimates.seconds(step) <= max_inline_seconds for step in steps):
                for step in steps:
                    start = time.thread_time()
                    step.run()
                    if (seconds := time.thread_time() - start) > max_inline_seconds:
                        self._estimates.record(step, seconds)
                return job.run()
        with self._changed:
            return STOPPED if self._is_stopped else self._broken.get(job, known)

    def request(self, visitor: Hashable, jobs: RequestedJobs, lease: float) -> None:
        """Urgent and cheap jobs go first."""
        ordered = in_order(jobs)
        self._add_workers()
        with self._changed:
            self._queues[visitor] = _JobQueue(ordered, time.monotonic() + lease)
            self._changed.notify_all()

    def waiting_visitors(self) -> int:
        with self._changed:
            return sum(min(queue.jobs.values()) < Priority.PREFETCH for queue in self._live_queues().values())

    def take(self, down_to: Priority = Priority.PREFETCH) -> Job[Any] | None:
        """The next job to run: anyone's picture first, what nobody has asked for yet last, else visitors in turn."""
        with self._changed:
            firsts = [
                (visitor, job)
                for visitor, queue in self._live_queues().items()
                if (job := next((job for job in queue.jobs if job not in self._running), None))
                and queue.jobs[job] <= down_to
            ]
            if not firsts:
                return None
            visitor, job = min(firsts, key=lambda first: _rank(self._queues[first[0]].jobs[first[1]]))
            self._queues[visitor] = self._queues.pop(visitor)
            self._running.add(job)
            return job

    def _live_queues(self) -> dict[Hashable, _JobQueue]:
        now = math.inf if self._is_stopped else time.monotonic()
        self._queues = {visitor: queue for visitor, queue in self._queues.items() if queue.jobs and queue.expires > now}
        return self._queues

    def _is_requested(self, job: Job[Any]) -> bool:
        with self._changed:
            return any(job in queue.jobs for queue in self._live_queues().values())

    def _add_workers(self) -> None:
        with self._changed:
            if self._workers or not self._count:
                return
            usual = (BACKGROUND_NICENESS, BACKGROUND_IDLE_SECONDS) if self._is_background else (NICENESS, IDLE_SECONDS)
            for _ in range(self._count):
                self._add(Worker(*usual, loads_pot=True), Priority.PREFETCH)
            if not self._is_background:
                self._add(Worker(0, IDLE_SECONDS, loads_pot=False), Priority.PICTURE)

    def _add(self, worker: Worker, down_to: Priority) -> None:
        self._workers.append(worker)
        threading.Thread(target=self._serve, args=(worker, down_to), daemon=True).start()

    def _serve(self, worker: Worker, down_to: Priority) -> None:
        def next_job() -> Job[Any] | None:
            # The worker for pictures takes a second to start, so until it has, any other free worker draws them.
            is_spare = down_to == Priority.PICTURE and not worker.is_started and len(self._running) < self._count
            return None if is_spare else self.take(down_to)

        while True:
            with self._changed:
                job = self._changed.wait_for(next_job)
                self._changed.notify_all()
            assert job is not None
            if isinstance(job.known(), Pending):
                gives_way = down_to > Priority.PICTURE and self.waiting_visitors() >= MANY_VISITORS
                self._run(job, worker, BACKGROUND_NICENESS if gives_way else 0)
            with self._changed:
                self._running.remove(job)
                for queue in self._queues.values():
                    queue.jobs.pop(job, None)

    def _run(self, job: Job[Any], worker: Worker, min_niceness: int) -> None:
        for _ in range(TRIES):
            try:
                future = worker.submit(job.run, min_niceness)
                while not wait([future], timeout=GRACE_SECONDS).done:
                    if not self._is_requested(job):
                        worker.stop()
                        return
                job.remember(future.result())
                return
            except Exception as error:
                if self._is_stopped:
                    return
                if not isinstance(error, BrokenExecutor):
                    log.exception("%s failed.", job.function.__name__)
                    break
                log.warning("A worker died while running %s.", job.function.__name__)
                worker.stop()
        with self._changed:
            self._broken[job] = CRASHED


def in_order(jobs: RequestedJobs) -> dict[Job[Any], Priority]:
    """Sort one visitor's jobs into the order in which they should run."""
    return {job: jobs[job] for job in sorted(jobs, key=lambda job: (jobs[job], job.turn, job.seconds / job.urgency))}


def _rank(priority: Priority) -> int:
    return {Priority.PICTURE: 0, Priority.PREFETCH: 2}.get(priority, 1)
