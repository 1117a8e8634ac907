"""All the Python and CSS that rely on behaviour that Streamlit does not promise to keep.

web/hosts/streamlit/internals.js holds all such JavaScript. pyproject.toml bounds Streamlit's version for the sake of
these two files, and tests/browser/test_streamlit.py checks in a browser that what they rely on is still true.
"""

import runpy
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit import net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from pushviz.ui.upload_store import UploadStore

STARTUP_SCRIPT = (files("pushviz") / "web" / "hosts" / "streamlit" / "startup.js").read_text("utf-8")

# The frame around the board, by Streamlit's test ids. Everything scales with the screen, up to a 4K projector.
FRAME_STYLE = """
html { font-size: max(16px, min(1.17vw, 2.08vh)) !important; --pv-top: 2.75rem; --pv-height: calc(100dvh - 3.3rem); }
html:has(.pv-present) { font-size: max(15px, min(1.5vw, 2.67vh)) !important; --pv-top: 0px; --pv-height: 97dvh; }
[data-testid="stHeader"], [data-testid="stToolbar"] { height: 2.75rem; min-height: 2.75rem; }
[data-testid="stHeader"] { z-index: 99; }
[data-testid="stMainBlockContainer"] { padding: 2.9rem clamp(0.6rem, 1.5vw, 1.25rem) 0.4rem; max-width: none; }
[data-testid="stMainBlockContainer"] > [data-testid="stVerticalBlock"] { gap: 0; }
[data-testid="stStatusWidget"] [data-testid="stStatusWidgetRunningIcon"] { display: none; }
[data-testid="stCaptionContainer"] { opacity: 0.8; }
[data-stale="true"]:has(.pv-board) { opacity: 1 !important; }
.st-key-form:has([data-testid="stElementContainer"]) { gap: 0.5rem; padding-bottom: 1.2rem; }
body:not(:has([data-place="compare#copying"])) .st-key-form:has(.st-key-own_samples_form) { display: none; }
body:has(.pv-present) :is([data-testid="stHeader"], [data-testid="stSidebar"], .st-key-form) { display: none; }
body:has(.pv-present) [data-testid="stMainBlockContainer"] { padding: 1.5dvh 0.8rem 0; }
"""


def inside_menu_style(title: str) -> str:
    """Return CSS that marks the "Inside" menu as the current one, and adds the page's title to it."""
    return f"""
[data-testid="stTopNavSection"] {{ background: rgba(151, 166, 195, 0.25); }}
[data-testid="stTopNavSection"] p {{ font-weight: 600; }}
[data-testid="stTopNavSection"] p::after {{ content: ": {title}" / ""; }}
"""


# Without the address Streamlit finds it by trial, and logs the misses as errors. Its dialog about a lost connection
# would cover the board, which says so itself and goes on taking edits.
FRONT_END_SETTINGS = """<script>window.__streamlit = {
  BACKEND_BASE_URL: new URL(".", location.href).href,
  HOST_CONFIG: { blockErrorDialogs: true },
}</script>"""


def index_page() -> str:
    """Return Streamlit's own page, with our settings for its front end and the script that retries a failed load."""
    page = (files("streamlit") / "static" / "index.html").read_text("utf-8")
    return page.replace("<head>", f"<head>{FRONT_END_SETTINGS}<script>{STARTUP_SCRIPT}</script>", 1)


def load_app(script: Path) -> st.App:
    """Run the script and return its app, which has the settings of `.streamlit/config.toml` beside the script."""
    # Streamlit reads its settings once, and looks beside the first App that was made. The script asks for a setting
    # before it makes its own App, so this one has to show Streamlit the folder.
    st.App(script)
    app: st.App = runpy.run_path(str(script))["app"]
    return app


def stop_address_lookup() -> None:
    """Keep Streamlit from asking an outside service for this machine's public address.

    It asks when a WebSocket's Origin differs from its Host, as behind a proxy that rewrites Host, and no setting turns
    that off without also accepting every origin.
    """
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def divert_uploads(store: UploadStore) -> None:
    """Put each uploaded file's content in the store, under the file's id, and leave Streamlit an empty file.

    Streamlit has no limit across sessions, keeps a file until its session ends, and copies it for each widget.
    """
    manager: Any = runtime.get_instance().uploaded_file_mgr
    add, remove, remove_all = manager.add_file, manager.remove_file, manager.remove_session_files

    def add_file(session_id: str, file: UploadedFileRec) -> None:
        store.put(session_id, file.file_id, file.data, len(file.data))
        add(session_id, file._replace(data=b""))

    def remove_file(session_id: str, file_id: str) -> None:
        store.drop(session_id, file_id)
        remove(session_id, file_id)

    def remove_session_files(session_id: str) -> None:
        store.drop_session(session_id)
        remove_all(session_id)

    manager.add_file, manager.remove_file, manager.remove_session_files = add_file, remove_file, remove_session_files


def session_id() -> str:
    """Return the id of the session whose page is being drawn."""
    context = get_script_run_ctx()
    assert context is not None
    return context.session_id
