import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.conftest import need
from tests.harness import ROOT, Server, free_port, streamlit_run

MAIN = "daemon off; pid {0}/pid; events {{}} http {{ access_log off; {1} include {0}/site.conf; }}"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextlib.contextmanager
def nginx(folder, replicas):
    """The committed configuration, with only its addresses replaced and a header that names the replica."""
    program, port = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin"), free_port()
    need(program, "nginx is not installed (on Debian: apt install nginx-light)")
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    for number, replica in enumerate(replicas, start=1):
        site = site.replace(f"replica{number}:8501", f"127.0.0.1:{replica.port}")
    (folder / "site.conf").write_text(site.replace("add_header", "add_header X-Replica $upstream_addr; add_header"))
    paths = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    (folder / "main.conf").write_text(MAIN.format(folder, paths + " proxy_max_temp_file_size 0;"))
    process = subprocess.Popen([program, "-e", folder / "error.log", "-c", folder / "main.conf"])
    try:
        for _ in range(100):
            time.sleep(0.1)
            if (folder / "pid").exists():
                break
        yield f"http://127.0.0.1:{port}/pushviz/"
    finally:
        process.terminate()
        process.wait()


def test_nginx_spreads_one_address_and_a_visitor_outlives_their_replica(visit, tmp_path):
    with Server(base="pushviz") as first, Server(base="pushviz") as second, nginx(tmp_path, [first, second]) as url:
        replicas = {f"127.0.0.1:{replica.port}": replica for replica in (first, second)}
        assert {urllib.request.urlopen(url).headers["X-Replica"] for _ in range(30)} == set(replicas)
        app = visit("solver?target=moons", url=url).slide("Atoms (n)", 0.45)
        cells = app.picture()
        (own,) = {app.page.request.get(url).headers["x-replica"] for _ in range(10)}
        assert not app.problems
        replicas[own].stop()
        app.page.reload()
        assert app.picture() == cells
        app.page.goto("about:blank")
        app.problems.clear()  # the stopped replica's broken connections


def test_an_open_page_carries_on_after_its_server_restarts(visit):
    with Server() as server:
        app = visit("?n=10", url=server.url).slide("Bandwidth", 0.8)
        before = app.scenario
    app.slider("Atoms (n)").press("ArrowRight")
    expect(app.page.locator(".pv-message")).to_contain_text("not answering")
    with Server(port=server.port):
        expect(app.stage).to_have_attribute("data-n", "12", timeout=120_000)
        assert app.scenario == before.changed(n=12)
        app.page.goto("about:blank")
    app.problems.clear()  # the stopped server's broken connections


def test_streamlit_run_works_from_a_checkout_with_a_deep_link_first(visit):
    with Server(streamlit_run("app.py"), folder=ROOT) as server:
        app = visit("network?n=5", url=server.url)
        expect(app.stage).to_have_attribute("data-n", "5")
        expect(app.page.get_by_role("link", name="Guided tour")).to_be_visible()
        app.page.goto("about:blank")


def test_the_images_start_command_passes_its_health_check():
    recipe, port = (ROOT / "Dockerfile").read_text(), free_port()
    check, start = (
        json.loads(line.replace("8501", str(port)).replace("0.0.0.0", "127.0.0.1"))
        for line in re.findall(r"CMD (\[.*)", recipe)
    )
    program = [os.environ["PUSHVIZ_COMMAND"]] if "PUSHVIZ_COMMAND" in os.environ else [sys.executable, "-m", start[0]]
    with Server([*program, *start[1:]], port=port, base="pushviz") as server:
        assert subprocess.run([sys.executable, *check[1:]], env=server.environment).returncode == 0
    assert subprocess.run([sys.executable, *check[1:]], env=server.environment, capture_output=True).returncode != 0


@pytest.mark.parametrize(("body", "status"), [(b"[", 400), (b'{"session": "nobody"}', 200)])
def test_the_live_route_answers_only_a_known_session(server, body, status):
    try:
        response = urllib.request.urlopen(server.url + "pushviz/live", body)
    except urllib.error.HTTPError as error:
        response = error
    assert response.status == status
    assert b"pictures" not in response.read()
