"""Recording each place as a tree: a fork for each dial, and a frame at each leaf."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from pushviz.export.site.dials import SettingRecorder, every_target, recorded_settings
from pushviz.export.site.frames import Frames, Stop
from pushviz.export.site.packs import Packs
from pushviz.export.site.places import SiteScreen
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.jobs import Job, Result
from pushviz.pipeline.results import Batch, Executor, RequestedJobs, Results
from pushviz.scenario.model import Scenario

T = TypeVar("T")
MAX_INLINE_SECONDS = 0.5
LEASE_SECONDS = 3600
SHARE_OF_THE_PLAYGROUND = 0.5  # of the time, roughly


@dataclass(frozen=True)
class Recorder:
    packs: Packs
    frames: Frames
    theme: Theme

    def trees(self, places: Sequence[SiteScreen], batch: Batch) -> list[Any]:
        """The first place is the playground."""
        others = _evenly(batch.part(SHARE_OF_THE_PLAYGROUND, 1), len(places) - 1)
        trees = []
        with self._working_ahead(places, batch.executor):
            for place, part in zip(places, [batch.part(0, SHARE_OF_THE_PLAYGROUND), *others], strict=True):
                makers = self._finished(partial(recorded_settings, place), place, place.chosen, part)
                trees.append(self._tree(place, place.chosen, makers, {}, part))
        return trees

    def _tree(
        self,
        place: SiteScreen,
        chosen: Scenario,
        makers: list[SettingRecorder],
        turned: Mapping[str, Stop],
        batch: Batch,
    ) -> Any:
        if not makers:
            frame = self._finished(partial(self.frames.frame, place, turned), place, chosen, batch)
            batch.report(1)
            return self.packs.add(frame)
        dial = self._finished(makers[0], place, chosen, batch)
        if dial is None:
            return self._tree(place, chosen, makers[1:], turned, batch)
        branches = [
            self._tree(place, scenario, makers[1:], {**turned, dial.field: Stop(dial, stop)}, part)
            for stop, scenario, part in zip(dial.stops, dial.scenarios, _evenly(batch, len(dial.stops)), strict=True)
        ]
        return self.packs.add({"field": dial.field, "stops": dial.stops, "start": dial.start, "branches": branches})

    def _finished(self, build: Callable[[Scenario, View], T], place: SiteScreen, chosen: Scenario, batch: Batch) -> T:
        """What `build` makes once every measurement that it asks for is in."""
        shown, waiting = place.page.shown(chosen), replace(batch.part(0, 0), executor=_Eager(batch.executor))
        return waiting.finish([lambda results: build(chosen, View(shown, self.theme, results))])[0]

    @contextmanager
    def _working_ahead(self, places: Sequence[SiteScreen], executor: Executor) -> Iterator[None]:
        """Keeps the workers at the slow measurements of later screens, while this thread draws the earlier ones."""
        results, visitor = Results(executor, picture_seconds=0, curve_seconds=0), object()
        for place in places:
            view = View(place.page.shown(place.chosen), self.theme, results)
            has_targets = place.is_central and "target" in place.section.controls
            for chosen in every_target(place.chosen, view).scenarios if has_targets else [place.chosen]:
                self.frames.frame(place, {}, chosen, replace(view, scenario=place.page.shown(chosen)))
        executor.request(visitor, results.waiting, LEASE_SECONDS)
        try:
            yield
        finally:
            executor.request(visitor, {}, 0)


@dataclass(frozen=True)
class _Eager:
    """Runs every short job on the spot. There are thousands, and a wait for a worker would outlast each of them."""

    executor: Executor

    def result(self, job: Job[T], max_inline_seconds: float) -> Result[T]:
        return self.executor.result(job, MAX_INLINE_SECONDS)

    def request(self, visitor: Hashable, jobs: RequestedJobs, lease: float) -> None:
        self.executor.request(visitor, jobs, lease)

    def waiting_visitors(self) -> int:
        return self.executor.waiting_visitors()


def _evenly(batch: Batch, count: int) -> list[Batch]:
    return [batch.part(k / count, (k + 1) / count) for k in range(count)]
