import io
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushviz.board import controller, figure_updater, tasks
from pushviz.board.edits import Check, Edit, Export
from pushviz.board.exports import File
from pushviz.board.messages import to_json
from pushviz.export.downloads import Downloads
from pushviz.pipeline.jobs import Priority
from pushviz.pipeline.results import InlineExecutor
from pushviz.scenario.files import from_json
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import PAGES
from tests.board.client import Client, Idle
from tests.scenarios import own_data
from tests.strategies import FIELDS, SEEDED, VALUES

VIEW = (0.0, 0.0, 1.0, 1.0)
STROKE = {"do": "stroke", "points": [[-1, 0], [1, 0]]}


@pytest.mark.parametrize("path", [path for path, page in PAGES.items() if page.figures])
@pytest.mark.slow
def test_every_page_has_every_panel_and_presenter_mode(path):
    client = Client(path)
    for panel in ("more", "mixture", "share"):
        assert b'"controls":[{' in to_json(client.send(panel=panel).panel)
    screen = client.set(present=True, controls=["seed"]).screen
    assert [control.label for control in screen.controls if control.kind != "example"] == ["Seed"]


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
        ({"do": "nonsense"}, "does not recognise this edit"),
    ],
)
def test_a_bad_edit_changes_nothing_says_why_once_and_spoils_no_other(edit, cause):
    client = Client(query="n=9")
    (notice,) = client.send(edit, {"do": "set", "fields": {"seed": 2}}).notices
    assert cause in notice.text
    assert (client.chosen, client.visit("solver").notices) == (Scenario(n=9, seed=2), [])


def test_a_bug_is_logged_and_not_blamed_on_the_user(monkeypatch, caplog):
    monkeypatch.setattr(controller, "next_state", lambda *_: [][0])
    assert "unexpectedly" in Client().set(n=3).notices[0].text
    assert "IndexError" in caplog.text


@pytest.mark.slow
@SEEDED
@given(st.data())
def test_any_edit_is_applied_or_explained(data):
    kind = data.draw(st.sampled_from([kind for kind in Edit.__args__ if kind not in (Export, Check)]))
    arguments = {name: VALUES | st.dictionaries(FIELDS, VALUES, max_size=2) for name in kind.model_fields}
    edit = data.draw(st.fixed_dictionaries({}, optional=arguments)) | {"do": kind.model_fields["do"].default}
    client = Client()
    assert not any("unexpectedly" in notice.text for notice in client.send(edit, panel="share").notices)
    assert client.reloaded().chosen == client.chosen


def test_a_drag_is_one_undo():
    client = Client(query="n=9")
    client.send({"do": "add", "at": [0, 0], "gesture": 0})
    for x in (1, 2, 3):
        client.send({"do": "component", "index": 3, "values": {"x": x}, "gesture": 1})
    client.undo()
    assert client.chosen.components[3].x == 0
    assert (client.undo().query, client.reply.can_undo) == ("v=1&n=9", False)


@pytest.mark.parametrize("edit", [{"do": "set", "fields": {"n": 5}}, {"do": "delete", "index": 0}])
def test_undo_keeps_a_later_zoom(edit):
    client = Client()
    client.send(edit)
    client.set(target_view=VIEW)
    client.undo()
    assert client.chosen.chosen() == {"target_view": VIEW}


def test_undo_drops_a_zoom_on_the_target_that_it_takes_away():
    client = Client()
    client.set(target="ring")
    client.set(target_view=VIEW)
    assert client.undo().query == "v=1"


def test_a_stroke_after_undo_replaces_the_preset_again():
    client = Client()
    client.send(STROKE, {"do": "undo"}, STROKE)
    assert {component.y for component in client.chosen.components} == {0}


def test_loading_a_file_keeps_the_pins_and_can_be_undone():
    client = Client(query="n=7")
    client.send({"do": "pin"})
    before = client.chosen
    client.load(Scenario(target="ring"))
    assert client.chosen == Scenario(target="ring", pins=before.pins)
    client.undo()
    assert client.chosen == before


def test_starting_values_are_shown_and_pinned_but_never_chosen():
    client = Client("network")
    client.send({"do": "set", "fields": {"seed": 2}}, {"do": "pin"})
    assert (client.shown.n, from_query(client.chosen.pins[0].settings)[0].n) == (8, 8)
    client = client.reloaded()
    client.visit("")
    assert client.shown.n == 128
    client.send({"do": "export", "what": "scenario"})
    assert set(from_json(client.outcomes()[0].content).chosen()) == {"seed", "pins"}


def test_the_steps_keep_the_users_own_n_and_shares():
    client = Client("tour", "n=33&step=1")
    client.send({"do": "weigh_atoms", "index": 0, "share": 0})
    for step in range(9):
        client.set(step=step)
        n = 8 if step == 3 else 33  # The weights of at most eight cells can be set by hand.
        assert (client.shown.n, client.shown.atom_weights) == (n, (0, 0.3, 0.2))


def test_the_wrong_shares_of_step_7_stay_there():
    client = Client("tour", "step=7")
    assert client.shown.atom_weights == (0.5, 0.3, 1.2)
    client.send({"do": "component", "index": 0, "values": {"x": 0}})
    client = client.reloaded()
    client.visit("")
    assert client.shown.atom_weights == ()
    client.visit("tour")
    client.set(atom_weights=[])
    assert client.reloaded().shown.atom_weights == ()


