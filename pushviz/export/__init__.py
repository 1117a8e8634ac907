"""Pictures to files: images, tables, slides and offline pages."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share of the work that is done


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a stage that takes the work from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))
