import json
from uuid import uuid4

import pytest
from streamlit.testing.v1 import AppTest

from pushviz.topics.catalog import PAGES
from pushviz.ui import live
from pushviz.ui.host import script_of
from tests.board.client import Idle
from tests.harness import ROOT

pytestmark = pytest.mark.slow


def page(path):
    return AppTest.from_file(ROOT / script_of(path), default_timeout=120).run()


@pytest.mark.parametrize("path", PAGES)
def test_every_script_puts_the_board_on_its_own_page(path, monkeypatch):
    app = page(path)
    assert not app.exception
    (board,) = app.get("bidi_component")
    restore = {"do": "restore", "page": json.loads(board.proto.json)["page"], "query": ""}
    monkeypatch.setattr(live, "POOL", Idle())
    reply = json.loads(live.answer(live.NumberedRequest(visitor=uuid4().hex, number=1, edits=[restore], is_fresh=True)))
    assert (reply["screen"]["page"], reply["notices"]) == (path, [])


def test_a_bad_table_is_explained_and_one_visitors_table_is_not_anothers():
    app = page("data")
    app.text_area(key="pasted").input("x,y\n1,2\n1,3\n").run()
    assert "is constant" in app.error[0].value
    app.text_area(key="pasted").input("x,y\n1,2\n2,NA\n3,5\n4,1\n").run()
    assert "Read 3 rows" in app.text[0].value
    other = page("data")
    assert (other.text_area(key="pasted").value, len(other.dataframe)) == ("", 0)


def test_too_many_samples_are_thinned_only_by_a_button_that_says_so():
    app = page("compare")
    app.text_area(key="own_samples").input("\n".join(f"{k},{k % 7}" for k in range(1500))).run()
    assert app.button[0].label == "Score a random 1,024 of these samples"
    assert not app.button[0].click().run().exception
    app.text_area(key="own_samples").input("x,y\n1,2\n1e13,3\n4,5\n").run()
    assert "too far" in app.error[0].value
