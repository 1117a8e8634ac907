"""What the user made stays in their browser until they remove it, and goes to others only when they ask."""

import json
import random

import pytest

from pushviz.scenario import own_work
from pushviz.scenario.files import from_json
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import MAX_PINS, Scenario
from tests.board.client import Client
from tests.board.test_pins import lecture, load, slides_of
from tests.scenarios import own_data

PIN = {"do": "pin"}
SAMPLES = ((0, 0), (1, 1), (2, 0))


def stroke(y):
    return {"do": "stroke", "points": [[0, y], [1, y]]}


def preset(name="banana"):
    return {"do": "set", "fields": {"target": name}}


def upload(rows):
    return {"do": "data", "fields": own_data(rows=rows).model_dump(mode="json", exclude_unset=True)}


def controls(client, panel="share"):
    reply = client.send(panel=panel)
    return [*reply.screen.controls, *(control for group in reply.panel for control in group.controls)]


def work(client):
    lists = [control.value for control in controls(client) if control.label == "Your saved work"]
    return {row["label"]: row["key"] for rows in lists for row in rows}


def reuse(client, label):
    return client.send({"do": "reuse", "key": work(client)[label]})


def saved(client, **more):
    client.send({"do": "export", "what": "scenario", **more})
    return from_json(client.outcomes()[0].content)


def test_a_link_changes_what_is_shown_and_removes_nothing():
    client = Client(query="target=ring")
    client.send(PIN, stroke(1), {"do": "set", "fields": {"own_samples": SAMPLES}})
    made, client = client.chosen, client.opened("tour", "step=3")
    assert (client.chosen.target, client.chosen.pins, client.reply.notices) == ("three", made.pins, [])
    reuse(client, "Your mixture"), reuse(client, "Your samples")
    assert (client.chosen.components, client.chosen.own_samples) == (made.components, SAMPLES)


@pytest.mark.parametrize(
    ("first", "second", "label"),
    [
        ([stroke(1), stroke(2)], [preset(), stroke(3)], "Your mixture"),
        ([{"do": "add", "at": [1, 1]}], [preset("three"), {"do": "add", "at": [2, 2]}], "(edited)"),
        ([{"do": "add", "at": [1, 1]}], [{"do": "reset"}, {"do": "add", "at": [2, 2]}], "(edited)"),
        ([upload(20)], [upload(30)], "Your data"),
        (
            [{"do": "data", "fields": {"target": "picture", "picture": ["ff00"]}}],
            [{"do": "data", "fields": {"target": "picture", "picture": ["00ff"]}}],
            "Your picture",
        ),
        (
            [{"do": "set", "fields": {"own_samples": SAMPLES}}],
            [{"do": "set", "fields": {"own_samples": SAMPLES[1:]}}],
            "Your samples",
        ),
    ],
)
@pytest.mark.slow
def test_a_new_one_never_replaces_an_old_one(first, second, label):
    client, made = Client(), []
    for edits in (first, second):
        client.send(*edits)
        made.append(client.chosen.only({"components", "rows", "picture", "own_samples"}))
    client = client.reloaded()
    old, new = work(client)
    assert (old.endswith(label), new) == (True, f"{old} (2)")
    for name, content in zip((old, new), made, strict=True):
        reuse(client, name)
        assert client.chosen.only({"components", "rows", "picture", "own_samples"}) == content
    client.send({"do": "remove", "key": work(client)[old]})
    assert len(work(client)) == len(client.store) == 1
    client.undo()
    assert list(work(client.opened())) == [old, new]


def test_a_drawing_that_is_made_in_an_example_outlives_the_example():
    client = Client()
    client.send(stroke(0), {"do": "visit", "page": "", "fields": {"target": "ring"}}, stroke(1), stroke(2))
    drawn = client.shown.components
    client.visit("tour")
    assert list(work(client)) == ["Your mixture", "Your mixture (2)"]
    reuse(client, "Your mixture (2)")
    assert client.chosen.components == drawn


def test_scored_samples_outlive_a_change_of_target():
    client = Client("compare", "section=copying")
    client.set(own_samples=SAMPLES)
    client.set(target="ring")
    assert client.shown.own_samples == SAMPLES
    client.send(next(control.value for control in controls(client) if control.label == "Remove your samples"))
    assert (client.shown.own_samples, client.store) == ((), {})


def test_at_the_limit_the_user_is_asked_which_to_remove_and_the_edit_then_goes_ahead():
    client = Client()
    for y in range(own_work.TARGETS.limit):
        client.send(stroke(y / 10), preset())
    before = dict(client.store)
    question, cancel = client.send(upload(20)).screen.controls[:2]
    assert ("Choose one to remove" in question.label, len(question.value), client.store) == (True, 20, before)
    assert client.send(cancel.value).screen.controls[0].kind != "own_work"
    client.send(upload(20), {"do": "remove", "key": question.value[4]["key"]})
    assert (client.chosen.target, before.keys() - client.store.keys()) == ("data", {question.value[4]["key"]})

    full, linked = dict(client.store), client.opened("", to_query(own_data(rows=25)))
    assert (len(linked.shown.rows), linked.reply.notices, client.store) == (25, [], full)


