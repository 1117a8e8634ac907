"""Starting the server, and the files that it serves beside the app."""

import gc
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

import streamlit as st
import uvicorn
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles

from pushviz.threads import one_thread_throughout
from pushviz.topics.catalog import PAGES
from pushviz.ui.internals import divert_uploads, index_page, load_app, stop_address_lookup
from pushviz.ui.upload_store import UPLOADS
from pushviz.ui.workers import start_workers, stop_workers

PACKAGE = Path(__file__).parents[1]
WEB = PACKAGE / "web"
# A wheel carries app.py and its pages inside the package; a checkout has them beside it.
APP = next(path for path in (PACKAGE / "site" / "app.py", PACKAGE.parent / "app.py") if path.exists())
OPEN_FILES = 10_240  # the most that macOS is sure to allow


def serve(listener: socket.socket, address: str, *, open_browser: bool) -> None:
    """Run the app under uvicorn, on a socket that already listens at the address, until the process is stopped."""
    os.environ.update(
        STREAMLIT_SERVER_ADDRESS=address,
        STREAMLIT_SERVER_PORT=str(listener.getsockname()[1]),
        # With a browser address set, Streamlit has no reason to ask an outside service for this machine's.
        STREAMLIT_BROWSER_SERVER_ADDRESS="localhost" if address in ("0.0.0.0", "::") else address,
        STREAMLIT_SERVER_HEADLESS="true",
    )
    config = uvicorn.Config(
        load_app(APP),
        lifespan="on",
        log_level="warning",
        ssl_certfile=st.get_option("server.sslCertFile"),
        ssl_keyfile=st.get_option("server.sslKeyFile"),
        ws_max_size=st.get_option("server.maxMessageSize") * 10**6,
        ws_per_message_deflate=False,
    )
    if open_browser:  # Some browsers return only when they are closed, so this needs a thread.
        threading.Thread(target=webbrowser.open, args=(app_url(),), daemon=True).start()
    uvicorn.Server(config).run([listener])


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # The libraries are loaded and never freed. A collection that looked through them would stall a drag for 0.1 s.
    gc.freeze()
    raise_open_file_limit()
    stop_address_lookup()
    divert_uploads(UPLOADS)
    # Streamlit's own welcome is turned off, since it comes with a pop-up over the picture.
    print(f"pushviz is at {app_url()}", flush=True)
    start_workers()
    # The matrices here are small, and BLAS threads that spin for them slow every other visitor down.
    with one_thread_throughout():
        yield
    stop_workers()


def raise_open_file_limit() -> None:
    """Allow more open files. A browser holds about seven connections, and a Mac starts with a limit of 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def app_url() -> str:
    """Return the address at which a browser on this machine finds the app."""
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host, port = st.get_option("browser.serverAddress"), st.get_option("server.port")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}{base_path()}"


def base_path() -> str:
    """Return the path of the app on its server: "/" or, say, "/lecture/"."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def routes() -> list[BaseRoute]:
    """Serve the pages, the board's endpoint and JavaScript, and Plotly's own plotly.js, so that no page asks a CDN."""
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
