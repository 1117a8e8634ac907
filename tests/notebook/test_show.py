import base64
import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import stats

import pushviz as pv
from pushviz.measures.pixels import Pixels
from pushviz.notebook import board as host
from pushviz.pipeline.pool import Pool
from pushviz.scenario.files import to_json
from pushviz.scenario.model import Scenario

ROWS = pv.preset("two").sample(60) * 300 + 5e4


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr(host, "POOL", Pool(workers=0))


def by_hand(board, *edits, **request):
    """As a view of the board would. Returns the reply."""
    sent = []
    board.send = sent.append
    board._handle_custom_msg({"id": "a/1", "wants": "reply", "request": {"edits": edits} | request}, [])
    assert [message["id"] for message in sent] == ["a/1"]
    return json.loads(sent[0]["text"])


@pytest.mark.slow
@pytest.mark.exhaustive
def test_plot_and_show_load_no_streamlit():
    code = "import sys, pushviz as pv; pv.plot(pv.show(n=4, page='tour').transport); print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_board_holds_the_librarys_numbers_and_follows_the_hand():
    board, other = pv.show("ring", n=np.int64(8), seed=3), pv.show("ring", n=8, seed=3)
    atoms = pv.preset("ring").sample(8, seed=3)
    assert np.array_equal(board.transport.points, atoms)
    assert json.loads(board._opening)["slots"]["transport"]["picture"]
    assert not by_hand(board)["can_undo"]

    by_hand(board, {"do": "atom", "index": 2, "at": [9, 1]}, is_dragging=True)
    assert board._revision == 0
    by_hand(board, {"do": "atom", "index": 2, "at": [9, 0]})
    assert (board._revision, board._opening) == (1, "")
    assert board.network.gradient([[50, 0]])[0] == pytest.approx([9, 0])
    assert np.array_equal(pv.show(board.link).transport.points, board.transport.points)
    assert np.array_equal(other.transport.points, atoms)


def test_an_update_is_one_step_of_undo_and_a_bad_one_changes_nothing():
    board = pv.show(n=4)
    board.update("one", n=2, layers="cells,arrows")
    with pytest.raises(pv.InputError, match=r"4,?096"):
        board.update("two", n=10**6)
    assert board.link.endswith("?v=1&target=one&n=2&layers=cells,arrows")
    by_hand(board, {"do": "undo"})
    assert repr(board).endswith("n = 4)")


@pytest.mark.parametrize(
    ("link", "again"),
    [
        ("https://example.org/class/solver?n=5", "https://example.org/class/solver?v=1&n=5&seed=2"),
        ("https://example.org/class?n=5", "https://example.org/class/?v=1&n=5&seed=2"),
        ("https://network/playground?n=5&seed=9", "https://network/?v=1&n=5&seed=2"),
        ("tour?n=5", "http://localhost:8501/tour?v=1&n=5&seed=2"),
        ("?n=5", "http://localhost:8501/?v=1&n=5&seed=2"),
    ],
)
def test_a_link_keeps_its_app_and_its_page(link, again):
    assert pv.show(link, seed=2).link == again


@pytest.mark.parametrize(("link", "cause"), [("?n=3&seed=x", "seed"), ("http://localhost:8501/?target=rnig", "target")])
def test_a_link_that_would_draw_something_else_is_refused(link, cause):
    board = pv.show("ring", n=4)
    for open_link in (pv.show, board.update):
        with pytest.raises(pv.InputError, match=f"cannot be read whole.*{cause}"):
            open_link(link)
    assert board.link.endswith("target=ring&n=4")


def test_a_stray_parameter_loses_nothing_and_gets_a_warning():
    with pytest.warns(UserWarning, match="Ignored fbclid"):
        assert pv.show("?n=3&fbclid=x", app_url="https://example.org/a").link == "https://example.org/a/?v=1&n=3"


@pytest.mark.slow
@pytest.mark.parametrize(
    "target", [pv.preset("moons"), pv.preset("funnel"), pv.preset("student", dof=2.5), Pixels([[0, 9], [200, 31]])]
)
def test_presets_and_pictures_go_on_the_board_and_into_links_as_they_are(target):
    assert pv.show(pv.show(target, n=2).link).target == target


@pytest.mark.parametrize("unit", [1, 1e-6, 1e6])
def test_a_mixture_keeps_its_units(unit):
    target = pv.GaussianMixture([1, 3], np.array([[0, 1], [4, 2]]) * unit, np.array([[[2, 1], [1, 1]]] * 2) * unit**2)
    board = pv.show(target, n=6)
    assert board.transport.points / unit == pytest.approx(target.sample(6) / unit)
    assert ("bandwidth" in board.link) == (unit != 1)


def test_samples_are_the_target_in_their_own_units():
    fit = pv.GaussianMixture([1], [[5e4, 5e4]], [1e5 * np.eye(2)])
    board = pv.show(pv.show(pv.Samples(ROWS, np.arange(1, 61), fit), n=5).link)
    assert board.target.mean == pytest.approx(np.average(ROWS, axis=0, weights=np.arange(1, 61)), rel=1e-9)
    assert board.target.fit.means == pytest.approx(fit.means)
    assert {*map(tuple, board.transport.points)} <= {*map(tuple, ROWS)}


