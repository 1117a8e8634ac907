import pickle

import numpy as np
import pytest
import shapely
from scipy.spatial import ConvexHull
from scipy.stats import norm

import pushviz as pv
from pushviz.measures.sources import SOURCES
from tests.oracles import masses_by_slices, source_samples
from tests.transport.hard_cases import HARD_CASES, cloud


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Merged")
@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("case", HARD_CASES)
def test_hard_cases_solve_and_their_cells_tile_any_window(case, source):
    transport = pv.solve(*HARD_CASES[case], source)
    assert transport.mass_error <= 1e-6
    assert abs(transport.offsets @ transport.masses) <= 1e-12 * np.abs(transport.offsets).max()
    for window in ((-1, -1, 1, 1), (-40, -5, 3, 60)):
        cells = transport.cells(window)
        assert all(cell.geom_type == "Polygon" and cell.is_valid for cell in cells)
        assert shapely.area(cells).sum() == pytest.approx(shapely.box(*window).area, rel=1e-8)
    x = source_samples(source, 40_000)
    shares = np.bincount(transport.assign(x), minlength=len(transport.masses)) / len(x)
    assert (np.abs(shares - transport.masses) <= 5.5 * np.sqrt(transport.masses / len(x)) + 2 / len(x)).all()


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_masses_match_brute_force(source, seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(4, 60)
    transport = pv.solve(rng.normal(size=(n, 2)) @ rng.normal(size=(2, 2)), rng.uniform(0.2, 1, n), source)
    assert masses_by_slices(transport.points, transport.offsets, source, 20_000) == pytest.approx(
        transport.masses, rel=1e-3
    )


@pytest.mark.parametrize(
    "case", ["six decades", "lattice", "outlier", "far from the origin", "unequal axes", "4096 collinear"]
)
def test_areas_of_the_squares_cells_are_the_masses(case):
    transport = pv.solve(*HARD_CASES[case], "cube")
    assert shapely.area(transport.cells((-1, -1, 1, 1))) / 4 == pytest.approx(transport.masses, rel=2e-6)


def test_two_atoms_split_at_the_normal_quantile():
    transport = pv.solve([[0, 0], [3, 4]], [0.1, 0.9])
    assert -np.diff(transport.offsets).item() / 5 == pytest.approx(norm.ppf(0.1))


@pytest.mark.parametrize("seed", range(5))
def test_flipped_triangulation_is_the_lower_hull(seed):
    diagram = pv.solve(pv.preset("ring").sample(300, seed))._iterate.diagram
    hull = ConvexHull(np.column_stack([diagram.sites.real, diagram.sites.imag, -diagram.offsets.rounded]))
    expected = {frozenset(corners) for corners in hull.simplices[hull.equations[:, 2] < 0].tolist()}
    assert set(map(frozenset, diagram.mesh.origin[diagram.mesh.sides].T.tolist())) == expected


def test_each_sample_lies_in_the_cell_of_its_largest_piece():
    transport, x = pv.solve(cloud), source_samples("cube", 500) * 3
    winners = (x @ transport.points.T + transport.offsets).argmax(axis=1)
    assert np.array_equal(transport.push(x), cloud[winners])
    assert shapely.intersects_xy(np.array(transport.cells((-3, -3, 3, 3)))[winners], x).all()


def test_duplicates_merge_into_the_first_and_zero_masses_drop():
    points = [[5, 5], [1, 0], [0, 0], [1, 1e-10], [0, 0], [1, 1e-7]]
    with pytest.warns(UserWarning, match="Merged point 3 into .* apart.$"):
        transport = pv.solve(points, [0, 1, 2, 3, 2, 2])
    assert transport.points.tolist() == [[1, 0], [0, 0], [1, 1e-7]]
    assert transport.masses == pytest.approx([0.4, 0.4, 0.2])
    assert transport.atom_of_row.tolist() == [-1, 0, 1, 0, 1, 2]


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.slow
def test_a_warm_start_gives_the_same_answer_sooner_and_any_start_is_safe(source):
    points = pv.preset("three").sample(600)
    moved = points + 0.05 * (points[:, :1] < -0.8)
    cold = pv.solve(moved, source=source)
    warm = pv.solve(moved, source=source, start=pv.solve(points, source=source))
    assert warm.iterations < cold.iterations
    assert warm.offsets == pytest.approx(cold.offsets, abs=1e-6)
    for unrelated in (pv.solve(1e6 * points[::-1], source=source), pv.solve(cloud), pv.solve(points[:, :1])):
        assert pv.solve(moved, source=source, start=unrelated).offsets == pytest.approx(cold.offsets, abs=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_a_warm_start_is_right_whether_or_not_the_move_folds_the_old_mesh(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(40, 2))
    moved = points + 10 ** (seed / 2 - 4) * rng.normal(size=(40, 2))
    assert pv.solve(moved, start=pv.solve(points)).offsets == pytest.approx(pv.solve(moved).offsets, abs=1e-6)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("known", [350, 497, 503, 900])
@pytest.mark.slow
def test_a_start_with_more_or_fewer_of_the_same_atoms_gives_the_same_answer_sooner(known, source):
    points = 1e3 + 7 * pv.preset("three").sample(900)
    cold = pv.solve(points[:500], source=source)
    warm = pv.solve(points[:500], source=source, start=pv.solve(points[:known], source=source))
    assert warm.iterations < cold.iterations
    assert warm.offsets == pytest.approx(cold.offsets, abs=1e-6)


@pytest.mark.slow
def test_a_wide_band_goes_to_the_sparse_factorisation():
    transport = pv.solve(pv.preset("one").sample(9000), source="cube")
    assert shapely.area(transport.cells((-1, -1, 1, 1))) == pytest.approx(4 / 9000, rel=2e-6)


def test_a_missed_tolerance_carries_the_last_iterate():
    with pytest.raises(pv.ConvergenceError, match="Raise the tolerance") as caught:
        pv.solve(cloud, tolerance=1e-30)
    assert pickle.loads(pickle.dumps(caught.value)).transport.mass_error < 1e-9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"points": [[0, np.nan]]}, "points contains NaN"),
        ({"points": [[0, np.inf]]}, "infinite"),
        ({"points": []}, "points is empty"),
        ({"points": 1}, "shape"),
        ({"points": [[1, 2], [3]]}, "rectangular"),
        ({"points": [[1j, 2]]}, "real numbers"),
        ({"masses": [1, -1]}, "negative"),
        ({"masses": [1]}, "masses must have shape"),
        ({"source": "square"}, "source must be"),
        ({"tolerance": 0}, "tolerance"),
        ({"start": 3}, "start"),
        ({"points": np.arange(200_002.0).reshape(-1, 2)}, "limit is 100,000"),
        ({"points": np.eye(3), "tolerance": 1e-6}, "Raise the tolerance"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(pv.InputError, match=cause):
        pv.solve(**{"points": [[0, 0], [1, 1]]} | arguments)


@pytest.mark.parametrize("window", [(0, 0, 0, 1), (0, 0, 1), (0, 0, 1, np.nan), (0, 0, 1, 1e9)])
def test_bad_windows_are_named(window):
    with pytest.raises(pv.InputError, match="window"):
        pv.solve(cloud).cells(window)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dim", "source", "n"), [(1, "gaussian", 50), (1, "cube", 50), (5, "gaussian", 256), (3, "cube", 20)]
)
def test_generators_in_other_dimensions_hit_their_masses(dim, source, n):
    points = pv.in_dimension(pv.preset("three"), dim).sample(n)
    transport = pv.solve(points, source=source, tolerance=0.05 if n > 50 else None)
    x = source_samples(source, 4000 * n, dim, seed=987_654)
    ratios = np.bincount(transport.assign(x)) / len(x) / transport.masses
    assert transport.mass_error <= (1e-6 if dim == 1 else 0.05)
    assert (transport.mass_standard_error > 0) == (dim > 2)
    assert np.abs(ratios - 1).max() < 0.075
    assert pv.build_network(transport).gradient(x[:300]) == pytest.approx(transport.push(x[:300]), abs=1e-12)


