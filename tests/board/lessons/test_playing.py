"""Playing and editing a lesson through the Controller."""

import base64
import re

import pytest

import pushviz as pv
from pushviz.pipeline.results import InlineExecutor
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import from_query, to_query
from pushviz.topics.proof.screens import STEPS
from tests.board.client import Client
from tests.lessons import LESSON, read
from tests.scenarios import own_data


def load(client, text=LESSON, **beside):
    files = {name: base64.b64encode(content.encode()).decode() for name, content in {"": text, **beside}.items()}
    return client.send({"do": "load", "name": "Lesson.MD", "content": files.pop(""), "beside": files})


def at_step(step, query="", **more):
    client = Client(query=query, **more)
    load(client)
    client.set(step=step)
    return client


def labels(client):
    return [control.label for control in client.reply.screen.controls]


def view_of(client, index):
    return from_query(client.chosen.pins[index].settings)[0]


def test_a_lesson_opens_on_its_cover_and_has_the_proofs_back_and_next():
    client = Client()
    screen = load(client).screen
    (steps,) = screen.navigation
    assert (screen.page, screen.heading, steps.kind) == (
        "lesson",
        read().lesson,
        Client("tour").reply.screen.navigation[0].kind,
    )
    assert [option.label for option in steps.options] == ["Cover", "Step 1 of 3", "Step 2 of 3", "Step 3 of 3"]
    screen = client.send(steps.options[1].edit).screen
    assert (screen.rows, labels(client), screen.own_words.hides_captions) == (
        (("transport",),),
        ["Atoms (n)", "Flow"],
        True,
    )
    assert ("<msub>" in screen.own_words.heading, "equal in probability" in screen.own_words.answer) == (True, True)
    assert "show of hands" not in repr(client.reply.screen)


@pytest.mark.slow
def test_the_numbers_are_live_and_a_formula_keeps_its_braces():
    client = at_step(1, executor=InlineExecutor())
    for n in (4, 16):
        lead = client.set(n=n).screen.lead
        atoms = pv.preset("ring").sample(n, seed=0)
        assert (f"each of the {n} cells" in lead, "<mi>g</mi><mrow><mi>n</mi>" in lead) == (True, True)
        assert float(re.search(r"error is (\d\.\d+)", lead)[1]) == pytest.approx(
            float(pv.wasserstein1(pv.preset("ring"), atoms).value), rel=0.03
        )
    assert "It has 3 hidden layers." in client.set(step=3).screen.lead


def test_a_step_hides_the_visitors_choices_and_changes_none():
    client = at_step(1, to_query(own_data().changed(n=9, seed=5)))
    before = client.chosen.without("step")
    assert (client.shown.target, client.shown.n, client.shown.seed, client.shown.rows) == ("ring", 4, 0, ())
    client.set(n=9), client.set(seed=5), client.set(n=128), client.send({"do": "add", "at": [0, 0]})
    client = client.reloaded()
    assert (client.shown.n, len(client.shown.components), labels(client)[-2:]) == (
        128,
        9,
        ["Seed 5", "Reset this step"],
    )
    client.send(client.reply.screen.controls[-1].value)
    assert (client.shown.n, labels(client)) == (4, ["Atoms (n)", "Flow"])
    client.send({"do": "export", "what": "scenario"})
    assert not from_json(client.outcomes()[0].content).rows
    client.set(step=3), client.visit("tour")
    assert (client.chosen.without("step"), client.reply.screen.place) == (before, STEPS[0].id)


def test_presenting_keeps_the_words_the_question_and_the_steps():
    client = at_step(1)
    plain, presented = client.reply.screen, client.set(present=True).screen
    assert (presented.lead, presented.own_words, presented.controls) == (plain.lead, plain.own_words, plain.controls)
    assert client.set(step=3).screen.is_presented


