"""Numbers as people write them."""

import re
from collections.abc import Iterable

from pushviz.tables.grid import Cell

MISSING = {
    "",
    "na",
    "n/a",
    "n.a.",
    "nan",
    "null",
    "none",
    "nil",
    "missing",
    "-",
    "--",
    "–",
    "—",
    "?",
    ".",
    "#n/a",
    "<na>",
    "\\n",
}
SPACES = " \u00a0\u202f\u2009'’"
_NUMBER = re.compile(
    rf"'?(?P<sign>[-+−–]?)(?P<before>[$€£¥]?)\s?(?P<digits>[-−]?[\d.,][\d.,{SPACES}]*?(?:[eE][-+−]?\d+)?)\s?(?P<after>[%$€£¥]?)"
)
_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 and 1.234
_WRITTEN = {
    mark: re.compile(
        rf"-?(\d*|[1-9]\d{{0,2}}(?:[{SPACES}{other}]\d{{2,3}})*[{SPACES}{other}]\d{{3}})(?:[{mark}](\d*))?([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in MISSING


def is_number(cell: Cell) -> bool:
    return parse(cell, ".") is not None or parse(cell, ",") is not None


def parse(cell: Cell, mark: str) -> float | None:
    """The number in `cell` if `mark` is the decimal mark, or None if it cannot be read so."""
    if isinstance(cell, float):
        return cell
    found = _WRITTEN[mark].fullmatch(cell) or _WRITTEN[mark].fullmatch(_bare(cell))
    if not found or not (found[1] or found[2]):
        return None
    whole = found[1] if found[1].isdigit() else re.sub(r"\D", "", found[1])
    return float(f"{'-' * found[0].startswith('-')}{whole or 0}.{found[2] or 0}{found[3] or ''}")


def unit_of(cell: Cell) -> str:
    """A currency or per cent sign."""
    return (
        "" if isinstance(cell, float) or (cell[0].isdigit() and cell[-1].isdigit()) else re.sub(r"[^%$€£¥]", "", cell)
    )


def is_ambiguous(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_EITHER_WAY.fullmatch(_bare(cell)))


def shown_mark(cells: Iterable[Cell]) -> str | None:
    """The decimal mark of the first cell that can be read in only one way."""
    for cell in cells:
        if isinstance(cell, str) and ("." in cell or "," in cell):
            marks = [mark for mark in ".," if parse(cell, mark) is not None]
            if len(marks) == 1:
                return marks[0]
    return None


def _bare(cell: str) -> str:
    """Without a currency or per cent sign, and with a plain minus for brackets or a dash."""
    is_bracketed = cell.startswith("(") and cell.endswith(")")
    found = _NUMBER.fullmatch(cell[1:-1] if is_bracketed else cell)
    if not found:
        return "not a number"
    return "-" * (is_bracketed or found["sign"] not in ("", "+")) + found["digits"].replace("−", "-")
