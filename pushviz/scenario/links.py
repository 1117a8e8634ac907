"""A scenario as a URL's query string, and back.

An example stands beside the choices under it: `n=64&example=Heavy+tails&example.target=student`.
"""

import base64
import json
import threading
import zlib
from operator import itemgetter
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from cachetools import LRUCache, cached
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from pushviz.errors import InputError
from pushviz.scenario.changes import set_fields
from pushviz.scenario.model import MAX_PINS, NOUNS, SETTINGS, VERSION, Scenario, in_scope
from pushviz.scenario.parsing import field_of, load_json, sentence
from pushviz.scenario.setting import Scope

MAX_QUERY_LENGTH = 6000  # proxies commonly refuse a request line above 8 kB
MAX_PARAMETERS = 200
MAX_NOTES = 12
UNKNOWN = "it is not a setting that pushviz knows."  # the end of the only note that means no loss
MAX_UNPACKED_BYTES = 600_000  # of a setting, or of each entry of a collection
MAX_CACHED_BYTES = 40 * 2**20  # enough for the largest deck of pins
EXAMPLE = "example"
NOT_FIELDS = ("embed", "embed_options", "kept")  # Streamlit's own, and the browser's note of what it keeps
ON_SCREEN_NAMES = {"square": "cube", "disc": "ball"}
DAMAGE = (ValueError, zlib.error, RecursionError)  # what reading a damaged parameter raises


class Link(NamedTuple):
    query: str  # short enough for an address
    overflow: list[str]  # the "name=value" parameters that did not fit


class Example(NamedTuple):
    """Settings that are shown over the user's choices. A field that is None hides the user's value for it."""

    title: str
    fields: dict[str, Any]


def to_query(scenario: Scenario) -> str:
    """Whatever its length."""
    return "&".join(_parameters(scenario).values())


def to_link(scenario: Scenario) -> Link:
    """For others to open, so without what is private."""
    return _shortened({name: text for name, text in _parameters(scenario).items() if not _is_private(name)})


def to_address(scenario: Scenario, example: Example | None) -> Link:
    """Write the user's own address. Their browser keeps the overflow, and their saved work is not in it at all."""
    parameters = _parameters(scenario.only(SETTINGS.keys() - in_scope(Scope.COLLECTION)))
    if example:
        texts = {f"{EXAMPLE}.{name}": _encode(name, value) for name, value in example.fields.items()}
        parameters |= {name: _parameter(name, text) for name, text in ({EXAMPLE: example.title} | texts).items()}
    return _shortened(parameters)


def read_address(query: str) -> tuple[Scenario, Example | None, list[str]]:
    """The valid choices in a link, its example, which is not yet checked, and a sentence for each part ignored."""
    if query.count("&") > MAX_PARAMETERS:
        return Scenario(), None, [f"Ignored the link: it has more than {MAX_PARAMETERS} parameters."]
    texts = dict(parse_qsl(query, keep_blank_values=True))
    notes, fields, example_fields = [], dict[str, Any](), dict[str, Any]()
    if (version := texts.pop("v", str(VERSION))) != str(VERSION):
        notes.append(
            f"The link has format version {version[:12]!r} and this pushviz reads {VERSION}; it may need an upgrade."
        )
    if missing := [name for name in texts.pop("omitted", "").split(",") if _is_packed(name) and name not in texts]:
        notes.append(
            f"The scenario was too large for a link, so this one lacks its {', '.join(missing)}. Load its file instead."
        )
    title = texts.pop(EXAMPLE, None)
    for key, text in texts.items():
        try:
            if key in SETTINGS:
                fields[key] = decode(key, text)
            elif (name := _field(key)) in SETTINGS:
                example_fields[name] = decode(name, text) if text else None
            elif key not in NOT_FIELDS and not key.startswith("utm_"):
                notes.append(f"Ignored {key[:40]}: {UNKNOWN}")
        except DAMAGE:
            notes.append(f"Ignored {key}: it is damaged, cut short or too large.")
    scenario, reasons = _valid_part(fields)
    notes += [f"Ignored {name}: {reason}" for name, reason in reasons.items()]
    return scenario, None if title is None else Example(title[:80], example_fields), notes[:MAX_NOTES]


def from_query(query: str) -> tuple[Scenario, list[str]]:
    """What a link shows, and a sentence for each part that was ignored."""
    scenario, example, notes = read_address(query)
    try:
        return set_fields(scenario, example.fields) if example else scenario, notes
    except InputError as error:
        return scenario, [*notes, f"Ignored the example: {error}"]


