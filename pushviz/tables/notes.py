"""Wording for the notes that say what became of each line."""

from collections.abc import Sequence

import numpy as np

MAX_LISTED = 5  # runs of lines

Lines = Sequence[int] | np.ndarray


def note_on(sentence: str, noun: str, lines: Lines, *, in_full: bool = False) -> list[str]:
    """A note that counts and lists `lines`, or no note if there are none.

    >>> note_on("Skipped {} with zero mass", "row", [2, 3, 4, 9])
    ['Skipped 4 rows with zero mass (lines 2–4, 9).']
    """
    if len(lines) == 0:
        return []
    count = f"{len(lines):,} {noun}{'s' if len(lines) > 1 else ''}"
    return [f"{sentence.format(count)} ({listed(lines, in_full=in_full)})."]


def listed(lines: Lines, *, in_full: bool = False) -> str:
    starts = np.flatnonzero(np.diff(lines) > 1)[: None if in_full else MAX_LISTED] + 1
    runs = [str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in np.split(np.asarray(lines), starts)]
    if len(runs) > MAX_LISTED and not in_full:
        runs[-1] = "…"
    return f"line{'s' if len(lines) > 1 else ''} {', '.join(runs)}"
