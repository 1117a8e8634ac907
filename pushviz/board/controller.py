"""The one owner of a visitor's state. Every host is its client, and `apply` is the only way to change anything."""

import hashlib
import logging
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pushviz.board import edits, panels, saved_work, work_controls
from pushviz.board.catalog import Catalog
from pushviz.board.effects import next_state, notice_of
from pushviz.board.exports import Exporter, File, Snapshot
from pushviz.board.figure_updater import FigureUpdater
from pushviz.board.history import History, size_of_state
from pushviz.board.lessons.editor import lesson_panel
from pushviz.board.messages import GLOSSARY, Notice, Progress, Reply, Request
from pushviz.board.navigation import restored
from pushviz.board.page_model import Page
from pushviz.board.screen import Screen, screen_of
from pushviz.board.state import State
from pushviz.board.tasks import Task
from pushviz.board.widgets import Group
from pushviz.errors import InputError
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import DARK, LIGHT, Theme
from pushviz.pipeline.cache import size_of
from pushviz.pipeline.results import Batch, Executor, Results
from pushviz.scenario import own_work
from pushviz.scenario.model import Scenario

MAX_TASKS = 6
CURVE_SECONDS, CURVE_SECONDS_IN_A_DRAG = 0.08, 0.012  # for which a reply may wait
log = logging.getLogger(__name__)


