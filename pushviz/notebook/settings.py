"""The arguments of `show`, as a scenario's fields."""

import warnings
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from pushviz.board.messages import LOCAL_ADDRESS
from pushviz.board.pages import PAGES
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.notebook.targets import target_fields
from pushviz.scenario.links import from_query, from_texts
from pushviz.scenario.model import Scenario


@dataclass(frozen=True)
class ParsedLink:
    """What a link says: where the app is, which page, and what is on it."""

    address: str = LOCAL_ADDRESS
    page: str = ""
    scenario: Scenario = field(default_factory=Scenario)


def is_link(text: str) -> bool:
    return "?" in text or "://" in text


def read_link(link: str) -> ParsedLink:
    """As in the app, a part that cannot be used is left out with a warning."""
    parts = urlsplit(link.strip())
    scenario, notes = from_query(parts.query)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    folder, _, page = parts.path.removesuffix("/").removesuffix("/playground").rpartition("/")
    if not page or page not in PAGES:
        folder, page = f"{folder}/{page}".rstrip("/"), ""
    return ParsedLink(f"{parts.scheme}://{parts.netloc}{folder}/" if parts.netloc else LOCAL_ADDRESS, page, scenario)


def fields_of(target: TargetLike | str | None, settings: dict[str, Any]) -> dict[str, Any]:
    """A setting may be written as in a link: `layers="cells,arrows"`."""
    if unknown := [name for name in settings if name not in Scenario.model_fields]:
        raise InputError(f"There is no setting called {unknown[0]}. They are {', '.join(Scenario.model_fields)}.")
    fields = from_texts(settings)
    if target is None:
        return fields
    if isinstance(target, str):
        return {"target": target} | fields
    return target_fields(as_distribution(target)) | fields
