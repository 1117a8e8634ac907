"""Finding the block of data: the rows that agree on a separator and a width."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import median

from pushviz.tables.numbers import is_missing, is_number, is_word, unmarked
from pushviz.tables.separators import COMMENT, Row, Separator

MAX_BREAK_LINES = 2  # lines of text within the data; any more, and what lies above them is another table
TOTAL = re.compile(r"(grand |sub)?totals?\b|sum\b|mean\b|average\b", re.IGNORECASE)


@dataclass(frozen=True)
class Block:
    """What the first rows of a file show about its data, when they are divided at `separator`."""

    separator: Separator
    rows: list[Row]  # all of those first rows
    agreeing: list[Row]  # those that hold a number and have the block's width
    is_chosen: bool  # whether the user has said which lines hold the data

    @property
    def width(self) -> int:
        return len(self.agreeing[0].cells)

    @cached_property
    def filled_width(self) -> int:
        """Without the empty columns that a separator at the end of each line makes."""
        return max(len(filled(row.cells)) for row in self.agreeing)

    @cached_property
    def numeric(self) -> list[int]:
        """The columns that mostly hold numbers."""
        columns = enumerate(zip(*(row.cells for row in self.agreeing), strict=True))
        return [k for k, cells in columns if sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))]

    def count_cells(self, row: Row) -> tuple[int, int]:
        """How many numbers and how many words the row has where numbers belong."""
        cells = [row.cells[k] for k in self.numeric if k < len(row.cells)]
        return sum(map(is_number, cells)), sum(map(is_word, cells))

    @cached_property
    def certain(self) -> list[Row]:
        """The rows that are data beyond doubt: numbers outnumber words, and few are missing."""
        counts = [self.count_cells(row) for row in self.agreeing]
        usual = median(numbers for numbers, _ in counts)
        return [
            row for row, (numbers, words) in zip(self.agreeing, counts, strict=True) if numbers > max(words, usual / 2)
        ]

    @cached_property
    def data(self) -> list[Row]:
        """The certain rows of the largest table, since a preamble may hold small tables of its own."""
        if self.is_chosen:
            return self.certain
        certain, repeats = {row.line for row in self.certain}, Counter(row.text for row in self.rows)
        tables: list[list[Row]] = [[]]
        for is_certain, run in groupby(self.rows, lambda row: row.line in certain):
            if is_certain:
                tables[-1] += run
            elif sum(self.is_text(row) and repeats[row.text] == 1 for row in run) > MAX_BREAK_LINES:
                tables.append([])
        return max(tables, key=len)

    def is_text(self, row: Row) -> bool:
        """Whether the row is prose or names. A row of data with a mistake in it is not, so that it is refused."""
        if COMMENT.match(row.text):
            return False
        if len(filled(row.cells)) == 1:
            return is_word(row.cells[0])
        numbers, words = self.count_cells(row)
        if len(row.cells) >= self.width and not self.separator.is_space:
            return words > 0 and not any(is_number(unmarked(cell)) for cell in row.cells)
        return words > numbers or (0 < words == numbers and len(row.cells) != self.width)

    def is_total(self, row: Row) -> bool:
        """Whether the row is labelled as a total or a mean, with a word that is not just one of a column's values."""
        label = next(filter(is_word, row.cells), "")
        return bool(TOTAL.match(label)) and not any(label in other.cells for other in self.data if other != row)

    @property
    def unsplit_share(self) -> float:
        """The share of rows in which a cell holds several numbers, or ends in a comma: signs of a wrong separator."""
        return sum(any(map(_is_unsplit, row.cells)) for row in self.data) / len(self.data)


def block_of(rows: list[Row], separator: Separator, first_line: int | None = None) -> Block | None:
    """None if no rows of two or more cells hold numbers. Rows above `first_line` can only give the names."""
    by_width: dict[int, list[Row]] = defaultdict(list)
    votes: dict[int, float] = defaultdict(float)
    for row in rows:
        if row.line < (first_line or 1):
            continue
        if len(row.cells) > 1 and not COMMENT.match(row.text) and (numbers := sum(map(is_number, row.cells))):
            by_width[len(row.cells)].append(row)
            votes[len(row.cells)] += numbers / sum(not is_missing(cell) for cell in row.cells)  # little for prose
    if not votes:
        return None
    block = Block(separator, rows, by_width[max(votes, key=votes.__getitem__)], first_line is not None)
    return block if block.data else None


def filled(cells: list[str]) -> list[str]:
    """Without the empty cells at the end."""
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def _is_unsplit(cell: str) -> bool:
    parts = re.split(r"[\s;,|]+", cell)
    return cell.endswith((",", ";")) or (len(parts) > 1 and not any(map(is_word, parts)) and is_word(cell))
