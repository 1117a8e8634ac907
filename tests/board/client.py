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
    def __init__(self, page="", query="", executor=None, exporter=None):
        self.controller = Controller(CATALOG, executor or Idle(), exporter or Downloads())
        self.send({"do": "restore", "page": page, "query": query})

    def send(self, *edits, **more):
        self.reply = self.controller.answer(Request(edits=list(edits), **more))
        return self.reply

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
        return Client(reply.screen.page, "&".join([reply.query, *reply.overflow.values()]))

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
