"""What the browser and the Controller say to each other. `web/types.d.ts` has the same for JavaScript."""

import base64
from dataclasses import dataclass, field
from typing import Annotated, Any

import orjson
from pydantic import Field

from pushviz.board.exports import File
from pushviz.board.panels import PanelName
from pushviz.board.saved_work import Patch
from pushviz.board.screen import Screen
from pushviz.board.terms import Definition
from pushviz.board.widgets import Group
from pushviz.scenario.parsing import FrozenModel

LOCAL_ADDRESS = "http://localhost:8501/"
GLOSSARY = "glossary"  # stands among the digests of a browser that has the glossary


class Request(FrozenModel):
    edits: list[Any] = Field(default=[], max_length=64)  # parsed one by one, so that a bad one spoils no other
    is_dragging: bool = False  # more edits like the last are coming
    have: Annotated[frozenset[str], Field(max_length=512, fail_fast=True)] = frozenset()  # digests, of anything
    panel: PanelName | None = None
    is_dark: bool = False
    address: Annotated[str, Field(max_length=2000)] = LOCAL_ADDRESS


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False


@dataclass(frozen=True)
class Slot:
    """A figure's place on the screen. With no digest, its picture is still being computed, or has failed."""

    digest: str = ""
    picture: orjson.Fragment | None = None  # left out if the browser has it
    problem: str = ""
    is_deferred: bool = False  # it is in the next reply, so that this one could leave sooner


@dataclass(frozen=True)
class Neighbours:
    """The first figure at the stops of n next to this one, so that the browser can show a step without asking."""

    slots: dict[str, Slot] = field(default_factory=dict)  # by n
    are_coming: bool = False  # more of them, if the browser asks again soon


@dataclass(frozen=True)
class Progress:
    label: str
    share: float
    ask_after: float  # seconds
    is_task: bool = False


@dataclass(frozen=True)
class Reply:
    screen: Screen
    slots: dict[str, Slot]
    query: str = ""  # the user's choices, for the address bar
    overflow: dict[str, str | None] = field(default_factory=dict)  # the rest, by digest; None if the browser has it
    panel: list[Group] = field(default_factory=list)
    can_undo: bool = False
    progress: Progress | None = None
    notices: list[Notice] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    neighbours: Neighbours = field(default_factory=Neighbours)
    glossary: list[Definition] | None = None  # left out if the browser has it
    work: Patch | None = None  # for the browser's store of the user's own work


def to_json(message: object) -> bytes:
    """Bytes go as base64."""
    options = orjson.OPT_SERIALIZE_NUMPY
    return orjson.dumps(message, default=lambda content: base64.b64encode(content).decode(), option=options)
