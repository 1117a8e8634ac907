"""A scenario as versioned JSON, and back."""

import json

from pushviz.errors import InputError
from pushviz.scenario.model import VERSION, Scenario, build
from pushviz.scenario.parsing import load_json

FORMAT = "pushviz-scenario"
MAX_FILE_BYTES = 20_000_000


def to_json(scenario: Scenario) -> str:
    """Only what was chosen, so that each page still starts the rest as it likes."""
    fields = scenario.model_dump(mode="json", include=scenario.model_fields_set)
    document = {"format": FORMAT, "version": VERSION, "scenario": fields}
    return json.dumps(document, indent=1) + "\n"


def from_json(content: bytes) -> Scenario:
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
        raise InputError(f'This is not a scenario file, which has "format": "{FORMAT}" and a "scenario".')
    if document.get("version") != VERSION:
        raise InputError(
            f"The file has format version {document.get('version')!r:.20} and this pushviz reads {VERSION}. "
            "Upgrade pushviz."
        )
    try:
        return build(document["scenario"])
    except InputError as error:
        raise InputError(f"The scenario file cannot be used: {error}") from None
