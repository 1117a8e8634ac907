"""The ways in which a line divides into cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pushviz.tables.limits import MAX_LINE_LENGTH
from pushviz.tables.numbers import is_number

MAX_CELL_LINES = 20
COMMENT = re.compile(r'\s*"?#+(\s|$)')
MAYBE_COMMENT = re.compile(r'\s*"?(#+|%+|//|!)')  # "#1" and "% change" may also label a row
_EMPTY = re.compile(r"(?<![^ ])(?![^ ])")  # between two spaces, or a space and an end of the line
TOUCHING = re.compile(r"(\.\d++(?:[eEdD][-+]\d+)?)(?=-\d*\.\d)")  # 21.1-0.6, where a minus sign fills the space
_GAP = re.compile(r"[ \t]{2,}")


class Row(NamedTuple):
    line: int  # the first, where a quoted cell runs over several
    text: str
    cells: list[str]
    is_unclosed: bool = False  # whether it ends inside quotation marks


@dataclass(frozen=True)
class Separator:
    name: str
    delimiter: str  # what stands between the cells of a line once it is `delimited`
    quote: str = '"'
    cuts: tuple[int, ...] = ()  # for aligned columns, the places between them
    width: int = 0  # for rows with one space between cells, how many cells they have
    splits_touching: bool = False

    @property
    def is_space(self) -> bool:
        """Prose divides at spaces as readily as data does, and an empty cell leaves no trace."""
        return self.name in ("spaces", "gaps", "aligned")

    def delimited(self, text: str) -> str:
        """The line as the csv module and pandas take it."""
        if self.splits_touching and "-" in text:
            text = TOUCHING.sub(r"\1 ", text)
        match self.name:
            case "spaces" if self.width and _EMPTY.search(text) and self._has_empty_cells(text):
                return _EMPTY.sub('""', text)
            case "spaces":
                return text.replace("\t", " ").strip(" ")
            case "gaps":
                return _GAP.sub("\t", text.strip(" \t"))
            case "aligned" if all(text[cut : cut + 1] in ("", " ") for cut in self.cuts):
                return "\t".join(text[start:end].strip() for start, end in pairwise([0, *self.cuts, len(text)]))
            case "aligned":
                return "\t".join(text.split())
        return text

    def _has_empty_cells(self, text: str) -> bool:
        """Whether the line has the full number of cells when every single space ends one, as pandas writes it."""
        return len(next(csv.reader([text], delimiter=" "))) == self.width

    def split(self, text: str) -> list[str]:
        return self.row(0, text).cells

    def row(self, line: int, text: str) -> Row:
        delimited = self.delimited(text)
        if self.quote not in delimited:  # several times faster
            cells = delimited.split(self.delimiter)
            return Row(line, text, list(map(str.strip, filter(None, cells) if self.delimiter == " " else cells)))
        # The reader asks for a second line only if the first ends inside quotation marks.
        reader = csv.reader((delimited, ""), delimiter=self.delimiter, quotechar=self.quote, skipinitialspace=True)
        return Row(line, text, list(map(str.strip, next(reader))), is_unclosed=reader.line_num > 1)

    def rows(self, lines: list[str], start: int = 1) -> Iterator[Row]:
        """The rows from line `start` on, without blank ones."""
        end = start - 1
        while end < len(lines):
            row = self.row(end + 1, lines[end])
            if row.is_unclosed and not COMMENT.match(row.text):
                row = self._continued(row, lines)
            end += 1 + row.text.count("\n")
            if any(row.cells) or row.is_unclosed:
                yield row

    def _continued(self, row: Row, lines: list[str]) -> Row:
        """The row with the lines that its quoted cell runs over, unless those are rows that a stray quote hides."""
        for end in range(row.line + 1, min(row.line + MAX_CELL_LINES, len(lines)) + 1):
            parts = lines[row.line - 1 : end]
            if len(text := "\n".join(parts)) >= MAX_LINE_LENGTH:
                break
            if self.quote in parts[-1] and not (joined := self.row(row.line, text)).is_unclosed:
                unquoted = [self.split(part.replace(self.quote, "")) for part in parts]
                is_whole = [len(cells) >= len(joined.cells) and any(map(is_number, cells)) for cells in unquoted]
                if is_whole[0] and any(is_whole[1:]):
                    break
                return joined
        return row


COMMA, SPACES, GAPS = Separator("comma", ","), Separator("spaces", " "), Separator("gaps", "\t")
ALIGNED = Separator("aligned", "\t")
# In order of preference: a comma may be a decimal mark, and a space part of a name.
SEPARATORS = {
    separator.name: separator
    for separator in (Separator("tab", "\t"), Separator("semicolon", ";"), Separator("bar", "|"), COMMA, SPACES, GAPS)
} | {ALIGNED.name: ALIGNED}


def aligned_to(lines: list[str]) -> Separator:
    """Columns that end wherever all of `lines` have a space."""
    length = max(map(len, lines))
    is_filled = (np.array([list(line.ljust(length)) for line in lines]) != " ").any(axis=0)
    return replace(ALIGNED, cuts=tuple((np.flatnonzero(is_filled[:-1] & ~is_filled[1:]) + 1).tolist()))
