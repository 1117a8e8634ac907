"""What a figure's words say is drawn, is drawn."""

import numpy as np
import pytest

import pushviz as pv
from pushviz.export.csv_files import to_csv
from pushviz.figures.model.layout import frames
from pushviz.figures.model.theme import HUES, LIGHT, diverging
from pushviz.figures.render.plotly.overlay import flow_pixels
from pushviz.measures.presets import PRESET_TITLES, preset_target
from pushviz.scenario.model import Scenario
from tests.figures.page import draw
from tests.scenarios import own_data

PENGUINS = Scenario(target="penguins", n=8)


def figure(name, scenario):
    return draw([name], scenario)[name]


def tails_and_heads(arrows):
    return arrows.xy[arrows.starts[:-1]], arrows.xy[arrows.starts[:-1] + 1]


@pytest.mark.parametrize(("n", "layer", "unit"), [(2, 1, 1), (5, 1, 10), (1024, 1, 3), (1024, 2, 1024), (1000, 9, 8)])
@pytest.mark.slow
def test_one_match_is_outlined_whichever_unit_is_chosen(n, layer, unit):
    scene = figure("rounds", Scenario(n=n, layer=layer, unit=unit))
    (outline,) = [mark for mark in scene.planes[0].marks if mark.kind == "lines" and mark.size == 3]
    buttons = scene.planes[0].marks[-1]
    pick = buttons.picks[np.linalg.norm(buttons.xy - outline.xy[:4].mean(axis=0), axis=1).argmin()]
    first_atom = (unit - 1) // 4 * 2**layer
    assert first_atom // 2 ** pick["layer"] == (pick["unit"] - 1) // 4
    assert ("one unit of the outlined" in scene.caption) == (pick["layer"] == layer)


@pytest.mark.parametrize("target", PRESET_TITLES)
@pytest.mark.slow
def test_the_surfaces_arrows_are_the_networks_gradient(target):
    _, above, atoms = figure("surface", Scenario(target=target, n=8)).planes
    network = pv.build_network(pv.solve(pv.preset(target).sample(8)))
    tails, heads = tails_and_heads(above.marks[-1])
    gradients = network.gradient((tails + heads) / 2)
    assert (heads - tails) / np.abs(heads - tails).max() == pytest.approx(gradients / np.abs(gradients).max())
    assert tails_and_heads(atoms.marks[-1])[1] == pytest.approx(gradients)


@pytest.mark.parametrize("target", PRESET_TITLES)
def test_halfway_the_flow_is_clear_of_the_target(target):
    scene = figure("transport", Scenario(target=target, t=0.5))
    source, goal = frames(scene, 1024, 420)
    cells, atoms = scene.planes[0].mark("cells"), scene.planes[1].mark("atoms")
    ends = goal.place(np.repeat(atoms.xy, np.diff(cells.starts), axis=0))
    assert flow_pixels(source, goal, source.place(cells.xy), ends, 0.5)[:, 0].max() < goal.left


@pytest.mark.parametrize("name", ["hand", "iterate", "race", "critics"])
def test_where_colour_means_balance_it_has_a_bar_and_the_modes_are_grey(name):
    scene = figure(name, Scenario(n=5))
    assert set(scene.planes[0].bar.palette) == set(diverging(LIGHT))  # a witness is low where atoms are too many
    colours = {colour for plane in scene.planes for mark in plane.marks for colour in mark.palette}
    for colour in colours - {*diverging(LIGHT), HUES[2]}:  # the green of KSD's arrows
        assert np.ptp(list(bytes.fromhex(colour[1:]))) < 30, colour


def test_the_solvers_error_is_always_in_percent():
    bars, errors = draw(["iterate_masses", "iterate_error"], Scenario(n=16, iterate=2)).values()
    masses, goals = np.array(bars.series[0].y), np.array(bars.series[1].y)
    worst = 100 * np.abs(masses / goals - 1).max()
    assert errors.series[-1].y == pytest.approx([worst])
    assert errors.y.title.endswith("(%)")
    assert float(bars.title.split()[-1].removesuffix("%")) == pytest.approx(worst, rel=0.05)


