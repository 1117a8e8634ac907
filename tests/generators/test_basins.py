import numpy as np
import pytest
import shapely

import pushviz as pv
from pushviz.generators.basins import basins, disagreement
from pushviz.generators.tracing import trace_edges

WINDOW = (-3.5, -3.5, 3.5, 3.5)
ATOMS = pv.preset("three").sample(16)
TURNS = 2 * np.pi * np.arange(8) / 8
CIRCLE = np.column_stack([np.cos(TURNS), np.sin(TURNS)])
GRID = np.linspace(-1, 1, 40)


def test_a_traced_circle_is_round():
    segments = trace_edges(lambda x: (np.hypot(*x.T) < 0.7).astype(int), GRID, GRID)
    assert np.linalg.norm(segments, axis=2) == pytest.approx(0.7, abs=5e-4)
    # A staircase would be 4/π times as long.
    assert shapely.length(shapely.linestrings(segments)).sum() == pytest.approx(2 * np.pi * 0.7, rel=1e-3)


def test_a_strip_thinner_than_the_grid_is_traced_whole():
    segments = trace_edges(lambda x: np.digitize(x[:, 1] - 0.3 * x[:, 0], [0.1, 0.105]), GRID, GRID)
    assert shapely.length(shapely.linestrings(segments)).sum() == pytest.approx(4 * np.hypot(1, 0.3), rel=2e-3)


def test_three_edges_meet_where_they_should():
    meeting, directions = np.array([0.117, -0.21]), np.array([[1, 0.1], [-0.4, 0.9], [-0.6, -0.7]])
    segments = trace_edges(lambda x: ((x - meeting) @ directions.T).argmax(axis=1), GRID, GRID)
    assert np.linalg.norm(segments - meeting, axis=2).min() < 2e-3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("atoms", "window"),
    [
        (ATOMS, WINDOW),
        (2000 + 1e-6 * ATOMS[:6], (-1, 0.2, 4, 0.9)),
        (ATOMS[:6], (-300, -200, 100, 200)),
        (ATOMS[:6], (5, 5, 5.001, 5.001)),
        (ATOMS[:1], WINDOW),
        (CIRCLE, WINDOW),
        ([[i, j] for i in range(3) for j in range(3)], (0, 0, 3, 3)),
    ],
)
def test_basins_tile_the_window_and_hold_their_noise(atoms, window):
    flow = pv.exact_flow(atoms)
    shapes = np.array(basins(flow, window))
    assert len(shapes) == len(atoms)
    assert {shape.geom_type for shape in shapes} <= {"Polygon", "MultiPolygon"}
    assert shapely.is_valid(shapes).all()
    assert shapely.area(shapes).sum() == pytest.approx(shapely.box(*window).area, rel=1e-9)
    assert shapely.union_all(shapes).equals(shapely.box(*window))
    noise = np.random.default_rng(0).uniform(window[:2], window[2:], (2000, 2))
    assert shapely.contains_xy(shapes[flow.assign(noise)], noise).mean() > 0.997


@pytest.mark.parametrize("atoms", [CIRCLE, np.outer([-2, 0, 0.3, 1], [1, 2])])
@pytest.mark.slow
def test_where_symmetry_makes_the_basins_the_cells_nothing_is_shaded(atoms):
    shapes, cells = basins(pv.exact_flow(atoms), WINDOW), pv.solve(atoms).cells(WINDOW)
    assert shapely.area(shapely.symmetric_difference(shapes, cells)).max() < 0.01
    assert disagreement(shapes, cells).area < 1e-4


@pytest.mark.slow
def test_the_shaded_region_is_where_the_two_maps_differ():
    flow, transport = pv.exact_flow(ATOMS), pv.solve(ATOMS)
    region = disagreement(basins(flow, WINDOW), transport.cells(WINDOW))
    noise = np.random.default_rng(1).uniform(-3.5, 3.5, (4000, 2))
    differs = flow.assign(noise) != transport.assign(noise)
    assert region.is_valid
    assert differs.mean() > 0.05
    assert (shapely.contains_xy(region, noise) == differs).mean() > 0.997


@pytest.mark.parametrize(
    ("atoms", "window", "message"),
    [
        ([[0], [1]], WINDOW, "two columns"),
        (pv.preset("three").sample(257), WINDOW, "at most 256 atoms"),
        (ATOMS, (1, 1, 0, 0), "window must be"),
    ],
)
def test_bad_input_is_named(atoms, window, message):
    with pytest.raises(pv.InputError, match=message):
        basins(pv.exact_flow(atoms), window)
