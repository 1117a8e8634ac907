import pytest

from pushviz.export.site.saving import save
from pushviz.scenario.model import Scenario
from tests.conftest import need_programs
from tests.course import small_site
from tests.engines.drivers import ENGINES, RefusingProxy
from tests.engines.tab import Tab
from tests.export.running import export
from tests.harness import Server

PINS = [
    {"figures": [["transport"]], "settings": "n=20&step=5", "page": "tour"},
    {"figures": [["mmd"]], "settings": "n=20"},
]


@pytest.fixture(scope="session")
def app_url():
    with Server() as server:
        yield server.url
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def deck_url(tmp_path_factory):
    return export(Scenario(pins=PINS), tmp_path_factory.mktemp("deck") / "deck.html").as_uri()


@pytest.fixture(scope="session")
def site_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "week 3"
    save(small_site(), folder)
    return (folder / "index.html").as_uri()


@pytest.fixture(scope="session")
def proxy():
    with RefusingProxy() as proxy:
        yield proxy


@pytest.fixture(scope="module", params=ENGINES)
def driver(request, proxy):
    start, programs = ENGINES[request.param]
    need_programs(*programs)
    with start(proxy) as driver:
        driver.set_window_size(1366, 850)
        yield driver


@pytest.fixture
def tab(driver, proxy):
    """The test fails on any script error, and on any request for another host, be it the page's or the browser's."""
    tab = Tab(driver)
    yield tab
    tab.leave()
    requests, proxy.requests = proxy.requests, []
    assert not tab.errors + requests
