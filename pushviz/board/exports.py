"""What the board asks of whoever makes files. `export/downloads.py` does, one layer up."""

from dataclasses import dataclass
from typing import Protocol

from pushviz.board.edits import Export
from pushviz.figures.model.pictures import Json
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Scenario


@dataclass(frozen=True)
class Format:
    name: str
    label: str
    missing: str = ""  # why it cannot be made on this machine
    only: tuple[str, ...] = ()  # the figures, or kinds of picture, that have it; all if empty


@dataclass(frozen=True)
class Formats:
    figure: list[Format]
    deck: list[Format]


@dataclass(frozen=True)
class Snapshot:
    """The board at the moment of the click."""

    chosen: Scenario
    shown: Scenario
    page: str  # its path
    theme: Theme
    address: str  # of the app, ending in a slash


@dataclass(frozen=True)
class File:
    """For the browser to save: its bytes, or a Plotly figure to draw first."""

    name: str
    content: bytes = b""
    drawing: Json | None = None


class Exporter(Protocol):
    def formats(self) -> Formats: ...

    def make(self, request: Export, snapshot: Snapshot, batch: Batch) -> File: ...
