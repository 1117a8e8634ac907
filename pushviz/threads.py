"""Small matrix products run on one thread.

The BLAS library shares even a small product among all the cores, and then waits for the slowest of them. When other
programs keep the cores busy, that wait takes many times as long as the product itself.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import scipy.linalg  # noqa: F401  (SciPy has a BLAS of its own, which must be loaded before it can be found)
from threadpoolctl import ThreadpoolController, threadpool_limits

LARGE_PRODUCT = 5e8  # This many multiplications take long enough to gain from threads, even on busy cores.

_lock = threading.Lock()
_callers: set[int] = set()  # These Python threads are inside `one_thread` now.
_shared_limits: dict[str, int] = {}  # These are the limits from before the first of those threads came in.
_is_limited_throughout = threading.Event()


@contextmanager
def one_thread(multiplications: float = 0) -> Iterator[None]:
    """Limit BLAS to one thread inside a `with` block or a decorated function, and restore the caller's limits after it.

    If you say how many multiplications each product has, then large products keep the caller's threads.
    """
    caller = threading.get_ident()
    if _is_limited_throughout.is_set() or caller in _callers or multiplications >= LARGE_PRODUCT:
        yield
        return
    with ExitStack() as own_limits:
        with _lock:
            if not _callers:
                _shared_limits.update({library.filepath: library.num_threads for library in _blas().lib_controllers})
            own_limits.enter_context(_blas().limit(limits=1))
            _callers.add(caller)
        try:
            yield
        finally:
            with _lock:
                _callers.remove(caller)
                own_limits.close()
                _correct_shared_limits()


@contextmanager
def one_thread_throughout() -> Iterator[None]:
    """Limit BLAS to one thread for a whole server, so that its threads need not queue for the lock of `one_thread`."""
    with threadpool_limits(1):
        _is_limited_throughout.set()
        try:
            yield
        finally:
            _is_limited_throughout.clear()


def _correct_shared_limits() -> None:
    """Keep the limit for the callers that remain, or restore the original limit if the last caller has left.

    Some libraries have a limit for each thread, which every caller restores for itself. Others have one limit for the
    whole process, which overlapping calls would restore in the wrong order. A new thread can change only that kind.
    """
    wanted = {library: 1 if _callers else _shared_limits[library.filepath] for library in _blas().lib_controllers}
    for library, limit in wanted.items():
        if library.num_threads != limit:
            setter = threading.Thread(target=library.set_num_threads, args=(limit,))
            setter.start()
            setter.join()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
