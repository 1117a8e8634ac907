import os
import shutil

import pytest
from threadpoolctl import threadpool_limits

import pushviz  # noqa: F401  (so that its BLAS is loaded before the limit is set)
from pushviz.export.chrome import chrome_path
from pushviz.pipeline.worker import ONE_THREAD
from tests.harness import ROOT, chromium

# Tests run side by side, one to a core. So do the servers and kernels that they start, with one background worker each.
threadpool_limits(1)
os.environ.update(ONE_THREAD, LOKY_MAX_CPU_COUNT="1")

FIGURE_TESTS = ROOT / "tests" / "figures"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests go to one worker, and share its fixtures. The figures' files share that worker's cached jobs."""
    for item in items:
        group = FIGURE_TESTS if item.path.is_relative_to(FIGURE_TESTS) else item.path
        item.add_marker(pytest.mark.xdist_group(os.path.relpath(group, ROOT)))
        if "chrome" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def need(is_there, reason):
    """Skip where a program is missing, but never in CI."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need_programs(*programs):
    for program in programs:
        need(shutil.which(program), f"{program} is not installed (.ci/run names its Debian package)")


@pytest.fixture(scope="session")
def chrome():
    need(chrome_path(), "Chromium is not installed (on Debian: apt install chromium)")


@pytest.fixture(scope="module")
def browser(chrome):
    """Closed after each file: Playwright holds the thread's event loop, which other files need.

    The headless shell is Chromium without its toolbars, which take as long to load as the app does.
    """
    with chromium(shutil.which("chromium-headless-shell")) as browser:
        yield browser
