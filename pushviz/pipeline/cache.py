"""One cache for all stages, bounded in bytes. Keys are the inputs themselves, never a visitor."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

MISSING: Any = object()


class Cache:
    """Least recently used entries go first. Callers that want one key at once share one computation."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.size = capacity, 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._computing: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return MISSING
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: Hashable, value: Any) -> None:
        size = size_of(key) + size_of(value)
        with self._lock:
            self.size += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = (value, size)
            while self.size > self.capacity:
                self.size -= self._entries.popitem(last=False)[1][1]

    def get_or_compute(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        if (value := self.get(key)) is not MISSING:
            return value
        with self._lock:
            turn = self._computing.setdefault(key, threading.Lock())
        try:
            with turn:
                if (value := self.get(key)) is MISSING:
                    self.put(key, value := compute())
                return value
        finally:
            with self._lock:
                self._computing.pop(key, None)


def size_of(value: Any) -> int:
    """The bytes that `value` keeps alive, counting shared parts each time."""
    if isinstance(value, np.ndarray):
        return 128 + value.nbytes
    if isinstance(value, tuple | list):
        return 64 + sum(map(size_of, value))
    if hasattr(value, "__dict__") and not callable(value):
        return 256 + sum(map(size_of, vars(value).values()))
    return sys.getsizeof(value)


CACHE = Cache(capacity=128 * 2**20)
