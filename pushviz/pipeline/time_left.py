"""How long a visitor's remaining jobs will take, judged by how fast their earlier jobs were done."""

from collections.abc import Iterable
from typing import Any

from pushviz.pipeline.jobs import Job, Pending

TRUSTED_SECONDS = 3.0  # The jobs' own estimates count for as much as this many seconds of measuring.
MAX_INTERVAL = 5.0  # A browser that has not asked for longer than this was away, and its jobs were not running.


class TimeLeft:
    def __init__(self) -> None:
        self._jobs: list[Job[Any]] = []
        self._asked_at = self._elapsed = self._work_done = 0.0

    def seconds(self, waiting: Iterable[Job[Any]], now: float) -> float:
        """Estimate the seconds until the waiting jobs are done. Only the jobs that state their `work` count."""
        if self._jobs:
            self._elapsed += min(now - self._asked_at, MAX_INTERVAL)
            self._work_done += sum(job.work for job in self._jobs if not isinstance(job.known(), Pending))
        else:
            self._elapsed = self._work_done = 0.0
        self._jobs, self._asked_at = [job for job in waiting if job.work], now
        pace = (self._elapsed + TRUSTED_SECONDS) / (self._work_done + TRUSTED_SECONDS)
        return pace * sum(job.work for job in self._jobs)


def in_words(seconds: float) -> str:
    """Round a time as coarsely as an estimate deserves.

    >>> [in_words(seconds) for seconds in (0.3, 17, 80, 200)]
    ['a few seconds', 'about 15 seconds', 'about 1 minute', 'about 3 minutes']
    """
    if seconds < 7.5:
        return "a few seconds"
    if seconds < 57.5:
        return f"about {5 * round(seconds / 5)} seconds"
    minutes = round(seconds / 60)
    return f"about {minutes} minute{'s' * (minutes > 1)}"
