import json

import numpy as np
import plotly.graph_objects as go
import pytest
import shapely

import pushviz as pv
from pushviz.discrepancy.distances import as_distance
from pushviz.figures.model.pictures import View, number, with_error
from pushviz.figures.model.scales import log_scale
from pushviz.figures.model.theme import DARK, LIGHT
from pushviz.figures.render.still import still
from pushviz.figures.render.wire import encode
from pushviz.measures.presets import preset_target
from pushviz.pipeline.jobs import Pending
from pushviz.pipeline.results import InlineExecutor, Results
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES
from pushviz.topics.playground.figures.curves import curve
from tests.figures.page import EVERY_FIGURE, USUAL, broken_numbers, draw
from tests.matrix import matrix
from tests.scenarios import HOSTILE, drawn, own_data, random_scenario

SWEEPS = (
    "w1",
    "rate_w1",
    "placement_",
    "sizes",
    "dimension_",
    "sweep_",
    "basins",
    "training",
    "gan",
    "copying",
    "digits_generators",
)  # each of these measures for seconds
QUICK = [name for name in FIGURES if not name.startswith(SWEEPS)]
SMALL = Scenario(seeds=2)


def series(chart, name):
    return next(one for one in chart.series if one.name == name)


class NoBackground(InlineExecutor):
    """Whatever other tests have left in the cache."""

    def result(self, job, max_inline_seconds):
        return job.run() if job.seconds <= max_inline_seconds else Pending()


@pytest.mark.parametrize("name", ["mmd", "ksd"])
def test_a_curves_axis_holds_still_when_its_band_arrives(name):
    scenario = Scenario(bandwidth=0.6431)
    early = curve(View(scenario, LIGHT, Results(NoBackground(), curve_seconds=1)), as_distance(name))
    late = draw([name], scenario)[name]
    assert not series(early, "80% of random runs").x
    assert series(late, "80% of random runs").x
    assert (early.x, early.y) == (late.x, late.y)


@pytest.mark.parametrize("name", ["two", "three", "moons", "penguins"])
def test_a_modes_label_stands_nearest_to_that_mode(name):
    plane, target = draw(["transport"], Scenario(target=name))["transport"].planes[1], preset_target(name)
    ellipses = plane.marks[0]
    outlines = np.array([shapely.Polygon(corners) for corners in np.split(ellipses.xy, ellipses.starts[1:-1])])
    labels = [mark for mark in plane.marks if mark.kind == "text"]
    assert labels
    for mark in labels:
        for group, place, words in zip(mark.colour_of, mark.xy, mark.texts, strict=True):
            distances = shapely.distance(shapely.Point(place), outlines)
            assert distances.min() > 0
            assert target.groups[distances.argmin()] == group
            assert f"target {target.mixture.weights[np.equal(target.groups, group)].sum():.0%}" in words


def assert_valid_for_plotly(names, scenario):
    for name, picture in draw(names, scenario).items():
        assert picture.title, name
        assert go.Figure(still(picture, LIGHT, 960, 540)).data, name


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_FIGURE)
def test_every_figure_is_a_valid_plotly_figure(name):
    assert_valid_for_plotly([name], USUAL)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("names", "n"), [([*QUICK, "basins"], 128), (["digits_generators"], 128), (["digits_generators"], 1)]
)
def test_figures_are_valid_for_other_numbers_of_atoms(names, n):
    assert_valid_for_plotly(names, SMALL.changed(n=n))
    assert not broken_numbers([json.loads(encode(picture)[1]) for picture in draw(names, SMALL.changed(n=n)).values()])