def test_a_step_is_opened_changed_and_updated_and_keeps_its_words():
    client = at_step(1)
    before = client.chosen.pins[0]
    screen = client.send({"do": "open_step", "index": 0}).screen
    assert (screen.page, client.shown.target, client.shown.n) == ("", "ring", 4)
    client.set(n=6, t=0.5)
    client.send({"do": "update_step", "index": 0})
    assert client.chosen.pins[0].model_copy(update={"settings": before.settings}) == before
    client.send({"do": "visit", "page": "lesson", "fields": {"step": 1}})
    assert (client.shown.n, client.shown.t, labels(client)) == (6, 0.5, ["Atoms (n)", "Flow"])
    client.set(n=7), client.send({"do": "update_step", "index": 0})
    assert (view_of(client, 0).n, client.chosen.pins[0].page) == (7, "")
    client.undo(), client.undo()
    assert client.shown.n == 6

    client.visit("network"), client.send({"do": "update_step", "index": 1})
    assert (client.chosen.pins[1].page, client.chosen.pins[1].figures) == ("network", client.reply.screen.rows)


def test_writing_picking_adding_moving_and_removing():
    client = at_step(3)
    reply = client.send({"do": "write_step", "index": 2, "fields": {"text": "Now $\\foo$ has {n}."}}, panel="lesson")
    boxes = {control.label: control.value for control in reply.panel[0].controls}
    assert ("<code>\\foo</code>" in reply.screen.lead, "\\foo is not one" in boxes["Text"]["problem"]) == (True, True)
    client.send({"do": "step_control", "index": 2, "name": "target"}, {"do": "step_control", "index": 2, "name": "n"})
    assert labels(client) == ["Target"]
    assert client.send({"do": "move_pin", "index": 2, "to": 0}).screen.heading == "The network"
    assert (client.send({"do": "add_step"}).screen.place, client.reply.screen.rows) == ("2", ())
    client.send({"do": "move_pin", "index": 1, "to": None})
    assert (client.shown.target, client.shown.n) == ("ring", 4)


def test_the_proof_is_copied_and_no_lesson_replaces_another():
    client = at_step(1, "target=ring")
    client.send({"do": "new_lesson", "from_proof": True})
    assert [pin.caption for pin in client.chosen.pins] == [step.question for step in STEPS]
    for step in range(1, len(STEPS) + 1):
        reply = client.send({"do": "set", "fields": {"step": step}}, panel="lesson")
        assert not reply.notices
        assert not any(control.value["problem"] for control in reply.panel[0].controls if control.kind == "words")
    assert view_of(client, 1).target == "ring"
    load(client), load(client, LESSON.replace("first", "last"))
    assert sorted(item.label for item in client.chosen.unused_lessons)[1:] == [read().lesson]
    assert len(client.store) == 3


def test_the_link_plays_the_lesson_without_notes_and_its_author_keeps_them():
    author = at_step(1)
    link = author.send(panel="share").panel[0].controls[0].value
    student = Client("lesson", link.partition("?")[2])
    assert (student.reply.screen.lead, student.chosen.pins[0].notes) == (author.reply.screen.lead, "")
    assert student.reloaded().chosen.pins == student.chosen.pins
    assert (author.opened("lesson", link.partition("?")[2]).chosen.pins, len(author.store)) == (read().pins, 1)
    assert "no lesson called" in Client("lesson", author.reply.query).reply.notices[0].text


def test_two_tabs_play_two_lessons():
    one = at_step(1)
    other = one.opened()
    other.send({"do": "new_lesson"}, {"do": "add_step"})
    assert (one.send().screen.heading, one.reloaded().reply.screen.heading) == 2 * ("Four cells of gθ",)


def test_saving_and_loading_in_the_app():
    client, text = Client(), "## A\n[View](data/table.json)"
    assert "Line 2 of the lesson: This view is the file table.json" in load(client, text).notices[0].text
    load(client, text, **{"table.json": to_json(own_data())})
    client.send({"do": "export", "what": "lesson"})
    file = client.outcomes()[0]
    assert (file.name, read(file.content).pins) == ("lesson.md", client.chosen.pins)
