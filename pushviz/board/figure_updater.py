"""One visitor's pictures: drawing those that have changed, and asking the executor for what they still lack."""

import time
from collections.abc import Collection
from functools import partial

import orjson

from pushviz.board.messages import Neighbours, Progress, Request, Slot
from pushviz.board.page_model import Page
from pushviz.board.state import State
from pushviz.figures.figure import Figure, Tier
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT, Theme
from pushviz.figures.render.wire import encode
from pushviz.pipeline.jobs import Failed, Job, Pending, Priority, Ready, Result
from pushviz.pipeline.results import Batch, Executor, Results, remembered
from pushviz.pipeline.time_left import TimeLeft, in_words
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario

# Seconds until the browser asks again, by the most urgent thing that it waits for.
PAUSES = {Priority.PICTURE: 0.03, Priority.NUMBER: 0.1, Priority.CURVE: 0.25, Priority.BACKGROUND: 0.6}
SHORT_PAUSE = 0.12  # after an edit, or when nobody else waits
SHARE_OF_THE_WAIT = 0.1  # a short pause grows to this share of the time since the last edit
MAX_PAUSE_FOR_A_PICTURE = 0.15
MAX_SHARE_FOR_ASKING = 0.15  # of the server's time, that one waiting visitor's requests may take
# After an edit, a first picture that took this long is sent at once, and the others follow.
SLOW_SECONDS = 0.013
MAX_DEFERRALS = 3  # in a row, so that the others still move during a drag
STEPS_OF_N = sorted({round(2 ** (k / 4)) for k in range(41)})  # where web/controls/slider.js stops, up to 1,024
NEIGHBOURS = 2  # the stops on each side of n whose pictures the browser is sent beforehand
MAX_ASKS_FOR_NEIGHBOURS = 20  # once there is nothing else to wait for


