"""The board's own line to the server: edits in, pictures out, with no rerun of the Streamlit script.

A rerun and the React render after it cost several times what solving the transport does. The script
runs again only when something that Streamlit draws has changed.
"""

import anyio
from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from pushviz.ui.replies import reply
from pushviz.ui.requests import BoardRequest, handle
from pushviz.ui.session import SESSIONS, Session

LARGEST_REQUEST = 1_000_000
_AT_ONCE = anyio.CapacityLimiter(3)  # more threads would only take turns at the interpreter


async def endpoint(request: Request) -> Response:
    """The session's id is its only key: it is random, and only that visitor's page is told it."""
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or int(length) > LARGEST_REQUEST:
        return JSONResponse({"error": "The request is too large."}, 413)
    try:
        asked = BoardRequest.model_validate_json(await request.body())
    except ValidationError:
        return JSONResponse({"error": "The request is not one that the board makes."}, 400)
    if (session := SESSIONS.get(asked.session)) is None:
        return JSONResponse(None)
    text = await anyio.to_thread.run_sync(answer, session, asked, limiter=_AT_ONCE)
    # Packed floats barely compress, and trying takes as long as the solve.
    return Response(text, media_type="application/json", headers={"Content-Encoding": "identity"})


def answer(session: Session, asked: BoardRequest) -> str:
    with session.lock:
        handle(session, asked)
        return reply(session, asked)
