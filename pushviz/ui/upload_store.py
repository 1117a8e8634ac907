"""This module keeps all visitors' uploaded files, and what has been read from them, within one memory budget."""

import ctypes
import platform
import threading
from typing import Any, NamedTuple

from cachetools import LRUCache

MAX_BYTES = 256 * 2**20
LARGE_BYTES = 2**20


class _Entry(NamedTuple):
    value: Any
    size: int


class UploadStore:
    """The store holds named values for each session. When it is full, it drops those used longest ago."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._entries: LRUCache[tuple[str, str], _Entry] = LRUCache(max_bytes, getsizeof=lambda entry: entry.size)
        # Streamlit can end a session from the garbage collector, and so in a thread that already holds the lock.
        self._lock = threading.RLock()

    def put(self, session: str, name: str, value: Any, size: int) -> None:
        with self._lock:
            self._entries[session, name] = _Entry(value, min(size, int(self._entries.maxsize)))
        _return_free_memory(size)

    def get(self, session: str, name: str) -> Any:
        """Return the value, or None if it has been dropped."""
        with self._lock:
            entry = self._entries.get((session, name))
        return entry.value if entry else None

    def drop(self, session: str, name: str) -> None:
        with self._lock:
            size = self._entries.pop((session, name), _Entry(None, 0)).size
        _return_free_memory(size)

    def drop_session(self, session: str) -> None:
        with self._lock:
            names = [name for owner, name in list(self._entries) if owner == session]
        for name in names:
            self.drop(session, name)


def _return_free_memory(size: int) -> None:
    """After a large value has come or gone, make glibc return the freed memory, which it would otherwise keep."""
    if size > LARGE_BYTES and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


UPLOADS = UploadStore()