@pytest.mark.filterwarnings("ignore:Merged")
def test_the_mass_error_on_the_line_is_that_of_the_returned_offsets():
    points = np.random.default_rng(0).normal(size=(100_000, 1))
    with pytest.warns(UserWarning, match="Rounding the offsets"):
        transport = pv.solve(points)
    order = transport.points[:, 0].argsort()
    y, m = transport.points[order, 0].astype(np.longdouble), transport.offsets[order].astype(np.longdouble)
    masses = np.diff(norm.cdf((-np.diff(m) / np.diff(y)).astype(float)), prepend=0, append=1)
    assert transport.mass_error == pytest.approx(np.abs(masses / transport.masses[order] - 1).max(), rel=1e-3)
    assert 1e-5 < transport.mass_error < 1e-2
    with pytest.raises(pv.ConvergenceError):
        pv.solve(points, tolerance=1e-6)


@pytest.mark.parametrize("far", [999_999_999, 1e12, 1e30])
@pytest.mark.parametrize("function", [pv.solve, pv.solve_entropic, pv.exact_flow])
def test_an_outlier_that_would_merge_the_rest_is_refused(function, far):
    with pytest.raises(pv.InputError, match=r"Point 50, at \(.*, 0\), lies so far"):
        function(np.vstack([cloud[:50], [far, 0]]))


