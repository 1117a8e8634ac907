"""The screens on what the transport minimises, against the library and against sums over samples."""

import numpy as np
import pytest
import shapely
from scipy.special import softmax

import pushviz as pv
from pushviz.figures.model.theme import LIGHT
from pushviz.measures.sources import SOURCES, sample_source
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Component, Scenario
from pushviz.topics.training.compute.scoring import smoothed_job
from tests.figures.page import draw
from tests.oracles import even_source_samples

ATOMS = pv.preset("three").sample(16, 0)
FAR = Scenario(target="custom", components=(Component(weight=1, x=3e4, y=-1e3, long=500, short=200),), n=8)


def cost_in(plane):
    return float(plane.title.split()[-1])


@pytest.mark.parametrize("partition", ["sectors", "strips", "swapped"])
@pytest.mark.parametrize("scenario", [Scenario(n=6, placement="lloyd"), FAR], ids=["unequal masses", "far"])
def test_each_title_has_the_cost_of_the_cells_and_atoms_under_it(scenario, partition):
    x = even_source_samples("cube", 2**13)
    planes = draw(["partitions"], scenario.changed(source="cube", partition=partition))["partitions"].planes
    masses = []
    for plane in planes:
        cells, atoms = plane.mark("cells"), plane.mark("atoms").xy
        inside = np.array(
            [shapely.contains_xy(shapely.Polygon(xy), x) for xy in np.split(cells.xy, cells.starts[1:-1])]
        )
        assert cost_in(plane) == pytest.approx(((x - atoms[inside.argmax(axis=0)]) ** 2).sum(axis=1).mean(), rel=5e-3)
        masses.append(inside.mean(axis=1))
    assert masses[0] == pytest.approx(masses[1], abs=3e-3)


@pytest.mark.parametrize(
    ("swaps", "is_cheapest"), [((0, 5), False), ((0, 5, 5, 0), True), ((3,), True), ((3, 3), True), ((0, 40), True)]
)
def test_only_cells_that_are_back_in_place_are_a_convex_gradient(swaps, is_cheapest):
    scenario = Scenario(n=16, partition="swapped", swaps=swaps)
    power, other = draw(["partition_scores"], scenario)["partition_scores"].rows
    assert power[1:4] == other[1:4] and power[4:] == ["1.096", "yes"]
    assert (other[4:] == power[4:]) == is_cheapest == (other[5] == "yes")
    assert float(power[2]) == pytest.approx(pv.mmd(pv.preset("three"), ATOMS, pv.Kernel("gaussian", 0.5)), rel=5e-3)


def test_the_arrow_and_the_colours_follow_the_plan():
    scene = draw(["overlap"], Scenario(n=16, probe=(0.5, -0.4)))["overlap"]
    soft, atoms, image = pv.solve_entropic(ATOMS), scene.planes[1].mark("atoms"), scene.planes[0].marks[0]
    branches, shares = np.array(scene.map.branches), soft.probabilities([[0.5, -0.4]])[0]
    assert branches[:, 1] == pytest.approx(shares[branches[:, 0].astype(int)], abs=2e-3)
    assert branches[:, 1].sum() > 0.95

    def rgb(colour):
        return list(bytes.fromhex(colour[1:]))

    (raster,), (top_left, bottom_right) = image.rasters, image.xy
    for row, column in (20, 150), (100, 105), (170, 30):
        x = top_left + (np.array([column, row]) + 0.5) / len(raster) * (bottom_right - top_left)
        mixed = soft.probabilities([x])[0] @ [rgb(atoms.palette[k]) for k in atoms.colour_of]
        assert rgb(image.palette[raster[row, column]]) == pytest.approx(mixed, abs=12)


@pytest.mark.parametrize("source", SOURCES)
def test_sinkhorn_starts_from_the_masses_of_the_temperature_and_ends_on_the_goals(source):
    first, last = (
        np.array(draw(["overlap_masses"], Scenario(n=16, source=source, **step))["overlap_masses"].series[0].y) / 100
        for step in ({"sinkhorn_step": 0}, {})
    )
    pieces = even_source_samples(source, 2**14) @ ATOMS.T + pv.solve(ATOMS, source=source).offsets
    assert first == pytest.approx(softmax(pieces / 0.5, axis=1).mean(axis=0), rel=0.01)
    assert last == pytest.approx(1 / 16, rel=1e-3)


def test_the_balanced_map_is_the_librarys_in_the_targets_own_units():
    scenario, target = FAR.changed(offsets="balanced"), pv.GaussianMixture([1], [[3e4, -1e3]], [np.diag([25e4, 4e4])])
    (samples,) = Batch().finish([smoothed_job(scenario, 100, 0.3)])
    soft = pv.solve_entropic(target.sample(8, 0), temperature=0.3 * target.spread / 2)
    assert samples == pytest.approx(soft.push(sample_source("gaussian", 100)), abs=2)


def test_too_many_atoms_are_named():
    assert "at most 64 atoms" in draw(["partitions"], Scenario(n=100), LIGHT)["partitions"].caption
    with pytest.raises(pv.InputError, match="at most 1,024 atoms"):
        smoothed_job(Scenario(n=2000, offsets="balanced"), 100, 0.3)
