"""Plotly figures and HTML to PNG, SVG or PDF, in a Chrome that can reach no network."""

import asyncio
import base64
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from pushviz.board.messages import to_json
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Json
from pushviz.pipeline.results import Batch

NO_CHROME = (
    "PDF, GIF, PowerPoint, Quarto and Beamer files and folders of figures need Chrome or Chromium where pushviz runs. "
    "Install one (on Debian: apt install chromium) or set BROWSER_PATH. SVG and PNG in the app, "
    "CSV and HTML need neither."
)
STOPPED = (
    "Chrome stopped before the figures were drawn ({cause}), so nothing was saved. "
    "Check that it starts and has enough memory, and try again."
)
TIMEOUT = 180  # seconds, for one command
_ONE_CHROME = threading.Semaphore(1)  # a Chrome takes several hundred megabytes
_LOW_PRIORITY = ("nice", "-n", "5") if os.name == "posix" else ()
_NO_NETWORK = ("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND")
# Even without a screen, Chrome loads its new tab page and its address bar's menus, which takes longer than a figure.
_NO_START_PAGES = ("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", "about:blank")
_LOADED = (
    "Promise.all([...[...document.images].map((it) => it.decode()), ...[...document.fonts].map((it) => it.load())])"
)
_BODY_SIZE = "(({ width, height }) => ({ width, height }))(document.body.getBoundingClientRect())"


class RenderRequest(NamedTuple):
    figure: Json
    format: str
    scale: float = 1.0


class Document(NamedTuple):
    """As a PDF it has the pages that its style asks for. As a PNG it is the size of its body, on no background."""

    html: str
    format: str


def chrome_path() -> str | None:
    from choreographer.browsers.chromium import Chromium

    path = os.environ.get("BROWSER_PATH") or Chromium.find_browser(skip_local=False)
    return path if path and os.path.isfile(path) else None


def require_chrome() -> None:
    if chrome_path() is None:
        raise InputError(NO_CHROME)


def svg_address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"


def render(requests: Sequence[RenderRequest | Document], batch: Batch) -> list[bytes]:
    from choreographer.errors import DevtoolsProtocolError

    require_chrome()
    with batch.turn(_ONE_CHROME):
        # In a thread of its own, as the caller's may run an event loop already: a notebook's does.
        thread, queue = ThreadPoolExecutor(1), list(requests)
        try:
            return thread.submit(asyncio.run, _render(queue, batch)).result()
        except (RuntimeError, OSError, DevtoolsProtocolError, asyncio.CancelledError) as error:
            raise InputError(STOPPED.format(cause=type(error).__name__)) from error
        finally:
            queue[1:] = []  # after Ctrl+C, the thread stops at the figure that it is drawing
            thread.shutdown()


async def _render(requests: Sequence[RenderRequest | Document], batch: Batch) -> list[bytes]:
    from choreographer import Browser
    from choreographer.browsers.chromium import Chromium
    from plotly.offline import get_plotlyjs

    class Offline(Chromium):
        def get_cli(self) -> list[str]:
            return [*_LOW_PRIORITY, *super().get_cli(), *_NO_NETWORK, *_NO_START_PAGES]

    images = []
    async with Browser(path=chrome_path(), browser_cls=Offline) as browser:
        plotly_tab, page_tab = [await browser.create_tab(window=True) for _ in range(2)]
        if any(isinstance(request, RenderRequest) for request in requests):
            await _evaluate(plotly_tab, f"{get_plotlyjs()}\n;null")
        for request in requests:
            images.append(
                await (
                    _figure(plotly_tab, page_tab, request)
                    if isinstance(request, RenderRequest)
                    else _document(page_tab, request)
                )
            )
            batch.report(len(images) / len(requests))
    return images


async def _figure(plotly_tab: Any, page_tab: Any, request: RenderRequest) -> bytes:
    """A PDF is the SVG, printed."""
    figure, format, scale = request
    width, height = figure["layout"]["width"], figure["layout"]["height"]
    options = {"format": "png" if format == "png" else "svg", "scale": scale, "width": width, "height": height}
    arguments = to_json([figure, options | {"imageDataOnly": True}]).decode()
    image: str = await _evaluate(plotly_tab, f"Plotly.toImage(...{arguments})")
    if format != "pdf":
        return base64.b64decode(image) if format == "png" else image.encode()
    # Chrome rounds a page's size up, so the page is painted too.
    page = f"size: {width * scale}px {height * scale}px; margin: 0; background: {figure['layout']['paper_bgcolor']}"
    style = f"@page {{ {page} }} img {{ position: fixed; inset: 0 }}"
    html = f'<!doctype html><style>{style}</style><img src="{svg_address(image.encode())}">'
    return await _document(page_tab, Document(html, "pdf"))


async def _document(tab: Any, document: Document) -> bytes:
    await _command(tab, "Emulation.setDefaultBackgroundColorOverride", color={"r": 0, "g": 0, "b": 0, "a": 0})
    await _command(tab, "Page.setDocumentContent", frameId=tab.target_id, html=document.html)
    await _evaluate(tab, _LOADED)
    if document.format == "pdf":
        made = await _command(tab, "Page.printToPDF", printBackground=True, preferCSSPageSize=True)
    else:
        clip = {"x": 0, "y": 0, "scale": 1} | await _evaluate(tab, _BODY_SIZE)
        made = await _command(tab, "Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
    return base64.b64decode(made["data"])


async def _evaluate(tab: Any, script: str) -> Any:
    outcome = await _command(tab, "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
    if "exceptionDetails" in outcome:
        raise RuntimeError(outcome["exceptionDetails"])
    return outcome["result"].get("value")


async def _command(tab: Any, command: str, **parameters: object) -> Any:
    """One command of Chrome's DevTools protocol."""
    response = await asyncio.wait_for(tab.send_command(command, params=parameters), TIMEOUT)
    if "error" in response:
        raise RuntimeError(response["error"])
    return response["result"]
