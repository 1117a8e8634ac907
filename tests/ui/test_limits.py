"""The limits in docs/hosting.md, against measured memory and real processes."""

import base64
import contextlib
import gc
import json
import tracemalloc
import urllib.request
from uuid import uuid4

import numpy as np
import psutil
import pytest
from cachetools import TTLCache

from pushviz.scenario import links, target
from pushviz.scenario.files import FORMAT
from pushviz.ui import live
from tests.board.client import Idle
from tests.harness import Server
from tests.matrix import matrix

RESTORE = {"do": "restore", "page": "", "query": ""}
MB = 2**20


def load(**scenario):
    content = json.dumps({"format": FORMAT, "version": 1, "scenario": scenario}).encode()
    return {"do": "load", "content": base64.b64encode(content).decode()}


def table(seed):
    rows = np.column_stack([np.random.default_rng(seed).normal(size=(4096, 2)), np.ones(4096)])
    component = {"weight": 1, "x": 0, "y": 0, "long": 1, "short": 1, "angle": 0}
    return load(target="data", rows=rows.tolist(), components=[component])


def deck(seed, pins=40):
    """As large as a file can be: 16 MB."""
    texts = [np.random.default_rng([seed, k]).bytes(199_000).hex() for k in range(pins)]
    return load(pins=[{"figures": [["transport"]], "settings": f"n=9&utm_{text}"} for text in texts])


def ask(visitor, number, edit):
    edits = [edit] if number else [RESTORE, edit]
    return {"visitor": visitor, "number": number, "is_fresh": not number, "edits": edits}


def answer(*request):
    reply = json.loads(live.answer(live.NumberedRequest(**ask(*request))))
    assert reply is None or not any(notice["is_error"] for notice in reply["notices"]), reply["notices"]
    return reply


def post(server, *request):
    body, headers = json.dumps(ask(*request)).encode(), {"Content-Type": "application/json"}
    with urllib.request.urlopen(urllib.request.Request(f"{server.url}pushviz/live", body, headers)) as response:
        return json.load(response)


@pytest.fixture
def visitors(monkeypatch):
    monkeypatch.setattr(live, "POOL", Idle())
    monkeypatch.setattr(live, "_VISITORS", TTLCache(12 * MB, 3600, getsizeof=live.Visitor.size))
    return live._VISITORS


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("edit", "count"), [(table, 4), (lambda k: deck(k, pins=2), 4), (lambda k: {"do": "add", "at": [k, 0]}, 40)]
)
def test_a_visitor_counts_for_at_least_the_memory_that_forgetting_them_frees(visitors, edit, count):
    visitor = uuid4().hex
    answer(visitor, 0, RESTORE)
    tracemalloc.start()
    for number in range(count):
        answer(visitor, number + 1, edit(number))
    counted = visitors.currsize
    for shared in (target._with_table, target._edited, links._packed):  # they hold the same values
        shared.cache_clear()
    gc.collect()
    before = tracemalloc.get_traced_memory()[0]
    visitors.clear()
    gc.collect()
    freed = before - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert counted / 10 < freed < 1.1 * counted


@pytest.mark.slow
def test_the_visitors_who_were_here_longest_ago_are_forgotten(visitors):
    names = [uuid4().hex for _ in range(6)]
    for seed, name in enumerate(names):
        answer(name, 0, deck(seed, pins=4))
    assert answer(names[-1], 1, {"do": "undo"}) is not None
    assert answer(names[0], 1, {"do": "undo"}) is None


@pytest.mark.exhaustive
def test_loading_the_largest_file_again_and_again_does_not_grow_the_server():
    visitor, resident = uuid4().hex, []
    with Server() as server:
        for number in range(7):
            assert post(server, visitor, number, deck(number))["can_undo"]
            resident.append(psutil.Process(server.process.pid).memory_info().rss)
    assert min(resident[-2:]) - max(resident[1:3]) < 30 * MB


@pytest.mark.slow
@pytest.mark.parametrize("stop", matrix(["terminate", "kill"], usual=["kill"]))
@pytest.mark.exhaustive
def test_no_process_outlives_the_server(stop):
    with Server() as server:
        assert "\N{REPLACEMENT CHARACTER}" in str(post(server, uuid4().hex, 0, {"do": "set", "fields": {"\ud83d": 1}}))
        children = server.processes()[1:]
        getattr(server.process, stop)()
        server.process.wait(60)
        _, alive = psutil.wait_procs(children, timeout=3)
        alive = [child for child in alive if not has_ended(child)]
        for child in alive:
            child.kill()
        assert len(children) >= 2 and not alive
        assert "Traceback" not in server.log
        assert stop == "kill" or "leaked" not in server.log


def has_ended(process):
    """Where no init process collects orphans, they stay as zombies, which hold no memory."""
    with contextlib.suppress(psutil.NoSuchProcess):
        for _ in range(30):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            psutil.wait_procs([process], timeout=1)
        return False
    return True


def test_half_a_character_in_a_file_is_replaced_and_the_rest_loads(visitors):
    visitor, pin = uuid4().hex, {"figures": [["transport"]], "caption": "cut \ud83d, whole \U0001f600"}
    answer(visitor, 0, load(n=7, pins=[pin]))
    chosen = visitors[visitor].controller.chosen
    assert (chosen.n, chosen.pins[0].caption) == (7, "cut \N{REPLACEMENT CHARACTER}, whole \U0001f600")
