"""This module holds what the forms keep for a visitor from one run of the page to the next."""

import hashlib
import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, NamedTuple, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pushviz.errors import InputError
from pushviz.tables.options import TableError
from pushviz.tables.workbook import is_workbook
from pushviz.ui.internals import session_id
from pushviz.ui.upload_store import UPLOADS
from pushviz.ui.workers import UPLOAD_READER

T = TypeVar("T")
CACHED_NAMES = "cached_names"  # the key, in the session's state, of the names that have a cached value
UPLOAD_IN_USE = "upload_in_use"  # the key of a file's name, from the form to the end of the same run
MAX_QUICK_BYTES = 2**19  # of text, which take about 0.1 s to read
FILE_DROPPED = (
    "The server needed room for newer uploads, so it no longer has your file. "
    "Upload the file again, and your choices for it will return."
)


class Input(NamedTuple):
    """An input is a file that was uploaded, or text that was pasted."""

    content: bytes
    version: str  # a digest of the content, under which every choice about this input is kept

    @classmethod
    def of(cls, upload: UploadedFile | None, pasted: str) -> "Input | None":
        """Return the input, or None if there is none. If the server has dropped the file, the form says so."""
        if upload is None and not pasted.strip():
            clear_cache()
            return None
        content = UPLOADS.get(session_id(), upload.file_id) if upload else pasted.encode(errors="replace")
        if content is None:
            clear_cache()
            st.warning(FILE_DROPPED)
            return None
        return cls(content, hashlib.sha256(content).hexdigest()[:16])

    @property
    def is_slow_table(self) -> bool:
        """A workbook is compressed, so its size says little."""
        return len(self.content) > MAX_QUICK_BYTES or is_workbook(self.content)


def note_upload(upload: UploadedFile | None, form: str) -> None:
    """Record which file the form shows, and free the file that it showed before.

    The browser is told the file's name, so that it can send the file again if the session is lost.
    """
    st.session_state[UPLOAD_IN_USE] = upload.name if upload else None
    key, file_id = f"{form}_file_id", upload.file_id if upload else None
    if (earlier := st.session_state.get(key)) and earlier != file_id:
        UPLOADS.drop(session_id(), earlier)
    st.session_state[key] = file_id


def persistent(*key: object) -> dict[str, Any]:
    """Return the arguments that make a widget keep its value while it is not shown."""
    return {"key": "_".join(map(str, key)), "persist_state": "session"}


class _Outcome(NamedTuple):
    """An outcome is what a computation returned for a key, or else its reason for refusing."""

    key: object
    value: Any = None
    refusal: tuple[Any, ...] = ()  # the arguments of a TableError


def cached(name: str, key: object, compute: Callable[[], T], *, is_slow: bool = False) -> T:
    """Return the result of `compute`, which is called again only if the key changes or the server needs the memory.

    The page reruns with each choice, and a large file takes seconds to read. One value is kept for each name.
    """
    outcome = UPLOADS.get(session_id(), name)
    if outcome is None or outcome.key != key:
        try:
            outcome = _Outcome(key, in_worker(compute) if is_slow else compute())
        except TableError as error:  # The error itself is not kept, as its traceback holds the reader's variables.
            outcome = _Outcome(key, refusal=(error.problem, *error.remedies))
        except InputError as error:
            outcome = _Outcome(key, refusal=(str(error),))
        UPLOADS.put(session_id(), name, outcome, size=len(pickle.dumps(outcome)))
        st.session_state.setdefault(CACHED_NAMES, set()).add(name)
    if outcome.refusal:
        raise TableError(*outcome.refusal)
    return outcome.value


def clear_cache(*, keep: tuple[str, ...] = ()) -> None:
    """Free the memory of what was read. The visitor's choices stay."""
    for name in st.session_state.get(CACHED_NAMES, set()).difference(keep):
        UPLOADS.drop(session_id(), name)


def in_worker(compute: Callable[[], T]) -> T:
    """Compute the result outside the server's process, and wait for it. The result is not cached."""
    try:
        return UPLOAD_READER.submit(compute).result()
    except BrokenExecutor:
        UPLOAD_READER.stop()
        raise InputError(
            "Reading the file stopped unexpectedly, perhaps for lack of memory. Try a smaller one."
        ) from None
