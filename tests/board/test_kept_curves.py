import base64
import json
import zlib

import pytest

import pushviz as pv
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import from_query
from tests.board.client import Client
from tests.figures.page import draw

KEEP = {"do": "keep_curves"}


def chips(client):
    kept = [control for control in client.reply.screen.controls if control.kind == "kept_curves"]
    return [chip["words"] for control in kept for chip in control.value]


def test_kept_curves_are_labelled_by_what_differs_and_can_be_made_current():
    client = Client()
    client.send(KEEP)
    assert chips(client) == ["As now"]
    for fields in ({"bandwidth": 2}, {"placement": "lloyd"}):
        client.set(**fields)
        client.send(KEEP)
    client.set(target="ring", placement=None)
    three = "Three modes"
    assert chips(client) == [f"{three}, σ = 0.5", three, f"{three}, Lloyd’s atoms"]
    client.send({"do": "use_curves", "index": 1})
    assert (client.shown.target, client.shown.bandwidth) == ("three", 2)
    assert chips(client) == chips(client.reloaded()) == ["σ = 0.5", "As now", "Lloyd’s atoms"]
    assert from_json(to_json(client.chosen).encode()).curves == client.chosen.curves
    client.send({"do": "remove_curves", "index": 0})
    assert chips(client) == ["As now", "Lloyd’s atoms"]
    client.undo()
    assert len(chips(client)) == 3


def test_a_fifth_curve_a_repeat_and_a_stale_edit_are_refused():
    client = Client()
    assert "kept already" in client.send(KEEP, KEEP).notices[0].text
    for seed in range(1, 5):
        client.set(seed=seed)
        client.send(KEEP)
    assert "At most 4" in client.reply.notices[0].text
    assert "no longer there" in client.send({"do": "use_curves", "index": 4}).notices[0].text
    assert chips(client) == [f"Seed {seed}" for seed in range(4)]


def test_an_example_can_be_kept_and_outlives_it():
    client = Client()
    client.send({"do": "visit", "page": "", "fields": {"atoms_from": "gaussian"}}, KEEP, {"do": "close_example"})
    assert (client.shown.atoms_from, chips(client)) == ("target", ["Atoms from one Gaussian"])


def test_a_pinned_chart_draws_each_curve_as_it_was_measured():
    client = Client(query="n=20&atoms_from=shift&shift=0.3&kernel=laplace")
    client.send(KEEP)
    client.set(atoms_from=None, kernel=None, bandwidth=1)
    client.send({"do": "pin"})
    charts = draw(["mmd", "ksd"], from_query(client.chosen.pins[0].settings)[0])
    lines = {one.name: dict(zip(one.x, one.y, strict=True)) for one in charts["mmd"].series if one.kind == "line"}
    kept, live = (next(name for name in lines if words in name) for words in ("shifted by 0.3", "now:"))
    three = pv.preset("three")
    for n in (20, 512):
        assert lines[kept][n] == pytest.approx(pv.mmd(three, three.sample(n) + [0.3, 0], pv.Kernel("laplace")))
        assert lines[live][n] == pytest.approx(pv.mmd(three, three.sample(n), pv.Kernel("gaussian", 1)))
    assert kept not in [one.name for one in charts["ksd"].series]  # the Laplace kernel has none


def colours(client):
    (kept,) = [control for control in client.reply.screen.controls if control.kind == "kept_curves"]
    return [chip["colour"] for chip in kept.value]


@pytest.mark.slow
def test_curves_of_edited_mixtures_keep_their_number_their_colour_and_their_name():
    client = Client(query="target=two&n=8")
    for x in (1, 2, 3):
        client.send({"do": "mode", "index": 0, "at": [x, 0]}, KEEP)
    client.send({"do": "mode", "index": 0, "at": [4, 0]})
    first, second, third = colours(client)
    client.send({"do": "remove_curves", "index": 0}, {"do": "name_curves", "index": 0, "name": " <b>Far</b> "})
    assert chips(client) == chips(client.reloaded()) == ["<b>Far</b>", "Two modes (edited) #3"]
    assert colours(client) == colours(client.reloaded()) == [second, third]
    assert from_json(to_json(client.chosen).encode()).curves == client.chosen.curves
    drawn = {one.name: one.colour for one in draw(["mmd"], client.shown)["mmd"].series}
    assert (drawn["<b>Far</b>"], drawn["Two modes (edited) #3"]) == (second, third)
    client.send(KEEP, {"do": "name_curves", "index": 0, "name": ""})
    assert (chips(client)[0], colours(client)) == ("Two modes (edited) #2", [second, third, first])
    assert client.send({"do": "name_curves", "index": 0, "name": "x" * 41}).notices[0].is_error


def test_released_links_and_files_with_kept_curves_open_in_their_colours():
    curves = ["v=1&bandwidth=2.0", "v=1&target=ring"]
    linked = Client(query="v=1&curves=" + base64.urlsafe_b64encode(zlib.compress(json.dumps(curves).encode())).decode())
    saved = {"format": "pushviz-scenario", "version": 1, "scenario": {"curves": curves}}
    assert from_json(json.dumps(saved).encode()).curves == linked.chosen.curves
    assert (chips(linked), colours(linked)) == (["σ = 2", "Ring of 8"], ["#cc79a7", "#8f7ad6"])
