"""Recording a screen as a tree: a fork for each setting, and at each leaf a frame, which holds one reply."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

import orjson

from pushviz.board.messages import Slot
from pushviz.board.state import State
from pushviz.export.images import without_annotations
from pushviz.export.recording.controls import Route, Stop
from pushviz.export.recording.packs import Packs
from pushviz.export.recording.stops import Fork, ForkMaker
from pushviz.figures.figure import Rows
from pushviz.figures.model.pictures import Json, View
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.wire import encode
from pushviz.pipeline.jobs import Failed, Ready
from pushviz.pipeline.results import Batch, Results
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import CATALOG

T = TypeVar("T")
MAX_FRAMES = 160  # below one choice of target. A fork that would pass this is left out, and so is its control
RIGHT = "@right"  # after the name of a figure in the right half of a pair

Side = tuple[Rows, Scenario]


class Recordable(Protocol):
    """A slide of the offline deck, or a screen of the course site."""

    @property
    def state(self) -> State: ...

    def forks(self, state: State, view: View) -> list[ForkMaker]: ...

    def frame(self, recorder: "Recorder", route: Route, state: State, view: View) -> Json: ...


class Recorder:
    def __init__(self, theme: Theme) -> None:
        self.theme, self.packs = theme, Packs()
        self._slots: dict[Hashable, Any] = {}  # many frames show the same picture

    def trees(self, screens: Sequence[Recordable], batch: Batch) -> list[Any]:
        # The slow measurements of all screens are asked for together, so that every worker has some.
        batch.part(0, 0.5).finish([partial(self._build, partial(one.frame, self, {}), one.state) for one in screens])
        parts = _divided(batch.part(0.5, 1), len(screens))
        return [self.tree(screen, screen.state, {}, part) for screen, part in zip(screens, parts, strict=True)]

    def tree(self, screen: Recordable, state: State, route: Route, batch: Batch) -> Any:
        return self._tree(screen, state, self._finished(screen.forks, state, batch), route, MAX_FRAMES, batch)

    def node(self, fork: Fork, branches: list[Any]) -> Any:
        return self.packs.add({"field": fork.field, "stops": fork.stops, "start": fork.start, "branches": branches})

    def figures(self, sides: Sequence[Side], results: Results) -> tuple[Rows, dict[str, Any]]:
        """The rows of one view, or of two that stand side by side, and the slot of each figure in them."""
        all_rows, slots = list[tuple[str, ...]](), dict[str, Any]()
        for (rows, scenario), suffix in zip(sides, ("", RIGHT), strict=False):
            all_rows += [tuple(name + suffix for name in row) for row in rows]
            slots |= {
                name + suffix: self._slot(name, scenario, results, is_narrow=len(sides) > 1)
                for row in rows
                for name in row
            }
        return tuple(all_rows), slots

    def _tree(
        self, screen: Recordable, state: State, makers: list[ForkMaker], route: Route, room: int, batch: Batch
    ) -> Any:
        if not makers:
            frame = self._finished(partial(screen.frame, self, route), state, batch)
            batch.report(1)
            return self.packs.add(frame)
        fork = self._finished(makers[0], state, batch)
        if fork is None or len(fork.stops) > room:
            return self._tree(screen, state, makers[1:], route, room, batch)
        branches = [
            self._tree(
                screen, branch, makers[1:], {**route, fork.field: Stop(fork, value)}, room // len(fork.stops), part
            )
            for value, branch, part in zip(fork.stops, fork.states, _divided(batch, len(fork.stops)), strict=True)
        ]
        return self.node(fork, branches)

    def _finished(self, build: Callable[[State, View], T], state: State, batch: Batch) -> T:
        return batch.part(0, 0).finish([partial(self._build, build, state)])[0]

    def _build(self, build: Callable[[State, View], T], state: State, results: Results) -> T:
        return build(state, View(state.shown, self.theme, results))

    def _slot(self, name: str, scenario: Scenario, results: Results, *, is_narrow: bool) -> Any:
        """A Slot, or what stands for it in the packs."""
        key = (
            name,
            is_narrow,
            *(getattr(scenario, setting) for setting in sorted(CATALOG.figure(name).settings_in(scenario))),
        )
        if key not in self._slots:
            match results.poll(partial(CATALOG.figure(name).draw, scenario, self.theme)):
                case Ready(picture):
                    digest, text = encode(without_annotations(picture) if is_narrow else picture)
                    self._slots[key] = self.packs.add(Slot(digest, orjson.Fragment(text)))
                case Failed(message):
                    self._slots[key] = Slot(problem=message)
        return self._slots.get(key, Slot())


def _divided(batch: Batch, count: int) -> list[Batch]:
    return [batch.part(k / count, (k + 1) / count) for k in range(count)]
