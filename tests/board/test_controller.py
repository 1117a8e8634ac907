import io
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushviz.board import controller, figure_updater, tasks
from pushviz.board.edits import CheckNetwork, Edit, Export
from pushviz.board.exports import File
from pushviz.board.messages import to_json
from pushviz.board.pages import PAGES
from pushviz.export.downloads import Downloads
from pushviz.pipeline.jobs import Urgency
from pushviz.pipeline.results import Inline
from pushviz.scenario.files import from_json
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario
from tests.board.hands import Hands, Idle
from tests.scenarios import own_data
from tests.strategies import FIELDS, SEEDED, VALUES

VIEW = (0.0, 0.0, 1.0, 1.0)
STROKE = {"do": "stroke", "points": [[-1, 0], [1, 0]]}


@pytest.mark.parametrize("path", PAGES)
def test_every_page_has_every_panel_and_presenter_mode(path):
    hands = Hands(path)
    for panel in ("more", "mixture", "share"):
        assert b'"controls":[{' in to_json(hands.send(panel=panel).panel)
    screen = hands.set(present=True, controls=["seed"]).screen
    assert [control.label for control in screen.controls] == ["Seed"]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"do": "set", "fields": {"n": 5000}}, "at most 4,096"),
        ({"do": "set", "fields": {"placement": "stein", "kernel": "laplace"}}, "no KSD"),
        ({"do": "component", "index": 0, "values": {"long": -1}}, "The long axis of component 1 must be above zero"),
        ({"do": "component", "index": 0, "values": {"x": 10**400}}, "x of component 1 must be a number"),
        ({"do": "delete", "index": 9}, "no longer there"),
        ({"do": "move_pin", "index": 0, "to": None}, "no longer there"),
        ({"do": "visit", "page": "nowhere", "fields": {"n": 3}}, "no page"),
        ({"do": "nonsense"}, "not an edit"),
    ],
)
def test_a_bad_edit_changes_nothing_says_why_once_and_spoils_no_other(edit, cause):
    hands = Hands(query="n=9")
    (notice,) = hands.send(edit, {"do": "set", "fields": {"seed": 2}}).notices
    assert cause in notice.text
    assert (hands.chosen, hands.visit("solver").notices) == (Scenario(n=9, seed=2), [])


def test_a_bug_is_logged_and_not_blamed_on_the_user(monkeypatch, caplog):
    monkeypatch.setattr(controller, "changed", lambda *_: [][0])
    assert "unexpectedly" in Hands().set(n=3).notices[0].text
    assert "IndexError" in caplog.text


@SEEDED
@given(st.data())
def test_any_edit_is_applied_or_explained(data):
    kind = data.draw(st.sampled_from([kind for kind in Edit.__args__ if kind not in (Export, CheckNetwork)]))
    arguments = {name: VALUES | st.dictionaries(FIELDS, VALUES, max_size=2) for name in kind.model_fields}
    edit = data.draw(st.fixed_dictionaries({}, optional=arguments)) | {"do": kind.model_fields["do"].default}
    hands = Hands()
    assert not any("unexpectedly" in notice.text for notice in hands.send(edit, panel="share").notices)
    assert hands.reloaded().chosen == hands.chosen


def test_a_drag_is_one_undo():
    hands = Hands(query="n=9")
    hands.send({"do": "add", "at": [0, 0], "gesture": 0})
    for x in (1, 2, 3):
        hands.send({"do": "component", "index": 3, "values": {"x": x}, "gesture": 1})
    hands.undo()
    assert hands.chosen.components[3].x == 0
    assert (hands.undo().query, hands.reply.can_undo) == ("v=1&n=9", False)


@pytest.mark.parametrize("edit", [{"do": "set", "fields": {"n": 5}}, {"do": "delete", "index": 0}])
def test_undo_keeps_a_later_zoom(edit):
    hands = Hands()
    hands.send(edit)
    hands.set(target_view=VIEW)
    hands.undo()
    assert hands.chosen.chosen() == {"target_view": VIEW}


def test_undo_drops_a_zoom_on_the_target_that_it_takes_away():
    hands = Hands()
    hands.set(target="ring")
    hands.set(target_view=VIEW)
    assert hands.undo().query == "v=1"


def test_a_stroke_after_undo_replaces_the_preset_again():
    hands = Hands()
    hands.send(STROKE, {"do": "undo"}, STROKE)
    assert {component.y for component in hands.chosen.components} == {0}


def test_loading_a_file_keeps_the_pins_and_can_be_undone():
    hands = Hands(query="n=7")
    hands.send({"do": "pin"})
    before = hands.chosen
    hands.load(Scenario(target="ring"))
    assert hands.chosen == Scenario(target="ring", pins=before.pins)
    hands.undo()
    assert hands.chosen == before


