"""This module writes a file so that it is never left half-written, and checks beforehand that it can be written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pushviz.errors import InputError


def check_writable(path: Path) -> None:
    """Raise an error if the file could not be written now, so that no work is spent on it. Nothing is changed."""
    with _temporary_beside(path) as temporary:
        temporary.touch()
    if path.is_file():
        try:
            path.open("r+b").close()
            path.replace(path)  # Windows refuses this while any other program has the file open.
        except PermissionError:
            raise InputError(
                f"'{path}' cannot be replaced, because it is open in another program or is read-only. "
                "Close it, or choose another name."
            ) from None


def write_atomically(path: Path, content: bytes) -> None:
    """Write the file in one step, so that `path` holds either what it held before or all of `content`."""
    with _temporary_beside(path) as temporary:
        temporary.write_bytes(content)
        temporary.replace(path)


@contextmanager
def _temporary_beside(path: Path) -> Iterator[Path]:
    """Yield the path of a temporary file, and delete the file afterwards. An error names the user's file instead."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        try:
            yield temporary
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
