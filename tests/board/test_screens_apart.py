"""A setting that is made on one screen never changes another unseen."""

import numpy as np
import pytest

from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import to_query
from pushviz.scenario.model import MAX_ATOMS, MAX_COMPONENTS, MAX_OWN_SAMPLES, MAX_PINS, Scenario
from tests.board.client import Client
from tests.figures.page import USUAL, draw
from tests.scenarios import drawn, own_data


def chips(client):
    return {control.label: control.value for control in client.send().screen.controls if control.kind == "chip"}


def example(client):
    return next((control.value for control in client.send().screen.controls if control.kind == "example"), None)


def test_the_wrong_shares_of_a_step_reach_the_playground_as_an_example_and_go_no_further():
    client = Client("tour", "step=7")
    address = client.reply.query
    client.send({"do": "open"})
    assert "n = 256, wrong proportions" in example(client)
    client.send({"do": "return", "page": "tour", "query": address})
    client.set(step=0)
    assert (client.shown.n, client.shown.atom_weights, example(client)) == (128, (), None)


def test_a_broken_assumption_leaves_the_users_mixture_through_a_reload():
    client = Client("tour", to_query(drawn()))
    client.send({"do": "visit", "page": "", "fields": {"target": "ring", "n": "1"}, "title": "A linear kernel"})
    client = client.reloaded()
    assert example(client).startswith("Example: A linear kernel (Ring of 8, n = 1")
    client.send({"do": "close_example"})
    assert client.shown.without("target_view") == drawn().without("target_view")


def test_keeping_an_example_leaves_the_users_table_in_the_picker():
    client = Client(query=to_query(own_data()))
    client.send({"do": "visit", "page": "", "fields": {"target": "ring"}}, {"do": "keep_example"})
    assert "unused" not in client.reply.query
    client = client.reloaded()
    assert (client.chosen.target, client.reply.screen.controls[0].options[0].label) == ("ring", "Your data")
    client.send(client.reply.screen.controls[0].options[0].edit)
    assert client.chosen == own_data()


def test_a_released_link_opens_as_choices():
    client = Client(query="target=ring&kernel=linear&n=1")
    assert (example(client), client.chosen.kernel, list(chips(client))) == (None, "linear", ["Linear kernel"])


def test_n_from_another_screen_is_a_chip_that_resets_it():
    client = Client("compare", "section=diffusion&n=3")
    client.set(section="training")
    client.send(chips(client)["n = 3"])
    assert (client.shown.n, chips(client)) == (512, {})


def test_a_paused_flow_stays_on_its_screen_unless_the_link_says_otherwise():
    client = Client("tour", "step=9&t=0.5")
    client.set(step="recap")
    assert client.shown.t == 0
    assert "t = 0.50" in chips(Client("tour", "step=recap&t=0.5"))


@pytest.mark.parametrize("edit", [{"do": "weigh_atoms", "index": 0, "share": 0}, {"do": "delete", "index": 0}])
def test_a_moved_atom_can_be_released_and_goes_when_the_modes_change(edit):
    client, move = Client(query="n=8"), {"do": "atom", "index": 0, "at": [-1.8, -0.7]}
    client.send(move)
    client.send(chips(client)["1 atom moved"])
    assert not client.chosen.moved
    client.send(move, edit)
    assert not client.chosen.moved


@pytest.mark.slow
@pytest.mark.exhaustive
def test_a_users_samples_that_are_out_of_view_are_counted():
    client = Client("compare", "section=copying")
    client.set(own_samples=[(0, 0), (1, 1), (90, 90)])
    scenario = client.shown.changed(n=USUAL.n)
    assert "your samples: 1 lies beyond" in draw(["copying"], scenario)["copying"].caption


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["table", "picture"])
def test_what_the_app_writes_at_every_limit_at_once_it_reads(kind):
    rng = np.random.default_rng(0)
    picture = Scenario(target="picture", picture=[rng.bytes(128).hex() for _ in range(128)])
    components = [
        dict(zip(("weight", "x", "y", "long", "short"), rng.random(5) + 1, strict=True)) for _ in range(MAX_COMPONENTS)
    ]
    table = own_data(rows=MAX_ATOMS).changed(components=components, atom_weights=rng.random(MAX_COMPONENTS).tolist())
    first, second = (picture, table) if kind == "table" else (table, picture)
    client = Client(query=to_query(first))
    client.load(
        second.changed(own_samples=rng.random((MAX_OWN_SAMPLES, 2)).tolist(), moved=[(k, 0.1, 0.2) for k in range(64)])
    )
    client.send({"do": "pin"})
    full = client.chosen.changed(pins=[client.chosen.pins[0].model_copy(update={"caption": "é" * 300})] * MAX_PINS)
    reloaded = Client(query=to_query(full)).reloaded()
    assert (reloaded.reply.notices, len(full.unused_targets)) == ([], 1)
    assert reloaded.chosen == full == from_json(to_json(full).encode())
