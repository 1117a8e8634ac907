import json

import numpy as np
import pytest

import pushviz as pv
from pushviz.discrepancy.distances import MMD
from pushviz.export import folder
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.figures.parts.sweeps import POWER_SCALE, distance_series, power_series
from pushviz.pipeline.construction import atom_spec_of, atoms, kernel_of
from pushviz.pipeline.jobs import Job, Priority
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Results
from pushviz.scenario.changes import set_fields
from pushviz.scenario.files import from_json
from pushviz.scenario.links import from_query
from pushviz.scenario.model import SETTINGS, Scenario
from pushviz.scenario.target import target_of
from pushviz.studies.sweeps import Sweep
from pushviz.topics.playground.program import construction_program
from pushviz.topics.sweep.compute.cases import VARIABLES, cases_along, pointed_at, values_of
from pushviz.topics.sweep.figures import charts
from pushviz.topics.sweep.figures.charts import sweep_chart
from pushviz.topics.sweep.program import sweep_program
from pushviz.topics.sweep.screens import QUESTIONS
from tests.board.client import Client, Idle
from tests.figures.page import draw

SMALL = Scenario(n=8, seeds=2)
STROKES = [{"weight": 1, "x": x, "y": y, "long": 0.5, "short": 0.1, "group": y} for y in (0, 1) for x in (0, 1, 2)]


def lines(chart):
    return {one.name: one for one in chart.series if one.kind == "line" and one.x}


def fields_in(controls):
    return {control.field for control in controls} - {""}


def control(client, label):
    return next(control for control in client.reply.screen.controls if control.label == label)


def remarks_on(client):
    return " ".join(control.label for control in client.reply.screen.controls if control.kind == "note")


@pytest.mark.slow
def test_the_page_opens_on_an_example_and_no_question_changes_the_users_choices():
    client = Client("sweep")
    assert client.controller.state.example.title == QUESTIONS[0].title
    client = Client("sweep", "target=ring&n=7&kernel=imq&placement=lloyd")
    before = client.chosen
    for option, over in zip(control(client, "Question").options[1:], ("separation", "bandwidth", "dim"), strict=True):
        assert not client.send(option.edit).notices
        assert (client.shown.over, client.shown.n, client.shown.placement) == (over, 128, "iid")
        assert control(client, "Question").value == option.value
        assert client.reloaded().shown.model_dump() == client.shown.model_dump()
        assert client.chosen == before


def test_what_is_varied_has_no_control_and_what_does_not_apply_is_not_offered():
    client = Client("sweep", "over=n&by=kernel&atoms_from=shift")
    assert fields_in(client.reply.screen.controls) == {"over", "y_axis", "atoms_from", "shift", "target"}
    (more,) = client.send(panel="more").panel
    assert fields_in(more.controls) == {"by", "seeds", "bandwidth", "placement", "seed"}
    client.set(over="separation", by="none", atoms_from="share")
    client.set(target="banana")
    over = control(client, "Vary")
    assert (over.value, client.shown.atoms_from) == ("n", "target")
    assert [option.value for option in over.options] == ["n", "bandwidth", "shift", "dof", "dim"]
    client.send(over.options[3].edit)
    assert (client.shown.target, client.shown.over) == ("student", "dof")
    assert client.chosen.target == "banana"
    assert "Student’s t in place of your target" in control(client, "Example").value
    assert list(VARIABLES) == list(SETTINGS["over"].options)


@pytest.mark.parametrize(
    "query",
    [
        "over=n&by=kernel&atoms_from=gaussian",
        "over=bandwidth&atoms_from=dropped&target=moons",
        "over=separation&by=n&atoms_from=share&bandwidth=median",
        "over=spread&by=atoms_from&target=ring",
        "over=share&by=bandwidth&seed=3",
        "over=shift&target=banana",
        "over=separation&target=moons&atoms_from=share",
        "over=dof&target=student",
        "over=separation&target=two&atom_weights=eJyLNtQz0DHQM4gFAAoJAgI",
    ],
)
@pytest.mark.slow
def test_a_click_opens_the_very_case_in_the_playground(query):
    client = Client("sweep", query)
    client.set(point=[1, 2])
    sweep, choices = client.shown, client.controller.state.choices
    _, curve, value = pointed_at(sweep)
    (case,) = cases_along(curve, sweep.over, (value,))
    assert not client.send({"do": "open"}).notices
    shown = client.shown
    points = atoms(atom_spec_of(shown), shown.n).points
    assert (client.reply.screen.page, client.controller.state.choices) == ("", choices)
    assert points == pytest.approx(case.model.sample(case.n, sweep.seed))
    assert target_of(shown).distribution.log_density(points) == pytest.approx(case.target.log_density(points))
    assert kernel_of(shown) == case.kernel
    names = {}
    exec(construction_program(shown).partition("network =")[0], names)
    assert names["points"] == pytest.approx(points)


