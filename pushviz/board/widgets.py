"""A control as data. `web/controls/row.js` has a widget for each kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pushviz.figures.model.pictures import Json
from pushviz.scenario.describe import Range


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    edit: Json | None = None  # what choosing it sends
    detail: str = ""  # a longer name for a list of all the options, such as a step's question


@dataclass(frozen=True)
class Control:
    kind: str
    label: str
    field: str = ""  # of the scenario
    value: Any = None
    options: Sequence[Option] = ()
    range: Range | None = None


@dataclass(frozen=True)
class Group:
    """Controls that stand together in a panel."""

    title: str  # a group with a title can be folded away
    controls: list[Control]


def setting(**fields: Any) -> Json:
    """The edit that chooses these settings."""
    return {"do": "set", "fields": fields}


def visiting(key: str) -> Json:
    """The edit that goes to a screen of a recording. A click on a link to `#key` sends the same."""
    return {"do": "visit", "page": f"#{key}"}


def choice(field: str, label: str, titles: Mapping[Any, str], value: Any, kind: str = "select") -> Control:
    options = [Option(str(key), title, setting(**{field: key})) for key, title in titles.items()]
    return Control(kind, label, field, str(value), options)


def toggles(field: str, label: str, titles: Mapping[Any, str], values: Sequence[str], kind: str = "toggles") -> Control:
    return Control(kind, label, field, values, [Option(key, title) for key, title in titles.items()])


def slider(field: str, label: str, value: float, range: Range, kind: str = "slider") -> Control:
    return Control(kind, label, field, value, range=range)


def button(label: str, edit: Json) -> Control:
    return Control("button", label, value=edit)
