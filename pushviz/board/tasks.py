"""Slow work that a visitor asked for, on a thread of its own so that the page stays live."""

import logging
import threading
import time
from collections.abc import Callable

from cachetools import TTLCache

from pushviz.board.exports import File
from pushviz.board.messages import Notice
from pushviz.errors import InputError
from pushviz.pipeline.cache import size_of
from pushviz.pipeline.results import Batch, Executor, LowPriority

LEASE_SECONDS = 90.0  # browsers slow a hidden tab's timers to one a minute
MAX_UNDER_WAY = 64  # for all visitors together; most of them only wait their turn
MAX_UNCOLLECTED_BYTES = 128 * 2**20  # likewise

_UNDER_WAY = threading.Semaphore(MAX_UNDER_WAY)
_UNCOLLECTED: TTLCache[object, File | Notice] = TTLCache(MAX_UNCOLLECTED_BYTES, 600, getsizeof=size_of)
_UNCOLLECTED_LOCK = threading.Lock()


class _Abandoned(Exception):
    pass


class Task:
    """It stops by itself unless it is renewed, and its file is dropped unless it is collected."""

    def __init__(self, label: str, job: Callable[[Batch], File | Notice], executor: Executor) -> None:
        if not _UNDER_WAY.acquire(blocking=False):
            raise InputError("The server is making as many files as it can. Try again in a minute.")
        self.label, self.share, self._is_done = label, 0.0, False
        self.renew()
        threading.Thread(target=self._run, args=(job, Batch(LowPriority(executor), self._report)), daemon=True).start()

    def renew(self) -> None:
        self._expires = time.monotonic() + LEASE_SECONDS

    def collect(self) -> File | Notice | None:
        """None while it is under way."""
        if not self._is_done:
            return None
        with _UNCOLLECTED_LOCK:
            return _UNCOLLECTED.pop(self, self._stopped)

    @property
    def _stopped(self) -> Notice:
        return Notice(f"{self.label} was stopped, because this page lost contact with the server.", is_error=True)

    def _report(self, share: float) -> None:
        if time.monotonic() > self._expires:
            raise _Abandoned
        self.share = share

    def _run(self, job: Callable[[Batch], File | Notice], batch: Batch) -> None:
        outcome = self._outcome(job, batch)
        with _UNCOLLECTED_LOCK:
            _UNCOLLECTED[self] = outcome
        _UNDER_WAY.release()
        self._is_done = True

    def _outcome(self, job: Callable[[Batch], File | Notice], batch: Batch) -> File | Notice:
        try:
            outcome = job(batch)
        except InputError as error:
            return Notice(str(error), is_error=True)
        except _Abandoned:
            return self._stopped
        except Exception:
            logging.getLogger(__name__).exception("%s failed.", self.label)
            return Notice(f"{self.label} failed unexpectedly. The server’s log has details.", is_error=True)
        if size_of(outcome) > MAX_UNCOLLECTED_BYTES:
            return Notice(
                f"The file would be over {MAX_UNCOLLECTED_BYTES >> 20} MB. Make it with the pushviz command instead.",
                True,
            )
        return outcome
