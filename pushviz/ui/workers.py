"""The server's worker processes. This imports little, so that they can start while Streamlit is still loading."""

from functools import cache

from pushviz.pipeline.pool import NICENESS, Pool
from pushviz.pipeline.worker import Worker

POOL = Pool()
SITE_POOL = Pool(is_background=True)  # a course site's jobs are long, and would hold up everyone's curves
# One for all visitors, as a large upload briefly takes up to 200 MB. Nothing that it reads goes to the shared cache.
UPLOAD_READER = Worker(NICENESS, idle_seconds=120, loads_pot=False)


@cache
def start_workers() -> None:
    """Once. They begin with the playground's curves, which the first visitor then need not wait for."""
    POOL.start()

    from pushviz.board.figure_updater import prepare_first_screen
    from pushviz.topics.catalog import PLAYGROUND

    prepare_first_screen(PLAYGROUND, POOL)


def stop_workers() -> None:
    POOL.stop()
    SITE_POOL.stop()
    UPLOAD_READER.stop()