class FigureUpdater:
    def __init__(self) -> None:
        self._visitor = object()
        self._figures: list[Figure] = []
        self._deferrals = 0
        self._most_waiting = 0
        self._time_left = TimeLeft()
        self._asks_for_neighbours = 0
        self._edited_at = time.monotonic()
        self._seconds = 0.0  # of CPU time, that the last pictures took

    def slots(self, figures: list[Figure], view: View, request: Request) -> dict[str, Slot]:
        may_defer = bool(request.edits) and figures == self._figures and self._deferrals < MAX_DEFERRALS
        start, cpu_start = time.perf_counter(), time.thread_time()
        slots = {figure.name: _slot(figure, view, request.have) for figure in figures[:1]}
        is_deferred = may_defer and time.perf_counter() - start > SLOW_SECONDS
        for figure in figures[1:]:
            slots[figure.name] = Slot(is_deferred=True) if is_deferred else _slot(figure, view, request.have)
        self._figures, self._deferrals = figures, self._deferrals + 1 if is_deferred else 0
        self._seconds = time.thread_time() - cpu_start
        return slots

    def progress(self, view: View, *, is_idle: bool) -> Progress | None:
        """Hand the executor what is wanted now, and nothing older. While the user edits, compute pictures only."""
        waiting, executor = view.results.waiting, view.results.executor
        if not is_idle:
            self._edited_at = time.monotonic()
        priority = min(waiting.values(), default=Priority.BACKGROUND)
        others = max(executor.waiting_visitors() - 1, 0)
        pause = self._pause(priority, others, is_idle=is_idle)
        wanted = {job: level for job, level in waiting.items() if is_idle or level == Priority.PICTURE}
        if is_idle and priority == Priority.BACKGROUND and not others and self._can_prefetch(view.scenario):
            near = _neighbours_of(view.scenario.n)
            for n in sorted(STEPS_OF_N, key=lambda n: max(n / view.scenario.n, view.scenario.n / n)):
                if isinstance((job := self._job_at(n, view)).known(), Pending):
                    wanted[job] = Priority.BACKGROUND if n in near else Priority.PREFETCH
        executor.request(self._visitor, wanted, lease=3 + 2 * pause)
        self._most_waiting = max(self._most_waiting, len(waiting)) if is_idle else len(waiting)
        seconds_left = self._time_left.seconds(waiting, time.monotonic())
        if not waiting:
            return None
        label = "Adding random runs" if priority == Priority.BACKGROUND else "Measuring"
        if seconds_left:
            label = f"{label}: {in_words(seconds_left)} left"
        return Progress(label, 1 - len(waiting) / self._most_waiting, pause)

    def neighbours(self, view: View, have: Collection[str], *, is_idle: bool) -> Neighbours:
        """They wait for a request without edits, so that they slow no answer to one."""
        self._asks_for_neighbours = self._asks_for_neighbours + 1 if is_idle and not view.results.waiting else 0
        if not self._can_prefetch(view.scenario) or view.results.executor.waiting_visitors() > 1:
            return Neighbours()
        if not is_idle:
            return Neighbours(are_coming=True)
        known = {str(n): self._job_at(n, view).known() for n in _neighbours_of(view.scenario.n)}
        slots = {n: _as_slot(result, have) for n, result in known.items() if isinstance(result, Ready)}
        return Neighbours(slots, len(slots) < len(known) and self._asks_for_neighbours < MAX_ASKS_FOR_NEIGHBOURS)

    def _pause(self, priority: Priority, others: int, *, is_idle: bool) -> float:
        """The more visitors wait, the less often each asks, so that asking never crowds out answering."""
        short = max(SHORT_PAUSE, SHARE_OF_THE_WAIT * (time.monotonic() - self._edited_at))
        pause = (PAUSES[priority] if is_idle and others else min(PAUSES[priority], short)) * (1 + others / 2)
        if is_idle:
            pause = max(pause, self._seconds / MAX_SHARE_FOR_ASKING)
        return min(pause, MAX_PAUSE_FOR_A_PICTURE) if priority == Priority.PICTURE else pause

    def _can_prefetch(self, scenario: Scenario) -> bool:
        """Whether the first figure is quick to draw at other stops of n. Only i.i.d. atoms are quick to place."""
        figures = self._figures[:1]
        return scenario.placement == "iid" and any(one.tier == Tier.QUICK and "n" in one.settings for one in figures)

    def _job_at(self, n: int, view: View) -> Job[tuple[str, str]]:
        return _picture_job(self._figures[0], view.scenario.model_copy(update={"n": n}), view.theme)


def prepare_first_screen(page: Page, executor: Executor) -> None:
    """Have the workers measure the playground's curves while the first visitor's browser is still loading."""
    state, results = State(page), Results(executor)
    for figure in state.section.figures:
        _slot(figure, View(state.shown, LIGHT, results), have=())
    executor.request(object(), dict.fromkeys(results.waiting, Priority.PREFETCH), lease=60)


def _neighbours_of(n: int) -> list[int]:
    below, above = [stop for stop in STEPS_OF_N if stop < n], [stop for stop in STEPS_OF_N if stop > n]
    return [*below[-NEIGHBOURS:], *above[:NEIGHBOURS]]


def _slot(figure: Figure, view: View, have: Collection[str]) -> Slot:
    """A finished picture is cached for all visitors."""
    build = remembered(
        _picture_job(figure, view.scenario, view.theme),
        lambda results: encode(figure.draw(view.scenario, view.theme, results)),
    )
    return _as_slot(view.results.poll(build), have)


def _as_slot(result: Result[tuple[str, str]], have: Collection[str]) -> Slot:
    match result:
        case Ready((digest, text)) | Pending((digest, text)):
            return Slot(digest, None if digest in have else orjson.Fragment(text))
        case Failed(message):
            return Slot(problem=message)
    return Slot()


def _picture_job(figure: Figure, scenario: Scenario, theme: Theme) -> Job[tuple[str, str]]:
    """Keyed on the figure's own settings. As a string they are far quicker to hash and to weigh than a scenario."""
    return Job(_picture, (figure, to_query(scenario.only(figure.settings_in(scenario))), theme))


def _picture(figure: Figure, query: str, theme: Theme) -> tuple[str, str]:
    return encode(Batch().finish([partial(figure.draw, from_query(query)[0], theme)])[0])
