"""The arguments of `show`, as a scenario's fields."""

import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.notebook.targets import target_fields
from pushviz.scenario.changes import LENGTHS
from pushviz.scenario.files import MAX_FILE_BYTES, read_file
from pushviz.scenario.links import from_texts, whole_scenario
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import PAGES

IN_TARGET_UNITS = (*LENGTHS, "moved", "target_view", "components", "axes")


@dataclass(frozen=True)
class Opened:
    """What a link or a scenario file says. A file may have no page, and only a whole link has the app's address."""

    scenario: Scenario = field(default_factory=Scenario)
    page: str | None = None
    address: str = ""


def open_saved(target: object) -> Opened | None:
    """None if the target is neither a link nor a file's name."""
    if isinstance(target, str) and ("?" in target or "://" in target):
        return _read_link(target)
    if isinstance(target, Path) or (isinstance(target, str) and any(sign in target for sign in "./\\")):
        return _read_file(Path(target))
    return None


def _read_link(link: str) -> Opened:
    """Refuse a link with a setting that cannot be used, and warn of a parameter that is not a setting."""
    parts = urlsplit(link.strip())
    scenario, notes = whole_scenario(parts.query)
    for note in notes:
        warnings.warn(note, stacklevel=5)
    folder, _, page = parts.path.removesuffix("/").removesuffix("/playground").rpartition("/")
    if not page or page not in PAGES:
        folder, page = f"{folder}/{page}".rstrip("/"), ""
    return Opened(scenario, page, f"{parts.scheme}://{parts.netloc}{folder}/" if parts.netloc else "")


def _read_file(path: Path) -> Opened:
    try:
        with path.expanduser().open("rb") as file:
            saved = read_file(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise InputError(f"The scenario file {path} cannot be opened: {error.strerror}.") from None
    return Opened(saved.scenario, saved.page if saved.page in PAGES else None)


def fields_of(target: TargetLike | str | Path | None, settings: dict[str, Any]) -> dict[str, Any]:
    """A setting may be written as in a link: `layers="cells,arrows"`."""
    if unknown := [name for name in settings if name not in Scenario.model_fields]:
        raise InputError(f"There is no setting called {unknown[0]}. They are {', '.join(Scenario.model_fields)}.")
    fields = from_texts(settings)
    if target is None:
        return fields
    if isinstance(target, str | Path):
        return {"target": target} | fields
    has_lengths = any(name in IN_TARGET_UNITS and value != "median" for name, value in fields.items())
    return target_fields(as_distribution(target), may_standardise=not has_lengths) | fields
