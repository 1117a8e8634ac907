"""Wording for the account of what became of each line."""

from collections.abc import Sequence

import numpy as np

MAX_LISTED = 5  # runs of lines


def account(sentence: str, noun: str, lines: Sequence[int] | np.ndarray) -> list[str]:
    """A note that counts and lists `lines`, or no note if there are none.

    >>> account("Skipped {} with zero mass", "row", [2, 3, 4, 9])
    ['Skipped 4 rows with zero mass (lines 2–4, 9).']
    """
    if len(lines) == 0:
        return []
    starts = np.flatnonzero(np.diff(lines) > 1)[:MAX_LISTED] + 1
    runs = [str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in np.split(np.asarray(lines), starts)]
    if len(runs) > MAX_LISTED:
        runs[-1] = "…"
    plural = "s" if len(lines) > 1 else ""
    return [f"{sentence.format(f'{len(lines):,} {noun}{plural}')} (line{plural} {', '.join(runs)})."]
