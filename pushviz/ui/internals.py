"""All that relies on parts of Streamlit that it does not promise to keep.

pyproject.toml bounds Streamlit's version for this file's sake, and tests/browser/test_hosting.py fails if they change.
"""

import gc
import socket
import sys
from contextlib import suppress
from importlib.resources import files

# The frame around the board, by Streamlit's test ids. Everything scales with the screen, up to a 4K projector.
FRAME_STYLE = """
html { font-size: max(16px, min(1.17vw, 2.08vh)) !important; --pv-top: 2.75rem; --pv-height: calc(100dvh - 3.3rem); }
html:has(.pv-present) { font-size: max(15px, min(1.6vw, 2.85vh)) !important; --pv-top: 0px; --pv-height: 97dvh; }
[data-testid="stHeader"], [data-testid="stToolbar"] { height: 2.75rem; min-height: 2.75rem; }
[data-testid="stHeader"] { z-index: 99; }
[data-testid="stMainBlockContainer"] { padding: 2.9rem clamp(0.6rem, 1.5vw, 1.25rem) 0.4rem; max-width: none; }
[data-testid="stMainBlockContainer"] > [data-testid="stVerticalBlock"] { gap: 0; }
[data-testid="stStatusWidget"] [data-testid="stStatusWidgetRunningIcon"] { display: none; }
[data-stale="true"]:has(.pv-board) { opacity: 1 !important; }
.st-key-form:has([data-testid="stElementContainer"]) { gap: 0.5rem; padding-bottom: 1.2rem; }
body:not(:has([data-place="compare#copying"])) .st-key-form:has(.st-key-own_samples_form) { display: none; }
body:has(.pv-present) :is([data-testid="stHeader"], [data-testid="stSidebar"], .st-key-form) { display: none; }
body:has(.pv-present) [data-testid="stMainBlockContainer"] { padding: 1.5dvh 0.8rem 0; }
"""


# Without the address Streamlit finds it by trial, and logs the misses as errors. Its dialog about a lost connection
# would cover the board, which says so itself and goes on taking edits.
FRONT_END_SETTINGS = """<script>window.__streamlit = {
  BACKEND_BASE_URL: new URL(".", location.href).href,
  HOST_CONFIG: { blockErrorDialogs: true },
}</script>"""


def index_page() -> str:
    """Streamlit's own page, with our settings for its front end."""
    page = (files("streamlit") / "static" / "index.html").read_text("utf-8")
    return page.replace("<head>", f"<head>{FRONT_END_SETTINGS}", 1)


def send_without_delay() -> None:
    """Set TCP_NODELAY on the server's socket, for its connections to inherit.

    Without it a reply's body waits 40 ms for its headers to be acknowledged. asyncio would set it, but does not take
    Streamlit's socket for a TCP one, and Streamlit does not hand that socket out.
    """
    for found in gc.get_objects():
        if type(found) is socket.socket and found.fileno() >= 0 and found.family in (socket.AF_INET, socket.AF_INET6):
            with suppress(OSError):  # it is not for TCP
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)


def streamlit_run(*arguments: str) -> None:
    """In this process, so that Ctrl+C and a container's stop reach the server."""
    from streamlit.web.cli import main

    sys.argv = ["streamlit", "run", *arguments]
    main()
