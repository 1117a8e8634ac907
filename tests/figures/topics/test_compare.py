"""What the Compare page's figures show, against the library and against brute force."""

import json
import pickle
import re

import numpy as np
import pytest
import shapely
from scipy.spatial.distance import cdist
from scipy.special import softmax

import pushviz as pv
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import DARK, LIGHT
from pushviz.figures.render.still import still
from pushviz.figures.render.wire import encode
from pushviz.generators.scores import is_off_target
from pushviz.generators.training import next_snapshot, start_training
from pushviz.measures.sources import sample_source
from pushviz.pipeline.jobs import Pending
from pushviz.pipeline.results import InlineExecutor, Results
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.topics.catalog import FIGURES, PAGES
from pushviz.topics.training.compute.checkpoints import Checkpoint, checkpoints
from tests.figures.page import USUAL, broken_numbers, draw
from tests.matrix import matrix
from tests.scenarios import own_data, random_scenario

pytestmark = pytest.mark.slow


class Early(InlineExecutor):
    """Has come as far as a checkpoint. Its jobs go through pickle, as a worker's do."""

    def __init__(self, reached):
        self.reached = reached

    def result(self, job, max_inline_seconds):
        first = job.arguments[0]
        if len(job.arguments) == 1 and isinstance(first, Checkpoint) and first.number >= self.reached:
            return Pending()
        return pickle.loads(pickle.dumps(job)).run()


def early(name, scenario, reached=1):
    return Results(Early(reached)).poll(lambda results: FIGURES[name].draw(scenario, DARK, results)).so_far


def covered(mark, points):
    """Whether each point is inside an odd number of the mark's outlines, for each colour."""
    inside = np.array(
        [shapely.contains_xy(shapely.Polygon(ring), *points.T) for ring in np.split(mark.xy, mark.starts[1:-1])]
    )
    colour_of = np.zeros(len(inside)) if mark.colour_of is None else mark.colour_of
    return np.array([inside[colour_of == k].sum(axis=0) % 2 == 1 for k in range(len(mark.palette))])


def test_basins_have_their_atoms_colours_and_the_shade_is_where_the_maps_differ():
    scene, atoms = draw(["basins"], USUAL)["basins"], pv.preset("three").sample(16)
    noise = np.random.default_rng(0).uniform(-2.5, 2.5, (2000, 2))
    cell, basin = pv.solve(atoms).assign(noise), pv.exact_flow(atoms).assign(noise)
    regions, shade = scene.planes[1].marks[:2]
    colours = scene.planes[2].mark("atoms").colour_of
    assert np.mean(covered(regions, noise).argmax(axis=0) == colours[basin]) > 0.995
    assert np.mean(covered(shade, noise)[0] == (cell != basin)) > 0.995
    assert "88% of the noise" in scene.title


