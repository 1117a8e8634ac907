"""A text file's bytes to lines."""

import re

from ftfy import guess_bytes

from pushviz.errors import InputError
from pushviz.tables.limits import MAX_LINE_LENGTH, MAX_ROWS, too_many_rows

MAX_LINES = 2 * MAX_ROWS + 1000  # a blank line may follow each row
LEGACY_ENCODINGS = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}
OTHER_FORMATS = {
    "JSON": re.compile(r'\s*(\{\s*"|\[\s*[\[{])'),
    "HTML": re.compile(r"\s*<(!doctype html|html|.*?<table|table)\b", re.IGNORECASE | re.DOTALL),
    "XML": re.compile(r"\s*<\?xml"),
    "LaTeX": re.compile(r".*?\\begin\{(tabular|longtable)", re.DOTALL),
}
OPENING = 100_000  # characters, in which a format shows itself


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding is a guess."""
    try:
        text, encoding = guess_bytes(content)
    except UnicodeError:
        raise InputError("The file's text is cut short or damaged. Save it again as CSV (UTF-8).") from None
    if "\0" in text:  # instruments pad their lines with it
        text = re.sub(r"(?<=[^\0\r\n])\0++(?=[\r\n])", "", text.rstrip("\0"))
    if "\0" in text:
        raise InputError("The file is not a table of text. Save it as CSV (UTF-8) or .xlsx.")
    if encoding not in LEGACY_ENCODINGS:
        return text.lstrip("\ufeff"), []
    return text, [f"Read the text as {LEGACY_ENCODINGS[encoding]}. If the names look wrong, save the file as UTF-8."]


def check_format(text: str) -> None:
    for name, pattern in OTHER_FORMATS.items():
        if pattern.match(text[:OPENING]):
            raise InputError(f"The file is {name}, which is not read. Save as CSV, or paste just the table’s cells.")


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


def first_lines(content: bytes, count: int, width: int) -> list[str]:
    """Each cut to `width` characters."""
    return [line[:width] for line in lines_of(decode(content)[0].rstrip())[:count]]