@pytest.mark.slow
@pytest.mark.parametrize(
    "fields",
    [
        {"over": "bandwidth", "by": "kernel", "atoms_from": "dropped"},
        {"over": "separation", "atom_weights": (1, 0, 5), "bandwidth": "median"},
        {"over": "share", "y_axis": "power"},
        {"over": "spread", "target": "custom", "components": STROKES, "atoms_from": "share"},
        {"over": "dim", "by": "atoms_from"},
        {"over": "dof", "target": "student", "atoms_from": "gaussian"},
    ],
    ids=lambda fields: fields["over"],
)
def test_the_program_gives_the_numbers_on_screen(fields):
    scenario, names = SMALL.changed(**fields), {}
    exec(sweep_program(scenario).replace("'w1', 'mmd', ", ""), names)
    drawn = lines(draw(["sweep_ksd"], scenario)["sweep_ksd"])
    for label, sweep in names.get("sweeps", {"wrong atoms": names.get("sweep")}).items():
        assert drawn[label].x == list(values_of(scenario))
        assert drawn[label].y == pytest.approx(sweep.power if "y_axis" in fields else sweep.mean)


def test_two_seeds_of_every_value_come_before_the_others():
    scenario = Scenario(n=9, seeds=6, over="shift", bandwidth=0.4321)
    results = Results(Pool(workers=0), curve_seconds=1)
    chart = sweep_chart(View(scenario, LIGHT, results), MMD)
    assert (chart.caption, len(lines(chart)["wrong atoms"].x)) == ("Still measuring: 2 of 6 random runs so far.", 11)
    assert set(results.waiting.values()) == {Priority.BACKGROUND}


def test_an_unfinished_chart_counts_its_points_before_its_seeds(monkeypatch):
    def one_point(curve, distance, over, values, results, place):
        results.poll(Job(print, ("never run",), 100))
        return Sweep(over, np.array(values[:1]), *np.ones((2, 3, 1)), "mmd") if curve.kernel == "imq" else None

    monkeypatch.setattr(charts, "sweep_of", one_point)
    chart = sweep_chart(View(Scenario(seeds=3, over="shift", by="kernel"), LIGHT, Results(Idle())), MMD)
    assert chart.caption == "Still measuring: 1 of 44 points so far."


def test_curves_that_coincide_are_drawn_each_narrower_than_the_one_below():
    def sweep(*levels):
        return Sweep("n", np.array([1.0, 2, 4]), np.array([levels] * 2), np.full((20, 3), 1.0), "mmd")

    sweeps = {"a": sweep(0.5, 2, 2), "b": sweep(2, 2, 2), "apart": sweep(0.1, 0.1, 0.1), "c": sweep(0.5, 2, 2)}
    for series in (power_series(sweeps, POWER_SCALE, LIGHT), distance_series(sweeps, LIGHT)):
        drawn = [one for one in series if one.kind == "line" and one.name in sweeps]
        wide = [(one.name, one.x, round(one.width)) for one in drawn if not one.in_legend]
        assert wide == [("a", [1, 2], 6), ("a", [2, 4], 10), ("b", [2, 4], 6)]
        assert [one.name for one in drawn] == ["a", "a", "a", "b", "b", "apart", "c"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("over=separation&target=banana", "with at least two modes. These charts vary n instead."),
        ("over=separation&target=spiral", "These charts vary n instead."),
        ("over=dof&target=ring", "must be Student’s t"),
        ("over=n&by=n", "“By n” cannot be used while n is varied"),
        ("by=kernel&placement=stein", "no curve for “Laplace”"),
        ("by=kernel&kernel=linear", "The linear kernel has no curve"),
        ("by=placement&kernel=laplace", "no curve for “Stein points”"),
        ("by=atoms_from&target=banana", "no curve for “Wrong proportions” and “A dropped mode”"),
        ("over=dof&target=student&atoms_from=gaussian", "ν ≤ 2 are left out"),
    ],
)
def test_a_sweep_says_what_it_replaces_or_leaves_out(query, words):
    assert words in remarks_on(Client("sweep", query))


