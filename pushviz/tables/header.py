"""Finding the columns' names in the lines just above the data."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pushviz.tables.block import Block, filled
from pushviz.tables.numbers import as_shown, is_missing, is_number, is_word, unmarked
from pushviz.tables.options import Remedy, TableError
from pushviz.tables.separators import COMMA, COMMENT, GAPS, MAYBE_COMMENT, SPACES, Row

RULE = re.compile(r"(?=[-=_+|:#\s]+$).*[-=_]{3}")  # a line drawn across the table
_UNIT = re.compile(
    r"|-|[(\[].*[)\]]|[cmkµμn]?[mgslVAWNJ]|[hk]?Pa|m?bar|k?Hz|(°|deg)[CF]?|%|sec|min|pp[mb]|\w{1,3}/\w{1,3}\S?"
)
_LABEL = re.compile(r"^\s*\w+:\s")  # as in “Columns: x y”
_STARTS_A_NAME = re.compile(r"\s*%\w")  # “%fat”, where “% fat” starts a comment
_YEAR = re.compile(r"(1[89]|20)\d\d")


@dataclass(frozen=True)
class Header:
    row: Row
    names: list[str]
    groups: list[str] = field(default_factory=list)  # from a row above, one for each name
    group_line: int | None = None
    is_short: bool = False  # whether the first column has no heading, as when R writes row names
    units: list[str] = field(default_factory=list)  # from a row below, one for each name
    units_line: int | None = None

    @property
    def lines(self) -> list[int]:
        name_lines = range(self.row.line, self.row.line + self.row.text.count("\n") + 1)
        return [line for line in (self.group_line, *name_lines, self.units_line) if line]


def find_header(block: Block) -> Header | None:
    first = block.data[0]
    above = [row for row in block.rows if row.line < first.line and not RULE.match(row.text)]
    header = _nearest_header(block, above)
    if _is_numeric_header(block, is_contested=header is not None):
        header = Header(first, first.cells)
    return header and _with_units(block, _with_groups(block, header), is_chosen=False)


def header_at(block: Block, row: Row) -> Header:
    """The header on a line that the user chose."""
    return _with_units(block, _fitted(block, row) or Header(row, row.cells), is_chosen=True)


def rival_of(block: Block, header: Header) -> Row | None:
    """The row just above the header, if it could as well hold the names, with the header as their units."""
    upper = next((row for row in block.rows if row.line == header.row.line - 1), None)
    if upper is None or header.groups or header.units or MAYBE_COMMENT.match(upper.text):
        return None
    is_alike = len(upper.cells) == len(header.row.cells) and block.count_cells(upper) == (0, len(block.numeric))
    return upper if is_alike and not any(map(is_number, upper.cells)) else None


def is_units(cells: list[str]) -> bool:
    return all(map(_UNIT.fullmatch, cells))


def check_short(block: Block, header: Header) -> None:
    if header.is_short and len({row.cells[0] for row in block.data}) < len(block.data):
        raise TableError(
            f"The header on line {header.row.line} has one cell fewer than the rows. Name every column.",
            Remedy("Read it without a header", "header", 0),
        )


def _nearest_header(block: Block, above: list[Row]) -> Header | None:
    """Going up from the data. A comment, units or a row with numbers in it serve only if no plain header is next."""
    fallback, may_be_in_comment = None, True
    for row in reversed(above):
        if COMMENT.match(row.text) or (MAYBE_COMMENT.match(row.text) and len(filled(row.cells)) == 1):
            words = _uncommented(row.text)
            if may_be_in_comment and words and (fallback is None or _is_doubtful(fallback.names)):
                fallback = _fitted(block, row) or fallback
            may_be_in_comment &= is_units(words.split())
            continue
        if block.is_text(row):
            may_be_in_comment = False
        if len(set(filled(row.cells))) < 2 or not block.count_cells(row)[1]:  # a title, or data with values missing
            if fallback and block.is_text(row):
                break
            continue
        header = _fitted(block, row)
        is_plain = not any(cell and not is_word(unmarked(cell)) for cell in row.cells)
        if header is None and is_units(row.cells):
            continue
        if header is None:
            # With commas, names that are too few or too many are still the header, and the rows are at fault.
            is_uneven = is_plain and not block.separator.is_space and len(set(row.cells) - {""}) > 1
            return fallback or (Header(row, row.cells) if is_uneven else None)
        if fallback and (header.is_short or sum(map(bool, header.names)) < sum(map(bool, fallback.names)) - 1):
            break
        if is_plain and not is_units(row.cells):
            return header
        if fallback is None or (is_plain and is_units(fallback.names)):  # names such as m and g look like units
            fallback = header
    return fallback


def _fitted(block: Block, row: Row) -> Header | None:
    """The row as a header, if some way to divide it gives a name for each column, or for all but the first."""
    is_comment = bool(MAYBE_COMMENT.match(row.text))
    texts = [row.text, _LABEL.sub("", _uncommented(row.text) if is_comment else row.text)]
    if COMMENT.match(row.text) or (block.separator.is_space and not _STARTS_A_NAME.match(row.text)):
        texts.reverse()
    separators = [block.separator]
    if block.separator.is_space or is_comment:
        separators += [GAPS, SPACES, COMMA]
    options = [(text, separator.split(text)) for separator in separators for text in texts]
    for text, names in options:
        fits = block.filled_width <= len(names) and len(filled(names)) <= block.width
        if fits and not (COMMENT.match(text) and not _has_row_names(block)):  # a lone # may head the rows' numbers
            if names[0] != "#":
                names[0] = names[0].removeprefix("#").strip()
            return Header(row, names)
    below = next((other for other in block.rows if other.line > row.line and any(map(is_number, other.cells))), row)
    if not is_comment and 1 < len(row.cells) == len(below.cells) and block.is_text(row):  # the later rows are wider
        return Header(row, row.cells)
    for _, names in options:
        could_be_prose = is_comment or (block.separator.is_space and not _has_row_names(block))
        if len(names) == block.filled_width - 1 > 1 and not could_be_prose:
            return Header(row, ["", *names], is_short=True)
    return None


def _is_doubtful(names: list[str]) -> bool:
    return is_units(names) or any(map(is_number, names))


def _uncommented(text: str) -> str:
    return re.sub(r"^\s*(#+|%+|//|!) *", "", text)


def _has_row_names(block: Block) -> bool:
    labels = [row.cells[0] for row in block.data]
    return len(set(labels)) == len(labels) and all(label.isdigit() or not is_number(label) for label in labels)


def _is_numeric_header(block: Block, is_contested: bool) -> bool:
    """Whether the first row's numbers are labels, such as 0, 1, 2 or years, and unlike the values beneath them."""
    first, *rest = block.data
    columns = [k for k in block.numeric if is_number(first.cells[k])]
    labels = [first.cells[k] for k in columns]
    beneath = [row.cells[k] for row in rest for k in columns if not is_missing(row.cells[k])]
    if not beneath or len(set(labels)) < len(labels) or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in labels):
        return False
    are_years = len(labels) > 1 and all(map(_YEAR.fullmatch, labels))
    if (
        are_years
        and sum(bool(_YEAR.match(cell)) and len(cell.split(".")[0]) == 4 for cell in beneath) < len(beneath) / 4
    ):
        return not is_contested or len(labels) > 3
    steps = {int(after) - int(before) for before, after in pairwise(labels)}
    are_counted = (labels[0] in ("0", "1") and steps <= {1}) or (len(labels) > 2 and len(steps) == 1)
    has_corner = (first.cells[0] == "" and all(row.cells[0] for row in rest)) or block.count_cells(first)[1] > 0
    are_only_whole = len(labels) > 1 and not any(cell.lstrip("-").isdigit() for cell in beneath)
    return not is_contested and (are_counted or are_years) and (has_corner or are_only_whole)