@pytest.mark.parametrize("text", ["nan% stranded", "W₁ = NaN.", "(−inf)", "1.2 ± inf", "nan×"])
def test_a_broken_number_is_seen_whatever_stands_beside_it(text):
    assert broken_numbers({"planes": [{"title": text}]})
    assert not broken_numbers({"title": "The banana’s infimum"})


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario",
    matrix(
        [
            own_data(centre=(5e5, 5e6), scale=300),
            own_data(rows=3, scale=1e-8),
            drawn(),
            *map(random_scenario, range(12)),
        ],
        usual=7,
    ),
)
def test_odd_scenarios_give_finite_pictures(scenario):
    for name, picture in draw(QUICK, scenario.changed(seeds=2), DARK).items():
        sent = json.loads(encode(picture)[1])
        assert sent["title"], name
        assert not broken_numbers(sent), name
        assert all(np.isfinite(mark.xy).all() for plane in getattr(picture, "planes", []) for mark in plane.marks), name
        json.dumps(still(picture, DARK, 960, 540), allow_nan=False)


def test_the_stage_shows_the_librarys_cells_and_the_networks_samples():
    scene = draw(["transport"], Scenario(n=40, source="cube"))["transport"]
    marks = {mark.role: mark for plane in scene.planes for mark in plane.marks}
    cells, samples, atoms = marks["cells"], marks["samples"], marks["atoms"]
    assert [shapely.Polygon(corners).area for corners in np.split(cells.xy, cells.starts[1:-1])] == pytest.approx(
        [0.1] * 40
    )
    network = pv.build_network(pv.solve(pv.preset("three").sample(40), source="cube"))
    assert atoms.xy[samples.atom_of] == pytest.approx(network.gradient(samples.xy))
    assert np.array_equal(samples.colour_of, cells.colour_of[samples.atom_of])
    assert np.array_equal(cells.colour_of, atoms.colour_of)


@pytest.mark.slow
def test_curves_are_the_librarys_numbers():
    target, kernel = pv.preset("three"), pv.Kernel("imq", 0.3)
    charts = draw(["w1", "mmd", "ksd"], Scenario(n=37, seed=3, kernel="imq", bandwidth=0.3))
    points = target.sample(37, seed=3)
    expected = {
        "w1": pv.wasserstein1(target, points).value,
        "mmd": pv.mmd(target, points, kernel),
        "ksd": pv.ksd(target, points, kernel),
    }
    for name, chart in charts.items():
        assert series(chart, "this n").x == [37]
        assert series(chart, "this n").y == pytest.approx([expected[name]])
        assert f"= {number(expected[name], 3)}" in chart.title


def test_theory_is_drawn_for_iid_atoms_only():
    for name in ("mmd", "rate_mmd"):
        for placement in ("iid", "herding"):
            chart = draw([name], SMALL.changed(placement=placement))[name]
            assert any("theory" in one.name for one in chart.series) == (placement == "iid")


def test_smoothing_strands_samples_and_the_exact_gradient_none():
    shares = []
    for temperature in (0.01, 0.5):
        titles = [
            plane.title for plane in draw(["smoothing"], Scenario(n=64, temperature=temperature))["smoothing"].planes
        ]
        assert titles[2] == "The gradient ∇u: 0.0% off target"
        shares.append(float(titles[1].split()[-3].rstrip("%")))
    assert 0 < shares[0] < shares[1] / 10


def test_a_users_text_is_no_markup_in_a_figure():
    figure = json.dumps(still(draw(["transport"], own_data())["transport"], LIGHT, 960, 540))
    assert "&lt;b&gt;x&lt;/b&gt; &amp;" in figure
    assert HOSTILE[5:13] not in figure


@pytest.mark.parametrize(
    ("value", "text"), [(0.0812, "0.081"), (-1234.5, "−1,234"), (0, "0.0"), (2.5e-7, "2.5 × 10⁻⁷")]
)
def test_numbers_read_plainly(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [(1.2549, 0.0042, "1.25 ± 0.01"), (0.3721, 0.0031, "0.372 ± 0.004"), (0.0912, 0.00212, "0.0912 ± 0.0022")],
)
def test_an_error_is_rounded_up_to_its_values_last_digit(value, error, text):
    assert with_error(value, error) == text


def test_an_axis_over_many_decades_has_round_powers():
    assert [label for _, label in log_scale("", [2e3, 1e58]).ticks] == ["10¹⁰", "10²⁰", "10³⁰", "10⁴⁰", "10⁵⁰"]
