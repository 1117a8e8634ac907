"""What a user reads or takes away is in the units on the axes."""

import io

import numpy as np
import pandas as pd
import pytest

import pushviz as pv
from pushviz.export.csv_files import atoms_csv
from pushviz.export.images import draw_figures
from pushviz.figures.model.theme import LIGHT
from pushviz.network.files import loading_code, to_npz
from pushviz.pipeline.data import data_fields
from pushviz.pipeline.results import Batch, InlineExecutor
from pushviz.scenario import mixture
from pushviz.scenario.changes import set_fields
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import components_of, target_of
from pushviz.scenario.units import in_data_units, units_of
from pushviz.tables.points import Points
from pushviz.topics.playground.program import construction_program
from tests.board.client import Client

PENGUINS = Scenario(target="penguins", n=8)
GENTOO = {"mean_x": 47.50, "mean_y": 217.19, "sd_x": 3.07, "sd_y": 6.46, "correlation": 0.66}  # from the table's rows


@pytest.fixture(scope="module")
def board():
    return pv.show("penguins", n=8)


def test_a_board_gives_its_results_in_the_datas_units(board):
    assert board.units.names == tuple(axis.name for axis in target_of(PENGUINS).axes)
    assert ((board.points > [30, 165]) & (board.points < [62, 240])).all()
    assert board.data_target.means[2] == pytest.approx([47.50, 217.19], abs=0.01)
    assert board.data_target.sample(8) == pytest.approx(board.points)
    assert board.units.from_data(board.points) == pytest.approx(board.transport.points)


@pytest.mark.parametrize("has_units", [True, False])
def test_the_given_lines_return_the_atoms_on_screen_and_read_earlier_files(board, has_units, tmp_path, monkeypatch):
    arrays = dict(np.load(io.BytesIO(to_npz(board.network, board.units))))
    kept = [name for name in arrays if has_units or name not in ("names", "centre", "scale")]
    np.savez(tmp_path / "network.npz", **{name: arrays[name] for name in kept})
    monkeypatch.chdir(tmp_path)
    exec(loading_code("gaussian"), found := {})
    found["file"].close()
    assert found["samples"] == pytest.approx((board if has_units else board.transport).push(found["x"]))


def test_the_python_program_gives_the_atoms_on_screen(board):
    exec(construction_program(PENGUINS), found := {})
    assert found["atoms"] == pytest.approx(board.points)
    assert np.unique(found["samples"].round(6), axis=0) == pytest.approx(np.unique(board.points, axis=0))


def test_a_component_is_read_and_typed_in_the_datas_units():
    units = units_of(PENGUINS)
    assert in_data_units(components_of(PENGUINS)[2], units) == pytest.approx(GENTOO, abs=0.01)
    for name, typed in {"mean_x": "50,5", "mean_y": "190", "sd_x": "9", "sd_y": "0.5", "correlation": "−0.3"}.items():
        changed = components_of(mixture.change_component(PENGUINS, 2, {name: typed}))[2]
        expected = GENTOO | {name: float(typed.replace(",", ".").replace("−", "-"))}
        assert in_data_units(changed, units) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"sd_x": "0"}, "above zero"),
        ({"sd_y": "1e300"}, "too large"),
        ({"correlation": "1"}, "strictly between"),
        ({"mean_y": "tall"}, "must be a number"),
        ({"mean_x": "1e300"}, "at most"),
    ],
)
def test_a_bad_entry_is_named(values, cause):
    with pytest.raises(pv.InputError, match=cause):
        mixture.change_component(PENGUINS, 0, values)


@pytest.mark.slow
def test_the_downloads_hold_the_atoms_on_screen(board):
    client = Client(query="target=penguins&n=8", executor=InlineExecutor())
    client.send({"do": "export", "what": "figure", "figure": "transport", "format": "csv"})
    (table,) = client.outcomes()
    atoms = pd.read_csv(io.BytesIO(table.content))
    assert atoms[list(board.units.names)].to_numpy() == pytest.approx(board.points)
    assert atoms["offset"].to_numpy() == pytest.approx(board.transport.offsets, abs=1e-5)
    client.send({"do": "export", "what": "weights"})
    (weights,) = client.outcomes()
    assert np.load(io.BytesIO(weights.content))["scale"] == pytest.approx(board.units.scale)


@pytest.mark.slow
def test_tooltips_and_the_diffusion_tabs_axes_are_in_the_datas_units(board):
    pictures = draw_figures(
        [(name, PENGUINS) for name in ("transport", "network", "basins")], LIGHT, Batch(InlineExecutor())
    )
    for scene in pictures:
        assert np.transpose([values for _, values, _ in scene.map.facts[:2]]) == pytest.approx(board.points)
    paths = pictures[-1].planes[-1]
    assert paths.axis_names == board.units.names
    assert [board.units.to_data([[at, 0]])[0, 0] for at, _ in paths.ticks[0]] == pytest.approx(
        [float(text) for _, text in paths.ticks[0]]
    )


@pytest.mark.parametrize(("centre", "spread", "decimals"), [(44, 5, 1), (1.7e9, 300, 2), (0, 1e-4, 8), (5e6, 2e6, 0)])
def test_the_atoms_csv_holds_the_users_own_numbers(centre, spread, decimals):
    texts = [[f"{v:.{decimals}f}" for v in row] for row in np.random.default_rng(0).normal(centre, spread, (20, 2))]
    rows = np.array(texts, dtype=float)
    fields = data_fields(Points(("a", "b"), rows, np.ones(20), []), components=1, as_rows=True, standardise=True)
    scenario = set_fields(Scenario(), fields)
    content = atoms_csv(pv.solve(target_of(scenario).distribution.points), units_of(scenario))
    written = [line.split(",")[:2] for line in content.decode().splitlines()[1:]]
    assert sorted(np.array(written, dtype=float).tolist()) == sorted(rows.tolist())
