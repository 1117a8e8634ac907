"""A job's `seconds` is a guess. These are the guesses corrected by what jobs of the same kind really took."""

import threading
from dataclasses import is_dataclass
from typing import Any

from cachetools import TTLCache

from pushviz.measures.target import Distribution
from pushviz.pipeline.jobs import Job

MIN_SECONDS = 0.001  # so that a guess of zero can be scaled
MIN_OVERRUN = 0.04  # seconds beyond twice the guess; less is noise, or the first use of a library
REMEMBERED_SECONDS = 600


class Estimates:
    def __init__(self) -> None:
        self._factors: TTLCache[tuple[Any, ...], float] = TTLCache(1024, REMEMBERED_SECONDS)
        self._lock = threading.Lock()

    def seconds(self, job: Job[Any]) -> float:
        kind = _kind(job)
        with self._lock:
            return max(job.seconds, MIN_SECONDS) * self._factors[kind] if kind in self._factors else job.seconds

    def record(self, job: Job[Any], seconds: float) -> None:
        if seconds > 2 * self.seconds(job) + MIN_OVERRUN:
            kind = _kind(job)
            with self._lock:
                self._factors[kind] = seconds / max(job.seconds, MIN_SECONDS)


def _kind(job: Job[Any]) -> tuple[Any, ...]:
    """Its function and the classes of its distributions, so that one slow target does not count against the rest."""
    return job.function, *_distribution_classes(job.arguments)


def _distribution_classes(value: Any) -> list[type]:
    if isinstance(value, Distribution):
        return [type(value)]
    parts = value if isinstance(value, tuple) else tuple(vars(value).values()) if is_dataclass(value) else ()
    return [found for part in parts for found in _distribution_classes(part)]