@pytest.mark.slow
def test_only_unusual_settings_that_change_a_figure_are_named():
    unusual = Scenario(n=8, placement="lloyd", seed=3, kernel="imq")
    assert not figure("transport", Scenario(n=8)).settings
    assert figure("transport", unusual).settings == "With Lloyd’s atoms, seed 3 and the inverse multiquadric kernel."
    assert figure("mmd", unusual).settings == "With Lloyd’s atoms, seed 3 and the inverse multiquadric kernel."
    assert not figure("kernels", unusual).settings


def test_the_bandwidth_is_named_only_where_the_figure_does_not_print_it():
    narrow = Scenario(n=8, bandwidth=0.4)
    assert [figure(name, narrow).settings for name in ("transport", "mmd", "critics")] == [
        "",
        "",
        "With σ\xa0=\xa00.4.",
    ]


@pytest.mark.parametrize("name", ["network", "surface", "smoothing", "critics", "placements"])
def test_the_targets_plane_has_the_users_axes(name):
    plane = figure(name, PENGUINS).planes[-1]
    assert plane.axis_names == ("Bill length (mm)", "Flipper length (mm)")
    for ticks, axis in zip(plane.ticks, preset_target("penguins").axes, strict=True):
        assert [axis.centre + axis.scale * at for at, _ in ticks] == pytest.approx([float(text) for _, text in ticks])


def test_the_networks_answer_and_the_staircase_are_in_the_users_units():
    bill, flipper = map(float, figure("network", PENGUINS).planes[-1].title.split("(")[-1].rstrip(")").split(","))
    assert 30 < bill < 60
    assert 170 < flipper < 235
    staircase = figure("staircase", PENGUINS)
    assert "Bill length (mm)" in staircase.y.title
    assert all(30 < height < 60 for step in staircase.series for height in step.y)


@pytest.mark.parametrize("name", ["mmd", "ksd"])
def test_a_curves_csv_names_its_columns(name):
    header = to_csv(figure(name, Scenario(n=8))).decode("utf-8-sig").splitlines()[0]
    assert header == f"series,atoms n,{name.upper()},note"


def test_an_exact_w1_has_no_error_bar():
    assert "±" not in figure("w1", own_data().changed(data_as="rows", n=8)).title
    assert "±" in figure("w1", own_data().changed(n=8)).title


def test_the_networks_answer_has_one_comma_however_large_its_values():
    prices = own_data().changed(n=4, axes=[{"name": "area"}, {"name": "price", "centre": 5e5, "scale": 1e5}])
    _, price = figure("network", prices).planes[-1].title.rstrip(")").split(", ")
    assert 1e5 < float(price.replace("\xa0", "")) < 9e5


def test_a_sweep_names_no_peak_among_false_alarms():
    blind = Scenario(seeds=40, over="bandwidth", atoms_from="share", share=0.65, y_axis="power")
    assert figure("sweep_ksd", blind).caption == (
        "KSD detects the error in 0% to 5% of runs, which is no more often than its false alarms."
    )


@pytest.mark.slow
def test_only_distances_are_called_standardised_since_the_axes_have_the_datas_units():
    scene = figure("transport", PENGUINS)
    assert "standardised" not in scene.planes[1].title
    assert "bandwidth of the blur, σ = 0.50 (standardised)" in [entry.words for entry in scene.key]
    assert [figure("w1", scenario).y.detail for scenario in (PENGUINS, Scenario(n=8))] == ["standardised", ""]


def test_the_ksd_of_a_tables_rows_says_that_it_is_against_their_fit():
    assert figure("ksd", own_data().changed(data_as="rows", n=8)).title.startswith("KSD to the fitted mixture = ")


def test_a_small_table_grows_through_each_depth_once():
    titles = [plane.title for plane in figure("growth", own_data().changed(data_as="rows", placement="iid")).planes]
    assert [title.split(", ")[1] for title in titles] == ["depth 2", "depth 5"]