def test_two_tabs_share_the_work_and_neither_undoes_the_other():
    one = Client(query="n=1")
    one.send(PIN)
    other = one.opened("", "n=2")
    other.send(PIN, stroke(1))
    one.send(PIN)
    assert [from_query(pin.settings)[0].n for pin in one.chosen.pins] == [1, 2, 1]
    other.send({"do": "move_pin", "index": 0, "to": None})
    one.undo()
    assert (len(one.chosen.pins), "Your mixture" in work(one)) == (2, True)
    assert one.reloaded().chosen.pins == other.chosen.pins


def test_pins_that_two_tabs_make_at_the_same_moment_both_stay():
    one = Client(query="n=1")
    other = one.opened("", "n=2")
    one.send(PIN)
    other.seen = dict(one.store)  # it has not heard of that pin yet
    other.send(PIN)
    assert list(work(one.opened())) == ["Your pinned views", "Your pinned views (2)"]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_tabs_do_every_drawing_stays_and_they_come_to_rest(seed):
    chance, tabs, drawn = random.Random(seed), [Client()], set()
    tabs.append(tabs[0].opened())
    for turn in range(14):
        k, action = chance.randrange(2), chance.choice(["draw", "reuse", "link", "reload", "weigh"])
        if action == "draw":
            tabs[k].send(preset(), stroke(turn))
            drawn.add(tabs[k].chosen.components)
        elif action == "reuse" and drawn:
            reuse(tabs[k], chance.choice(list(work(tabs[k]))))
        elif action == "weigh":
            tabs[k].send({"do": "atom", "index": 0, "at": [turn, 0]})
        else:
            tabs[k] = tabs[k].reloaded() if action == "reload" else tabs[k].opened("", "target=ring")
    for tab in 2 * tabs:
        tab.send()
    assert [tab.send().work for tab in tabs] == [None, None]
    assert {from_query(json.loads(text)["settings"])[0].components for text in tabs[0].store.values()} == drawn


def test_a_links_pins_join_the_users_once_and_stay_removed():
    client = Client(query=to_query(lecture("xy")))
    for _ in range(2):
        client = client.opened("", to_query(lecture("a bc")))
    assert (slides_of(client), "pins" in client.reply.query) == ("xy a bc", False)
    client.send({"do": "move_pin", "index": 2, "to": None})
    assert slides_of(client.reloaded()) == "xy bc"


def test_pins_that_do_not_fit_beside_the_users_open_whole_as_another_lesson():
    client, full = Client(query=to_query(lecture("x"))), lecture(" ".join(chr(200 + k) for k in range(MAX_PINS)))
    client.load(full)
    assert client.reloaded().chosen.pins == full.pins
    reuse(client, "Your pinned views")
    assert slides_of(client.opened()) == "x"


def test_what_cannot_be_read_or_restored_stays_in_the_store():
    client = Client()
    client.send(PIN)
    client.store |= {"target-1": "{", "movie-2": "{}", "lesson-3": '{"title": "T", "settings": "pins=eJyLrlYq"}'}
    texts = sorted(client.store.values())
    client.opened("nowhere"), client.opened()
    assert len(client.store) == len(texts)
    assert texts[-1] in client.store.values()


def test_nothing_that_is_shared_holds_unused_work_unless_the_user_asks():
    client = Client()
    client.send(upload(20), {"do": "keep_curves"}, PIN, {"do": "set", "fields": {"own_samples": SAMPLES}})
    client.send({"do": "remove_curves", "index": 0}, preset("ring"))
    link, embedded = [control.value for control in controls(client) if control.kind in ("link", "code")][::2]
    assert not any(name in link + embedded for name in ("pins", "unused", "own_samples", "rows"))
    assert saved(client).chosen().keys() <= {"target", "n", "bandwidth", "pins"}
    other = Client()
    other.load(saved(client, with_unused=True))
    assert work(other) == work(client)


def test_a_pin_holds_no_data_that_its_figures_do_not_show():
    client = Client()
    client.send(upload(20), {"do": "keep_curves"}, {"do": "set", "fields": {"own_samples": SAMPLES}})
    client.send({"do": "visit", "page": "compare", "fields": {"section": "digits"}}, PIN)
    client.send({"do": "visit", "page": ""}, preset("ring"), {"do": "pin", "figure": "transport"})
    for pin in client.chosen.pins:
        assert from_query(pin.settings)[0].chosen().keys().isdisjoint({"rows", "curves", "own_samples"})


def test_a_released_file_keeps_its_unused_targets():
    unused = [{"target": "data", "settings": to_query(own_data())}]
    client = Client()
    load(client, json.dumps({"format": "pushviz-scenario", "version": 1, "scenario": {"unused_targets": unused}}))
    reuse(client, "Your data")
    assert client.chosen == Scenario.model_validate(own_data().chosen())
