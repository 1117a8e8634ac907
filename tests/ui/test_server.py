"""These tests start the server in surroundings that differ from a developer's."""

import sys

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.conftest import posix_only
from tests.harness import Server

# Both ways in which Streamlit finds its address are replaced, so that nothing leaves the machine even on a failure.
WITH_MOCK_LOOKUP = """
from streamlit import net_util
from pushviz.cli import main

net_util.get_internal_ip = lambda: "127.0.0.1"
net_util._make_blocking_http_get = lambda url, timeout: print("Asked", url, flush=True)
main(["--no-browser", "--port={port}"])
"""


@pytest.mark.slow
def test_behind_a_proxy_that_rewrites_host_the_server_asks_nobody_for_its_address():
    allowed = {"STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS": "https://course.test"}
    with Server([sys.executable, "-c", WITH_MOCK_LOOKUP], environment=allowed) as server:
        address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        with connect(address, origin="https://course.test", proxy=None, open_timeout=60):
            pass
        with pytest.raises(InvalidStatus, match="403"), connect(address, origin="https://other.test", proxy=None):
            pass
        assert "Asked" not in server.log


@posix_only("Windows has no such limit.")
@pytest.mark.parametrize(
    ("soft", "hard", "raised"),
    [(256, None, 10_240), (256, 4096, 4096), (50_000, None, 50_000), (None, None, None)],
)
def test_the_limit_of_open_files_is_raised_and_never_lowered(soft, hard, raised, monkeypatch):
    import resource

    from pushviz.ui.server import raise_open_file_limit

    soft, hard, raised = (limit or resource.RLIM_INFINITY for limit in (soft, hard, raised))
    limits = [(soft, hard)]
    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", lambda _, pair: limits.append(pair))
    raise_open_file_limit()
    assert limits[-1] == (raised, hard)