def _with_groups(block: Block, header: Header) -> Header:
    """The header with the row above it, if that row gathers the columns into groups."""
    upper = next((row for row in block.rows if row.line == header.row.line - 1), None)
    if upper is None or MAYBE_COMMENT.match(upper.text) or len(upper.cells) != len(header.names):
        return header
    groups, names = [cell for cell in upper.cells if cell], [name for name in header.names if name]
    has_repeats = len(set(names)) < len(names) or len(set(groups)) < len(groups)
    if len(groups) < 2 or not has_repeats:
        return header
    spread = [as_shown(upper.cells[0])]
    for cell in upper.cells[1:]:
        spread.append(as_shown(cell) or spread[-1])  # a merged cell fills only its first column
    return replace(header, groups=spread, group_line=upper.line)


def _with_units(block: Block, header: Header, *, is_chosen: bool) -> Header:
    """The header with the row below it, if that holds units. Below a line that the user chose, any words do."""
    lower = next((row for row in block.rows if row.line > header.lines[-1] and not RULE.match(row.text)), None)
    if lower is None or lower.line >= block.data[0].line:
        return header
    is_comment = bool(COMMENT.match(lower.text))
    cells = block.separator.split(_uncommented(lower.text)) if is_comment else lower.cells
    are_words = any(map(is_word, cells)) and not any(is_number(unmarked(cell)) for cell in cells)
    if not are_words or not (is_units(cells) or (is_chosen and not is_comment and len(cells) > 1)):
        return header
    if len(cells) != len(header.names) and block.separator.is_space:
        cells = _aligned_under(header, lower.text)
    units = [re.sub(r"^[(\[](.*)[)\]]$", r"\1", cell) for cell in cells]
    return replace(header, units=["" if is_missing(unit) else unit for unit in units], units_line=lower.line)


def _aligned_under(header: Header, text: str) -> list[str]:
    """For each name, the word of `text` that is printed beneath it."""
    words, found, end = list(re.finditer(r"\S+", text)), [], 0
    for name in header.names:
        start = header.row.text.find(name, end)
        end = start + len(name)
        found.append(next((word[0] for word in words if word.start() < end and start < word.end()), ""))
    return found