def test_distant_clusters_that_would_each_become_one_atom_are_refused():
    with pytest.raises(pv.InputError, match="lies so far"):
        pv.solve(np.vstack([cloud[:25], cloud[25:50] + 1e12]))


@pytest.mark.filterwarnings("ignore:Merged", "ignore:Rounding")
def test_merges_that_nobody_could_see_are_allowed():
    assert len(pv.solve([[0.3, 1], [0.1 + 0.2, 1], [0.7 - 0.4, 1], [5, 5]]).points) == 2
    assert len(pv.solve(np.vstack([cloud[:20], cloud[:20] + 1e-11])).points) == 20
    assert 9000 < len(pv.solve(np.random.default_rng(0).standard_cauchy((10_000, 1))).points) < 10_000


@pytest.mark.parametrize("direction", [np.ones(5), np.array([3, -1, 0.5, 2, 0])])
@pytest.mark.slow
def test_collinear_atoms_share_out_the_cube_in_five_dimensions(direction):
    rng = np.random.default_rng(0)
    transport = pv.solve(rng.normal(size=(64, 1)) * direction, source="cube")
    shares = np.bincount(transport.assign(rng.uniform(-1, 1, (200_000, 5))), minlength=64) / 200_000
    assert np.abs(64 * shares - 1).max() < 0.1


@pytest.mark.filterwarnings("error")
def test_exact_duplicates_and_zero_masses_need_no_warning():
    assert len(pv.solve([[0, 0], [0, 0], [1, 1], [2, 2]], [1, 1, 1, 0]).points) == 2


def test_a_histograms_faint_tail_is_dropped_with_a_warning():
    grid = np.stack(np.meshgrid(*[np.linspace(-8, 8, 33)] * 2), axis=-1).reshape(-1, 2)
    masses = norm.pdf(grid).prod(axis=1) / 4
    with pytest.warns(UserWarning, match=f"Dropped {(masses < 1e-9).sum()} points"):
        transport = pv.solve(grid, masses)
    assert np.array_equal(transport.atom_of_row < 0, masses < 1e-9)
    assert transport.masses.sum() == pytest.approx(1, abs=1e-14)


def test_a_dropped_outlier_merges_nothing():
    with pytest.warns(UserWarning, match="Dropped point 59 ") as caught:
        transport = pv.solve(np.vstack([cloud[:59], [1e12, 0]]), [1] * 59 + [1e-12])
    assert (len(caught), len(transport.points)) == (1, 59)


def test_the_repr_is_one_line_whatever_the_size():
    transport = pv.solve(np.arange(1024.0)[:, None], source="cube")
    assert repr(transport) == "Transport(source='cube', atoms=1024, dim=1, mass_error=0, iterations=0)"
