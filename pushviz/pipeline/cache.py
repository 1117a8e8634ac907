"""One cache for all jobs, bounded in bytes. Its keys are the inputs themselves, never a visitor."""

import multiprocessing
import sys
import threading
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from pushviz.measures.target import Distribution

IS_WORKER = multiprocessing.current_process().name != "MainProcess"
WORKER_CAPACITY = 64 * 2**20  # a worker that records a screen must hold all its results, or repeat them for each frame
CAPACITY = WORKER_CAPACITY if IS_WORKER else 128 * 2**20
MAX_WEIGHED_ENTRIES = 64  # of a longer sequence, such as a table's rows, a sample stands for all
_WEIGHED: WeakValueDictionary[int, Distribution] = WeakValueDictionary()


def size_of(value: Any) -> int:
    """The bytes that `value` keeps alive.

    Shared parts count each time. A distribution counts once, as the thousand jobs of a sweep hold the same few.
    """
    if isinstance(value, Distribution):
        if id(value) in _WEIGHED:
            return 64
        _WEIGHED[id(value)] = value
    if isinstance(value, np.ndarray):
        return 128 + value.nbytes
    if isinstance(value, tuple | list):
        sample = value[:: 1 + len(value) // MAX_WEIGHED_ENTRIES]
        return 64 + 8 * len(value) + sum(map(size_of, sample)) * len(value) // max(len(sample), 1)
    if isinstance(value, dict):
        return sys.getsizeof(value) + sum(map(size_of, value.values()))
    if hasattr(value, "__dict__") and not callable(value):
        return 256 + sum(map(size_of, vars(value).values()))
    return sys.getsizeof(value)


CACHE: LRUCache[Any, Any] = LRUCache(CAPACITY, getsizeof=size_of)
CACHE_LOCK = threading.Condition()  # held while the cache is read or written
