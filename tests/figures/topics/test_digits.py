import numpy as np
import pytest
import shapely
from scipy.spatial.distance import cdist

import pushviz as pv
from pushviz.figures.model.theme import CLASS_HUES, LIGHT
from pushviz.measures.digits import labelled_digits
from pushviz.pipeline.jobs import Pending
from pushviz.pipeline.results import InlineExecutor, Results
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES
from pushviz.topics.digits.compute import digits_job, flow_job
from pushviz.topics.digits.program import digits_program

INK = 2 * pv.digits().reshape(-1, 8, 8)  # as places in the palette of 33 greys


class Without(InlineExecutor):
    def __init__(self, *jobs):
        self.jobs = jobs

    def result(self, job, max_inline_seconds):
        return Pending() if job in self.jobs else job.run()


def drawn(name, executor=None, **settings):
    return FIGURES[name].draw(Scenario(**settings), LIGHT, Results(executor or InlineExecutor()))


def rasters(plane):
    return np.concatenate([mark.rasters for mark in plane.marks if mark.kind == "images"]).astype(float)


@pytest.mark.parametrize(("n", "plane", "seed"), [(1, 0, 0), (2, 180, 1), (64, 0, 0), (64, -75, 2)])
def test_each_cell_of_the_slice_shows_the_digit_that_its_noise_becomes(n, plane, seed):
    """The cells come from a convex hull in the plane, and the probe's digit from the largest piece in 64 dimensions."""
    scene = drawn("digits", n=n, plane=plane, seed=seed)
    cells, tiles = scene.planes[0].marks
    polygons = [shapely.Polygon(corners) for corners in np.split(cells.xy, cells.starts[1:-1])]
    assert shapely.area(polygons).sum() == pytest.approx(shapely.box(*scene.planes[0].window).area)
    for corners, tile in zip(tiles.xy.reshape(-1, 2, 2), tiles.rasters, strict=True):
        centre = corners.mean(axis=0)
        probed = drawn("digits", n=n, plane=plane, seed=seed, probe=tuple(centre))
        atom = probed.map.selected
        assert polygons[atom].contains(shapely.Point(centre))
        assert np.array_equal(tile, INK[atom])
        assert np.array_equal(rasters(probed.planes[1])[1], INK[atom])
        assert cells.palette[cells.colour_of[atom]] == CLASS_HUES[labelled_digits()[1][atom]]


def test_the_caption_states_the_network_of_the_screens_program():
    names = {}
    exec(digits_program(Scenario(n=5)), names)
    network = names["network"]
    assert np.array_equal(names["atoms"], digits_job(5).run().require().points)
    assert f"depth {network.depth} and {sum(network.widths)} hidden units" in drawn("digits", n=5).caption


@pytest.mark.slow
def test_a_rough_solution_stands_in_and_says_so():
    waiting = Without(digits_job(1797))
    scene = drawn("digits", waiting, n=4096, probe=(900, 0))
    assert "still being balanced" in scene.caption
    assert scene.planes[0].title.endswith("1,797 cells")
    assert drawn("digits_generators", waiting, n=4096).planes[-1].marks[0].texts == ["Training…"]


def test_the_first_column_is_the_probes_and_the_construction_copies():
    settings = {"n": 64, "plane": 30, "probe": (-2, 1)}
    untrained = Without(flow_job(64, "independent"), flow_job(64, "paired"))
    constructed = drawn("digits_generators", untrained, **settings).planes[0]
    made, nearest = np.split(rasters(constructed), 2)
    assert np.array_equal(made, nearest)
    assert np.array_equal(made[0], INK[drawn("digits", **settings).map.selected])
    distances, row_names = constructed.marks[-2:]
    assert set(distances.texts) == {"0.0"}
    assert distances.xy[0, 1] == row_names.xy[row_names.texts.index("distance"), 1]


@pytest.mark.exhaustive
def test_one_step_gives_the_mean_after_independent_pairs_and_digits_after_the_transports():
    atoms, noise = 2 * pv.digits()[:256] / 16 - 1, np.random.default_rng(0).normal(size=(200, 64))
    blurs, digits = (flow_job(256, method).run().require().push(noise, 1) for method in ("independent", "paired"))
    assert blurs.var(axis=0).sum() < 0.05 * atoms.var(axis=0).sum()
    assert np.abs(blurs.mean(axis=0) - atoms.mean(axis=0)).max() < 0.15
    assert np.mean(cdist(digits, atoms).min(axis=1) < cdist(digits, [atoms.mean(axis=0)])[:, 0]) > 0.7
