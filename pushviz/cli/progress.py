"""Long work on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from pushviz.pipeline.results import Batch, InlineExecutor


@contextmanager
def progress_bar(label: str) -> Iterator[Batch]:
    """Work that is done in this process, and shows on a terminal how far it has come."""
    line = label + " {bar} {percentage:3.0f}% {elapsed}"
    with tqdm(total=100, bar_format=line, leave=False, delay=0.2, ncols=60, miniters=0, disable=None) as bar:
        yield Batch(InlineExecutor(), lambda share: bar.update(max(0, round(100 * share) - bar.n)))
