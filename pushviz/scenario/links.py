"""A scenario as a URL's query string, and back."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from pushviz.errors import InputError
from pushviz.scenario.model import VERSION, Scenario, build

LONGEST_QUERY = 6000  # proxies commonly refuse a request line above 8 kB
LARGEST_PACKED = 8_000_000
PACKED = ("pins", "rows", "components", "moved", "atom_weights", "axes")  # in the order in which they are left out
LISTS = ("layers", "probe", "source_view", "target_view", "weights", "controls")
TELLING_WHEN_EMPTY = (*LISTS, "atom_weights")  # left out, they would get a default or a page's own start
NOT_OURS = ("embed", "embed_options")  # Streamlit's own
ON_SCREEN_NAMES = {"square": "cube", "disc": "ball"}


def to_query(scenario: Scenario, leave_out: tuple[str, ...] = ()) -> str:
    """Whatever its length."""
    fields = scenario.model_dump(mode="json", include=scenario.model_fields_set - set(leave_out))
    texts = {name: _encode(name, value) for name, value in fields.items() if value is not None}
    kept = {name: text for name, text in texts.items() if text or name in TELLING_WHEN_EMPTY}
    return urlencode({"v": VERSION} | kept, safe=",")


def to_link_query(scenario: Scenario) -> tuple[str, bool]:
    """A query string short enough for a link, and whether it holds the whole scenario."""
    query = to_query(scenario)
    omitted: tuple[str, ...] = ()
    for name in PACKED:
        if len(query) > LONGEST_QUERY and getattr(scenario, name):
            omitted += (name,)
            query = f"{to_query(scenario, omitted)}&omitted={','.join(omitted)}"
    return query, not omitted


def from_query(query: str | Mapping[str, str]) -> tuple[Scenario, list[str]]:
    """The valid parts of a link, and a sentence for each part that was ignored."""
    texts = dict(parse_qsl(query, keep_blank_values=True) if isinstance(query, str) else query)
    notes, fields = [], {}
    if (version := texts.pop("v", str(VERSION))) != str(VERSION):
        notes.append(
            f"The link has format version {version[:12]!r} and this pushviz reads {VERSION}; it may need an upgrade."
        )
    if omitted := [name for name in texts.pop("omitted", "").split(",") if name in PACKED]:
        notes.append(
            f"The scenario was too large for a link, which lacks its {', '.join(omitted)}. Load its file instead."
        )
    for name, text in texts.items():
        try:
            if name not in NOT_OURS and not name.startswith("utm_"):
                fields[name] = _decode(name, text)
        except (ValueError, zlib.error, RecursionError):
            notes.append(f"Ignored {name}: it is damaged or cut short.")
    scenario, reasons = _valid_part(fields)
    return scenario, notes + [f"Ignored {name[:40]}: {reason}" for name, reason in reasons.items()][:12]


def _valid_part(fields: dict[str, Any]) -> tuple[Scenario, dict[str, str]]:
    try:
        return build(fields), {}
    except InputError:
        scenario = Scenario()
    reasons: dict[str, str] = {}
    for _ in range(2):  # some fields are valid only once others are in place
        for name, value in fields.items():
            try:
                scenario = scenario.changed(**{name: value}) if name in Scenario.model_fields else build({name: value})
                reasons.pop(name, None)
            except InputError as error:
                reasons[name] = str(error).replace(f"{name} ", "it ", 1) if str(error).startswith(name) else str(error)
    return scenario, reasons


def _encode(name: str, value: Any) -> str:
    if name in PACKED:
        packed = zlib.compress(json.dumps(value, separators=(",", ":")).encode())
        return base64.urlsafe_b64encode(packed).decode().rstrip("=") if value else ""
    if name in LISTS:
        return ",".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


def _decode(name: str, text: str) -> Any:
    if name in PACKED and text:
        inflater = zlib.decompressobj()
        value = json.loads(inflater.decompress(base64.urlsafe_b64decode(text + "=="), LARGEST_PACKED))
        if not inflater.eof:
            raise ValueError
        return value
    if name in TELLING_WHEN_EMPTY:
        return text.split(",") if text else []
    return ON_SCREEN_NAMES.get(text, text) if name == "source" else text