def test_a_sweep_that_does_what_was_asked_has_no_remark_and_ksd_names_the_kernel_that_it_lacks():
    assert not remarks_on(Client("sweep")) and not remarks_on(Client("sweep", "by=kernel"))
    drawn = draw(["sweep_mmd", "sweep_ksd"], SMALL.changed(over="shift", by="kernel"))
    assert "The Laplace kernel has no KSD" in drawn["sweep_ksd"].caption
    assert "no curve" not in drawn["sweep_mmd"].caption


def test_the_kernels_are_drawn_as_their_formulas_and_only_the_slope_of_laplace_jumps():
    drawn = draw(["kernel_shapes", "kernel_slopes"], Scenario())
    shapes, slopes = lines(drawn["kernel_shapes"]), lines(drawn["kernel_slopes"])
    x, r = np.array(shapes["Laplace"].x), np.array(slopes["Gaussian"].x)
    assert shapes["Laplace"].y == pytest.approx(np.exp(-abs(x)))
    assert slopes["Gaussian"].y == pytest.approx(-r * np.exp(-(r**2) / 2), abs=1e-5)
    assert [line.y[0] for line in slopes.values()] == pytest.approx([0, 0, 0, -1], abs=1e-5)


def test_a_released_link_to_the_kernels_tab_opens_as_a_sweep_and_loses_no_choice():
    client = Client("convergence", "v=1&section=bandwidth&target=ring&n=2000&placement=lloyd")
    for each in (client, client.reloaded()):
        shown = each.shown
        assert (each.reply.screen.page, each.reply.screen.place) == ("sweep", "sweep")
        assert (shown.target, shown.over, shown.by, shown.n, shown.placement) == (
            "ring",
            "bandwidth",
            "kernel",
            512,
            "iid",
        )
        assert (each.chosen.n, each.chosen.placement) == (2000, "lloyd")
    assert client.visit("convergence").screen.place == "rates"


def test_a_released_pin_and_figure_name_show_the_same_curves():
    pin = {
        "figures": [["bandwidth_mmd", "bandwidth_ksd"], ["kernels"]],
        "page": "convergence",
        "settings": "v=1&n=8&placement=lloyd&section=bandwidth&seeds=2",
    }
    saved = {"format": "pushviz-scenario", "version": 1, "scenario": {"pins": [pin]}}
    (pin,) = from_json(json.dumps(saved).encode()).pins
    assert (pin.page, pin.figures) == ("sweep", (("sweep_mmd", "sweep_ksd"), ("kernels",)))
    three, bandwidths = pv.preset("three"), np.geomspace(0.02, 20, 19)
    expected = [np.mean([pv.mmd(three, three.sample(8, k), pv.Kernel("imq", s)) for k in range(2)]) for s in bandwidths]
    for name, scenario in (
        ("sweep_mmd", from_query(pin.settings)[0]),
        folder.figure_and_scenario("bandwidth_mmd", SMALL),
    ):
        drawn = lines(draw([name], scenario)[name])
        assert drawn["Inverse multiquadric"].y == pytest.approx(expected, rel=0.01)
        assert {"Gaussian", "Matérn 3/2", "Laplace"} < drawn.keys()


@pytest.mark.slow
def test_the_dimension_page_shows_what_one_gaussian_gets_away_with():
    drawn = lines(draw(["dimension_gaussian"], Scenario(seeds=3))["dimension_gaussian"])
    assert drawn["wrong atoms"].y[1::5] == pytest.approx([0.304, 0.063], rel=0.06)
    assert drawn["true samples (sampling noise)"].y[1::5] == pytest.approx([0.061, 0.059], rel=0.08)
    assert draw(["dimension_gaussian"], Scenario(target="student", dof=2))["dimension_gaussian"].message


def test_atoms_of_one_gaussian_belong_to_the_targets_nearest_mode():
    points, _, components = atoms(atom_spec_of(Scenario(target="ring", atoms_from="gaussian")), 64)
    nearest = ((points[:, None] - pv.preset("ring").means) ** 2).sum(axis=2).argmin(axis=1)
    assert components.tolist() == nearest.tolist()


@pytest.mark.slow
def test_the_titles_say_which_distance_falls_to_the_sampling_noise():
    scenario = set_fields(Scenario(), QUESTIONS[0].fields)
    drawn = draw(["sweep_mmd", "sweep_ksd"], scenario)
    assert [chart.title for chart in drawn.values()] == [
        "MMD stays above the sampling noise",
        "KSD can fall to the sampling noise",
    ]
    assert draw(["sweep_mmd"], scenario.changed(atoms_from="target"))["sweep_mmd"].title == "MMD against the gap"
