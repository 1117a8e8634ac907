import socket
import subprocess
import sys

import pytest

from pushviz.errors import InputError
from pushviz.ui import listener
from tests.harness import free_port


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def test_connections_send_without_delay():
    with (
        listener.listen("127.0.0.1", free_port()) as server,
        socket.create_connection(server.getsockname()),
        server.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_without_a_port_the_next_free_one_is_taken(taken, monkeypatch):
    monkeypatch.setattr(listener, "DEFAULT_PORTS", [taken, free := free_port()])
    with listener.listen("127.0.0.1", None) as server:
        assert server.getsockname()[1] == free
        with pytest.raises(InputError, match=r"Cannot listen on 127\.0\.0\.1: "):
            listener.listen("127.0.0.1", None)


@pytest.mark.slow
def test_a_busy_port_is_one_line_from_the_command_and_all_its_processes(taken):
    run = subprocess.run([sys.executable, "-m", "pushviz", f"--port={taken}"], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert run.stderr.startswith(f"pushviz: Cannot listen on 127.0.0.1, port {taken}: ")
