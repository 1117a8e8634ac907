"""The app's executor: a few low-priority processes, shared fairly between visitors.

Each visitor holds a wish list on a short lease. A new list replaces the old one and an expired one is forgotten,
so work for a scenario that nobody looks at is not started, and is stopped if it has been.
"""

import logging
import os
import signal
import threading
import time
from collections.abc import Hashable
from concurrent.futures import BrokenExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import loky
from cachetools import TTLCache

from pushviz.pipeline.jobs import Failed, Job, Pending, Priority, Ready, Result
from pushviz.pipeline.results import RequestedJobs

T = TypeVar("T")
MAX_WORKERS = 4
LOW_PRIORITY = 15  # as a niceness
TRIES = 3  # of a job whose worker dies
FAILURE_SECONDS = 20  # after which a job that broke is tried afresh
GRACE_SECONDS = 4.0  # between looks at whether a running job is still wanted; a new worker takes half as long
IDLE_SECONDS = 1800  # after which a worker gives its memory back
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
NUMPY_ONLY = {f"POT_BACKEND_DISABLE_{name}": "1" for name in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW")}
CRASHED = Failed("A background computation stopped unexpectedly. Try again in a moment; the server’s log has details.")
log = logging.getLogger(__name__)


@dataclass
class _JobQueue:
    jobs: dict[Job[Any], Priority]  # in the order in which they should run
    expires: float


class _Worker:
    """One process, started when it is first needed."""

    def __init__(self, niceness: int) -> None:
        self._new = partial(
            loky.ProcessPoolExecutor,
            max_workers=1,
            timeout=IDLE_SECONDS,
            initializer=_prepare_worker,
            initargs=(niceness,),
            env=ONE_THREAD | NUMPY_ONLY,
        )
        self.executor = self._new()

    def replace(self) -> None:
        self.executor.shutdown(kill_workers=True)
        self.executor = self._new()


class Pool:
    def __init__(self, workers: int | None = None) -> None:
        """By default a worker for each core that this process, or its container, may use.

        One more draws pictures only, and at normal priority, so that no picture waits for a slow curve.
        """
        count = min(loky.cpu_count(), MAX_WORKERS) if workers is None else workers
        self._queues: dict[Hashable, _JobQueue] = {}  # the visitor who has waited longest first
        self._running: set[Job[Any]] = set()
        self._broken: TTLCache[Job[Any], Failed] = TTLCache(1024, FAILURE_SECONDS)
        self._changed = threading.Condition()
        self._unstarted = [Priority.PICTURE, *[Priority.BACKGROUND] * count] if count else []

    def result(self, job: Job[T], max_inline_seconds: float) -> Result[T]:
        if not isinstance(known := job.known(), Pending):
            return known
        if job.cost <= max_inline_seconds:
            return job.run()
        with self._changed:
            return self._broken.get(job, known)

    def request(self, visitor: Hashable, jobs: RequestedJobs, lease: float) -> None:
        """Urgent and cheap jobs go first."""
        ordered = dict(sorted(jobs.items(), key=lambda entry: (entry[1], entry[0].cost)))
        with self._changed:
            self._queues[visitor] = _JobQueue(ordered, time.monotonic() + lease)
            while self._unstarted:
                threading.Thread(target=self._serve, args=(self._unstarted.pop(),), daemon=True).start()
            self._changed.notify_all()

    def waiting_visitors(self) -> int:
        with self._changed:
            return len(self._live_queues())

    def take(self, down_to: Priority = Priority.BACKGROUND) -> Job[Any] | None:
        """The next job to run: anyone's picture before anyone's curve, and otherwise visitors in turn."""
        with self._changed:
            firsts = [
                (visitor, job)
                for visitor, queue in self._live_queues().items()
                if (job := next((job for job in queue.jobs if job not in self._running), None))
                and queue.jobs[job] <= down_to
            ]
            if not firsts:
                return None
            visitor, job = min(firsts, key=lambda first: self._queues[first[0]].jobs[first[1]] != Priority.PICTURE)
            self._queues[visitor] = self._queues.pop(visitor)
            self._running.add(job)
            return job

    def _live_queues(self) -> dict[Hashable, _JobQueue]:
        now = time.monotonic()
        self._queues = {visitor: queue for visitor, queue in self._queues.items() if queue.jobs and queue.expires > now}
        return self._queues

    def _is_requested(self, job: Job[Any]) -> bool:
        with self._changed:
            return any(job in queue.jobs for queue in self._live_queues().values())

    def _serve(self, down_to: Priority) -> None:
        """One worker's life. It has an executor to itself, so that it can be stopped without harming the others."""
        worker = _Worker(0 if down_to == Priority.PICTURE else LOW_PRIORITY)
        while True:
            with self._changed:
                job = self._changed.wait_for(lambda: self.take(down_to))
            assert job is not None
            if isinstance(job.known(), Pending):
                self._run(job, worker)
            with self._changed:
                self._running.remove(job)
                for queue in self._queues.values():
                    queue.jobs.pop(job, None)

    def _run(self, job: Job[Any], worker: _Worker) -> None:
        for _ in range(TRIES):
            try:
                future = worker.executor.submit(_run_in_worker, job)
                while not wait([future], timeout=GRACE_SECONDS).done:
                    if not self._is_requested(job):
                        worker.replace()
                        return
                job.remember(future.result())
                return
            except BrokenExecutor:
                log.warning("A worker died while running %s.", job.function.__name__)
                worker.replace()
            except Exception:
                log.exception("%s failed.", job.function.__name__)
                break
        with self._changed:
            self._broken[job] = CRASHED


def _prepare_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops its workers
    if hasattr(os, "nice"):
        os.nice(niceness)


def _run_in_worker(job: Job[T]) -> Ready[T] | Failed:
    return job.run()
