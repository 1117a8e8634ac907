"""Presenting the planes alone."""

import pytest

from pushviz.topics.catalog import FIGURES, PAGES
from tests.board.client import Client

PLANES_ONLY = {"do": "set", "fields": {"present": True, "planes_only": True}}


@pytest.mark.parametrize(("page", "query", "planes"), [("", "n=4", "transport"), ("tour", "step=3", "hand")])
def test_only_the_planes_are_shown_and_drawn_until_presenting_ends(page, query, planes):
    client = Client(page, query)
    before, reply = client.send().screen, client.send(PLANES_ONLY)
    assert (reply.screen.rows, list(reply.slots), reply.screen.lead) == (((planes,),), [planes], "")
    after = client.send({"do": "set", "fields": {"present": None}}).screen
    assert (after.rows, after.lead) == (before.rows, before.lead)


def test_a_screen_without_planes_keeps_what_it_has():
    screen = Client("tour", "step=0&n=4").send(PLANES_ONLY).screen
    assert "Theorem 2.1" in screen.lead
    assert not PAGES["dimension"].sections["dimension"].planes


def test_the_catalog_knows_which_figures_have_planes():
    planes = {name for name, figure in FIGURES.items() if figure.has_planes}
    assert planes >= {"transport", "partitions", "digits"}
    assert planes.isdisjoint({"w1", "kernels", "envelope"})


def test_leaving_forgets_the_planes_and_the_embed_code_never_has_them():
    client = Client()
    assert "planes_only" not in client.send(PLANES_ONLY, {"do": "set", "fields": {"present": False}}).query
    assert "planes_only" not in Client(query="planes_only=1").send(panel="share").panel[-1].controls[-1].value


def test_a_presenters_controls_belong_to_their_screen():
    client, usual = Client(query="present=1&controls=seed"), Client("solver", "present=1").reply.screen.controls
    assert client.visit("solver").screen.controls == usual
    assert [control.field for control in client.visit("").screen.controls] == ["seed"]


def test_a_chip_only_names_its_setting_while_presenting():
    client = Client(query="seed=3&present=1")
    assert [control.value for control in client.reply.screen.controls if control.kind == "chip"] == [None]
    assert client.set(present=None).screen.controls[-1].value == {"do": "set", "fields": {"seed": None}}