def test_a_reload_keeps_what_is_too_large_for_a_link():
    client = Client(query=to_query(own_data(rows=2000)))
    reply = client.send({"do": "pin"})
    assert (len(reply.overflow), client.reloaded().chosen) == (1, client.chosen)
    assert set(client.send(have=set(reply.overflow)).overflow.values()) == {None}


def test_a_download_holds_the_edits_before_it_and_none_after():
    client = Client("network", executor=InlineExecutor())
    n_is = [{"do": "set", "fields": {"n": n}} for n in (6, 10)]
    client.send(n_is[0], {"do": "export", "what": "weights"}, n_is[1])
    assert np.load(io.BytesIO(client.outcomes()[0].content))["shape0"].tolist() == [12, 2]


class Slow(Downloads):
    def __init__(self):
        self.may_end = threading.Event()

    def make(self, order, snapshot, batch):
        while not self.may_end.wait(0.01):
            batch.report(0.5)
        return File(order.format)


def test_a_second_export_does_not_cancel_the_first():
    client = Client(exporter=(slow := Slow()))
    for format in ("svg", "png"):
        client.send({"do": "export", "what": "figure", "format": format})
    slow.may_end.set()
    assert sorted(file.name for file in client.outcomes()) == ["png", "svg"]


def test_an_export_that_nobody_waits_for_stops(monkeypatch):
    monkeypatch.setattr(tasks, "LEASE_SECONDS", -1)
    client = Client(exporter=Slow())
    client.send({"do": "export", "what": "figure"})
    assert "was stopped" in client.outcomes()[0].text


def test_only_the_present_scenario_is_wanted_and_only_its_pictures_during_a_drag():
    client = Client(executor=(executor := Idle()))
    client.set(seed=1)
    earlier = set(executor.wanted)
    client.set(seed=2)
    assert earlier.isdisjoint(executor.wanted)
    assert set(executor.wanted.values()) == {Priority.PICTURE}
    client.send()
    assert Priority.CURVE in executor.wanted.values()


def test_edits_from_many_threads_all_count():
    client = Client()
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda x: client.send({"do": "add", "at": [x, 0]}), range(24)))
    assert sorted(component.x for component in client.chosen.components[3:]) == list(range(24))


def test_a_picture_that_the_browser_has_is_not_sent_again():
    client = Client("network", executor=InlineExecutor())
    slot = client.reply.slots["network"]
    assert slot.picture is not None
    assert client.send(have={slot.digest}).slots["network"].picture is None
    assert client.send({"do": "set", "fields": {"n": 4}}, have={slot.digest}).slots["network"].picture is not None


def test_slow_planes_go_first_and_the_curves_still_follow_a_drag(monkeypatch):
    monkeypatch.setattr(figure_updater, "SLOW_SECONDS", 0)
    client = Client()
    deferred = [client.set(n=n).slots["mmd"].is_deferred for n in range(2, 7)]
    assert deferred == [True, True, True, False, True]
    assert not (client.reply.slots["transport"].is_deferred or client.send().slots["mmd"].is_deferred)


class Noting(InlineExecutor):
    def request(self, visitor, jobs, lease):
        self.wanted = jobs


@pytest.mark.slow
def test_a_resting_visitors_next_n_is_prepared_and_is_the_same_picture():
    client = Client(query="n=4&seed=77", executor=(executor := Noting()))
    client.send()
    job = next(iter(executor.wanted))
    assert from_query(job.arguments[1])[0].n == 5
    assert job.function(*job.arguments)[0] == client.set(n=5).slots["transport"].digest


@pytest.mark.parametrize(
    ("section", "step", "figure"), [("surface", "5", "surface"), ("smooth", "gradient", "smoothing")]
)
def test_a_released_section_of_the_network_page_opens_as_its_step(section, step, figure):
    opened, edited = Client("network", f"v=1&section={section}&target=ring&turn=40&temperature=2"), Client("network")
    edited.set(section=section, target="ring", turn=40, temperature=2)
    for client in (opened, opened.reloaded(), edited):
        screen, shown = client.reply.screen, client.shown
        assert (screen.page, screen.place, screen.rows) == ("tour", step, ((figure,),))
        assert (shown.target, shown.turn, shown.temperature) == ("ring", 40, 2)
    assert opened.visit("network").screen.place == "diagram"


@pytest.mark.parametrize(
    ("path", "query", "panels", "more"),
    [
        ("", "n=4", ("mixture", "more", "share"), {"kernel", "source", "placement", "seed", "samples"}),
        ("solver", "section=hand", ("mixture", "more", "share"), {"target", "n", "source", "placement", "seed"}),
        ("compare", "section=digits", ("share",), set()),
        ("sweep", "section=kernels", ("share",), set()),
    ],
)
def test_the_panels_offer_only_what_acts_on_the_screen(path, query, panels, more):
    reply = Client(path, query).send(panel="more")
    assert (reply.screen.panels, {control.field for control in reply.panel[0].controls} - {""}) == (panels, more)


def test_a_control_below_the_notes_needs_no_chip_unless_a_presenter_hides_it():
    def chips(query):
        controls = Client("compare", f"section=digits&seed=2{query}").reply.screen.controls
        return [control.field for control in controls if control.kind == "chip"]

    assert (chips(""), chips("&present=1")) == ([], ["seed"])
