"""What may or may not be data: a second table, a row of totals, a code for a missing value. The user is asked."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.tables.block import MAX_BREAK_LINES, Block, filled
from pushviz.tables.header import RULE
from pushviz.tables.notes import listed
from pushviz.tables.numbers import is_word
from pushviz.tables.options import SKIP_BAD_ROWS, LineRange, Remedy, TableError
from pushviz.tables.separators import MAYBE_COMMENT

MAX_TABLES_OFFERED = 6
MAX_SUMMARY_ROWS = 8  # below a table
_STATISTIC = r"(grand |sub)?totals?|sum|mean|average|avg|median|variance|std|st(d|andard)?\.? ?dev(iation)?"
_ABBREVIATION = r"s\.?[de]|sem|min(imum)?|max(imum)?"  # also states and names, so these count only where summaries are
_SUMMARY_LABEL = re.compile(rf"(?:(?P<statistic>{_STATISTIC})|{_ABBREVIATION})\W*", re.IGNORECASE)
_STARTS_WITH_LABEL = re.compile(rf"[^a-z]*+(?=[a-z])(?:{_STATISTIC}|{_ABBREVIATION})\b", re.IGNORECASE)
_NINES = re.compile(r"-99+(\.9+)?|999+\.9+|9999+")


class Spans(NamedTuple):
    """The first and last line of each row of data."""

    firsts: Ints
    lasts: Ints


def check_one_table(lines: list[str], block: Block, rows: Spans) -> None:
    gaps = np.flatnonzero(rows.firsts[1:] - rows.lasts[:-1] > 2).tolist()
    breaks = [k for k in gaps if _is_break(lines[rows.lasts[k] : rows.firsts[k + 1] - 1], block)]
    if not breaks:
        return
    ends = np.array([-1, *breaks, -1])
    firsts, lasts = rows.firsts[ends[:-1] + 1].tolist(), rows.lasts[ends[1:]].tolist()
    tables = list(map(LineRange, firsts, lasts))[:MAX_TABLES_OFFERED]
    raise TableError(
        f"The file seems to hold {len(firsts):,} tables: the rows stop at line {lasts[0]} and start again at line "
        f"{firsts[1]}. Which lines hold the data?",
        *(Remedy(f"Read lines {table.first}–{table.last}", "lines", table) for table in tables),
        Remedy("Read all as one table", "lines", LineRange(firsts[0], lasts[-1])),
    )


def _is_break(gap: list[str], block: Block) -> bool:
    """Blank lines, comments, titles or names can each stand within a table. Two kinds together start another."""
    kinds: Counter[str] = Counter()
    for text in gap:
        cells = filled(block.separator.split(text))
        if not cells:
            kinds["blank"] += 1
        elif not RULE.match(text):
            kinds["comment" if MAYBE_COMMENT.match(text) else "title" if len(cells) == 1 else "names"] += 1
    return len(kinds) > 1 or kinds["title"] > MAX_BREAK_LINES


def summary_rows(lines: list[str], block: Block, body: range, keep: tuple[str, ...]) -> dict[int, str]:
    """The lines of `body` that are labelled as a statistic of the other rows, with their labels."""
    rows = (block.separator.row(line, lines[line - 1]) for line in body if _STARTS_WITH_LABEL.match(lines[line - 1]))
    labels = {row.line: next(filter(is_word, row.cells), "") for row in rows if block.count_cells(row)[0]}
    counts = Counter(labels.values())
    summaries: dict[int, str] = {}
    for line, label in labels.items():
        found = _SUMMARY_LABEL.fullmatch(label)
        is_category = counts[label] > max(1, len(body) / 3)
        if not found or is_category or label in keep:
            continue
        if found["statistic"] or line - 1 in summaries or (line == body[-1] and counts[label] == 1):
            summaries[line] = label
    return summaries


def summary_question(summaries: dict[int, str], rows: Spans) -> TableError:
    first, labels = min(summaries), tuple(dict.fromkeys(summaries.values()))
    count_above = int(np.searchsorted(rows.firsts, first))
    count_below = len(rows.firsts) - count_above
    remedies = []
    if count_above and count_below <= MAX_SUMMARY_ROWS:
        above = LineRange(int(rows.firsts[0]), int(rows.lasts[count_above - 1]))
        remedies.append(Remedy(f"Read only lines {above.first}–{above.last}", "lines", above))
    if not remedies or count_below > len(summaries):
        remedies.append(SKIP_BAD_ROWS)
    quoted = " and ".join(f"“{label}”" for label in labels)
    return TableError(
        f"{quoted} ({listed(list(summaries))}) may summarise the other rows.",
        *remedies,
        Remedy("Keep them as data", "keep", labels),
    )


def check_no_codes(xy: Floats, lines: Ints, names: tuple[str, str], kept: list[float]) -> None:
    """A code is a value far from all the others that is repeated, or written with nines alone."""
    for values, name in zip(xy.T, names, strict=True):
        distinct = np.setdiff1d(values, kept)
        for inward in (distinct, distinct[::-1]):
            for count in (1, 2):  # a file may use two codes, such as −999 and −888
                codes, rest = inward[:count], inward[count:]
                if _is_far(codes, rest) and all((xy == v).sum() > 1 or _NINES.fullmatch(f"{v:.15g}") for v in codes):
                    code = f"{codes[0]:.15g}"
                    raise TableError(
                        f"{code} in the column “{name}” ({listed(lines[values == codes[0]])}) lies far from the other "
                        f"values, {rest.min():g} to {rest.max():g}. Is it a code for a missing value?",
                        Remedy(f"Treat {code} as missing", "missing", (code,)),
                        Remedy("Keep it as data", "keep", (code,)),
                    )


def _is_far(codes: Floats, rest: Floats) -> bool:
    """Both are distinct and sorted, so that the last code and the first of the rest are neighbours."""
    if len(rest) < 2:
        return False
    gap, spread = abs(rest[0] - codes[-1]), np.ptp(np.quantile(rest, [0.05, 0.95]))
    if len(rest) < 5:  # a few levels, such as doses, are often far apart
        return gap > 10 * spread
    is_only_negative = codes.max() < 0 <= rest.min() and gap > 3 * abs(rest[1] - rest[0])
    return gap > (0.1 if is_only_negative else 1.25) * spread
