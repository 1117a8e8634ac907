"""The first picture of a formula against that of the banana: python -m benchmarks.formulas"""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from urllib.parse import urlencode

from threadpoolctl import threadpool_limits

from benchmarks.report import heading, milliseconds, row, verdict
from pushviz.figures.render.wire import encode
from pushviz.scenario.links import from_query
from pushviz.topics.own_target.examples import EXAMPLES
from tests.figures.page import draw

AIM = 2
REPEATS = 3
LINKS = {"Banana": "target=banana"} | {
    title: urlencode({"target": "formula", "formula": text, "formula_as": kind})
    for title, (text, kind) in EXAMPLES.items()
}


def first_picture(link):
    """Return the CPU time from a link to the encoded planes. Another target is drawn first, to load all the code."""
    with threadpool_limits(1):
        for query in ("target=funnel", link):
            start = time.process_time()
            encode(draw(["transport"], from_query(query)[0])["transport"])
        return time.process_time() - start


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:  # so that no cache has seen the target
        runs = [[fresh.submit(first_picture, link).result() for link in LINKS.values()] for _ in range(REPEATS)]
    banana, *others = map(statistics.median, zip(*runs, strict=True))
    heading("Formula", "First picture", "The banana's", "Ratio", "Aim", "")
    for title, seconds in zip(EXAMPLES, others, strict=True):
        ratio = seconds / banana
        row(title, milliseconds(seconds), milliseconds(banana), f"{ratio:.1f} ×", f"{AIM} ×", verdict(ratio <= AIM))
