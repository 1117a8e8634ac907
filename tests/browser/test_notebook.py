"""`pv.show` in a real JupyterLab."""

import os
import re
import secrets
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.harness import free_port

pytestmark = pytest.mark.exhaustive

CELLS = [
    "import pushviz as pv\nfirst = pv.show('two', n=16, seeds=2, height=440)\nfirst",
    "second = pv.show('ring', n=24, seeds=2, height=440)\nsecond",
    "first",
    "print('mean', first.target.means[1].round(1), 'atoms', len(first.transport.masses), second.link)",
]
PIXEL = """(root, point) => {
  const { left, top } = root.getBoundingClientRect(), [x, y] = root.stage.target.toPixel(point);
  return [left + x * root.stage.zoom, top + y * root.stage.zoom];
}"""
HAS_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
SAVE_AND_SHUT_DOWN = """async () => {
  const { context, sessionContext } = jupyterapp.shell.currentWidget;
  await context.save();
  await sessionContext.shutdown();
}"""
SETTINGS = {
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
    "notebook-extension/tracker": '{"windowingMode": "none"}',
}


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """A tab with the notebook open and all its cells run."""
    folder, port, token = tmp_path_factory.mktemp("lab"), free_port(), secrets.token_hex()
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    cells = [nbformat.v4.new_code_cell(code) for code in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "boards.ipynb")
    for name, text in SETTINGS.items():
        path = folder / ".config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(text)
    (folder / ".config/labconfig").mkdir()
    (folder / ".config/labconfig/page_config.json").write_text('{"buildCheck": false}')
    folders = {"JUPYTER_CONFIG_DIR": ".config", "JUPYTER_DATA_DIR": ".data", "IPYTHONDIR": ".ipython"}
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    flags += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly", "--ServerApp.log_level=ERROR"]
    environment = os.environ | {name: str(folder / path) for name, path in folders.items()}
    server = subprocess.Popen([sys.executable, "-m", "jupyterlab", *flags], cwd=folder, env=environment)
    app = App(browser.new_context(viewport={"width": 1300, "height": 2300}), f"http://127.0.0.1:{port}/")
    try:
        for _ in range(600):
            with suppress(OSError), urllib.request.urlopen(f"{app.url}api", timeout=2):
                break
            time.sleep(0.1)
        app.page.goto(f"{app.url}doc/tree/boards.ipynb?token={token}")
        app.page.wait_for_function(HAS_KERNEL, timeout=180_000, polling=200)
        command(app, "notebook:run-all-cells")
        expect(app.stage).to_have_count(3, timeout=120_000)
        yield app
        assert not [problem for problem in app.problems if "outside request" in problem or "blob:" in problem]
    finally:
        app.page.context.close()
        for process in [*psutil.Process(server.pid).children(recursive=True), server]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def command(app, name, **arguments):
    app.page.evaluate("([name, given]) => void jupyterapp.commands.execute(name, given)", [name, arguments])


def board(app, index):
    return app.page.locator(".pv-notebook").nth(index)


def components(app, index):
    return app.stage.nth(index).evaluate("({ stage }) => stage.scene.handles.components.map(({ x, y }) => [x, y])")


def test_workers_start_and_finish_the_curves(lab):
    for index in range(3):
        expect(board(lab, index).get_by_test_id("board")).to_have_attribute("data-state", "idle", timeout=180_000)
    expect(board(lab, 0).locator("[data-figure=w1] h2")).to_contain_text("distance = 0.")
    expect(lab.page.locator(".pv-problem:visible")).to_have_count(0)
    lab.screenshot("notebook")


def test_a_drag_reaches_python_and_the_other_view_but_not_the_other_board(lab):
    ring = components(lab, 1)
    start, end = (lab.stage.first.evaluate(PIXEL, point) for point in ([2, 0.6], [1, -1]))
    lab.drag(start, end)
    lab.page.wait_for_function(
        "(root) => root.stage.scene.handles.components[1].y < -0.95", arg=lab.stage.nth(2).element_handle()
    )
    assert components(lab, 2)[1] == pytest.approx([1, -1], abs=0.05)
    assert components(lab, 1) == ring
    lab.page.locator(".jp-Cell .cm-content").last.click()
    command(lab, "notebook:run-cell")
    printed = "mean [ 1. -1.] atoms 16 http://localhost:8501/?v=1&target=ring&n=24&seeds=2"
    expect(lab.page.locator(".jp-OutputArea-output").last).to_have_text(printed)


def test_keys_on_the_board_are_not_jupyters(lab):
    stage = lab.stage.nth(1)
    lab.page.mouse.click(*stage.evaluate(PIXEL, components(lab, 1)[0]))
    x, y = components(lab, 1)[0]
    for key in ["a", "d", "d", "x", "ArrowDown"]:  # JupyterLab would add, delete, cut and leave the cell
        lab.page.keyboard.press(key)
    moved = "([root, y]) => root.stage.scene.handles.components[0].y < y"
    lab.page.wait_for_function(moved, arg=[stage.element_handle(), y])
    lab.page.keyboard.press("Control+z")
    lab.page.wait_for_function(moved.replace("<", "==="), arg=[stage.element_handle(), y])
    assert components(lab, 1)[0] == [x, y]
    expect(lab.page.locator(".jp-Cell")).to_have_count(len(CELLS))


def test_the_formulas_font_reaches_the_notebooks_page(lab):
    assert lab.page.evaluate("""document.fonts.load('1em "pushviz maths"').then((faces) => faces.length)""")


def test_a_figure_downloads_with_no_network(lab):
    board(lab, 1).get_by_role("button", name="Share", exact=True).click()
    board(lab, 1).get_by_text("Download a figure").click()
    assert "Target π" in Path(lab.download("SVG")).read_text("utf-8")


def test_pages_and_the_theme_are_followed(lab):
    board(lab, 0).get_by_role("button", name="Why does it work?").click()
    expect(board(lab, 2).locator("[aria-current=page]")).to_have_text("The theorem")
    board(lab, 2).get_by_role("button", name="Playground", exact=True).click()
    expect(board(lab, 0).get_by_test_id("stage")).to_be_visible()
    command(lab, "apputils:change-theme", theme="JupyterLab Dark")
    expect(board(lab, 1).get_by_test_id("board")).to_have_attribute("data-theme", "dark")
    lab.screenshot("notebook-dark")


def test_without_a_kernel_the_saved_pictures_show(lab):
    pictures = lab.page.locator("img[class^=pv-still]")
    expect(pictures).to_have_count(3)
    expect(pictures.first).to_be_hidden()
    lab.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    lab.page.reload()  # JupyterLab now forgets the ids by which the kernel updates its outputs.
    board(lab, 1).get_by_role("textbox", name="Exact n").fill("7")
    lab.page.keyboard.press("Enter")
    expect(pictures.nth(1)).to_have_attribute("alt", re.compile("n = 7"))
    lab.page.evaluate(SAVE_AND_SHUT_DOWN)
    lab.page.reload()
    expect(pictures.nth(1)).to_be_visible()
    expect(pictures.nth(1)).to_have_attribute("alt", re.compile("n = 7"))
    lab.screenshot("notebook-saved")
