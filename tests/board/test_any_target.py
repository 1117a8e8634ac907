"""Targets that are not mixtures, from the user's choices to the figures, links and code."""

import json

import numpy as np
import pytest
import shapely

import pushviz as pv
from pushviz.figures.parts.contours import SHARES, regions
from pushviz.figures.render.wire import encode
from pushviz.measures.pixels import Pixels
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario, build
from pushviz.scenario.target import as_picture, target_of
from pushviz.topics.catalog import FIGURES
from pushviz.topics.playground.program import construction_program
from tests.board.client import Client
from tests.figures.page import draw
from tests.scenarios import own_data

FRAME = np.array([[255, 255, 255], [255, 0, 255], [255, 255, 90], [0, 0, 255]], dtype=np.uint8)
KINDS = {
    "student": Scenario(target="student", dof=1.5, kernel="linear", n=12),
    "picture": Scenario(target="picture", picture=as_picture(Pixels(FRAME)), n=12),
    "formula": Scenario(target="formula", formula="sqrt(1 - r^2/100) (3 < r < 10)", box=(-10, 0, 12, 10), n=12),
    "rows": own_data().changed(data_as="rows", placement="iid", n=12),
}
SLOW = ("w1", "rate_w1", "placement_", "sizes", "dimension_", "bandwidth_", "point_source_w1", "race", "growth")
OF_THIS_PAGE = [name for name in FIGURES if not name.startswith((*SLOW, "digits"))]  # Digits have their own target.


def notes_in(client, panel):
    return " ".join(
        control.label
        for group in client.send(panel=panel).panel
        for control in group.controls
        if control.kind == "note"
    )


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_drawn_and_saved(kind):
    scenario = KINDS[kind].changed(seeds=2)
    for name, picture in draw(OF_THIS_PAGE, scenario).items():
        assert json.loads(encode(picture)[1])["title"], name
        assert all(np.isfinite(mark.xy).all() for plane in getattr(picture, "planes", []) for mark in plane.marks), name
    assert from_query(to_query(scenario)) == (scenario, [])
    assert from_json(to_json(scenario).encode()) == scenario


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_snippet_prints_the_screens_number(kind, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenario.json").write_text(to_json(KINDS[kind]))
    exec(construction_program(KINDS[kind]), {})
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    assert ("KSD" in printed) == (kind == "rows")
    title = draw(["mmd"], KINDS[kind])["mmd"].title
    assert float(printed["MMD"]) == pytest.approx(float(title.split("= ")[1]), rel=6e-3)


@pytest.mark.parametrize("target", [pv.preset("banana"), pv.preset("funnel"), pv.preset("student", dof=1.1)], ids=repr)
def test_each_contour_holds_its_share_of_samples(target):
    x, y = target.sample(20_000).T
    held = [shapely.contains_xy(shapely.Polygon(ring), x, y).mean() for (ring,) in regions(target)]
    assert held == pytest.approx(SHARES, abs=0.012)


def test_a_picture_is_drawn_upright_with_its_holes_and_greys():
    palest, *_, darkest = (shapely.build_area(shapely.MultiLineString(rings)) for rings in regions(Pixels(FRAME)))
    x, y = np.meshgrid(1.5 * np.arange(3) - 1.5, 2.25 - 1.5 * np.arange(4))
    assert np.array_equal(shapely.contains_xy(palest, x, y), FRAME > 0)
    assert np.array_equal(shapely.contains_xy(darkest, x, y), FRAME == 255)


@pytest.mark.parametrize("data_as", ["rows", "fit"])
def test_a_tables_rows_are_drawn_whichever_is_the_target(data_as):
    scenario = own_data().changed(data_as=data_as, placement="iid")
    plane = draw(["problem"], scenario)["problem"].planes[1]
    assert plane.marks[-1].xy.tolist() == [list(row[:2]) for row in scenario.rows]
    assert any(mark.kind == "polygons" for mark in plane.marks) == (data_as == "fit")


def test_rows_as_their_own_atoms_have_no_error():
    assert draw(["w1"], own_data(rows=6).changed(data_as="rows"))["w1"].title.endswith("= 0")


def test_released_scenarios_with_rows_still_measure_against_the_fit():
    assert isinstance(target_of(own_data()).distribution, pv.GaussianMixture)


def test_the_tails_slider_is_shown_only_for_students_t():
    def fields(query):
        return [control.field for control in Client("", query).reply.screen.controls]

    assert fields("target=student")[:2] == ["target", "dof"]
    assert "dof" not in fields("target=banana") + fields("")


def test_a_target_without_components_refuses_their_edits_and_can_be_drawn_over():
    client = Client("", "target=funnel")
    assert "not a Gaussian mixture" in notes_in(client, "mixture")
    for edit in ({"do": "add"}, {"do": "delete", "index": 0}, {"do": "weigh_atoms", "index": 0, "share": 0.5}):
        assert "not a Gaussian mixture" in client.send(edit).notices[0].text
    client.send({"do": "stroke", "points": [[0, 0], [1, 1]]})
    assert client.chosen.target == "custom"


def test_what_belongs_to_the_last_target_goes_with_it():
    client = Client("", "placement=stein")
    assert not client.set(target="checkerboard").notices
    assert "score" in client.set(placement="stein").notices[0].text
    for scenario in KINDS.values():
        client.load(scenario)
        client.set(target="ring")
        assert target_of(client.chosen).distribution == pv.preset("ring")
        assert not client.chosen.picture + client.chosen.rows


def test_a_photograph_survives_a_reload_and_a_reset():
    noise = Pixels(np.random.default_rng(0).integers(256, size=(128, 128)))
    client = Client("data")
    assert client.set(target="picture", picture=as_picture(noise)).overflow
    client.send({"do": "reset"})
    assert target_of(client.reloaded().chosen).distribution == noise


def test_a_fit_can_be_linked_to_however_many_rows_it_has():
    client = Client()
    client.load(own_data(rows=1000).changed(placement="iid"))
    assert "holds the fitted mixture" in notes_in(client, "share")
    client.set(data_as="rows")
    assert "too large for a link" in notes_in(client, "share")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"target": "picture"}, "picture with a picture"),
        ({"target": "picture", "picture": ["00", "00"]}, "must be dark"),
        ({"target": "picture", "picture": ["ff", "ffff"]}, "one length"),
        ({"target": "picture", "picture": ["ff" * 129]}, "at most 256"),
        ({"target": "picture", "picture": ["ff"] * 129}, "at most 128"),
        ({"target": "picture", "picture": ["fg"]}, "wrong form"),
        ({"target": "student", "dof": 1}, "at least 1.1"),
        ({"target": "banana", "atom_weights": [1] * 12}, "not a mixture"),
        ({"data_as": "rows"}, "once a table"),
    ],
)
def test_impossible_targets_are_refused(fields, words):
    with pytest.raises(pv.InputError, match=words):
        build(fields)
