"""A recording's data, with each repeated part stored once. `web/hosts/recorded/packs.js` reads it back.

Frames share most of their parts: the cells are the same at every bandwidth, and the target's density at every n. So a
part of any size is stored under a number, and `{"$": number}` stands for it. The site puts the parts into scripts, as a
page that was opened from a file may load a script but may not fetch.
"""

import hashlib
import re
from typing import Any

import orjson

from pushviz.board.messages import to_json
from pushviz.figures.model.pictures import Json

FOLDER = "pushviz-frames"
MIN_PART_BYTES = 120  # bytes; below this a number saves too little
PACK_BYTES = 100_000
DIGEST = re.compile(rb'\{"\$":"([0-9a-f]{24})"\}')


class Packs:
    """Until they are written, parts go by their digests, so that those of several processes can be put together."""

    def __init__(self) -> None:
        self.parts: dict[str, bytes] = {}

    def add(self, value: object) -> Any:
        """What stands for `value` from now on."""
        return self._shared(orjson.loads(to_json(value)))

    def numbered(self, *texts: bytes) -> list[bytes]:
        """JSON, with each digest replaced by its part's number."""
        numbers = {digest.encode(): b'{"$":%d}' % k for k, digest in enumerate(self.parts)}
        return [DIGEST.sub(lambda found: numbers[found[1]], text) for text in texts]

    def inline(self) -> list[Json]:
        """An index that holds every part itself, for a page of one file."""
        return [{"first": 0, "parts": [orjson.Fragment(part) for part in self.numbered(*self.parts.values())]}]

    def files(self) -> tuple[list[Json], dict[str, bytes]]:
        """An index with each script's path and the number of its first part, and the scripts by path."""
        packs: list[list[bytes]] = []
        size = PACK_BYTES
        for part in self.numbered(*self.parts.values()):
            if size >= PACK_BYTES:
                packs.append([])
                size = 0
            packs[-1].append(part)
            size += len(part)
        index, scripts, first = [], {}, 0
        for parts in packs:
            script = b"document.currentScript.parts = [\n%b\n];\n" % b",\n".join(parts)
            # Named by its content, so that no browser's cache mixes two builds.
            path = f"{FOLDER}/{hashlib.blake2b(script, digest_size=8).hexdigest()}.js"
            index.append({"path": path, "first": first})
            scripts[path] = script
            first += len(parts)
        return index, scripts

    def script_text(self, value: object) -> str:
        """As JSON that can stand inside a page's script element."""
        return self.numbered(to_json(value))[0].decode().replace("<", "\\u003c")

    def _shared(self, value: Any) -> Any:
        if isinstance(value, dict):
            value = {name: self._shared(part) for name, part in value.items()}
        elif isinstance(value, list):
            value = [self._shared(part) for part in value]
        elif not isinstance(value, str) or len(value) < MIN_PART_BYTES:
            return value
        text = orjson.dumps(value)
        if len(text) < MIN_PART_BYTES:
            return value
        digest = hashlib.blake2b(text, digest_size=12).hexdigest()
        self.parts.setdefault(digest, text)
        return {"$": digest}
