"""Slow work that a visitor asked for, on a thread of its own so that the page stays live."""

import logging
import threading
import time
from collections.abc import Callable

from pushviz.board.exports import File
from pushviz.board.messages import Notice
from pushviz.errors import InputError
from pushviz.pipeline.results import Batch, Executor

LEASE_SECONDS = 90.0  # browsers slow a hidden tab's timers to one a minute


class _Abandoned(Exception):
    pass


class Task:
    """It stops by itself unless it is renewed, so work that nobody waits for does not go on."""

    def __init__(self, label: str, job: Callable[[Batch], File | Notice], executor: Executor) -> None:
        self.label, self.share = label, 0.0
        self.outcome: File | Notice | None = None
        self.renew()
        threading.Thread(target=self._run, args=(job, Batch(executor, self._report)), daemon=True).start()

    def renew(self) -> None:
        self._expires = time.monotonic() + LEASE_SECONDS

    def _report(self, share: float) -> None:
        if time.monotonic() > self._expires:
            raise _Abandoned
        self.share = share

    def _run(self, job: Callable[[Batch], File | Notice], batch: Batch) -> None:
        try:
            self.outcome = job(batch)
        except InputError as error:
            self.outcome = Notice(str(error), is_error=True)
        except _Abandoned:
            self.outcome = Notice(f"{self.label} was stopped, because this page was away.", is_error=True)
        except Exception:
            logging.getLogger(__name__).exception("%s failed.", self.label)
            self.outcome = Notice(f"{self.label} failed unexpectedly. The server’s log has details.", is_error=True)
