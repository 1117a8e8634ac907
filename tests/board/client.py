"""A Controller, driven as a browser drives it."""

import base64
import time

from pushviz.board.controller import Controller
from pushviz.board.messages import Request
from pushviz.export.downloads import Downloads
from pushviz.pipeline.jobs import Pending
from pushviz.pipeline.results import InlineExecutor
from pushviz.scenario.files import to_json
from pushviz.topics.catalog import CATALOG


class Idle(InlineExecutor):
    """Computes nothing, and notes what is wanted."""

    wanted = ()

    def result(self, job, max_inline_seconds):
        return Pending()

    def request(self, visitor, jobs, lease):
        self.wanted = jobs


class Client:
    """One tab. The tabs of one browser are given the same `store`, which stands for its IndexedDB."""

    def __init__(self, page="", query="", executor=None, exporter=None, store=None):
        self.controller = Controller(CATALOG, executor or Idle(), exporter or Downloads())
        self.store = {} if store is None else store
        self.seen = dict(self.store)
        self.send({"do": "restore", "page": page, "query": query, "work": dict(reversed(self.store.items()))})

    def send(self, *edits, **more):
        sync = [] if self.seen == self.store else [{"do": "sync", "work": dict(reversed(self.store.items()))}]
        self.reply = self.controller.answer(Request(edits=[*sync, *edits], **more))
        if patch := self.reply.work:
            for key in (*patch.removed, *patch.added):
                self.store.pop(key, None)
            self.store.update(patch.added)
        self.seen = dict(self.store)
        return self.reply

    def opened(self, page="", query=""):
        """Another address in the same browser."""
        return Client(page, query, store=self.store)

    def set(self, **fields):
        return self.send({"do": "set", "fields": fields})

    def undo(self):
        return self.send({"do": "undo"})

    def visit(self, page):
        return self.send({"do": "visit", "page": page})

    def load(self, scenario):
        return self.send({"do": "load", "content": base64.b64encode(to_json(scenario).encode()).decode()})

    def reloaded(self):
        """From all that the browser keeps."""
        reply = self.send()
        return self.opened(reply.screen.page, "&".join([reply.query, *reply.overflow.values()]))

    def outcomes(self):
        """The files and notices of the last reply, and of all tasks that are under way."""
        found = [*self.reply.files, *self.reply.notices]
        while self.reply.progress and self.reply.progress.is_task:
            time.sleep(0.01)
            found += [*self.send().files, *self.reply.notices]
        return found

    @property
    def chosen(self):
        return self.controller.state.chosen

    @property
    def shown(self):
        return self.controller.shown
