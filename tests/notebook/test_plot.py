import numpy as np
import pytest
import shapely
from plotly.graph_objects import Figure
from scipy import stats

import pushviz as pv
from pushviz.figures.model.theme import LIGHT
from pushviz.generators.training import next_snapshot, start_training
from pushviz.topics.network.figures.diagram import network_plane

THREE = pv.preset("three")


def points_of(figure, name):
    return np.vstack([np.column_stack([trace.x, trace.y]) for trace in figure.select_traces({"name": name})])


def in_order(points):
    return points[np.lexsort(points.T)]


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1e7, 3e9), ((1e6, 1), 0)])
def test_atoms_are_drawn_in_their_own_units_and_in_view(scale, shift):
    atoms = THREE.sample(9) * scale + shift
    figure = pv.plot(pv.solve(atoms))
    assert type(figure) is Figure
    assert np.array_equal(in_order(points_of(figure, "atoms")), in_order(atoms))
    for values, (low, high) in zip(atoms.T, [figure.layout.xaxis.range, figure.layout.yaxis.range], strict=True):
        assert low < values.min() and values.max() < high and high - low < 2 * np.ptp(values)
    is_equal = np.ndim(scale) == 0
    assert (figure.layout.yaxis.scaleanchor == "x") == is_equal
    assert ("unequal scales" in figure.layout.annotations[-1].text) != is_equal


@pytest.mark.parametrize("make", [pv.solve, pv.exact_flow])
def test_noise_lies_on_the_colour_of_the_atom_that_it_goes_to(make):
    generator, noise = make(THREE.sample(5)), np.random.default_rng(0).uniform(-2, 2, (200, 2))
    figure = pv.plot(generator, THREE)
    colour_at = {(trace.x[0], trace.y[0]): trace.marker.color for trace in figure.select_traces({"name": "atoms"})}
    regions = {
        trace.fillcolor: shapely.Polygon(np.column_stack([trace.x, trace.y])[:-1])
        for trace in figure.select_traces({"xaxis": "x2", "fill": "toself"})
    }
    assert len(regions) == 5
    is_right = [
        shapely.contains_xy(regions[colour_at[tuple(y)]], *x) for x, y in zip(noise, generator.push(noise), strict=True)
    ]
    assert np.mean(is_right) > 0.99


def test_steps_on_the_line_are_at_the_sources_quantiles():
    figure = pv.plot(pv.solve([[2010], [1990], [2000]], [1, 1, 2]), stats.norm(2000, 5))
    (middle,), (exact,) = (figure.select_traces({"name": name}) for name in ("atom 2", figure.data[0].name))
    assert middle.x == pytest.approx(stats.norm.ppf([0.25, 0.75])) and middle.y == (2000, 2000)
    assert exact.y == pytest.approx(2000 + 5 * np.array(exact.x), abs=1)


@pytest.mark.parametrize(
    "target", [pv.GaussianMixture([1, 1], [[0], [5e3]], [[[1]], [[1e4]]]), stats.expon(), [[0], [1]]]
)
def test_a_density_on_the_line_has_area_one(target):
    (trace,) = pv.plot(target).data
    area = np.diff(trace.x)[0] * sum(trace.y) if trace.type == "bar" else np.trapezoid(trace.y, trace.x)
    assert area == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    "target", [THREE, pv.preset("banana"), pv.preset("checkerboard"), THREE.sample(5000), stats.multivariate_t([0, 0])]
)
def test_any_target_is_drawn_about_its_middle(target):
    figure = pv.plot(target, theme="dark")
    assert len(figure.data) and figure.layout.xaxis.range[0] < -1 < 1 < figure.layout.xaxis.range[1] < 100


@pytest.mark.parametrize("n", [1, 2, 5, 11, 37])
@pytest.mark.parametrize("shift", [0, 1000])
def test_a_networks_units_tell_its_winner(n, shift):
    transport = pv.solve(THREE.sample(n) + shift)
    network = pv.build_network(transport)
    for x in np.random.default_rng(n).standard_normal((6, 2)):
        told, found = (network_plane(network, x, LIGHT, winner) for winner in (transport.assign([x])[0], None))
        assert all(np.array_equal(a.xy, b.xy) for a, b in zip(told.marks, found.marks, strict=True))


