"""One worker process. It ends when the program that started it does, however that ends."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from types import ModuleType
from typing import TypeVar

import loky

T = TypeVar("T")
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
NUMPY_ONLY = {f"POT_BACKEND_DISABLE_{name}": "1" for name in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW")}


class Worker:
    """Its process starts with the first job, and gives its memory back after `idle_seconds` without one."""

    def __init__(self, niceness: int, idle_seconds: float, *, loads_pot: bool) -> None:
        # Nothing is ever sent. The system closes this end when this process dies, and the worker sees that.
        far_end, self._near_end = Pipe(duplex=False)
        self._new_executor = partial(
            loky.ProcessPoolExecutor,
            max_workers=1,
            timeout=idle_seconds,
            initializer=_prepare,
            initargs=(niceness, far_end, loads_pot),
            env=ONE_THREAD | NUMPY_ONLY,
        )
        self._executor: loky.ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    @property
    def is_started(self) -> bool:
        return self._executor is not None

    def start(self) -> Future[int]:
        """Before its first job, as loading the libraries takes a second."""
        return self.submit(os.getpid)

    def submit(self, work: Callable[[], T], min_niceness: int = 0) -> Future[T]:
        """The process keeps a raised niceness until it ends, as only root may lower one."""
        with self._lock:
            self._executor = self._executor or self._new_executor()
            return self._executor.submit(_run, work, min_niceness)

    def stop(self) -> None:
        """The next job starts a new process."""
        with self._lock:
            if self._executor:
                self._executor.shutdown(kill_workers=True)
            self._executor = None


def _prepare(niceness: int, parent: Connection, loads_pot: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    _raise_niceness(niceness)
    if loads_pot:
        _import_pot_alone()


def _run(work: Callable[[], T], min_niceness: int) -> T:
    _raise_niceness(min_niceness)
    return work()


def _raise_niceness(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(max(niceness - os.nice(0), 0))


def _exit_with(parent: Connection) -> None:
    with suppress(EOFError, OSError):
        parent.recv_bytes()
    os._exit(0)


def _import_pot_alone() -> None:
    """Without scikit-learn and POT's example data. W1 uses neither, and they cost over a second and 100 MB."""
    sys.modules["ot.datasets"] = ModuleType("ot.datasets")
    sys.modules["sklearn"] = None  # type: ignore[assignment]  # Python's way to say that a module is missing
    try:
        import_module("ot")
    finally:
        del sys.modules["sklearn"]
