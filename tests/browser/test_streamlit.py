"""What ui/internals.py and web/hosts/streamlit/internals.js rely on, and both ways to start the server."""

import http.client
import io
import re
import sys
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from pushviz.ui.internals import FRAME_STYLE
from tests.harness import ROOT, Server, streamlit_run

NOTE_TEST_IDS = """window.seenIds = new Set();
new MutationObserver(() => document.querySelectorAll("[data-testid]").forEach((it) => seenIds.add(it.dataset.testid)))
  .observe(document, { childList: true, subtree: true });"""
NAGLE_SECONDS = 0.04


def quickest_reply(server):
    """Nagle's delay holds up every reply but a connection's first few, so no load can make the quickest one pass."""
    connection, seconds = http.client.HTTPConnection("127.0.0.1", server.port), []
    for _ in range(40):
        start = time.perf_counter()
        connection.request(
            "POST",
            "/pushviz/live",
            b'{"visitor": "nobody-in-particular", "number": 3}',
            {"Content-Type": "application/json"},
        )
        assert connection.getresponse().read() == b"null"
        seconds.append(time.perf_counter() - start)
    connection.close()
    return min(seconds[20:])


def test_the_command_replies_without_nagles_delay(server):
    assert quickest_reply(server) < NAGLE_SECONDS * 0.9


@pytest.mark.exhaustive
def test_streamlit_run_works_from_a_checkout_with_a_deep_link_first(visit):
    with Server(streamlit_run("app.py"), folder=ROOT) as server:
        app = visit("network?n=5", url=server.url)
        expect(app.stage).to_have_attribute("data-n", "5")
        expect(app.page.get_by_role("link", name="The theorem", exact=True)).to_be_visible()
        app.page.goto("about:blank")
        assert sys.platform == "win32" or quickest_reply(server) < NAGLE_SECONDS * 0.9


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="The browser is a shell command, and the signal is POSIX's.")
def test_the_command_opens_a_browser_and_stops_quietly():
    command = [sys.executable, "-m", "pushviz", "--port={port}"]
    with Server(command, environment={"BROWSER": "echo opened %s"}) as server:
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert sorted(server.log.splitlines()) == [f"opened {server.url}", f"pushviz is at {server.url}"]


def test_the_theme_and_the_navigation_stay_in_step_with_the_board(visit):
    app = visit("?n=5", color_scheme="dark")
    expect(app.page.get_by_test_id("board")).to_have_attribute("data-theme", "dark")
    expect(app.page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(16, 20, 28)")  # from config.toml
    assert app.page.get_by_test_id("stHeader").bounding_box()["height"] == 44
    assert app.go("Compare").scenario.n == 5
    app.page.go_back()
    app.press("Why does it work?")
    expect(app.page.get_by_role("link", name="The theorem", exact=True)).to_have_attribute("aria-current", "page")


@pytest.mark.exhaustive
def test_every_element_that_the_frame_styles_appears_on_a_page(visit):
    app = visit(None, viewport={"width": 390, "height": 720})  # Only a narrow window has the sidebar.
    app.page.add_init_script(NOTE_TEST_IDS)
    app.open("data")
    Image.effect_noise((2000, 2000), 64).save(picture := io.BytesIO(), "PNG")  # Only a slow run has the running icon.
    upload = {"name": "noise.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    app.page.locator(".st-key-form input[type=file]").set_input_files(upload)
    expect(app.page.get_by_role("button", name="Use this picture")).to_be_visible()
    assert set(re.findall(r'data-testid="(\w+)"', FRAME_STYLE)) <= set(app.page.evaluate("[...seenIds]"))
