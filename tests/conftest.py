import os
import shutil

import pytest
from threadpoolctl import threadpool_limits

import pushviz  # noqa: F401  (so that its BLAS is loaded before the limit is set)
from pushviz.export.chrome import chrome_path
from tests.harness import chromium

threadpool_limits(1)


def need(is_there, reason):
    """Skip where a program is missing, but never in CI."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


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
