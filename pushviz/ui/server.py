"""Starting the server, and the files that it serves beside the app."""

import gc
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles
from threadpoolctl import threadpool_limits

from pushviz.board.pages import PAGES
from pushviz.errors import InputError
from pushviz.ui.internals import index_page, send_without_delay, streamlit_run
from pushviz.ui.workers import start_workers, stop_workers

PACKAGE = Path(__file__).parents[1]
WEB = PACKAGE / "web"
# A wheel carries app.py and its pages inside the package; a checkout has them beside it.
APP = next(path for path in (PACKAGE / "site" / "app.py", PACKAGE.parent / "app.py") if path.exists())


def serve(address: str, port: int | None, *, open_browser: bool) -> None:
    if port is not None and not 0 < port < 65536:
        raise InputError(f"--port must be from 1 to 65535, not {port}.")
    try:
        socket.create_server((address, port or 0), family=socket.AF_INET6 if ":" in address else socket.AF_INET).close()
    except OSError as error:
        place = f"{address}, port {port}" if port else address
        raise InputError(
            f"Cannot listen on {place}: {error.strerror.partition(' (')[0] if error.strerror else error}."
        ) from None
    # With a browser address set, Streamlit has no reason to ask an outside service for this machine's.
    shown = "localhost" if address in ("0.0.0.0", "::") else address
    flags = {
        "server.address": address,
        "browser.serverAddress": shown,
        "server.headless": not open_browser,
        "server.port": port,
    }
    streamlit_run(str(APP), *(f"--{name}={value}" for name, value in flags.items() if value is not None))


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # The matrices here are small, and BLAS threads that spin for them slow every other visitor down.
    threadpool_limits(1)
    send_without_delay()
    # The libraries are loaded and never freed. A collection that looked through them would stall a drag for 0.1 s.
    gc.freeze()
    # Streamlit's own welcome is turned off, since it comes with a pop-up over the picture.
    host, port = st.get_option("browser.serverAddress"), st.get_option("server.port")
    print(f"pushviz is at http://{f'[{host}]' if ':' in host else host}:{port}{base_path()}", flush=True)
    start_workers()
    yield
    stop_workers()


def base_path() -> str:
    """Where the app is on its server: "/" or, say, "/lecture/"."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def routes() -> list[BaseRoute]:
    """The pages, the board's endpoint and JavaScript, and Plotly's own plotly.js, so that no page asks a CDN."""
    from pushviz.export.maths_font import FILE_NAME, maths_font
    from pushviz.ui.live import endpoint

    web, plotly = StaticFiles(directory=WEB), StaticFiles(directory=str(files("plotly") / "package_data"))

    async def web_file(request: Request) -> Response:
        response = await web.get_response(request.path_params["name"], request.scope)
        response.headers["Cache-Control"] = "no-cache"
        if request.url.path.endswith(".js"):
            response.headers["Content-Type"] = "text/javascript"  # Windows may have it registered as plain text
        return response

    def font_file(request: Request) -> Response:  # not async, so that the first call's work is done in a thread
        return Response(maths_font(), media_type="font/woff", headers={"Cache-Control": "max-age=3600"})

    async def plotly_file(request: Request) -> Response:
        response = await plotly.get_response("plotly.min.js", request.scope)
        response.headers["Cache-Control"] = "max-age=86400"
        return response

    async def page(request: Request) -> Response:
        return HTMLResponse(index_page(), headers={"Cache-Control": "no-cache"})

    async def playground(request: Request) -> Response:
        return RedirectResponse(f"./?{request.url.query}")  # relative, as a proxy may have stripped a prefix

    base = base_path()
    return [
        Route(base + "pushviz/live", endpoint, methods=["POST"]),
        Route(base + f"pushviz/web/{FILE_NAME}", font_file),
        Route(base + "pushviz/web/{name:path}", web_file),
        Route(base + "pushviz/plotly.min.js", plotly_file),
        Route(base + "playground", playground),
        *(Route(base + path, page) for path in PAGES),
    ]
