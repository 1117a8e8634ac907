"""A long solve shows a progress bar, which advances as samples are counted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

DELAY = 2  # seconds before the bar appears
AHEAD = 1.05  # when a solve needs more samples than expected, the bar's end stays this far ahead


@contextmanager
def sample_progress(expected: float, is_shown: bool) -> Iterator[Callable[[int], None]]:
    """Open the bar, and give the caller a function to call with the size of each batch of samples."""
    layout = "Solving {bar} {percentage:3.0f}%, about {remaining} left"
    with tqdm(
        total=expected, bar_format=layout, ncols=60, smoothing=0, delay=DELAY, leave=False, disable=not is_shown
    ) as bar:

        def advance(samples: int) -> None:
            bar.total = max(bar.total, AHEAD * (bar.n + samples))
            bar.update(samples)

        yield advance