def test_starting_values_are_shown_and_pinned_but_never_chosen():
    hands = Hands("network")
    hands.send({"do": "set", "fields": {"seed": 2}}, {"do": "pin"})
    assert (hands.shown.n, from_query(hands.chosen.pins[0].settings)[0].n) == (8, 8)
    hands = hands.reloaded()
    hands.visit("")
    assert hands.shown.n == 128
    hands.send({"do": "export", "what": "scenario"})
    assert set(from_json(hands.outcomes()[0].content).chosen()) == {"seed", "pins"}


def test_the_steps_keep_the_users_own_n_and_shares():
    hands = Hands("tour", "n=33&step=1")
    hands.send({"do": "weigh_atoms", "index": 0, "share": 0})
    for step in range(9):
        hands.set(step=step)
        assert (hands.shown.n, hands.shown.atom_weights) == (33, (0, 0.3, 0.2))


def test_the_wrong_shares_of_step_7_stay_there():
    hands = Hands("tour", "step=7")
    assert hands.shown.atom_weights == (0.5, 0.3, 1.2)
    hands.send({"do": "component", "index": 0, "values": {"x": 0}})
    hands = hands.reloaded()
    hands.visit("")
    assert hands.shown.atom_weights == ()
    hands.visit("tour")
    hands.set(atom_weights=[])
    assert hands.reloaded().shown.atom_weights == ()


def test_a_reload_keeps_what_is_too_large_for_a_link():
    hands = Hands(query=to_query(own_data(rows=2000)))
    reply = hands.send({"do": "pin"})
    assert (len(reply.overflow), hands.reloaded().chosen) == (2, hands.chosen)
    assert set(hands.send(have=set(reply.overflow)).overflow.values()) == {None}


def test_a_download_holds_the_edits_before_it_and_none_after():
    hands = Hands("network")
    n_is = [{"do": "set", "fields": {"n": n}} for n in (6, 10)]
    hands.send(n_is[0], {"do": "export", "what": "weights"}, n_is[1])
    assert np.load(io.BytesIO(hands.outcomes()[0].content))["shape0"].tolist() == [12, 2]


class Slow(Downloads):
    def __init__(self):
        self.may_end = threading.Event()

    def make(self, order, snapshot, work):
        while not self.may_end.wait(0.01):
            work.report(0.5)
        return File(order.format)


def test_a_second_export_does_not_cancel_the_first():
    hands = Hands(exporter=(slow := Slow()))
    for format in ("svg", "png"):
        hands.send({"do": "export", "what": "figure", "format": format})
    slow.may_end.set()
    assert sorted(file.name for file in hands.outcomes()) == ["png", "svg"]


def test_an_export_that_nobody_waits_for_stops(monkeypatch):
    monkeypatch.setattr(tasks, "LEASE_SECONDS", -1)
    hands = Hands(exporter=Slow())
    hands.send({"do": "export", "what": "figure"})
    assert "was stopped" in hands.outcomes()[0].text


def test_only_the_present_scenario_is_wanted_and_only_its_pictures_during_a_drag():
    hands = Hands(executor=(executor := Idle()))
    hands.set(seed=1)
    earlier = set(executor.wanted)
    hands.set(seed=2)
    assert earlier.isdisjoint(executor.wanted)
    assert set(executor.wanted.values()) == {Urgency.PICTURE}
    hands.send()
    assert Urgency.CURVE in executor.wanted.values()


def test_edits_from_many_threads_all_count():
    hands = Hands()
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda x: hands.send({"do": "add", "at": [x, 0]}), range(24)))
    assert sorted(component.x for component in hands.chosen.components[3:]) == list(range(24))


def test_a_picture_that_the_browser_has_is_not_sent_again():
    hands = Hands("network", executor=Inline())
    slot = hands.reply.slots["network"]
    assert slot.picture is not None
    assert hands.send(have={slot.digest}).slots["network"].picture is None
    assert hands.send({"do": "set", "fields": {"n": 4}}, have={slot.digest}).slots["network"].picture is not None


def test_slow_planes_go_first_and_the_curves_still_follow_a_drag(monkeypatch):
    monkeypatch.setattr(figure_updater, "SLOW_SECONDS", 0)
    hands = Hands()
    deferred = [hands.set(n=n).slots["mmd"].is_deferred for n in range(2, 7)]
    assert deferred == [True, True, True, False, True]
    assert not (hands.reply.slots["transport"].is_deferred or hands.send().slots["mmd"].is_deferred)


class Noting(Inline):
    def want(self, visitor, jobs, lease):
        self.wanted = jobs


def test_a_resting_visitors_next_n_is_prepared_and_is_the_same_picture():
    hands = Hands(query="n=4&seed=77", executor=(executor := Noting()))
    hands.send()
    job = next(iter(executor.wanted))
    assert from_query(job.arguments[1])[0].n == 5
    assert job.function(*job.arguments)[0] == hands.set(n=5).slots["transport"].digest
