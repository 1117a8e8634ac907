"""A workbook's sheet as CSV text.

The workbook is opened in a process of its own. A few bytes can describe a sheet of billions of cells, and calamine
ends the process that cannot find memory for them.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from pushviz.errors import InputError
from pushviz.tables.limits import MAX_CELLS, MAX_UNPACKED_BYTES, WORKBOOK_MEMORY, WORKBOOK_SECONDS

CONVERTER = Path(__file__).with_name("sheet_to_csv.py")
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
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
    request = request | {"max_cells": MAX_CELLS, "memory": WORKBOOK_MEMORY}
    command = [sys.executable, "-P", str(CONVERTER), json.dumps(request)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=WORKBOOK_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        raise InputError(f"The workbook did not open within {WORKBOOK_SECONDS} s. Save the sheet as CSV.") from None
    except subprocess.CalledProcessError:
        raise InputError(TOO_LARGE) from None
    text, _, last_line = done.stdout.decode().rpartition("\n")
    report = json.loads(last_line)
    problems = {
        "size": TOO_LARGE,
        "damage": UNREADABLE,
        "password": "The workbook is protected by a password. Save a copy without one.",
    }
    if "problem" in report:
        raise InputError(problems[report["problem"]])
    return report, text
