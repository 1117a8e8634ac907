"""One cache for all jobs, bounded in bytes. Its keys are the inputs themselves, never a visitor."""

import multiprocessing
import sys
import threading
from typing import Any

import numpy as np
from cachetools import LRUCache

IS_WORKER = multiprocessing.current_process().name != "MainProcess"
CAPACITY = (16 if IS_WORKER else 128) * 2**20


def size_of(value: Any) -> int:
    """The bytes that `value` keeps alive, counting shared parts each time."""
    if isinstance(value, np.ndarray):
        return 128 + value.nbytes
    if isinstance(value, tuple | list):
        return 64 + sum(map(size_of, value))
    if hasattr(value, "__dict__") and not callable(value):
        return 256 + sum(map(size_of, vars(value).values()))
    return sys.getsizeof(value)


CACHE: LRUCache[Any, Any] = LRUCache(CAPACITY, getsizeof=size_of)
CACHE_LOCK = threading.Condition()  # held while the cache is read or written
