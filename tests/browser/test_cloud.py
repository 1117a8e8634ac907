"""These tests imitate Streamlit Community Cloud, which runs an uninstalled checkout inside a frame."""

import subprocess
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pptx import Presentation

import pushviz as pv
from tests.conftest import posix_only
from tests.harness import ROOT, Server, streamlit_run

pytestmark = [pytest.mark.exhaustive, posix_only("The environment is made of symbolic links.")]

# The page around the app passes its own address to the frame, and then follows only the frame's messages.
SHELL = """<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<iframe style="width: 100vw; height: 99vh; border: 0"></iframe>
<script>
  document.querySelector("iframe").src = `/~/+${location.pathname}${location.search}`;
  addEventListener("message", ({ data }) => {
    if (data.stCommVersion !== 1) return;
    if (data.type === "SET_QUERY_PARAM") history.replaceState(null, "", location.pathname + data.queryParams);
    if (data.type === "SET_CURRENT_PAGE_NAME") {
      history.replaceState(null, "", `/${data.currentPageName.toLowerCase()}${location.search}`);
    }
  });
</script>"""


@pytest.fixture(scope="module")
def cloud(tmp_path_factory, chrome):
    """Run the checkout with a Python that has every package here except pushviz."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    (packages,), python = folder.glob("lib/*/site-packages"), folder / "bin" / "python"
    for path in Path(pytest.__file__).parents[1].iterdir():
        if "pushviz" not in path.name:
            (packages / path.name).symlink_to(path)
    assert subprocess.run([python, "-c", "import pushviz"], cwd=folder, capture_output=True).returncode
    with Server([python, *streamlit_run("app.py")[1:]], base="~/+", folder=ROOT) as server:
        yield server
        assert "Traceback" not in server.log, server.log


def test_an_uninstalled_checkout_makes_a_deck(visit, cloud):
    app = visit("?n=4", url=cloud.url).finished()
    app.tool("transport", "Pin this figure to the deck")
    deck = Presentation(app.unfold("Make slides").download("PowerPoint"))
    words = [shape.text for slide in deck.slides for shape in slide.shapes if shape.has_text_frame]
    assert f"Made with pushviz {pv.__version__}" in " ".join(words)


def test_a_reload_of_the_page_around_the_frame_keeps_the_scenario(visit, cloud):
    outer, page = cloud.url.removesuffix("~/+/"), visit(None, url=cloud.url).page
    page.route(
        lambda url: url.startswith(outer) and not url.startswith(cloud.url[:-1]),
        lambda route: route.fulfill(body=SHELL, content_type="text/html"),
    )
    page.goto(f"{outer}?target=ring")
    frame = page.frame_locator("iframe")
    frame.get_by_role("textbox", name="Exact n").fill("7")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{outer}?v=1&target=ring&n=7")
    frame.get_by_role("link", name="Compare").click()
    expect(page).to_have_url(f"{outer}compare?v=1&target=ring&n=7")
    page.evaluate("history.back()")
    expect(page).to_have_url(f"{outer}?v=1&target=ring&n=7")
    page.reload()
    expect(frame.get_by_test_id("stage")).to_have_attribute("data-n", "7")
    frame.get_by_role("button", name="Share").click()
    expect(frame.get_by_label("Link")).to_have_value(f"{outer}?v=1&target=ring&n=7")
