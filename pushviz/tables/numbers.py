"""Numbers as people write them."""

import re
from collections.abc import Iterable

_MISSING = re.compile(
    r"|n/?a|n\.a\.|nan|null|none|nil|missing|<na>|\\n|-+|[–—?:]|\.+|\*+"
    r"|#n/a|#[a-z/0]+[!?]|err:5\d\d",  # a spreadsheet's errors
    re.IGNORECASE,
)
_MARKED = re.compile(r"(.*[\d%:])\s*(?:[^\W\d_]{1,4}|[*#†‡]{1,3}|[(\[][a-z][)\]])")
_FORTRAN_EXPONENT = re.compile(r"(?<=[\d.])[dD](?=[-+]\d+$)")
PLAIN = r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"  # as programs write numbers
_PLAIN = re.compile(PLAIN)
_STORED = re.compile(f"={PLAIN}%?")  # a workbook's own number, which no choice of decimal mark changes
MAX_NUMBER_LENGTH = 400  # characters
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


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell))


def is_number(cell: str) -> bool:
    return bool(_PLAIN.fullmatch(cell[:MAX_NUMBER_LENGTH])) or any(parse(cell, mark) is not None for mark in ".,")


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def unmarked(cell: str) -> str:
    """Without a footnote's mark or a unit after the number.

    >>> unmarked("2.5 b"), unmarked("17*"), unmarked("B2b")
    ('2.5', '17', 'B2b')
    """
    found = _MARKED.fullmatch(cell[:MAX_NUMBER_LENGTH])
    return found[1] if found and not is_word(found[1]) else cell


def as_shown(cell: str) -> str:
    return cell[1:] if _STORED.fullmatch(cell[:MAX_NUMBER_LENGTH]) else cell


def parse(cell: str, mark: str) -> float | None:
    """The number in `cell` if `mark` is the decimal mark, or None if it cannot be read so."""
    if len(cell) > MAX_NUMBER_LENGTH:
        return None
    if _STORED.fullmatch(cell):
        return float(cell.strip("=%"))
    found = _WRITTEN[mark].fullmatch(cell) or _WRITTEN[mark].fullmatch(_bare(cell))
    if not found or not (found[1] or found[2]):
        return None
    whole = found[1] if found[1].isdigit() else re.sub(r"\D", "", found[1])
    sign = "-" if found[0].startswith("-") else ""
    return float(f"{sign}{whole or 0}.{found[2] or 0}{found[3] or ''}")


def unit_of(cell: str) -> str:
    """A currency or per cent sign."""
    return re.sub(r"[^%$€£¥]", "", cell)


def is_ambiguous(cell: str) -> bool:
    return bool(_EITHER_WAY.fullmatch(_bare(cell)))


def shown_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first cell that can be read in only one way."""
    for cell in cells:
        if "." in cell or "," in cell:
            marks = [mark for mark in ".," if parse(cell, mark) is not None]
            if len(marks) == 1:
                return marks[0]
    return None


def _bare(cell: str) -> str:
    """Without a currency or per cent sign, and with a plain minus for brackets or a dash."""
    is_bracketed = cell.startswith("(") and cell.endswith(")")
    found = _NUMBER.fullmatch(_FORTRAN_EXPONENT.sub("e", cell[1:-1] if is_bracketed else cell))
    if not found:
        return "not a number"
    sign = "-" if is_bracketed or found["sign"] not in ("", "+") else ""
    return sign + found["digits"].replace("−", "-")
