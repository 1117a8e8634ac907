"""A bounded pool of low-priority processes, shared fairly between visitors.

Each visitor holds a wish list on a short lease. A new list replaces the old one and an expired one
is forgotten, so work for a scenario that nobody looks at any more is never started.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pushviz.pipeline.cache import CACHE, MISSING
from pushviz.pipeline.jobs import Failure, Job, Results, Urgency

T = TypeVar("T")
MOST_WORKERS = 4
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
NUMPY_ONLY = {f"POT_BACKEND_DISABLE_{name}": "1" for name in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW")}


@dataclass
class _Wishes:
    jobs: list[tuple[Urgency, Job[Any]]]  # the next one last
    expires: float


class Pool:
    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._wishes: dict[Hashable, _Wishes] = {}  # the visitor who has waited longest first
        self._running: set[Job[Any]] = set()
        self._changed = threading.Condition()
        self._started = False

    def want(self, visitor: Hashable, jobs: Mapping[Job[Any], Urgency], lease: float) -> None:
        """Replace a visitor's wish list. Urgent and cheap jobs go first."""
        queue = sorted(((urgency, job) for job, urgency in jobs.items()), key=lambda entry: (entry[0], entry[1].cost))
        with self._changed:
            self._wishes[visitor] = _Wishes(queue[::-1], time.monotonic() + lease)
            if not self._started:
                self._started = True
                for _ in range(self.workers):
                    threading.Thread(target=self._serve, daemon=True).start()
            self._changed.notify_all()

    def busy_visitors(self) -> int:
        with self._changed:
            return sum(bool(wishes.jobs) and wishes.expires > time.monotonic() for wishes in self._wishes.values())

    def settle(self, build: Callable[[Results], T], progress: Callable[[float], None] = lambda share: None) -> T:
        """Call `build` until it has had every result that it asks for."""
        visitor = object()
        while True:
            built = build(results := Results(budget=0.5))
            if not (waiting := results.waiting):
                return built
            while waiting := {job: urgency for job, urgency in waiting.items() if CACHE.get(job) is MISSING}:
                progress(1 - len(waiting) / len(results.waiting))
                self.want(visitor, waiting, lease=5)
                with self._changed:
                    self._changed.wait(timeout=0.5)

    def _next(self) -> Job[Any] | None:
        now = time.monotonic()
        for visitor, wishes in list(self._wishes.items()):
            while wishes.jobs and ((job := wishes.jobs[-1][1]) in self._running or CACHE.get(job) is not MISSING):
                wishes.jobs.pop()
            if not wishes.jobs or wishes.expires < now:
                del self._wishes[visitor]
        if not self._wishes:
            return None
        visitor = min(self._wishes, key=lambda visitor: self._wishes[visitor].jobs[-1][0] != Urgency.PICTURE)
        self._wishes[visitor] = self._wishes.pop(visitor)
        return self._wishes[visitor].jobs.pop()[1]

    def _serve(self) -> None:
        process = _start_worker()
        while True:
            with self._changed:
                while (job := self._next()) is None:
                    self._changed.wait()
                self._running.add(job)
            if process.poll() is not None:
                process = _start_worker()
            CACHE.put(job, _ask(process, job))
            with self._changed:
                self._running.remove(job)
                self._changed.notify_all()


def _start_worker() -> subprocess.Popen[bytes]:
    # Not multiprocessing, which would run the server's main script again in each worker.
    path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | ONE_THREAD | NUMPY_ONLY | {"PYTHONPATH": os.pathsep.join(path)}
    command = [sys.executable, "-P", "-m", "pushviz.pipeline.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _ask(process: subprocess.Popen[bytes], job: Job[Any]) -> Any:
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(pickle.dumps(job))
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        process.kill()
        process.wait()
        return Failure(
            "A background computation stopped unexpectedly. Try other settings; the server's log has details."
        )


POOL = Pool(workers=min(os.cpu_count() or 1, MOST_WORKERS))
