"""Exports, which all visitors share the server for."""

import threading
import time
import tracemalloc

from cachetools import TTLCache

from pushviz.board import tasks
from pushviz.board.exports import File
from pushviz.export import downloads
from pushviz.pipeline.cache import size_of
from pushviz.pipeline.jobs import Job, Priority
from tests.board.client import Client, Idle
from tests.pipeline.test_work import eventually


def test_files_that_nobody_collects_are_dropped(monkeypatch):
    monkeypatch.setattr(tasks, "_UNCOLLECTED", TTLCache(3 * 2**20, 600, getsizeof=size_of))
    tracemalloc.start()
    started = []
    for _ in range(12):
        started.append(tasks.Task("Making it", lambda batch: File("a", bytes(10**6)), Idle()))
        assert eventually(lambda: started[-1]._is_done)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 4 * 2**20
    assert "was stopped" in started[0].collect().text
    assert len(started[-1].collect().content) == 10**6


def test_one_site_is_made_at_a_time_on_its_own_executor_and_a_small_file_does_not_wait(monkeypatch):
    under_way, may_end, site_executor = [], threading.Event(), Idle()

    def site_files(scenario, theme, address, batch):
        under_way.append(scenario.n)
        batch.executor.request("site", {Job(abs, (1,)): Priority.PICTURE}, 1)
        may_end.wait(60)
        return {"index.html": b""}

    monkeypatch.setattr(downloads, "site_files", site_files)
    clients = [Client(query=f"n={n}", exporter=downloads.Downloads(site_executor)) for n in (1, 2, 3)]
    for client in clients[:2]:
        client.send({"do": "export", "what": "site"})
    clients[2].send({"do": "export", "what": "scenario"})
    assert [file.name for file in clients[2].outcomes()] == ["scenario.json"]
    assert eventually(lambda: site_executor.wanted)
    time.sleep(0.05)
    assert len(under_way) == 1 and list(site_executor.wanted.values()) == [Priority.BACKGROUND]
    may_end.set()
    assert [client.outcomes()[0].name for client in clients[:2]] == ["pushviz-site.zip"] * 2
