import json
from uuid import uuid4

import pytest

from pushviz.ui import live
from tests.board.client import Idle

RESTORE = {"do": "restore", "page": "", "query": "n=9"}
ADD = {"do": "add", "at": [0, 0]}


@pytest.fixture
def send(monkeypatch):
    monkeypatch.setattr(live, "POOL", Idle())
    visitor = uuid4().hex

    def send(number, *edits):
        asked = live.NumberedRequest(visitor=visitor, number=number, edits=list(edits), is_fresh=RESTORE in edits)
        return json.loads(live.answer(asked))

    return send


def test_a_server_that_does_not_know_a_visitor_asks_for_everything(send):
    assert send(7, ADD) is None
    assert "components" in send(7, RESTORE, ADD)["query"]


def test_a_repeated_request_acts_once(send):
    send(1, RESTORE)
    assert send(2, ADD) == send(2, ADD)
    assert send(3, {"do": "undo"})["query"] == "v=1&n=9"


def test_a_replica_that_has_missed_requests_does_not_answer_from_its_old_state(send):
    send(1, RESTORE)
    assert send(5, ADD) is None
