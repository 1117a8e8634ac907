"""Every step's "Try it" and every exercise, done with the pointer.

Each function takes a tab that shows its screen, and fails unless the task succeeds. It reads only what is on the
screen, so it serves the app and the course site alike.
"""

import re
import unicodedata

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.app import SOURCE

ATOMS = "Atoms (n)"


def reading(app, name):
    return float(app.slider(name).get_attribute("aria-valuetext").rstrip("%°"))


def drag_to(app, name, value):
    """Drags a slider to the whole pixel at which it reads nearest to `value`, and returns that reading."""
    app.slider(name).scroll_into_view_if_needed()
    (low, y), (high, _), mouse = np.round(app.along(name, 0)), np.round(app.along(name, 1)), app.page.mouse
    mouse.move((low + high) // 2, y)
    mouse.down()
    misses = {}
    while low <= high and 0 not in misses.values():
        x = (low + high) // 2
        mouse.move(x, y)
        misses[x] = reading(app, name) - value
        low, high = (x + 1, high) if misses[x] < 0 else (low, x - 1)
    mouse.move(min(misses, key=lambda x: abs(misses[x])), y)
    mouse.up()
    return reading(app.finished(), name)


def number_in(app, figure, pattern):
    """The number that `pattern` marks with {}, in a figure's title or caption."""
    text = app.finished().figure(figure).inner_text()
    digits, exponent = re.search(pattern.format(r"(\d[\d,.]*)(?: × 10⁻([⁰¹²³⁴⁵⁶⁷⁸⁹]+))?"), text).groups("0")
    return float(digits.replace(",", "")) / 10 ** int(unicodedata.normalize("NFKC", exponent))


def points(app, plane, role):
    return app.finished().read(f"[...stage.{plane}.mark('{role}').xy]")


def drag_the_probe(app):
    """To the far side of the source, where another atom wins."""
    probe, winner = app.read("[stage.probe, stage.scene.map.selected]")
    app.drag(app.pixel(SOURCE, probe), app.pixel(SOURCE, (-1.9 * np.sign(probe[0]), -1.9)))
    assert app.finished().read("stage.scene.map.selected") != winner


def balance(app, error):
    """The sliders can be brought close enough to Newton's answer to leave at most this error, in percent."""
    names = app.page.locator("input[type=range][aria-label^='Weight ']").evaluate_all(
        "(all) => all.map((one) => one.ariaLabel)"
    )
    app.press("Let Newton finish").finished()
    answers = [reading(app, name) for name in names]
    assert number_in(app.press("Back to zero"), "hand_masses", "off by {}%") > 20
    for name, answer in zip(names, answers, strict=True):
        drag_to(app, name, answer)
    assert number_in(app, "hand_masses", "off by {}%") < error


def choose_another_target(app):
    picker = app.page.get_by_role("combobox", name="Target")
    picker.select_option(label="Ring of 8")
    assert "Ring of 8" in app.finished().read("stage.target.plane.title")


def change_the_atoms(app, n=64):
    assert drag_to(app, ATOMS, n) == n
    expect(app.stage).to_have_attribute("data-n", str(n))


def step_until_balanced(app):
    assert number_in(app, "iterate_masses", "off by {}%") > 20
    for _ in range(int(app.slider("Step").get_attribute("max"))):
        app.press("Step forward")
    assert app.finished().read("stage.scene.map.facts[0][1][0]") == pytest.approx(1 / reading(app, ATOMS), rel=0.01)
    assert len(set(app.read("[...stage.source.mark('cells').colour_of]"))) == 1


def compare_the_costs(app):
    def costs():
        return [float(title.split()[-1]) for title in app.finished().read("stage.scene.planes.map((it) => it.title)")]

    best, of_sectors = costs()
    app.press("Strips")
    assert costs()[0] == best < of_sectors < costs()[1]
    play(app)


def turn_the_surface(app):
    before, (x, y) = reading(app, "Turn"), app.pixel(SOURCE, (0, 1))
    app.drag((x, y), (x + 200, y)).finished()
    assert app.read("stage.scene.handles.turn") == reading(app, "Turn") < before - 60


def match_the_target(app):
    def factors():
        return [number_in(app, "error_ratios", f"{name} × {{}}") for name in ("W1", "MMD", "KSD")]

    w1, mmd, ksd = factors()
    assert min(w1, mmd) > 2 > ksd
    app.press("Match the target")
    assert factors() == [1, 1, 1]


def add_steps_to_the_staircase(app):
    assert drag_to(app, ATOMS, 16) == 16
    assert number_in(app, "staircase", "{} steps") == 16


def watch_the_three_distances(app):
    def distances():
        titles = app.finished().read("stage.scene.planes.map((it) => it.title)")
        return np.array([float(re.search(r"= ([\d.]+)", title)[1]) for title in titles])

    before = distances()
    assert drag_to(app, ATOMS, 64) == 64
    assert (distances() < before).all()


def ask_for_a_smaller_error(app):
    before, sizes = reading(app, "Error ε"), app.finished().figure("dimension_sizes").locator(".pv-plot")
    picture = sizes.get_attribute("data-digest")
    smaller = drag_to(app, "Error ε", before / 2)
    assert number_in(app, "dimension_sizes", "ε = {}") == pytest.approx(smaller, rel=0.05)
    assert smaller < before
    assert sizes.get_attribute("data-digest") != picture


def probe_and_play(app):
    before = points(app, "target", "paths")
    drag_the_probe(app)
    assert points(app, "target", "paths") != before
    play(app)


def play(app):
    app.page.get_by_role("button", name="Play", exact=True).click()
    app.page.wait_for_function("() => document.querySelector('[data-testid=stage]').stage.flow.t > 0.1")
    app.press("Pause")


def count_the_units(app):
    words = (
        "stage.scene.planes.flatMap(({ marks }) => marks.filter(({ kind }) => kind === 'text')).map((it) => it.texts)"
    )
    for n, widths in ((5, [10, 6, 4]), (11, [22, 12, 6, 4])):
        assert drag_to(app, ATOMS, n) == n
        assert [f"{width} units" for width in widths] in app.read(words)


def see_which_curve_keeps_falling(app):
    many = {name: app.finished().value(name) for name in ("w1", "mmd", "ksd")}
    assert drag_to(app, ATOMS, 16) == 16
    w1, mmd, ksd = (app.value(name) / value for name, value in many.items())
    assert ksd > 2.5 > max(w1, mmd)


def cool_the_map(app):
    warm = number_in(app, "smoothing", "{} of")
    assert drag_to(app, "Temperature", 0.01) < 0.05
    assert number_in(app, "smoothing", "{} of") < warm / 4


def quadruple_the_atoms(app):
    for n, depth in ((64, 6), (256, 8)):
        assert drag_to(app, ATOMS, n) == n
        assert app.read("stage.scene.map.notes[1]").endswith(f"depth {depth}")


def raise_n_until_the_basins_differ(app):
    assert number_in(app, "basins", "send {}% of") == 100
    assert drag_to(app, ATOMS, 3) == 3
    assert number_in(app, "basins", "send {}% of") < 100


def compare_one_step_with_several(app):
    def spreads():
        """Of each network's samples, across the plane."""
        samples = app.finished().read("[0, 2].map((k) => [...stage.scene.planes[k].marks.at(-1).xy])")
        return [np.std(xy[::2]) for xy in samples]

    independent, paired = spreads()
    assert independent < paired / 3
    assert drag_to(app, "Sampling steps", 8) == 8
    assert spreads()[0] > 3 * independent


# By the step's id.
STEP_ATTEMPTS = {
    "1": choose_another_target,
    "2": change_the_atoms,
    "line": add_steps_to_the_staircase,
    "3": lambda app: balance(app, error=3),
    "4": step_until_balanced,
    "cost": compare_the_costs,
    "5": turn_the_surface,
    "6": drag_the_probe,
    "flow": play,
    "gradient": cool_the_map,
    "distances": watch_the_three_distances,
    "7": match_the_target,
    "8": ask_for_a_smaller_error,
    "9": probe_and_play,
    "recap": lambda app: change_the_atoms(app, 256),
}
# By the exercise's title.
EXERCISE_ATTEMPTS = {
    "Balance four cells by hand": lambda app: balance(app, error=10),
    "Count the units": count_the_units,
    "A mode is missing": see_which_curve_keeps_falling,
    "Cool the smooth map": cool_the_map,
    "Halve the error": quadruple_the_atoms,
    "Make diffusion optimal": raise_n_until_the_basins_differ,
    "Take one step": compare_one_step_with_several,
}
