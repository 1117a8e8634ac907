"""The board's line to its Controller: edits in, pictures out, with no rerun of the Streamlit script.

The browser keeps the whole scenario. So the server may forget a visitor at any time, as it does when it restarts, and
need only ask for it again.
"""

import threading
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Annotated

import anyio
from cachetools import TTLCache
from pydantic import Field
from starlette import requests
from starlette.responses import PlainTextResponse, Response

from pushviz.board.controller import Controller
from pushviz.board.messages import Request, to_json
from pushviz.export.downloads import Downloads
from pushviz.scenario.files import MAX_FILE_BYTES
from pushviz.scenario.parsing import load_json
from pushviz.topics.catalog import CATALOG
from pushviz.ui.workers import POOL, SITE_POOL

MAX_REQUEST_BYTES = MAX_FILE_BYTES * 7 // 5  # a scenario file travels as base64
FORGOTTEN = b"null"
LARGE_REQUEST_BYTES = 2**20
UPLOAD_SECONDS = 300
MAX_VISITOR_BYTES = 256 * 2**20  # for all together; those who were here longest ago are forgotten first


class NumberedRequest(Request):
    visitor: Annotated[str, Field(min_length=16, max_length=64)]  # random, and known only to that visitor's page
    number: int
    is_fresh: bool = False  # its first edit restores everything


@dataclass
class Visitor:
    controller: Controller = field(default_factory=lambda: Controller(CATALOG, POOL, Downloads(SITE_POOL)))
    number: int = -1  # of the last request
    reply: bytes = b""  # to that request, in case it was lost on the way
    lock: threading.Lock = field(default_factory=threading.Lock)

    def size(self) -> int:
        """Roughly, in bytes."""
        return min(len(self.reply) + self.controller.size(), MAX_VISITOR_BYTES)


_VISITORS: TTLCache[str, Visitor] = TTLCache(MAX_VISITOR_BYTES, ttl=4 * 3600, getsizeof=Visitor.size)
_VISITORS_LOCK = threading.Lock()
_THREAD_LIMIT = anyio.CapacityLimiter(3)  # more threads would only take turns at the interpreter
_ONE_LARGE_REQUEST = anyio.CapacityLimiter(1)  # each takes several times its size while it is read


async def endpoint(request: requests.Request) -> Response:
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
        return PlainTextResponse("That change is too large to send to the server.", 413)
    if request.headers.get("content-type") != "application/json":  # which another site's page cannot send
        return PlainTextResponse("The board sends JSON.", 415)
    async with _ONE_LARGE_REQUEST if int(length) > LARGE_REQUEST_BYTES else nullcontext():
        try:
            with anyio.fail_after(UPLOAD_SECONDS):
                asked = NumberedRequest.model_validate(load_json(await request.body()))
        except (ValueError, RecursionError, TimeoutError, requests.ClientDisconnect):
            return PlainTextResponse("That is not a request that the board makes.", 400)
        reply = await anyio.to_thread.run_sync(answer, asked, limiter=_THREAD_LIMIT)
    # Packed floats barely compress, and trying takes as long as the solve.
    return Response(reply, media_type="application/json", headers={"Content-Encoding": "identity"})


def answer(asked: NumberedRequest) -> bytes:
    """A request that is sent twice is acted on once. After a gap, another replica has been answering."""
    with _VISITORS_LOCK:
        if asked.visitor not in _VISITORS and not asked.is_fresh:
            return FORGOTTEN
        visitor = _VISITORS.setdefault(asked.visitor, Visitor())
    with visitor.lock:
        if asked.number == visitor.number:
            return visitor.reply
        if asked.number != visitor.number + 1 and not asked.is_fresh:
            return FORGOTTEN
        # A copy, as orjson leaves spare room of up to eight times the length in what it returns.
        visitor.reply = reply = bytes(memoryview(to_json(visitor.controller.answer(asked))))
        visitor.number = asked.number
    with _VISITORS_LOCK:
        _VISITORS[asked.visitor] = visitor  # with its new size, and for another while
    return reply
