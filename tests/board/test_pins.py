"""Pairs of pins, as a lecturer arranges, saves and loads them."""

import base64
import random

import pytest

from pushviz.scenario.files import to_json
from pushviz.scenario.links import to_query
from pushviz.scenario.model import Scenario
from pushviz.scenario.pins import by_slide
from tests.board.client import Client


def lecture(slides):
    """From "a bc d": three slides, of which the second is a pair."""
    pins = [
        {"figures": [["problem"]], "settings": f"seed={ord(name)}", "caption": name, "beside": bool(side)}
        for slide in slides.split()
        for side, name in enumerate(slide)
    ]
    return Scenario(pins=pins)


def client_with(slides):
    return Client("tour", to_query(lecture(slides)))


def slides_of(client):
    pins = client.chosen.pins
    return " ".join("".join(pins[k].caption for k in slide) for slide in by_slide(pins))


def load(client, text):
    return client.send({"do": "load", "content": base64.b64encode(text.encode()).decode()})


@pytest.mark.parametrize(
    ("index", "to", "after"),
    [
        (1, None, "a c d"),
        (2, None, "a b d"),
        (1, 0, "bc a d"),
        (0, 1, "bc a d"),
        (2, 3, "a d bc"),
        (3, 2, "a d bc"),
        (1, 2, "a cb d"),
        (2, 1, "a cb d"),
        (3, 4, "a bc d"),
    ],
)
def test_a_pair_moves_as_one_slide(index, to, after):
    client = client_with("a bc d")
    client.send({"do": "move_pin", "index": index, "to": to})
    assert slides_of(client) == after


def test_only_the_button_for_it_ever_makes_a_pair():
    client, chance = client_with("ab cd e fg h i"), random.Random(0)
    for _ in range(120):
        names = [pin.caption for pin in client.chosen.pins]
        allowed, index = set(map(frozenset, slides_of(client).split())), chance.randrange(len(names))
        if chance.random() < 0.3:
            client.send({"do": "pair_pin", "index": index, "beside": chance.random() < 0.7})
            allowed.add(frozenset(names[index - 1 : index + 1]))
        else:
            to = None if len(names) > 4 and chance.random() < 0.1 else chance.randrange(len(names))
            client.send({"do": "move_pin", "index": index, "to": to})
            names = [name for k, name in enumerate(names) if k != index or to is not None]
        assert {frozenset(slide) for slide in slides_of(client).split() if len(slide) == 2} <= allowed
        assert sorted(pin.caption for pin in client.chosen.pins) == sorted(names)


def test_loading_a_file_again_repeats_no_pin():
    client = client_with("xy")
    load(client, to_json(lecture("a bc")))
    client.send({"do": "title_pin", "index": 2, "caption": "A"})
    reply = load(client, to_json(lecture("a bc")))
    assert (slides_of(client), [notice.text for notice in reply.notices]) == ("xy a bc", ["Scenario loaded."])


@pytest.mark.parametrize(("page", "query"), [("solver", "section=hand"), ("tour", "step=flow"), ("", "n=5")])
def test_a_file_opens_on_the_screen_where_it_was_saved(page, query):
    saver, loader = Client(page, query), Client("network")
    saver.send({"do": "export", "what": "scenario"})
    (file,) = saver.outcomes()
    screen = load(loader, file.content.decode()).screen
    assert (screen.page, screen.place) == (page, saver.reply.screen.place)


@pytest.mark.parametrize("page", [None, "of_a_later_release"])
def test_a_file_with_no_known_page_stays_on_this_one(page):
    assert load(Client("network"), to_json(Scenario(n=5), page)).screen.page == "network"


def test_a_title_outlives_a_file_that_gives_none():
    client = client_with("a")
    load(client, to_json(lecture("a")).replace('"caption": "a"', '"caption": ""'))
    assert slides_of(client) == "a"
