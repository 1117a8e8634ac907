"""Starting the server, and the files that it serves beside the app."""

import json
import socket
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles
from streamlit import config

from pushviz.errors import InputError

PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py and its pages inside the package; a checkout has them beside it.
APP = next(path for path in (PACKAGE / "site" / "app.py", PACKAGE.parent / "app.py") if path.exists())


def serve(address: str, port: int | None, *, open_browser: bool) -> None:
    from streamlit.web.cli import main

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
    sys.argv = [
        "streamlit",
        "run",
        str(APP),
        *(f"--{name}={value}" for name, value in flags.items() if value is not None),
    ]
    main()


def base_path() -> str:
    """Where the app is on its server: "/" or, say, "/lecture/"."""
    return f"/{config.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def routes(pages: Sequence[str]) -> list[BaseRoute]:
    """The board's JavaScript and the plotly package's own plotly.js, so that no page asks a CDN.

    `pages` are the pages' names, the default first.
    """
    from pushviz.ui.live import endpoint

    web, plotly = StaticFiles(directory=PACKAGE / "web"), StaticFiles(directory=str(files("plotly") / "package_data"))

    async def web_file(request: Request) -> Response:
        response = await web.get_response(request.path_params["name"], request.scope)
        response.headers["Cache-Control"] = "no-cache"
        if request.url.path.endswith(".js"):
            response.headers["Content-Type"] = "text/javascript"  # Windows may have it registered as plain text
        return response

    async def plotly_file(request: Request) -> Response:
        response = await plotly.get_response("plotly.min.js", request.scope)
        response.headers["Cache-Control"] = "max-age=86400"
        return response

    async def deep_link(request: Request) -> Response:
        # Streamlit otherwise finds its own address by trial, and the failed trials are console errors.
        hint = f"<script>window.__streamlit = {{ BACKEND_BASE_URL: location.origin + {json.dumps(base)} }}</script>"
        index = (files("streamlit") / "static" / "index.html").read_text("utf-8")
        return HTMLResponse(index.replace("<head>", f"<head>{hint}", 1), headers={"Cache-Control": "no-cache"})

    async def default_page(request: Request) -> Response:
        return RedirectResponse(f"{base}?{request.url.query}")

    base = base_path()
    return [
        Route(base + "pushviz/live", endpoint, methods=["POST"]),
        Route(base + "pushviz/web/{name}", web_file),
        Route(base + "pushviz/plotly.min.js", plotly_file),
        Route(base + pages[0], default_page),
        *(Route(base + page, deep_link) for page in pages[1:]),
    ]
