"""A text file's bytes to lines."""

import re

from ftfy import guess_bytes

from pushviz.errors import InputError
from pushviz.tables.limits import MAX_LINE_LENGTH, MAX_ROWS, too_many_rows

MAX_LINES = 2 * MAX_ROWS + 1000  # a blank line may follow each row
LEGACY_ENCODINGS = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}
_NOT_WESTERN = re.compile("[\x81\x8d\x8f\x90\x9d]")  # the bytes that Windows-1252 leaves unused


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding is a guess."""
    try:
        text, encoding = guess_bytes(content)
    except UnicodeError:
        raise InputError("The file's text is cut short or damaged. Save it again as CSV (UTF-8).") from None
    if "\0" in text:
        raise InputError("The file is not a table of text. Save it as CSV (UTF-8) or .xlsx.")
    if encoding not in LEGACY_ENCODINGS:
        return text.lstrip("\ufeff"), []
    if found := _NOT_WESTERN.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(f"Line {line} is in an encoding other than UTF-8 or Windows-1252. Save the file as UTF-8.")
    return text, [f"Read the text as {LEGACY_ENCODINGS[encoding]}. If the names look wrong, save the file as UTF-8."]


def lines_of(text: str) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise too_many_rows()
    lines = text.split("\n")
    if len(longest := max(lines, key=len)) >= MAX_LINE_LENGTH:
        raise InputError(
            f"Line {lines.index(longest) + 1} has more than the limit of {MAX_LINE_LENGTH:,} characters. "
            "Put one point on each row."
        )
    return lines