def fields_in(query: str) -> dict[str, Any]:
    """Those of a query string, not yet checked."""
    return from_texts({name: text for name, text in parse_qsl(query, keep_blank_values=True) if name != "v"})


def from_texts(fields: dict[str, Any]) -> dict[str, Any]:
    """Fields of which some may be written as in a link."""
    try:
        return {
            name: decode(name, value) if isinstance(value, str) and name in SETTINGS else value
            for name, value in fields.items()
        }
    except DAMAGE:
        raise InputError("The link is damaged or cut short.") from None


def decode(name: str, text: str) -> Any:
    """A parameter's text as its field's value, not yet checked."""
    match SETTINGS[name].in_link:
        case "packed" if text:
            inflater, entries = zlib.decompressobj(), MAX_PINS if SETTINGS[name].scope == Scope.COLLECTION else 1
            content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), entries * MAX_UNPACKED_BYTES)
            if not inflater.eof:
                raise ValueError
            return load_json(content)
        case "packed" | "list":
            return text.split(",", MAX_PARAMETERS) if text else []
    return ON_SCREEN_NAMES.get(text, text) if name == "source" else text


def _valid_part(fields: dict[str, Any]) -> tuple[Scenario, dict[str, str]]:
    """Leaving one field out can make another invalid, so this may take a few rounds."""
    reasons: dict[str, str] = {}
    while True:
        try:
            return Scenario.model_validate({name: fields[name] for name in fields if name not in reasons}), reasons
        except ValidationError as error:
            for problem in error.errors(include_input=False):
                reasons.setdefault(field_of(problem), sentence(problem, NOUNS))


def _shortened(parameters: dict[str, str]) -> Link:
    """What no figure shows is left out first, and then the longest."""
    packed = [name for name in parameters if _is_packed(name) and not parameters[name].endswith("=")]
    packed.sort(key=lambda name: (SETTINGS[_field(name)].scope != Scope.COLLECTION, -len(parameters[name])))
    omitted = {}
    for name in packed:
        if sum(len(text) + 1 for text in parameters.values()) > MAX_QUERY_LENGTH:
            omitted[name] = parameters.pop(name)
            parameters["omitted"] = f"omitted={','.join(omitted)}"
    return Link("&".join(parameters.values()), list(omitted.values()))


def _parameters(scenario: Scenario) -> dict[str, str]:
    """An empty value is written only where leaving it out would let a default, or a page's start, stand in."""
    texts = {name: _encode(name, value) for name, value in scenario.chosen().items() if value is not None}
    written = {
        name: text for name, text in texts.items() if text or SETTINGS[name].in_link == "list" or name == "atom_weights"
    }
    return {name: _parameter(name, text) for name, text in ({"v": str(VERSION)} | written).items()}


def _parameter(name: str, text: str) -> str:
    return urlencode({name: text}, safe=",")


def _encode(name: str, value: Any) -> str:
    if value is None:
        return ""
    match SETTINGS[name].in_link:
        case "packed":
            return _packed(value)[0] if value else ""
        case "list":
            return ",".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)


@cached(LRUCache(MAX_CACHED_BYTES, getsizeof=itemgetter(1)), lock=threading.Lock())
def _packed(value: tuple[Any, ...]) -> tuple[str, int]:
    """The text, and about how many bytes its entry keeps. A table's rows take longer to pack than a picture to draw."""
    text = json.dumps(to_jsonable_python(value), separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    return packed, len(packed) + len(text) + 200 * len(value) + 1000


def _field(parameter: str) -> str:
    return parameter.removeprefix(f"{EXAMPLE}.")


def _is_packed(parameter: str) -> bool:
    return _field(parameter) in SETTINGS and SETTINGS[_field(parameter)].in_link == "packed"


def _is_private(parameter: str) -> bool:
    return parameter in SETTINGS and SETTINGS[parameter].is_private


def whole_scenario(query: str) -> tuple[Scenario, list[str]]:
    """Read a link for a program, and refuse it if a setting is lost, since the program would then draw something else.

    The notes name any stray parameters, which lose nothing.
    """
    scenario, notes = from_query(query)
    if losses := [note for note in notes if not note.endswith(UNKNOWN)]:
        raise InputError(f"Nothing was made, as the link cannot be read whole. {losses[0]}")
    return scenario, notes
