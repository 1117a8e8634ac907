"""A Setting describes one field of a scenario, for controls, chips, captions, links, the docs and the course site."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal


class Scope(Enum):
    """How long a setting lasts."""

    CHOICE = auto()  # what is computed. It holds on every screen, and Undo takes it back
    DISPLAY = auto()  # how that is shown. It holds on every screen, and Undo leaves it
    SECTION = auto()  # which of a page's screens is shown
    POSITION = auto()  # where the user is in a figure. A new screen starts without it
    COLLECTION = auto()  # the user's saved work, such as pins. Their browser keeps it, and no figure depends on it


@dataclass(frozen=True)
class Slider:
    """It covers the values that the field allows, unless it has a `span`."""

    is_log: bool = False
    is_whole: bool = False
    exact: str = ""  # the name of a box for typing a value
    suffix: str = ""
    span: tuple[float, float] | None = None
    stops: Sequence[float] | int = 9  # on the course site: these values, or this many, evenly spaced
    has_relative_stops: bool = False  # whether those values are factors on the current one


@dataclass(frozen=True)
class Setting:
    title: str  # on its control
    noun: str = ""  # in a message about a bad value, if that is not its name
    words: str | Callable[[Any], str] | None = None  # a value in a sentence, by a format or a function
    is_evident: bool = False  # whether the figures that depend on it show its value, so that no caption needs to
    slider: Slider | None = None
    options: Mapping[Any, str] = field(default_factory=dict)  # the title of each value
    in_link: Literal["plain", "list", "packed"] = "plain"
    is_private: bool = False  # it stays in the user's own browser and files
    scope: Scope = Scope.CHOICE
    is_costly: bool = False  # each value means measuring anew, so the course site varies it on quick screens only
    is_part_of_target: bool = False
    is_length: bool = False  # in the target's units, so that it suits only targets of one size
    depends_on: tuple[str, ...] = ()  # the scenario's attributes for which it was chosen; it goes when one changes
    description: str = field(kw_only=True)  # what it means, for the table of link parameters in docs/app.md

    def describe(self, value: Any) -> str:
        """Such as "n = 3" or "the disc source". Empty for a setting that is shown by a handle, as the probe is."""
        if self.words is None:
            return ""
        return self.words(value) if callable(self.words) else self.words.format(value)
