import numpy as np
import pytest

import pushviz as pv
from pushviz.pipeline.construction import atom_spec_of, atoms, solution_job
from pushviz.pipeline.data import data_fields
from pushviz.scenario.changes import set_fields
from pushviz.scenario.files import to_json
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.tables.points import Points
from pushviz.topics.playground.program import construction_program

THREE = pv.preset("three")


def load(xy, masses=None, **options):
    points = Points(("a", "b"), xy, np.ones(len(xy)) if masses is None else masses, [])
    options = {"components": None, "as_rows": False, "standardise": True} | options
    return set_fields(Scenario(), data_fields(points, **options))


@pytest.mark.slow
@pytest.mark.parametrize("standardise", [True, False])
def test_the_fit_finds_the_modes_in_the_users_units(standardise):
    target = target_of(load(THREE.sample(3000) * [10, 500] + [5e5, 5e6], standardise=standardise))
    x, y = target.axes
    means = target.mixture.means * [x.scale, y.scale] + [x.centre, y.centre]
    assert target.mixture.weights == pytest.approx(THREE.weights, abs=0.03)
    assert (means - [5e5, 5e6]) / [10, 500] == pytest.approx(THREE.means, abs=0.06)


def test_masses_weigh_both_the_fit_and_the_atoms():
    points, components = THREE.draw(600, seed=0)
    masses = np.where(components == 2, 20.0, 1.0)
    scenario = load(np.vstack([points, points[:9]]), np.append(masses, masses[:9]), components=3, as_rows=True)
    masses[:9] *= 2
    assert target_of(scenario).distribution.fit.weights[0] == pytest.approx(
        masses[components == 2].sum() / masses.sum(), abs=0.01
    )
    transport = solution_job(scenario.changed(placement="rows", n=600)).run().value.transport
    assert np.sort(transport.masses) == pytest.approx(np.sort(masses) / masses.sum())


@pytest.mark.slow
def test_above_the_limit_the_rows_are_a_subsample():
    scenario = load(THREE.sample(5000), components=1, as_rows=True, standardise=False)
    assert len(set(scenario.rows)) == 4096
    assert {row[:2] for row in scenario.rows} <= set(map(tuple, THREE.sample(5000).tolist()))


@pytest.mark.parametrize("as_rows", [True, False])
def test_the_rows_are_kept_beside_their_fit_and_either_is_the_target(as_rows):
    xy = THREE.sample(200)
    target = target_of(load(xy, np.append(1e-12, np.ones(199)), components=3, as_rows=as_rows, standardise=False))
    assert sorted(target.rows.points.tolist()) == sorted(xy[1:].tolist())  # the first is too light to be an atom
    assert target.distribution == (target.rows if as_rows else target.rows.fit)


def test_too_few_points_are_refused():
    with pytest.raises(pv.InputError, match="2 distinct points"):
        load(np.array([[0.0, 0], [1, 1], [1, 1]]))


@pytest.mark.slow
@pytest.mark.parametrize("by_masses", [False, True])
def test_a_heavy_row_keeps_its_mass_in_the_target_the_fit_and_the_atoms(by_masses):
    cloud = np.random.default_rng(0).normal(5, size=(20_000, 2))
    xy = np.vstack([np.zeros((1 if by_masses else 20_000, 2)), cloud])
    masses = np.append(20_000, np.ones(20_000)) if by_masses else None
    scenario = load(xy, masses, components=2, as_rows=True, standardise=False)
    rows = target_of(scenario).distribution
    assert rows.masses[(rows.points == 0).all(axis=1)] == pytest.approx([0.5])
    assert rows.mean == pytest.approx(cloud.mean(axis=0) / 2, abs=0.002)
    assert rows.fit.mean == pytest.approx(cloud.mean(axis=0) / 2, abs=0.002)
    for n in (16, 128):
        points, shares, _ = atoms(atom_spec_of(scenario.changed(placement="rows")), n)
        assert shares[(points == 0).all(axis=1)] == pytest.approx([0.5], abs=1 / n)


def test_the_snippet_chooses_the_same_rows(tmp_path, monkeypatch):
    scenario = load(THREE.sample(60), np.arange(1.0, 61) ** 3, components=1).changed(placement="rows", n=9)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenario.json").write_text(to_json(scenario))
    exec(construction_program(scenario), found := {})
    points, masses, _ = atoms(atom_spec_of(scenario), 9)
    assert found["points"].tolist() == points.tolist()
    assert found["masses"] / found["masses"].sum() == pytest.approx(masses)
