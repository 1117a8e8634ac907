"""This module holds what the forms keep in a visitor's session from one run of the page to the next."""

import hashlib
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, NamedTuple, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pushviz.errors import InputError
from pushviz.tables.options import TableError
from pushviz.tables.workbook import is_workbook
from pushviz.ui.workers import UPLOAD_READER

T = TypeVar("T")
CACHE = "form_cache"  # its key in the session's state
UPLOAD_IN_USE = "upload_in_use"  # the key of a file's name, from the form to the end of the same run
MAX_QUICK_BYTES = 2**19  # of text, which take about 0.1 s to read


class Input(NamedTuple):
    """An input is a file that was uploaded, or text that was pasted."""

    content: bytes
    version: str  # a digest of the content, under which every choice about this input is kept

    @classmethod
    def of(cls, upload: UploadedFile | None, pasted: str) -> "Input":
        content = upload.getvalue() if upload else pasted.encode(errors="replace")
        return cls(content, hashlib.sha256(content).hexdigest()[:16])

    @property
    def is_slow_table(self) -> bool:
        """A workbook is compressed, so its size says little."""
        return len(self.content) > MAX_QUICK_BYTES or is_workbook(self.content)


def note_upload(upload: UploadedFile | None) -> None:
    """Tell the browser which file the form shows, so that it can send the file again if the session is lost."""
    st.session_state[UPLOAD_IN_USE] = upload.name if upload else None


def persistent(*key: object) -> dict[str, Any]:
    """Return the arguments that make a widget keep its value while it is not shown."""
    return {"key": "_".join(map(str, key)), "persist_state": "session"}


def cached(name: str, key: object, compute: Callable[[], T], *, is_slow: bool = False) -> T:
    """The page reruns with each choice, and a large file takes seconds to read. One value is kept for each name."""
    cache = st.session_state.setdefault(CACHE, {})
    if name not in cache or cache[name][0] != key:
        try:
            cache[name] = (key, in_worker(compute) if is_slow else compute(), None)
        except InputError as error:  # the error itself is not kept, as its traceback holds the reader's variables
            cache[name] = (
                key,
                None,
                (error.problem, *error.remedies) if isinstance(error, TableError) else (str(error),),
            )
    _, value, refusal = cache[name]
    if refusal:
        raise TableError(*refusal)
    return value


def clear_cache(*, keep: tuple[str, ...] = ()) -> None:
    """Free the memory of what was read. The visitor's choices stay."""
    st.session_state[CACHE] = {name: entry for name, entry in st.session_state.get(CACHE, {}).items() if name in keep}


def in_worker(compute: Callable[[], T]) -> T:
    """Compute the result outside the server's process, and wait for it. The result is not cached."""
    try:
        return UPLOAD_READER.submit(compute).result()
    except BrokenExecutor:
        UPLOAD_READER.stop()
        raise InputError(
            "Reading the file stopped unexpectedly, perhaps for lack of memory. Try a smaller one."
        ) from None
