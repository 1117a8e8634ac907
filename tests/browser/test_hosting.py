import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.app import TARGET
from tests.conftest import need
from tests.harness import ROOT, Server, free_port

MAIN = "daemon off; pid {0}/pid; events {{}} http {{ access_log off; {1} include {0}/site.conf; }}"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


STRIPPING = """server {{ listen 8080; location /~/+/ {{
    proxy_pass http://127.0.0.1:{port}/; proxy_http_version 1.1; proxy_set_header Host $http_host;
    proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
}} }}"""


@contextlib.contextmanager
def nginx(folder, site):
    program, port = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin"), free_port()
    need(program, "nginx is not installed (on Debian: apt install nginx-light)")
    (folder / "site.conf").write_text(site.replace("listen 8080", f"listen 127.0.0.1:{port}"))
    paths = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    (folder / "main.conf").write_text(MAIN.format(folder, paths + " proxy_max_temp_file_size 0;"))
    process = subprocess.Popen([program, "-e", folder / "error.log", "-c", folder / "main.conf"])
    try:
        for _ in range(100):
            time.sleep(0.1)
            if (folder / "pid").exists():
                break
        yield f"http://127.0.0.1:{port}/"
    finally:
        process.terminate()
        process.wait()


@pytest.mark.exhaustive
def test_a_visitor_outlives_their_replica_and_its_return(visit, tmp_path):
    with Server(base="pushviz") as first, Server(base="pushviz") as second:
        replicas, site = {"replica1": first, "replica2": second}, (ROOT / "deploy" / "nginx.conf").read_text()
        for name, replica in replicas.items():
            site = site.replace(f"{name}:8501", f"127.0.0.1:{replica.port}")
        with nginx(tmp_path, site) as root:
            url = root + "pushviz/"
            assert len({urllib.request.urlopen(url).headers["Set-Cookie"] for _ in range(30)}) == 2
            app = visit("solver?target=moons", url=url).type("Exact n", "20")
            first = replica_of(app)
            assert not app.problems
            replicas[first].stop()
            expect(app.type("Exact n", "21").stage).to_have_attribute("data-n", "21")
            with Server(base="pushviz", port=replicas[first].port):
                expect(app.type("Exact n", "22").stage).to_have_attribute("data-n", "22")
                assert (app.scenario.target, replica_of(app) != first) == ("moons", True)
            app.page.goto("about:blank")
    app.problems.clear()  # the stopped replica's broken connections


def replica_of(app):
    return next(cookie["value"] for cookie in app.page.context.cookies() if cookie["name"] == "pushviz_replica")


@pytest.mark.exhaustive
def test_behind_a_proxy_that_strips_a_prefix(visit, server, tmp_path):
    with nginx(tmp_path, STRIPPING.format(port=server.port)) as root:
        url = root + "~/+/"
        for path in ("", "playground", "network"):
            app = visit(f"{path}?n=5", url=url)
            expect(app.stage).to_have_attribute("data-n", "5")
        app.go("Playground").press("Why does it work?").page.reload()
        assert app.press("Share").page.get_by_label("Link").input_value() == f"{url}tour?v=1&n=5&step=1"
        for context in app.page.context.browser.contexts:
            context.pages[0].goto("about:blank")


@pytest.mark.exhaustive
def test_opened_with_a_password_the_app_keeps_the_work_and_passes_no_password_on(visit, server, tmp_path):
    with tempfile.NamedTemporaryFile("w") as users:  # where nginx's workers can read it
        Path(users.name).write_text("ada:{PLAIN}s3cret\n")
        Path(users.name).chmod(0o644)
        guarded = f"listen 8080; auth_basic class; auth_basic_user_file {users.name};"
        with nginx(tmp_path, STRIPPING.format(port=server.port).replace("listen 8080;", guarded)) as root:
            app = visit(None, url=(url := root + "~/+/"))
            app.page.goto(url.replace("//", "//ada:s3cret@") + "?n=5")
            expect(app.stage).to_have_attribute("data-n", "5")
            app.problems.clear()  # those of the page that was left
            app.type("Exact n", "7").press("Why does it work?").page.reload()
            assert app.scenario.n == 7
            assert app.press("Share").page.get_by_label("Link").input_value() == f"{url}tour?v=1&n=7&step=1"
            assert "s3cret" not in app.page.evaluate("[document.URL, ...[...document.links].map((a) => a.href)].join()")
            app.page.goto("about:blank")


@pytest.mark.exhaustive
def test_after_a_restart_nothing_is_lost_whatever_comes_first(visit):
    acts = {
        "another page": lambda app: app.go("Solver"),
        "the Mixture table": lambda app: app.press("Mixture").type("y of component 2", "1"),
        "the More panel": lambda app: app.press("More").type("Exact seed", "4"),
        "a reload": lambda app: app.page.reload(),
        "an edit during the outage": lambda app: expect(app.stage).to_have_attribute("data-n", "11"),
    }
    with Server() as server:
        apps = {name: visit("?n=10", url=server.url) for name in acts}
        for app in apps.values():
            app.drag(app.pixel(TARGET, (-1.8, -0.7)), app.pixel(TARGET, (-1, -0.7)))
    apps["an edit during the outage"].slider("Atoms (n)").press("ArrowRight")
    expect(apps["an edit during the outage"].page.locator(".pv-message")).to_contain_text("not answering")
    with Server(port=server.port):
        for name, app in apps.items():
            expect(app.page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
            acts[name](app)
            assert app.scenario.components[0].x == pytest.approx(-1, abs=0.03), name
        assert apps["the Mixture table"].scenario.components[1].y == 1
        assert apps["the More panel"].scenario.seed == 4
        for app in apps.values():
            app.page.goto("about:blank")
            app.problems.clear()  # the stopped server's broken connections


@pytest.mark.exhaustive
def test_the_images_start_command_passes_its_health_check():
    spec, port = (ROOT / "Dockerfile").read_text(), free_port()
    check, start = (
        json.loads(line.replace("8501", str(port)).replace("0.0.0.0", "127.0.0.1"))
        for line in re.findall(r"CMD (\[.*)", spec)
    )
    program = [os.environ["PUSHVIZ_COMMAND"]] if "PUSHVIZ_COMMAND" in os.environ else [sys.executable, "-m", start[0]]
    with Server([*program, *start[1:]], port=port, base="/pushviz/") as server:
        assert subprocess.run([sys.executable, *check[1:]], env=server.environment).returncode == 0
    assert subprocess.run([sys.executable, *check[1:]], env=server.environment, capture_output=True).returncode != 0


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        (b"[", "application/json", 400),
        (b'{"edits": [' + b"{}," * 100_000 + b"{}]}", "application/json", 400),
        (b'{"visitor": "nobody-in-particular", "number": 3}', "application/json", 200),
        (b'{"visitor": "nobody-in-particular", "number": 1, "is_fresh": true}', "text/plain", 415),
    ],
    ids=range(4),
)
def test_the_live_route_draws_nothing_for_a_bad_request(server, body, kind, status):
    try:
        response = urllib.request.urlopen(
            urllib.request.Request(server.url + "pushviz/live", body, {"Content-Type": kind})
        )
    except urllib.error.HTTPError as error:
        response = error
    assert response.status == status
    assert b"slots" not in response.read()