class Controller:
    def __init__(self, catalog: Catalog, executor: Executor, exporter: Exporter) -> None:
        self._catalog, self._executor, self._exporter = catalog, executor, exporter
        self._state, self._history = State(catalog.page("")), History()
        self._browser = Request()  # as it last described itself
        self._figures = FigureUpdater()
        self._tasks: list[Task] = []
        self._notices: list[Notice] = []
        self._store = saved_work.StoreWriter()
        # An edit that waits for room, the kinds of work that could make room, and the question to the user.
        self._waiting: tuple[edits.Transition, tuple[own_work.Kind, ...], str] | None = None
        self._lock = threading.RLock()

    @property
    def state(self) -> State:
        return self._state

    @property
    def shown(self) -> Scenario:
        return self._state.shown

    @property
    def page(self) -> Page:
        return self._state.page

    @property
    def chosen(self) -> Scenario:
        """As a link or a file holds it."""
        return self._state.shared()

    def apply(self, edit: edits.Edit) -> None:
        """Do all of it, or raise InputError and change nothing."""
        with self._lock:
            waiting, self._waiting = self._waiting, None
            match edit:
                case edits.Undo():
                    self._state = self._history.undo(self._state).following_lesson(self._state)
                case edits.Restore():
                    self._restore(edit)
                case edits.Sync():
                    self._sync(edit)
                case edits.RemoveWork() if waiting:
                    self._change(edit)
                    self._try(waiting[0])
                case edits.Check():
                    self._check()
                case edits.Export():
                    self._export(edit)
                case _:
                    self._change(edit)

    def answer(self, request: Request) -> Reply:
        """Apply the edits in order, then describe the screen. A notice or a file is in one reply only."""
        with self._lock:
            self._browser = request.model_copy(update={"edits": []})
            for sent in request.edits:
                self._try(sent)
            is_dragging = request.is_dragging and bool(request.edits)
            seconds = CURVE_SECONDS_IN_A_DRAG if is_dragging else CURVE_SECONDS
            view = View(self._state.shown, self._theme, Results(self._executor, curve_seconds=seconds))
            slots = self._figures.slots(self._state.section.figures, view, request)
            screen = screen_of(self._state, view)
            if self._waiting:
                question = work_controls.question(*self._waiting[1:], self._state.choices)
                screen = replace(screen, controls=(*question, *screen.controls))
            panel = self._panel(screen, view)
            progress = self._figures.progress(view, is_idle=not request.edits)
            outcomes, self._notices = [*self._notices, *self._finished_tasks()], []
            link = self._state.address()
            parts = {hashlib.blake2b(part.encode(), digest_size=8).hexdigest(): part for part in link.overflow}
            return Reply(
                screen,
                slots,
                link.query,
                {digest: None if digest in request.have else part for digest, part in parts.items()},
                panel,
                can_undo=bool(self._history),
                progress=self._task_progress() or progress,
                notices=[outcome for outcome in outcomes if isinstance(outcome, Notice)],
                files=[outcome for outcome in outcomes if isinstance(outcome, File)],
                neighbours=self._figures.neighbours(view, request.have, is_idle=not request.edits),
                glossary=None
                if GLOSSARY in request.have
                else [term.for_the_browser() for term in self._catalog.glossary],
                work=None if is_dragging else self._store.patch(self._state.choices),
            )

    def size(self) -> int:
        """About how many bytes it holds. Files that are ready have a limit of their own, in `tasks.py`."""
        with self._lock:
            others = [*self._browser.have, self._waiting and self._waiting[0]]
            return size_of_state(self._state) + self._history.size + sum(map(size_of, others))

    @property
    def _theme(self) -> Theme:
        return DARK if self._browser.is_dark else LIGHT

    def _try(self, sent: object) -> None:
        try:
            self.apply(edits.parse_edit(sent))
        except InputError as error:
            self._notices.append(Notice(f"{error} Nothing was changed.", is_error=True))
        except Exception:
            log.exception("An edit failed: %.300r", sent)
            self._notices.append(
                Notice("That failed unexpectedly, and changed nothing. The server’s log has the details.", True)
            )

    def _restore(self, edit: edits.Restore) -> None:
        stored = saved_work.read(edit.work)
        self._state, notes = restored(self._catalog, edit.page, edit.query, stored)
        self._history, self._store = History(), saved_work.StoreWriter()
        self._store.has_read(stored)
        self._notices += [Notice(note, is_error=True) for note in notes]

    def _sync(self, edit: edits.Sync) -> None:
        """The undo history is dropped, because its states lack what the other tab has made."""
        stored, choices = saved_work.read(edit.work), self._state.choices
        choices = saved_work.with_stored(choices, stored, own_work.label_in_use(own_work.LESSONS, choices))
        if choices != self._state.choices:
            self._state, self._history = self._state.with_work(choices).following_lesson(self._state), History()
        self._store.has_read(stored)

    def _export(self, edit: edits.Export) -> None:
        chosen = self.chosen
        if edit.with_unused:
            for kind in own_work.KINDS.values():
                chosen = own_work.with_unused(kind, chosen, own_work.items(kind, self._state.choices))
        elif edit.what == "scenario":
            chosen = self._state.without_unseen_samples(chosen)
        snapshot = Snapshot(chosen, self.shown, self.page.path, self._theme, self._browser.address)
        self._start(f"Making the {edit.what} file", partial(self._exporter.make, edit, snapshot))

    def _change(self, edit: edits.Transition) -> None:
        try:
            before, after = self._state, next_state(self._catalog, self._state, edit)
        except own_work.NoRoomError as problem:
            self._waiting = edit, problem.kinds, str(problem)
            raise
        self._history.record(before, after, edit.gesture)
        if after.screen_key != before.screen_key:
            self._history.leave_screen()
        self._state = after
        if text := notice_of(edit, before.choices, after.choices):
            self._notices.append(Notice(text))

    def _panel(self, screen: Screen, view: View) -> list[Group]:
        match self._browser.panel:
            case "more":
                return panels.more_panel(self._state, screen, view)
            case "mixture":
                return panels.mixture_panel(self._state, view)
            case "lesson":
                return lesson_panel(self._catalog, self._state, view, self._exporter.formats(), self._browser.address)
            case "share":
                formats = self._exporter.formats()
                return panels.share_panel(self._catalog, self._state, view, formats, self._browser.address)
        return []

    def _check(self) -> None:
        check, shown = self._state.section.check, self._state.shown
        if check is None:
            raise InputError("This screen has nothing to check.")
        self._start("Checking", lambda batch: Notice(check(shown, batch)))

    def _start(self, label: str, job: Callable[[Batch], File | Notice]) -> None:
        if len(self._tasks) >= MAX_TASKS:
            raise InputError(f"{MAX_TASKS} files are being made already. Wait until one of them is ready.")
        self._tasks.append(Task(label, job, self._executor))

    def _finished_tasks(self) -> list[File | Notice]:
        outcomes = {task: task.collect() for task in self._tasks}
        self._tasks = [task for task, outcome in outcomes.items() if outcome is None]
        for task in self._tasks:
            task.renew()
        return [outcome for outcome in outcomes.values() if outcome is not None]

    def _task_progress(self) -> Progress | None:
        if not self._tasks:
            return None
        label = self._tasks[0].label if len(self._tasks) == 1 else f"Making {len(self._tasks)} files"
        return Progress(label, sum(task.share for task in self._tasks) / len(self._tasks), 0.15, is_task=True)
