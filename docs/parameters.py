"""Rewrite the table of link parameters in docs/app.md from the scenario's settings: python -m docs.parameters"""

import re
from pathlib import Path
from typing import Any

import numpy as np

from pushviz.measures.presets import PRESET_TITLES
from pushviz.scenario.model import DEFAULTS, OWN_TITLES, SETTINGS, Scenario
from pushviz.scenario.setting import Scope

PAGE = Path(__file__).with_name("app.md")
HEADER = "| Parameter | Meaning | Values | Default |\n| --- | --- | --- | --- |\n"
HUGE = 1e6  # A fraction with a bound this large is limited only to keep the arithmetic finite.


def _quoted(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _as_in_a_link(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_as_in_a_link, value))
    return value if isinstance(value, str) else np.format_float_positional(value, trim="-")


def _numbers(schema: dict[str, Any]) -> str:
    low = schema.get("minimum", -np.inf)
    high = schema.get("maximum", schema.get("exclusiveMaximum", np.inf) - 1)
    if high == np.inf or (schema["type"] == "number" and high >= HUGE):
        return "a positive number" if low > 0 else "a number"
    return f"{_as_in_a_link(low)} to {_as_in_a_link(high)}"


def _values(schema: dict[str, Any]) -> str:
    """Put the values that a JSON schema allows into words."""
    match schema:
        case {"anyOf": choices}:
            return " or ".join(_values(choice) for choice in choices if choice.get("type") != "null")
        case {"enum": names}:
            return _quoted(names)
        case {"const": name}:
            return _quoted([name])
        case {"type": "boolean"}:
            return "`0`, `1`"
        case {"type": "integer" | "number"}:
            return _numbers(schema)
        case {"items": {"enum": names}}:
            return f"a list of {_quoted(names)}"
        case {"prefixItems": items}:
            return f"a list of {len(items)}"
        case {"type": "array"}:
            return f"a list of up to {schema['maxItems']:,}"
    return "text"


def table() -> str:
    rows = []
    for name, schema in Scenario.model_json_schema()["properties"].items():
        setting, default = SETTINGS[name], getattr(DEFAULTS, name)
        values = _quoted([*PRESET_TITLES, *OWN_TITLES]) if name == "target" else _values(schema)
        packed = ", packed" if setting.in_link == "packed" else ""
        shown = "" if default in (None, "", ()) or setting.scope is Scope.SECTION else f"`{_as_in_a_link(default)}`"
        rows.append(f"| `{name}` | {setting.description} | {values}{packed} | {shown} |\n")
    return HEADER + "".join(rows)


def updated_page() -> str:
    return re.sub(re.escape(HEADER) + r"(\|.*\n)*", lambda _: table(), PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(updated_page(), "utf-8", newline="\n")