def test_the_probe_starts_where_the_maps_differ_and_its_curved_path_follows_the_velocity():
    scene, atoms = draw(["basins"], USUAL)["basins"], pv.preset("three").sample(16)
    straight, curved = np.split(scene.planes[2].mark("paths").xy, 2)
    x = np.array(scene.map.probe)
    assert straight == pytest.approx(np.linspace(x, pv.solve(atoms).push([x])[0], len(straight)))
    for t in np.arange(2000) / 4000:
        x += (softmax(-((x - t * atoms) ** 2).sum(axis=1) / (2 * (1 - t) ** 2)) @ atoms - x) / (1 - t) / 4000
    assert curved[len(curved) // 2] == pytest.approx(x, abs=2e-3)
    assert not np.allclose(straight[-1], curved[-1])
    assert scene.planes[2].title.endswith("different atoms")


def test_the_cloud_flows_along_both_maps():
    cloud, atoms = draw(["basins"], USUAL)["basins"].planes[2].mark("cloud"), pv.preset("three").sample(16)
    paths = np.split(cloud.xy, cloud.starts[1:-1])
    straight, curved = (np.array([paths[k] for k in np.flatnonzero(cloud.colour_of == side)]) for side in (0, 1))
    noise = sample_source("gaussian", 600)
    assert straight == pytest.approx(np.stack([noise, pv.solve(atoms).push(noise)], axis=1))
    assert curved[:, ::10] == pytest.approx(pv.exact_flow(atoms).paths(noise, [0, 0.5, 1]).transpose(1, 0, 2))


def test_basins_say_when_they_replace_the_source():
    square, gaussian = (draw(["basins"], Scenario(n=2, source=source))["basins"] for source in ("cube", "gaussian"))
    assert (
        square.caption
        == f"{gaussian.caption} Diffusion starts from Gaussian noise, so this figure does not use the square."
    )
    assert "100.0% of" in gaussian.caption


def test_a_chain_of_jobs_trains_the_librarys_network():
    found = checkpoints(Results(Early(2)), Scenario(n=5, seed=3), "paired")
    training = start_training(pv.solve(pv.preset("three").sample(5, seed=3)), "paired", seed=3)
    for _ in range(4):
        training = next_snapshot(training)
    assert [own.batches for own in found] == [0, 20, 83]
    assert np.array_equal(found[-1].generator.network.parameters, training.generator.network.parameters)


@pytest.mark.parametrize("section", ["training", "gan"])
def test_the_slider_shows_the_batches_of_each_checkpoint(section):
    (named,) = [control for control in PAGES["compare"].sections[section].controls if control.name == "checkpoint"]
    control = named.build(View(Scenario(checkpoint=2), LIGHT, None))
    assert (control.value, control.range.high) == (2, 12)
    assert [control.range.labels[k] for k in (0, 1, 2, 6, 12)] == ["0", "20", "83", "750", "3,000"]


def test_training_is_shown_as_far_as_it_has_come_or_was_scrubbed():
    assert "After 83 of 3,000" in early("training", USUAL, reached=2).caption
    assert "After 20 of 3,000" in early("training", USUAL.changed(checkpoint=1), reached=2).caption
    assert early("training_steps", USUAL, reached=2) is None


@pytest.mark.exhaustive
def test_one_step_sends_independent_pairs_to_the_mean_and_the_caption_has_the_samples_w1():
    scene = draw(["training"], USUAL.changed(sampling_steps=1))["training"]
    independent, minibatch, paired = (plane.marks[-1].xy for plane in scene.planes)
    target = pv.preset("three")
    assert np.median(cdist(independent, [target.sample(16).mean(axis=0)])) < 0.15 * target.spread
    stated = re.findall(r"\d\.\d+", draw(["training_steps"], USUAL)["training_steps"].caption)
    measured = [pv.wasserstein1(target, samples).value for samples in (independent, minibatch, paired)]
    assert list(map(float, stated)) == pytest.approx(measured, rel=0.04)
    assert measured[1] < measured[0] / 2


@pytest.mark.exhaustive
def test_a_visitors_samples_are_scored_like_the_others_and_on_as_many():
    target, atoms = pv.preset("three"), pv.preset("three").sample(16)
    own = np.vstack([atoms[:5], np.full((2, 2), 30.0), target.means[[0]].repeat(13, axis=0)])
    rows = {
        row[0]: row[1:]
        for row in draw(["copying_scores"], USUAL.changed(own_samples=own.tolist()))["copying_scores"].rows
    }
    constructed = pv.solve(atoms).push(sample_source("gaussian", 20))
    for name, samples, shares in (
        ("Your samples", own, ["25.0%", "10.0%"]),
        ("The construction", constructed, ["100.0%", "0.0%"]),
    ):
        assert rows[name][:2] == shares
        assert float(rows[name][2]) == pytest.approx(pv.wasserstein1(target, samples).value, rel=6e-3)


@pytest.mark.slow
def test_a_visitors_samples_get_the_result_of_compare():
    own = pv.preset("three").sample(12, seed=1) + 2
    scenario = own_data(rows=30).changed(data_as="rows", own_samples=own.tolist(), section="copying")
    table, result = draw(["copying_test"], scenario)["copying_test"], pv.compare(target_of(scenario).distribution, own)
    assert [table.header, *table.rows] == result.table() and table.caption.startswith(result.verdict)
    assert PAGES["compare"].section(scenario).rows[-1] == ("copying_test",)
    assert ("copying_test",) not in PAGES["compare"].section(Scenario(section="copying")).rows


def test_a_visitors_samples_are_read_in_the_units_on_the_axes():
    axes = [{"name": "length", "centre": 40, "scale": 5}, {"name": "mass", "centre": 4000, "scale": 800}]
    scene = early("copying", own_data().changed(axes=axes, own_samples=[(45, 3200)]))
    assert scene.planes[-1].marks[-1].xy.tolist() == [[1, -1]]


@pytest.mark.parametrize(
    "scenario",
    matrix(
        [
            *(Scenario(target=name, n=6) for name in ("banana", "student", "checkerboard")),
            Scenario(n=1, t=1),
            own_data(rows=5, centre=(5e5, 5e6), scale=300),
            own_data(rows=3, scale=1e-8),
            *(random_scenario(seed).changed(n=4) for seed in range(3)),
        ],
        usual=5,
    ),
)
def test_odd_scenarios_give_finite_pictures(scenario):
    pictures = [early(name, scenario) for name in ("training", "copying")]
    for picture in [*pictures, *draw(["basins", "copying_shares"], scenario).values()]:
        assert not broken_numbers(json.loads(encode(picture)[1]))
        assert all(np.isfinite(mark.xy).all() for plane in getattr(picture, "planes", []) for mark in plane.marks)
        json.dumps(still(picture, LIGHT, 960, 540), allow_nan=False)


@pytest.mark.parametrize("rows", [60, 170, 2000])
def test_new_rows_of_a_tables_population_are_rarely_off_target_and_a_far_point_still_is(rows):
    population = pv.preset("two")
    tables, atoms = [pv.Samples(population.sample(rows, seed)) for seed in range(1, 9)], [[50, 50]]
    assert np.mean([is_off_target(population.sample(500), atoms, table) for table in tables]) < 0.04
    assert all(is_off_target(population.means.mean(axis=0) + [[0, 3]], atoms, table) for table in tables)


@pytest.mark.exhaustive
def test_the_range_of_true_samples_holds_most_other_true_samples():
    target = pv.preset("three")
    pictures = draw(["copying_scores", "copying_w1"], USUAL.changed(own_samples=target.sample(50, 99).tolist()))
    band = pictures["copying_w1"].series[0]
    others = np.array([pv.wasserstein1(target, target.sample(50, seed)).value for seed in range(100, 130)])
    assert ((band.low[0] <= others) & (others <= band.high[0])).mean() > 0.5
    assert pictures["copying_scores"].rows[-1][-1] == f"{band.low[0]:.2f} to {band.high[0]:.2f}"
