import pytest

from tests.browser.app import App
from tests.harness import HEADLESS_SHELL, Server, chromium

LAPTOP = {"viewport": {"width": 1366, "height": 768}, "permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture(scope="package")
def browser(chrome):
    """All the files in this folder share one Chromium."""
    with chromium(HEADLESS_SHELL) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(chrome):
    with Server() as server:
        yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def visit(browser, server):
    """Opens the app as a new visitor. The test fails on any console error or outside request."""
    apps = []

    def visit(path="", url=None, **options):
        apps.append(App(browser.new_context(**LAPTOP | options), url or server.url))
        return apps[-1] if path is None else apps[-1].open(path)

    yield visit
    problems = [problem for app in apps for problem in app.problems]
    for app in apps:
        app.page.context.close()
    assert not problems
