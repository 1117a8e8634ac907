"""The site's data, with each repeated part stored once. `web/hosts/recorded/packs.js` reads it back.

Frames share most of their parts: the cells are the same at every bandwidth, and the target's density at every n. So a
part of any size is stored under a number, and `{"$": number}` stands for it. The parts go into scripts, as a page that
was opened from a file may load a script but may not fetch.
"""

import hashlib
from typing import Any

import orjson

from pushviz.board.messages import to_json
from pushviz.figures.model.pictures import Json

FOLDER = "pushviz-frames"
MIN_PART_BYTES = 120  # bytes; below this a number saves too little
PACK_BYTES = 100_000


class Packs:
    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def add(self, value: object) -> Any:
        """What stands for `value` from now on."""
        return self._shared(orjson.loads(to_json(value)))

    def files(self) -> tuple[list[Json], dict[str, bytes]]:
        """An index with each script's path and the number of its first part, and the scripts by path."""
        packs: list[list[bytes]] = []
        size = PACK_BYTES
        for part in self._numbers:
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

    def _shared(self, value: Any) -> Any:
        if isinstance(value, dict):
            value = {name: self._shared(part) for name, part in value.items()}
        elif isinstance(value, list):
            value = [self._shared(part) for part in value]
        elif not isinstance(value, str) or len(value) < MIN_PART_BYTES:
            return value
        text = orjson.dumps(value)
        return {"$": self._numbers.setdefault(text, len(self._numbers))} if len(text) >= MIN_PART_BYTES else value