@pytest.mark.slow
def test_a_sampler_goes_as_its_samples_which_no_link_can_hold():
    board = pv.show(stats.multivariate_normal([100, -3]), n=5)
    assert board.target.mean == pytest.approx([100, -3], abs=0.1)
    with pytest.raises(pv.InputError, match=r"cannot hold this board’s rows\. Save"):
        _ = board.link


@pytest.mark.slow
def test_leaving_samples_out_is_said():
    with pytest.warns(UserWarning, match="4,096 of the 4,100"):
        pv.show(np.random.default_rng(0).standard_normal((4100, 2)), page="tour")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"target": "rign"}, "must be one of .*ring"),
        ({"target": stats.norm()}, "dimension 1"),
        ({"target": np.eye(3)}, "dimension 3"),
        ({"target": [[0, 0], [1, 1]]}, "at least 3"),
        ({"target": pv.GaussianMixture([1], [[1e13, 0]], [np.eye(2) * 1e20])}, "cannot hold this mixture"),
        ({"atoms": 4}, "no setting called atoms"),
        ({"page": "solve"}, "playground, tour"),
        ({"height": 0}, "height"),
    ],
)
def test_bad_arguments_are_explained(arguments, words):
    with pytest.raises(pv.InputError, match=words):
        pv.show(**arguments)


def test_a_scenario_file_opens_and_update_takes_what_show_takes(tmp_path):
    (path := tmp_path / "scenario.json").write_text(to_json(Scenario(target="ring", n=5), "solver"))
    assert pv.show(str(path), seed=2).link.endswith("/solver?v=1&target=ring&n=5&seed=2")
    board = pv.show(n=3, source="disc")
    board.update(path, page="network", height=300, app_url="https://example.org/a", seed=1)
    assert (board.link, board._height) == ("https://example.org/a/network?v=1&target=ring&n=5&seed=1", 300)
    by_hand(board, {"do": "undo"})
    assert board.link == "https://example.org/a/network?v=1&n=3&source=ball"
    board.update("https://example.org/b/solver?n=7")
    for bad in [{"page": "solve"}, {"height": 1}, {"n": 0, "page": "tour"}, {"target": "absent.json"}]:
        with pytest.raises(pv.InputError):
            board.update(**{"seed": 4} | bad)
    assert board.link == "https://example.org/b/solver?v=1&n=7"
    board.update(page="playground", n=9)
    by_hand(board, {"do": "visit", "page": "network"})
    assert board.link == "https://example.org/b/network?v=1&n=9"


def test_by_hand_the_transport_has_the_pictures_atoms():
    board = pv.show(page="solver", section="hand", n=30)
    assert np.array_equal(board.transport.points, pv.preset("three").sample(8))
    assert board.network.depth == 3


@pytest.mark.parametrize("section", ["cost", "entropic"])
def test_on_the_screens_about_cost_the_transport_has_the_pictures_atoms(section):
    assert len(pv.show(page="solver", section=section, n=100).transport.points) == 64


@pytest.mark.slow
@pytest.mark.parametrize("page", ["playground", "dimension"])
def test_a_picture_is_displayed_with_the_board_and_follows_it(page, monkeypatch):
    outputs = []
    for name in ("display", "update_display"):
        monkeypatch.setattr(host, name, lambda data, **_: outputs.append(data))
    board = pv.show(page=page, n=4)
    board._ipython_display_()
    board.update("ring")
    widget, before, after = outputs
    assert widget["application/vnd.jupyter.widget-view+json"]["model_id"] == board.model_id
    assert before["image/png"] != after["image/png"]
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(after["image/png"])))).astype(int)
    assert (np.ptp(pixels, axis=2) > 40).mean() > 0.15  # the cells are coloured


def test_unequal_columns_are_drawn_standardised_and_named_but_come_back_as_they_were():
    frame = pd.DataFrame(pv.preset("two").sample(40) * [3, 800] + [44, 4200], columns=["bill", "mass"])
    rows, board = set(map(tuple, frame.to_numpy())), pv.show(frame, n=12)
    shown = board._controller.shown
    assert [axis.name for axis in shown.axes] == ["bill", "mass"]
    assert np.std(shown.rows, axis=0)[:2] == pytest.approx([1, 1])
    assert set(map(tuple, board.target.points)) == rows
    noise = np.random.default_rng(0).normal(size=(50, 2))
    for points in (board.transport.points, board.points, board.push(noise)):
        assert set(map(tuple, points)) <= rows
    assert board.network.gradient(noise) == pytest.approx(board.transport.push(noise))
    board.update("penguins")
    assert board.units.is_standardised
    by_hand(board, {"do": "undo"})
    assert set(map(tuple, board.transport.points)) <= rows


def test_like_columns_and_a_given_bandwidth_keep_the_datas_units():
    named = pv.show(pd.DataFrame(ROWS, columns=["east", "north"]), n=2)._controller.shown
    assert [(axis.name, axis.scale) for axis in named.axes] == [("east", 1), ("north", 1)]
    assert pv.show(ROWS * [1, 100], n=2, bandwidth=300)._controller.shown.axes is None