@pytest.mark.parametrize("dim", [1, 2, 3])
@pytest.mark.parametrize("n", [1, 4])
def test_networks_are_drawn_in_any_dimension(dim, n):
    network = pv.build_network(pv.solve(np.random.default_rng(0).random((n, dim))))
    assert pv.plot(network).layout.annotations[0].text.startswith(f"Depth {(n - 1).bit_length()},")


def test_a_rate_is_drawn_as_measured():
    rate = pv.measure_rate(pv.in_dimension(THREE, 5), "mmd", n=[3, 10, 50], seeds=3)
    figure = pv.plot(rate)
    assert (figure.data[1].x, figure.data[1].y) == ((3, 10, 50), tuple(rate.values.mean(axis=0)))
    assert figure.layout.yaxis.title.text == "MMD"


def test_a_generators_samples_are_those_of_the_noise_beside_them():
    generator = next_snapshot(start_training(pv.solve(THREE.sample(4) + 500))).generator
    figure = pv.plot(generator, steps=2)
    noise = np.vstack([np.column_stack([trace.x, trace.y]) for trace in figure.select_traces({"xaxis": "x2"})])
    assert points_of(figure, "samples") == pytest.approx(generator.push(noise, steps=2), abs=1e-3)


def test_the_flow_on_the_line_steps_at_the_median():
    (curve,) = pv.plot(pv.exact_flow([[3], [7]])).data
    assert all(y == (3 if x < 0 else 7) for x, y in zip(curve.x, curve.y, strict=True) if abs(x) > 0.01)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([np.eye(3)], "3 dimensions.*two coordinates"),
        ([pv.exact_flow(np.eye(4))], "4 dimensions"),
        (["ring"], "plot draws a transport"),
        ([pv.exact_flow(np.eye(2)), stats.norm()], "dimension 1"),
        ([THREE, THREE], "only under samples, a transport"),
    ],
)
def test_what_cannot_be_drawn_is_explained(arguments, words):
    with pytest.raises(pv.InputError, match=words):
        pv.plot(*arguments)


def sheet(figure):
    return np.array([trace.z for trace in figure.data])


def test_a_sheet_holds_an_arrays_images_upright_and_in_reading_order():
    images = pv.digits()[:12]
    figure = pv.plot(images, image_shape=(8, 8))
    assert np.array_equal(sheet(figure), 2 * images.reshape(-1, 8, 8))
    assert all(trace.y[0] > trace.y[-1] for trace in figure.data)
    corners = [(-trace.y[0], trace.x[0]) for trace in figure.data]
    assert corners == sorted(corners)
    assert np.array_equal(sheet(pv.plot(images.reshape(-1, 8, 8), image_shape=(8, 8))), sheet(figure))
    assert "first 128 of 1,797" in pv.plot(pv.digits(), image_shape=(8, 8)).layout.title.text


@pytest.mark.slow
def test_a_sheet_of_a_transport_or_a_flow_holds_only_atoms():
    images = pv.digits()[:2]
    transport = pv.solve(images)
    for thing in (transport, pv.exact_flow(images)):
        drawn = sheet(pv.plot(thing, image_shape=(8, 8))).reshape(-1, 64)
        assert np.array_equal(np.unique(drawn, axis=0), np.unique(2 * images, axis=0))
    assert sheet(pv.plot(start_training(transport).generator, image_shape=(4, 16), steps=1)).shape == (50, 4, 16)


@pytest.mark.parametrize(("shape", "cause"), [((8, 4), "32 numbers a row"), (8, "rows, columns"), ((8, 0), "columns")])
def test_a_wrong_image_shape_is_named(shape, cause):
    with pytest.raises(pv.InputError, match=cause):
        pv.plot(np.ones((3, 64)), image_shape=shape)


@pytest.mark.exhaustive
def test_the_toolbar_covers_no_title(browser):
    page = browser.new_page()
    figures = [pv.plot(pv.solve([[0, 0], [1, 2]])), pv.plot(pv.measure_rate(pv.preset("one"), "mmd", n=[2, 4]))]
    page.set_content("".join(each.to_html(full_html=False, include_plotlyjs=not k) for k, each in enumerate(figures)))
    for k in range(len(figures)):
        toolbar, title = (page.locator(part).nth(k).bounding_box() for part in (".modebar", ".gtitle"))
        assert toolbar["y"] + toolbar["height"] <= title["y"]
