"""What a user can tell the reader, and the refusals that say which option would help."""

import re
import shlex
from dataclasses import dataclass
from typing import NamedTuple

from pushviz.errors import InputError


class LineRange(NamedTuple):
    """Counted from 1, with both ends included."""

    first: int = 1
    last: int | None = None

    def __str__(self) -> str:
        return f"{self.first}:{self.last or ''}"


@dataclass(frozen=True)
class Options:
    """Each field is a flag of `pushviz solve` and a control of the form. None leaves the matter to the reader."""

    header: int | None = None  # the line of the names, or 0 if there are none
    separator: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    lines: LineRange | None = None
    missing: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # values that are data, although they look like a code or the label of a total
    skip_bad_rows: bool = False
    ragged_rows: bool = False
    ignore_marks: bool = False


class Remedy(NamedTuple):
    """One answer to a refusal. It sets an option, or adds to one that holds several values."""

    label: str
    option: str
    value: bool | int | str | LineRange | tuple[str, ...] = True

    @property
    def flags(self) -> str:
        """
        >>> Remedy("", "keep", ("-200", "Grand total")).flags
        "--keep=-200 --keep='Grand total'"
        """
        flag = "--" + self.option.replace("_", "-")
        match self.value:
            case bool():
                return flag
            case LineRange() | int() | str():
                return f"{flag} {self.value}"
            case values:
                return " ".join(f"{flag}={shlex.quote(value)}" for value in values)


SKIP_BAD_ROWS = Remedy("Leave out such rows", "skip_bad_rows")


class TableError(InputError):
    """A refusal with remedies. Its text gives each one's flags, and the form gives each a button."""

    def __init__(self, problem: str, *remedies: Remedy) -> None:
        self.problem, self.remedies = problem, remedies
        answers = ", or ".join(f"{each.label[0].lower()}{each.label[1:]} ({each.flags})" for each in remedies)
        super().__init__(f"{problem} You can {answers}." if remedies else problem)


def line_range(text: str) -> LineRange:
    """
    >>> line_range("3:120"), line_range("3:")
    (LineRange(first=3, last=120), LineRange(first=3, last=None))
    """
    if found := re.fullmatch(r"\s*([0-9]{0,9})\s*[:–-]\s*([0-9]{0,9})\s*", text):
        first, last = int(found[1] or 1), int(found[2]) if found[2] else None
        if first >= 1 and (last is None or last >= first):
            return LineRange(first, last)
    raise InputError(f"“{text}” is not a range of lines. Give the first and the last, as in 3:120, or 3: for the rest.")
