import numpy as np
import pytest

import pushviz as pv
from pushviz.measures.presets import PRESET_TITLES
from pushviz.pipeline.construction import atom_spec_of, atoms
from pushviz.scenario import changes, mixture
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of, target_window
from tests.scenarios import drawn, own_data


def test_editing_one_component_leaves_the_others_and_the_window():
    edited = mixture.change_component(Scenario(), 0, {"x": -2.5})
    assert target_of(edited).mixture.means[0, 0] == -2.5
    assert target_of(edited).mixture.covariances == pytest.approx(pv.preset("three").covariances)
    assert target_window(edited) == target_window(Scenario())
    assert changes.reset(edited) == Scenario()


def test_a_new_weight_keeps_the_others_in_proportion():
    assert target_of(mixture.weigh_component(Scenario(), 0, 0.75)).mixture.weights == pytest.approx([0.75, 0.15, 0.1])


def test_dropping_a_mode_moves_w1_and_mmd_but_hardly_ksd():
    target, kernel = pv.preset("three"), pv.Kernel()
    right, wrong = (
        atoms(atom_spec_of(scenario), 256) for scenario in (Scenario(), mixture.weigh_atoms(Scenario(), 1, 0))
    )
    assert 1 not in wrong.components
    assert pv.wasserstein1(target, wrong.points).value > 3 * pv.wasserstein1(target, right.points).value
    assert pv.mmd(target, wrong.points, kernel) > 3 * pv.mmd(target, right.points, kernel)
    assert pv.ksd(target, wrong.points, kernel) == pytest.approx(pv.ksd(target, right.points, kernel), rel=0.3)


def test_a_whole_moon_is_one_mode_and_the_last_cannot_be_dropped():
    scenario = mixture.weigh_atoms(Scenario(target="moons"), 3, 0)
    assert np.flatnonzero(scenario.atom_weights).tolist() == list(range(12, 24))
    with pytest.raises(pv.InputError, match="at least one mode"):
        mixture.weigh_atoms(scenario, 20, 0)


def test_a_stroke_becomes_a_mixture_along_it():
    means = target_of(drawn()).mixture.means[:-1]
    assert means[:, 1] == pytest.approx(np.sin(2 * means[:, 0]), abs=0.02)
    assert np.ptp(means[:, 0]) > 3.5


def test_choosing_a_preset_lets_go_of_the_data_and_its_units():
    assert changes.set_fields(own_data(scale=1e4), {"target": "ring"}) == Scenario(target="ring", n=30)


@pytest.mark.parametrize("name", PRESET_TITLES)
def test_any_preset_can_follow_any_edit(name):
    for start in (Scenario(), Scenario(target="moons"), drawn()):
        edited = changes.move_atom(mixture.weigh_atoms(start, 0, 0.9), 2, 1, 1)
        after = changes.set_fields(edited, {"target": name})
        assert (after.target, after.atom_weights, after.moved, after.components) == (name, (), (), ())


def shares_of_atoms(scenario):
    return atom_spec_of(scenario).model.weights


def test_the_atoms_follow_the_weights_again_once_a_dropped_mode_is_deleted():
    scenario = mixture.delete_component(mixture.weigh_atoms(Scenario(), 1, 0), 1)
    assert shares_of_atoms(mixture.weigh_component(scenario, 0, 0.1)) == pytest.approx([0.1, 0.9])


def test_a_dropped_mode_stays_dropped_while_the_others_follow_their_weights():
    scenario = mixture.change_component(mixture.weigh_atoms(Scenario(), 1, 0), 0, {"weight": "0,2"})
    assert shares_of_atoms(scenario) == pytest.approx([0.5, 0, 0.5])


def test_shares_set_by_hand_outlast_other_edits():
    scenario = mixture.weigh_component(mixture.weigh_atoms(Scenario(), 0, 0.9), 1, 0.8)
    assert shares_of_atoms(scenario) == pytest.approx([0.9, 0.06, 0.04])
    assert mixture.set_atom_weight(mixture.set_atom_weight(Scenario(), 0, "7"), 0, None).atom_weights == ()


def test_a_weight_is_that_of_the_whole_mode():
    weights = target_of(mixture.weigh_component(Scenario(target="moons"), 3, 0.8)).mixture.weights
    assert weights[:12] == pytest.approx(np.full(12, 0.8 / 12), rel=1e-3)


def test_an_added_component_is_whole_and_keeps_its_size_when_others_change():
    added = mixture.add_component(Scenario())
    assert mixture.change_component(added, 0, {"x": 40}).components[3] == added.components[3]
    assert added.components[3].long == pytest.approx(0.3, abs=0.05)


def test_the_probe_and_the_view_go_with_their_source():
    scenario = Scenario(probe=(2, 2), source_view=(1, 1, 3, 3))
    assert changes.set_fields(scenario, {"source": "gaussian"}).probe == (2, 2)
    assert changes.set_fields(scenario, {"source": "ball"}) == Scenario(source="ball")


def test_a_mode_moves_and_is_deleted_whole():
    moons, before = Scenario(target="moons"), pv.preset("moons").means
    shifts = target_of(mixture.move_mode(moons, 3, (1, 2))).mixture.means - before
    assert shifts[:12] == pytest.approx(np.tile((1, 2) - before[3], (12, 1)), abs=1e-4)
    assert not shifts[12:].any()
    assert target_of(mixture.delete_component(moons, 3, whole_mode=True)).mixture.means == pytest.approx(before[12:])


@pytest.mark.parametrize("start", [Scenario(), Scenario(target="moons"), drawn()])
@pytest.mark.parametrize(
    "edit",
    [
        lambda scenario: mixture.change_component(scenario, 1, {"x": 1}),
        lambda scenario: mixture.change_component(scenario, 1, {"weight": 3}),
        lambda scenario: mixture.weigh_component(scenario, 1, 0.8),
        lambda scenario: mixture.delete_component(scenario, 1),
        mixture.add_component,
    ],
)
def test_a_typed_weight_among_the_atoms_stays_as_typed_and_leaves_nothing_when_cleared(start, edit):
    edited = edit(mixture.set_atom_weight(start, 0, "7"))
    first, *others = mixture.typed_atom_weights(edited)
    assert (first, set(others)) == (7, {None})
    assert mixture.set_atom_weight(edited, 0, None).atom_weights == ()
