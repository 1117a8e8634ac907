import os
import shutil
import sys

import pytest
from threadpoolctl import threadpool_limits

import pushviz  # noqa: F401  (so that its BLAS is loaded before the limit is set)
from pushviz.export.chrome import chrome_path
from pushviz.pipeline.worker import ONE_THREAD
from tests.harness import HEADLESS_SHELL, ROOT, chromium

# Tests run side by side, one to a core. So do the servers and kernels that they start, with one background worker each.
threadpool_limits(1)
os.environ.update(ONE_THREAD, LOKY_MAX_CPU_COUNT="1")

FIGURE_TESTS = ROOT / "tests" / "figures"
# The longest groups of tests start first, so that no worker is left with one of them at the end.
LONGEST_GROUPS = ("real site", "figures", "small site")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Put each test in a group. A group runs on one worker, so its tests share their fixtures and cached jobs.

    A group is one file, unless the file names another group. The figures' files form one group together.
    """
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            group = "figures" if item.path.is_relative_to(FIGURE_TESTS) else os.path.relpath(item.path, ROOT)
            item.add_marker(pytest.mark.xdist_group(group))
        if "chrome" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
    items.sort(key=place_in_queue)


def place_in_queue(item):
    (group,) = item.get_closest_marker("xdist_group").args
    return LONGEST_GROUPS.index(group) if group in LONGEST_GROUPS else len(LONGEST_GROUPS)


def need(is_there, reason):
    """Skip where a program is missing, but never in CI."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def posix_only(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=reason)


def need_programs(*programs):
    for program in programs:
        need(shutil.which(program), f"{program} is not installed (.ci/run names its Debian package)")


@pytest.fixture(scope="session")
def chrome():
    need(chrome_path(), "Chromium is not installed (on Debian: apt install chromium)")


@pytest.fixture(scope="module")
def browser(chrome):
    """It closes after each file, because Playwright holds the thread's event loop, which other files need."""
    with chromium(HEADLESS_SHELL) as browser:
        yield browser
