"""A scenario as a URL's query string, and back."""

import base64
import json
import zlib
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from pushviz.errors import InputError
from pushviz.scenario.model import VERSION, Scenario
from pushviz.scenario.parsing import field_of, load_json, sentence

MAX_QUERY_LENGTH = 6000  # proxies commonly refuse a request line above 8 kB
MAX_PARAMETERS = 200
MAX_NOTES = 12
MAX_UNPACKED_BYTES = 600_000  # bytes, beyond four times the packed length
# In the order in which they are left out.
PACKED = ("pins", "own_samples", "rows", "picture", "components", "moved", "atom_weights", "axes")
LISTS = ("layers", "probe", "source_view", "target_view", "weights", "controls")
TELLING_WHEN_EMPTY = (*LISTS, "atom_weights")  # left out, they would get a default or a page's own start
NOT_FIELDS = ("embed", "embed_options", "kept")  # Streamlit's own, and the browser's note of what it keeps
ON_SCREEN_NAMES = {"square": "cube", "disc": "ball"}


class Link(NamedTuple):
    query: str  # short enough for an address
    overflow: list[str]  # the "name=value" parameters that did not fit


def to_query(scenario: Scenario) -> str:
    """Whatever its length."""
    return "&".join(_parameters(scenario).values())


def to_link(scenario: Scenario) -> Link:
    parameters, omitted = _parameters(scenario), {}
    for name in PACKED:
        if sum(len(text) + 1 for text in parameters.values()) > MAX_QUERY_LENGTH and getattr(scenario, name):
            omitted[name] = parameters.pop(name)
            parameters["omitted"] = f"omitted={','.join(omitted)}"
    return Link("&".join(parameters.values()), list(omitted.values()))


def from_query(query: str) -> tuple[Scenario, list[str]]:
    """The valid parts of a link, and a sentence for each part that was ignored."""
    if query.count("&") > MAX_PARAMETERS:
        return Scenario(), [f"Ignored the link: it has more than {MAX_PARAMETERS} parameters."]
    texts = dict(parse_qsl(query, keep_blank_values=True))
    notes, fields = [], {}
    if (version := texts.pop("v", str(VERSION))) != str(VERSION):
        notes.append(
            f"The link has format version {version[:12]!r} and this pushviz reads {VERSION}; it may need an upgrade."
        )
    if missing := [name for name in texts.pop("omitted", "").split(",") if name in PACKED and name not in texts]:
        notes.append(
            f"The scenario was too large for a link, which lacks its {', '.join(missing)}. Load its file instead."
        )
    for name, text in texts.items():
        try:
            if name in Scenario.model_fields:
                fields[name] = decode(name, text)
            elif name not in NOT_FIELDS and not name.startswith("utm_"):
                notes.append(f"Ignored {name[:40]}: it is not a setting that pushviz knows.")
        except (ValueError, zlib.error, RecursionError):
            notes.append(f"Ignored {name}: it is damaged, cut short or too large.")
    scenario, reasons = _valid_part(fields)
    return scenario, [*notes, *(f"Ignored {name}: {reason}" for name, reason in reasons.items())][:MAX_NOTES]


def from_texts(fields: dict[str, Any]) -> dict[str, Any]:
    """Fields of which some may be written as in a link."""
    try:
        return {name: decode(name, value) if isinstance(value, str) else value for name, value in fields.items()}
    except (ValueError, zlib.error, RecursionError):
        raise InputError("The link is damaged or cut short.") from None


def _valid_part(fields: dict[str, Any]) -> tuple[Scenario, dict[str, str]]:
    """Leaving one field out can leave another without ground, so this may take a few rounds."""
    reasons: dict[str, str] = {}
    while True:
        try:
            return Scenario.model_validate({name: fields[name] for name in fields if name not in reasons}), reasons
        except ValidationError as error:
            for problem in error.errors(include_input=False):
                reasons.setdefault(field_of(problem), sentence(problem))


def _parameters(scenario: Scenario) -> dict[str, str]:
    texts = {name: _encode(name, value) for name, value in scenario.chosen().items() if value is not None}
    telling = {"v": str(VERSION)} | {name: text for name, text in texts.items() if text or name in TELLING_WHEN_EMPTY}
    return {name: urlencode({name: text}, safe=",") for name, text in telling.items()}


def _encode(name: str, value: Any) -> str:
    if name in PACKED:
        return _packed(value) if value else ""
    if name in LISTS:
        return ",".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


@lru_cache(maxsize=16)
def _packed(value: tuple[Any, ...]) -> str:
    """Cached, as a table's rows take longer to pack than a picture takes to draw."""
    text = json.dumps(to_jsonable_python(value), separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def decode(name: str, text: str) -> Any:
    """A parameter's text as its field's value, not yet checked."""
    if name in PACKED and text:
        inflater = zlib.decompressobj()
        content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_UNPACKED_BYTES + 4 * len(text))
        if not inflater.eof:
            raise ValueError
        return load_json(content)
    if name in TELLING_WHEN_EMPTY:
        return text.split(",", MAX_PARAMETERS) if text else []
    return ON_SCREEN_NAMES.get(text, text) if name == "source" else text
