"""Recording each place as a tree: a fork for each dial, and a frame at each leaf."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from pushviz.export.site.dials import DialMaker, dials_of, every_target
from pushviz.export.site.frames import Frames, Turned
from pushviz.export.site.packs import Packs
from pushviz.export.site.places import Place
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.jobs import Job, Result
from pushviz.pipeline.results import Executor, Results, Wishes, Work
from pushviz.scenario.model import Scenario

T = TypeVar("T")
SECONDS_ON_THE_SPOT = 0.5
LEASE_SECONDS = 3600
SHARE_OF_THE_PLAYGROUND = 0.5  # of the time, roughly


@dataclass(frozen=True)
class Recorder:
    packs: Packs
    frames: Frames
    theme: Theme

    def trees(self, places: Sequence[Place], work: Work) -> list[Any]:
        """The first place is the playground."""
        others = _evenly(work.part(SHARE_OF_THE_PLAYGROUND, 1), len(places) - 1)
        trees = []
        with self._working_ahead(places, work.executor):
            for place, part in zip(places, [work.part(0, SHARE_OF_THE_PLAYGROUND), *others], strict=True):
                makers = self._finished(partial(dials_of, place), place, place.chosen, part)
                trees.append(self._tree(place, place.chosen, makers, {}, part))
        return trees

    def _tree(
        self, place: Place, chosen: Scenario, makers: list[DialMaker], turned: Mapping[str, Turned], work: Work
    ) -> Any:
        if not makers:
            frame = self._finished(partial(self.frames.frame, place, turned), place, chosen, work)
            work.report(1)
            return self.packs.add(frame)
        dial = self._finished(makers[0], place, chosen, work)
        if dial is None:
            return self._tree(place, chosen, makers[1:], turned, work)
        branches = [
            self._tree(place, scenario, makers[1:], {**turned, dial.field: Turned(dial, stop)}, part)
            for stop, scenario, part in zip(dial.stops, dial.scenarios, _evenly(work, len(dial.stops)), strict=True)
        ]
        return self.packs.add({"field": dial.field, "stops": dial.stops, "start": dial.start, "branches": branches})

    def _finished(self, build: Callable[[Scenario, View], T], place: Place, chosen: Scenario, work: Work) -> T:
        """What `build` makes once every measurement that it asks for is in."""
        shown, waiting = place.page.shown(chosen), replace(work.part(0, 0), executor=_Eager(work.executor))
        # In a tuple, because None may be the answer here, and to `finish` it means "not yet".
        ((built,),) = waiting.finish([lambda results: (build(chosen, View(shown, self.theme, results)),)])
        return built

    @contextmanager
    def _working_ahead(self, places: Sequence[Place], executor: Executor) -> Iterator[None]:
        """Keeps the workers at the slow measurements of later screens, while this thread draws the earlier ones."""
        results, visitor = Results(executor, picture_seconds=0, curve_seconds=0), object()
        for place in places:
            view = View(place.page.shown(place.chosen), self.theme, results)
            has_targets = place.is_central and "target" in place.section.controls
            for chosen in every_target(place.chosen, view).scenarios if has_targets else [place.chosen]:
                self.frames.frame(place, {}, chosen, replace(view, scenario=place.page.shown(chosen)))
        executor.want(visitor, results.waiting, LEASE_SECONDS)
        try:
            yield
        finally:
            executor.want(visitor, {}, 0)


@dataclass(frozen=True)
class _Eager:
    """Runs every short job on the spot. There are thousands, and a wait for a worker would outlast each of them."""

    executor: Executor

    def result(self, job: Job[T], patience: float) -> Result[T]:
        return self.executor.result(job, SECONDS_ON_THE_SPOT)

    def want(self, visitor: Hashable, jobs: Wishes, lease: float) -> None:
        self.executor.want(visitor, jobs, lease)

    def crowd(self) -> int:
        return self.executor.crowd()


def _evenly(work: Work, count: int) -> list[Work]:
    return [work.part(k / count, (k + 1) / count) for k in range(count)]
