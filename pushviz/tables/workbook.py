"""A workbook's sheet as CSV text.

The workbook is opened in a process of its own, because a few bytes can describe a sheet of billions of cells. That
process counts the cells first. In case a file misleads the count, the process is stopped if it takes too much memory.
"""

import io
import json
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from pushviz.errors import InputError
from pushviz.tables.limits import MAX_CELLS, MAX_UNPACKED_BYTES, WORKBOOK_MEMORY, WORKBOOK_SECONDS

CONVERTER = Path(__file__).with_name("sheet_to_csv.py")
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WATCH_SECONDS = 0.01  # This is the time between two looks at the memory of the process.
TOO_LARGE = (
    f"The sheet spans more than the limit of {MAX_CELLS:,} cells, or is too large to open. "
    "Copy the columns that you need to a new workbook, or save it as CSV."
)
UNREADABLE = "The file is not a readable workbook. Save it again as .xlsx or .csv; unpack a .zip first."


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_EXCEL))


def sheet_names(content: bytes) -> list[str]:
    """The visible sheets, then the hidden ones."""
    return _convert(content, {"names_only": True})[0]["sheets"]


def read_sheet(content: bytes, name: str | None) -> tuple[str, list[str]]:
    """The sheet's text and notes. With no name, the first sheet with numbers, visible ones first."""
    report, text = _convert(content, {"sheet": name})
    sheets, chosen = report["sheets"], report["sheet"]
    if chosen is None and name is not None:
        raise InputError(f"There is no sheet “{name}”. The sheets are: {', '.join(sheets)}.")
    if chosen is None:
        raise InputError("No sheet of the workbook has two columns of numbers.")
    if report["unsaved"] and not report["has_numbers"]:
        raise InputError(
            f"The formulas on the sheet “{chosen}” have no saved results, from cell {report['unsaved']} on. "
            "Open the workbook in a spreadsheet program and save it again."
        )
    if name is None and len(sheets) > 1:
        kind = "hidden sheet" if report["is_hidden"] else "sheet"
        return text, [f"Read the {kind} “{chosen}”, the first with numbers."]
    return text, []


def _convert(content: bytes, request: dict[str, Any]) -> tuple[dict[str, Any], str]:
    if content.startswith(ZIP):
        try:
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise InputError(UNREADABLE) from None
        if unpacked > MAX_UNPACKED_BYTES:
            raise InputError(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB. Save the table alone.")
    text, _, last_line = _run_converter(content, request | {"max_cells": MAX_CELLS}).decode().rpartition("\n")
    report = json.loads(last_line)
    problems = {
        "size": TOO_LARGE,
        "damage": UNREADABLE,
        "password": "The workbook is protected by a password. Save a copy without one.",
    }
    if "problem" in report:
        raise InputError(problems[report["problem"]])
    return report, text


def _run_converter(content: bytes, request: dict[str, Any]) -> bytes:
    """Return what the converter prints, unless it takes too much time or memory."""
    command, deadline = [sys.executable, "-P", str(CONVERTER), json.dumps(request)], time.monotonic() + WORKBOOK_SECONDS
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        output = thread.submit(process.communicate, content)
        try:
            while not wait([output], WATCH_SECONDS).done:
                if _memory_of(process.pid) > WORKBOOK_MEMORY:
                    raise InputError(TOO_LARGE)
                if time.monotonic() > deadline:
                    raise InputError(f"The workbook did not open within {WORKBOOK_SECONDS} s. Save the sheet as CSV.")
        finally:
            process.kill()
    if process.returncode:  # Calamine ends a process that cannot find memory.
        raise InputError(TOO_LARGE)
    return output.result()[0]


def _memory_of(pid: int) -> int:
    """Return the bytes that a process uses. On Windows, a virtual environment's Python does its work in a child."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        family = [process, *process.children()] if sys.platform == "win32" else [process]
        return sum(member.memory_info().rss for member in family)
    return 0
