"""One visitor's pictures: drawing those that have changed, and asking the executor for what they still lack."""

import time
from collections.abc import Collection
from functools import partial
from typing import Any

import orjson

from pushviz.board.messages import Progress, Slot
from pushviz.figures.catalog import FIGURES, Cost, draw
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.wire import encode
from pushviz.pipeline.jobs import Failed, Job, Pending, Priority, Ready
from pushviz.pipeline.results import Batch, remembered
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario

# Seconds until the browser asks again, by the most urgent thing that it waits for.
PAUSES = {Priority.PICTURE: 0.03, Priority.NUMBER: 0.1, Priority.CURVE: 0.25, Priority.BACKGROUND: 0.6}
PAUSE_AFTER_AN_EDIT = 0.12
MAX_PAUSE_FOR_A_PICTURE = 0.15
SLOW_SECONDS = 0.015  # after an edit, a first picture that took this long is sent at once, and the others follow
MAX_DEFERRALS = 3  # in a row, so that the others still move during a drag
STEPS_OF_N = sorted({round(2 ** (k / 4)) for k in range(41)})  # where web/controls/slider.js stops, up to 1,024


class FigureUpdater:
    def __init__(self) -> None:
        self._visitor = object()
        self._names: list[str] = []
        self._deferrals = 0
        self._most_waiting = 0

    def slots(self, names: list[str], view: View, have: Collection[str], *, is_idle: bool) -> dict[str, Slot]:
        may_defer = not is_idle and names == self._names and self._deferrals < MAX_DEFERRALS
        start = time.perf_counter()
        slots = {name: _slot(name, view, have) for name in names[:1]}
        is_deferred = may_defer and time.perf_counter() - start > SLOW_SECONDS
        for name in names[1:]:
            slots[name] = Slot(is_deferred=True) if is_deferred else _slot(name, view, have)
        self._names, self._deferrals = names, self._deferrals + 1 if is_deferred else 0
        return slots

    def progress(self, view: View, *, is_idle: bool) -> Progress | None:
        """Hand the executor what is wanted now, and nothing older. While the user edits, compute pictures only."""
        waiting, executor = view.results.waiting, view.results.executor
        priority, waiting_visitors = min(waiting.values(), default=Priority.BACKGROUND), executor.waiting_visitors()
        # The more visitors wait, the less often each asks, so that asking never crowds out answering.
        pause = (PAUSES[priority] if is_idle else min(PAUSES[priority], PAUSE_AFTER_AN_EDIT)) * (
            1 + waiting_visitors / 2
        )
        if priority == Priority.PICTURE:
            pause = min(pause, MAX_PAUSE_FOR_A_PICTURE)
        wanted = {job: level for job, level in waiting.items() if is_idle or level == Priority.PICTURE}
        if is_idle and priority == Priority.BACKGROUND and waiting_visitors <= 1:
            wanted |= dict.fromkeys(self._prefetch_jobs(view), Priority.BACKGROUND)
        executor.request(self._visitor, wanted, lease=3 + 2 * pause)
        self._most_waiting = max(self._most_waiting, len(waiting)) if is_idle else len(waiting)
        if not waiting:
            return None
        label = "Comparing seeds" if priority == Priority.BACKGROUND else "Measuring"
        return Progress(label, 1 - len(waiting) / self._most_waiting, pause)

    def _prefetch_jobs(self, view: View) -> list[Job[Any]]:
        """The first figure at the other stops of n's slider, the nearest first, if it is quick to draw."""
        scenario = view.scenario
        names = [name for name in self._names[:1] if FIGURES[name].cost == Cost.QUICK]
        if scenario.placement != "iid":  # other atoms are slow to place
            return []
        counts = sorted(STEPS_OF_N, key=lambda n: max(n / scenario.n, scenario.n / n))
        jobs = [_picture_job(name, scenario.model_copy(update={"n": n}), view.theme) for name in names for n in counts]
        return [job for job in jobs if isinstance(job.known(), Pending)]


def _slot(name: str, view: View, have: Collection[str]) -> Slot:
    """A finished picture is cached for all visitors."""
    build = remembered(
        _picture_job(name, view.scenario, view.theme),
        lambda results: encode(draw(name, view.scenario, view.theme, results)),
    )
    match view.results.poll(build):
        case Ready((digest, text)) | Pending((digest, text)):
            return Slot(digest, None if digest in have else orjson.Fragment(text))
        case Failed(message):
            return Slot(problem=message)
    return Slot()


def _picture_job(name: str, scenario: Scenario, theme: Theme) -> Job[tuple[str, str]]:
    """Keyed on the figure's own settings. As a string they are far quicker to hash and to weigh than a scenario."""
    return Job(_picture, (name, to_query(scenario.only(FIGURES[name].settings_in(scenario))), theme))


def _picture(name: str, query: str, theme: Theme) -> tuple[str, str]:
    return encode(Batch().finish([partial(draw, name, from_query(query)[0], theme)])[0])
