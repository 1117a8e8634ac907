import numpy as np
import pytest
from scipy import stats

import pushviz as pv
from pushviz.board.program import program, target_code
from pushviz.pipeline.data import formula_fields
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import from_query, to_link
from pushviz.scenario.target import target_of
from tests.board.client import Client
from tests.figures.page import draw

RING = pv.Density.from_formula("exp(-(r - 2)^2 / 0.1)")
WIDE = pv.Density.from_formula("-(x/100)^2 - (y/50 + 1)^2", [(-400, 400), (-300, 200)], log=True)


def use(target):
    return {"do": "data", "fields": formula_fields(target)}


def shown(client):
    return target_of(client.shown).distribution


@pytest.mark.parametrize("target", [RING, WIDE], ids=["ring", "wide"])
@pytest.mark.slow
def test_a_formula_goes_into_a_short_link_a_file_a_program_and_a_notebook(target):
    client = Client("data")
    assert client.send(use(target)).notices[0].text == "Every page now shows your formula."
    assert "<math" in client.reply.screen.lead
    link, names = to_link(client.chosen).query, {}
    assert len(link) < 200 and shown(Client("", link)) == shown(client.reloaded()) == target
    assert from_json(to_json(client.chosen).encode()) == client.chosen
    exec(program(target_code(client.shown)), names)
    assert names["target"] == pv.show(target).target == target
    assert client.shown.bandwidth == (20 if target is WIDE else 0.5)


def test_a_link_keeps_its_atoms():
    scenario, notes = from_query("v=1&target=formula&formula=exp(-(x^2%2By^2)/2)")
    levels = np.random.default_rng([0, 0]).random((3, 2))
    assert not notes
    assert target_of(scenario).distribution.sample(3) == pytest.approx(stats.norm.ppf(levels), abs=2e-3)


def test_formulas_outlast_other_targets_and_links():
    client = Client("data")
    client.send(use(RING), use(WIDE), {"do": "reset"})
    assert shown(client) == WIDE
    client.set(target="banana")
    assert (client.chosen.formula, client.shown.bandwidth) == ("", 0.5)
    client = client.opened("", "target=formula&formula=r<1")
    picker = next(control for control in client.reply.screen.controls if control.field == "target")
    edits = {option.label: option.edit for option in picker.options}
    for label, target in (("Your formula", RING), ("Your formula (2)", WIDE)):
        client.send(edits[label])
        assert shown(client) == target
    assert client.shown.bandwidth == 20


def test_a_bad_formula_is_refused_and_the_target_stays():
    client = Client(query="target=ring&n=7")
    (notice,) = client.set(target="formula", formula="1 - r^2").notices
    assert notice.is_error and notice.text.startswith("The density is negative") and client.shown.target == "ring"
    client = Client(query="target=formula&formula=exp(-r^2&n=7")
    assert "never closed" in client.reply.notices[0].text and client.shown.n == 7


def test_stein_points_go_when_the_new_formula_has_no_score():
    client = Client(query="placement=stein")
    client.send(use(RING))
    assert client.shown.placement == "stein"
    client.send(use(pv.Density.from_formula("r < 1")))
    assert client.shown.placement == "iid"


@pytest.mark.exhaustive
def test_a_density_in_python_is_shown_as_its_samples():
    board = pv.show(pv.Density(lambda x: -((x - 1) ** 2).sum(axis=1), [(-3, 5)] * 2))
    assert board.target.mean == pytest.approx([1, 1], abs=0.05)


def test_the_chart_of_ksd_says_whether_a_jump_or_the_box_is_to_blame():
    for formula, words in (("r<1", "jumps"), ("exp(-r/2)", "The box cuts")):
        assert words in draw(["ksd"], from_query(f"target=formula&formula={formula}")[0])["ksd"].message


def test_a_formula_that_is_too_long_to_typeset_is_shown_as_it_was_typed():
    formula = "*".join(["(x<9)"] * 49)
    assert "<code>(x&lt;9)*(x&lt;9)" in Client("data", f"target=formula&formula={formula}").reply.screen.lead
