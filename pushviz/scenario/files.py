"""A scenario as versioned JSON, and back."""

import json
from typing import NamedTuple

from pushviz.errors import InputError
from pushviz.scenario.model import VERSION, Scenario, build
from pushviz.scenario.parsing import load_json

FORMAT = "pushviz-scenario"
MAX_FILE_BYTES = 20_000_000


class ScenarioFile(NamedTuple):
    scenario: Scenario
    page: str | None  # the path of the page on which it was saved, if it says


def to_json(scenario: Scenario, page: str | None = None) -> str:
    """Only what was chosen, so that each page still starts the rest as it likes."""
    fields = scenario.model_dump(mode="json", include=scenario.model_fields_set)
    document = {"format": FORMAT, "version": VERSION, "page": page, "scenario": fields}
    return json.dumps({key: value for key, value in document.items() if value is not None}, indent=1) + "\n"


def from_json(content: bytes) -> Scenario:
    return read_file(content).scenario


def read_file(content: bytes) -> ScenarioFile:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"A scenario file may be at most {MAX_FILE_BYTES // 10**6} MB.")
    try:
        document = load_json(content)
    except InputError as error:
        raise InputError(f"The scenario file cannot be used: {error}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"The scenario file is not valid JSON (line {error.lineno}: {error.msg}).") from None
    except (ValueError, RecursionError):
        raise InputError("The scenario file is not JSON text. Save it as UTF-8.") from None
    if (
        not isinstance(document, dict)
        or document.get("format") != FORMAT
        or not isinstance(document.get("scenario"), dict)
    ):
        raise InputError(f'This is not a scenario file. It must have "format": "{FORMAT}" and a "scenario".')
    if document.get("version") != VERSION:
        raise InputError(
            f"The file has format version {document.get('version')!r:.20} and this pushviz reads {VERSION}. "
            "Upgrade pushviz."
        )
    page = document.get("page")
    try:
        return ScenarioFile(build(document["scenario"]), page if isinstance(page, str) else None)
    except InputError as error:
        raise InputError(f"The scenario file cannot be used: {error}") from None
