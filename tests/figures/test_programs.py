"""Each screen's Python program is run, and the numbers that it prints are looked for on that screen."""

import ast
import re
from dataclasses import fields, is_dataclass

import numpy as np
import pytest

import pushviz as pv
from pushviz.board.messages import Request
from pushviz.figures.model.pictures import Chart, Scene, View
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.results import Batch, InlineExecutor
from pushviz.scenario.files import to_json
from pushviz.scenario.model import Scenario
from pushviz.scenario.units import units_of
from pushviz.topics.catalog import PAGES
from tests.board.client import Client
from tests.figures.page import USUAL, draw
from tests.scenarios import drawn, own_data

pytestmark = pytest.mark.slow

SCREENS = [  # A screen that has no figure and depends on no setting, as the contents page, has no numbers.
    f"{path}/{key}"
    for path, page in PAGES.items()
    for key, section in page.sections.items()
    if section.figures or section.settings
]
TRAINED = {"compare/training", "compare/gan", "compare/copying", "compare/digits"}
OVER_SEEDS = {"convergence/rates", "convergence/placement", "convergence/error", "dimension/dimension", "tour/8"}
WITH_OWN_TEST = {"sweep/sweep", "sweep/kernels"}  # They print a table, and words.
# These screens show a part of another screen and share its program. They lack the lines with these labels.
NOT_SHOWN = {
    "data/data": "W1|MMD|KSD",
    "tour/3": "F",
    "tour/4": "F",
    "tour/cost": "W1|MMD|KSD",
    "tour/flow": "W1|MMD|KSD",
    "tour/8": "slope",
    "tour/recap": "W1|MMD|KSD",
}
ABOUT = 0.03  # the relative error of a number that the program calls an estimate
NUMBER = re.compile(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?")
FAR_ROWS = own_data(rows=12, centre=(500, -300), scale=40).changed(data_as="rows", n=7)
OTHER_SETTINGS = {"seed": 3, "source": "cube", "n": 6, "iterate": 2, "probe": (0.3, -0.4), "layer": 2, "unit": 4}


def exhaustive_if(is_slow, *values):
    return pytest.param(*values, marks=[pytest.mark.exhaustive] if is_slow else [])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Return a function that runs a screen's program, and gives its section, its scenario and the printed lines."""
    monkeypatch.chdir(tmp_path)

    def run(screen, chosen):
        path, key = screen.split("/")
        page = PAGES[path]
        shown = page.shown(chosen.changed(**{page.section_field: key}))
        (tmp_path / "scenario.json").write_text(to_json(shown), encoding="utf-8")
        exec(page.sections[key].program(shown), {})
        return page.section(shown), shown, re.split(r"\n(?! )", capsys.readouterr().out.strip())

    return run


def written_in(text):
    """Return each number of a text, with half a unit of its last digit."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text.replace("−", "-"))
    text = re.sub(r" × 10([⁻⁰-⁹¹²³]+)", r"e\1", text).translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    found = []
    for number in NUMBER.findall(text):
        mantissa, _, power = number.partition("e")
        found.append((float(number), 0.5 * 10.0 ** (int(power or 0) - len(mantissa.partition(".")[2]))))
    return found


def words_of(part):
    """Return the titles, captions, table cells and labels of a picture, without its ticks and colours."""
    if is_dataclass(part):
        names = [field.name for field in fields(part) if field.name not in ("ticks", "palette", "series", "key")]
        if getattr(part, "kind", "text") != "text":  # The words of other marks show only under the pointer.
            return []
        return [words for name in names for words in words_of(getattr(part, name))]
    if isinstance(part, list | tuple):
        return [words for each in part for words in words_of(each)]
    return [part] if isinstance(part, str) else []


def drawn_values(picture, scenario):
    if isinstance(picture, Chart):
        return [float(value) for series in picture.series for value in (*series.x, *getattr(series, "y", ()))]
    if isinstance(picture, Scene):  # The first dots of the noise, and the atoms in the units on the axes.
        marks = [mark for plane in picture.planes for mark in plane.marks if mark.kind == "dots"]
        dots = [units_of(scenario).to_data(mark.xy) if mark.role == "atoms" else mark.xy[:3] for mark in marks]
        return np.concatenate([np.empty((0, 2)), *dots]).ravel().tolist()
    return []


def numbers_on(section, scenario):
    pictures = draw([figure.name for figure in section.figures], scenario).values()
    words = words_of(list(pictures))
    if not pictures:
        words = Batch(InlineExecutor()).finish([lambda results: section.answer(View(scenario, LIGHT, results))])
    values = [(value, 0.0) for picture in pictures for value in drawn_values(picture, scenario)]
    return [*written_in(" ; ".join(words)), *values]


def is_among(value, rounding, shown, is_estimate):
    """A whole number on the screen stands only for itself, unless the printed one is an estimate or is large."""
    values, roundings = np.transpose(shown)
    if not is_estimate and abs(value) < 10:
        roundings = np.where(roundings == 0.5, 0, roundings)
    slack = (0 if rounding == 0.5 and value < 1000 else rounding) + abs(value) * (ABOUT if is_estimate else 1e-6)
    return (np.abs(values - value) <= roundings + slack).any()


def check(screen, section, scenario, lines):
    shown, found = numbers_on(section, scenario), 0
    for line in lines:
        label, numbers = line.split(":")
        if not re.search(NOT_SHOWN.get(screen, "^$"), label):
            for value, rounding in written_in(numbers):
                assert is_among(value, rounding, shown, "about" in label), line
                found += 1
    assert found


@pytest.mark.parametrize(
    "screen", [exhaustive_if(name in TRAINED | OVER_SEEDS, name) for name in SCREENS if name not in WITH_OWN_TEST]
)
def test_every_number_that_a_program_prints_is_on_its_screen(screen, run):
    check(screen, *run(screen, USUAL))


@pytest.mark.parametrize(
    ("screen", "settings"),
    [
        ("solver/steps", OTHER_SETTINGS),
        ("solver/race", {"iterate": 1000}),
        ("solver/hand", {"weights": (0.4, -0.3), "source": "ball", "n": 512}),
        ("solver/cost", {"partition": "strips", "source": "ball"}),
        ("solver/cost", {"partition": "swapped", "swaps": (0, 3, 2, 40, 1)}),
        ("solver/entropic", OTHER_SETTINGS | {"sinkhorn_step": 1, "overlap": 2}),
        ("network/diagram", OTHER_SETTINGS | {"target": "penguins"}),
        ("network/layers", OTHER_SETTINGS),
        ("tour/line", {"target": "penguins", "n": 512, "seed": 3}),
        ("compare/diffusion", {"source": "ball", "n": 4, "seed": 3}),
        *(("tour/gradient", {"target": name}) for name in ("banana", "funnel", "student")),
        exhaustive_if(True, "tour/gradient", {"target": "checkerboard"}),
        exhaustive_if(True, "convergence/rates", {"placement": "herding", "kernel": "laplace"}),
        exhaustive_if(True, "convergence/error", {"epsilon": 0.02}),
        exhaustive_if(True, "compare/gan", {"checkpoint": 4, "width": 16, "learning_rate": 0.003, "seed": 1}),
        exhaustive_if(True, "compare/copying", {"offsets": "balanced", "own_samples": [(0, 1), (2, 0), (9, 9)] * 40}),
    ],
)
def test_a_program_follows_the_settings_and_the_position(screen, settings, run):
    check(screen, *run(screen, USUAL.changed(**settings)))


@pytest.mark.exhaustive
@pytest.mark.parametrize("chosen", [FAR_ROWS, drawn().changed(n=9)], ids=["a table far from the noise", "a drawing"])
@pytest.mark.parametrize("screen", sorted({*SCREENS} - WITH_OWN_TEST - OVER_SEEDS - TRAINED))
def test_a_program_follows_the_users_own_target(screen, chosen, run):
    check(screen, *run(screen, chosen))


@pytest.mark.parametrize("screen", ["/playground", "solver/hand", "solver/cost", "tour/line", "tour/2", "tour/5"])
def test_the_numbers_of_another_seed_are_not_found(screen, run):
    section, shown, _ = run(screen, USUAL)
    with pytest.raises(AssertionError):
        check(screen, section, shown, run(screen, USUAL.changed(seed=1))[2])


def test_newtons_program_ends_on_the_step_that_is_shown(run):
    _, shown, lines = run("solver/steps", USUAL.changed(iterate=2))
    assert lines[-1].startswith("step 2, dual objective F")
    title = draw(["iterate_dual"], shown)["iterate_dual"].title
    assert written_in(lines[-1])[-1][0] == pytest.approx(written_in(title)[0][0], rel=1e-3)


def test_the_sweeps_program_prints_a_curve_of_the_screen(run):
    section, shown, lines = run("sweep/sweep", Scenario(over="bandwidth", n=4, seeds=2))
    printed = [value for value, _ in written_in("\n".join(lines))]
    chart = draw(["sweep_mmd"], shown)["sweep_mmd"]
    curves = [series.y for series in chart.series if series.kind == "line" and np.ptp(series.y) > 0]
    assert any(all(np.isclose(printed, y, atol=1e-6).any() for y in curve) for curve in curves)
    assert "sweep_mmd" in [figure.name for figure in section.figures]


def test_the_kernels_program_prints_the_tables_last_column(run):
    _, shown, lines = run("sweep/kernels", Scenario())
    assert [line.split(": ")[1] for line in lines] == [row[-1] for row in draw(["kernels"], shown)["kernels"].rows]


@pytest.mark.parametrize("screen", SCREENS)
def test_a_program_imports_and_calls_only_what_is_public(screen):
    path, key = screen.split("/")
    page = PAGES[path]
    nodes = list(ast.walk(ast.parse(page.sections[key].program(page.shown(Scenario(**{page.section_field: key}))))))
    modules = {node.names[0].name for node in nodes if isinstance(node, ast.Import)}
    modules |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    assert modules <= {"numpy", "scipy", "pushviz"}
    assert {node.attr for node in attributes if getattr(node.value, "id", "") == "pv"} <= set(pv.__all__)
    assert not [node.attr for node in attributes if node.attr.startswith("_")]


def test_the_share_panel_has_the_program_of_the_screen_and_not_of_an_earlier_one():
    def program(client):
        panel = client.controller.answer(Request(panel="share")).panel
        return next(control.value for group in panel for control in group.controls if "Python" in control.label)

    client = Client("compare", "section=digits")
    assert "pv.digits()" in program(client)
    client.visit("")
    assert 'pv.preset("three")' in program(client)
