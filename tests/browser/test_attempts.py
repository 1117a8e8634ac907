"""Every step's "Try it" and every exercise can be done in the app, on a small laptop."""

import pytest

from pushviz.topics.catalog import TOUR
from pushviz.topics.exercises import EXERCISES
from tests.browser.attempts import EXERCISE_ATTEMPTS, STEP_ATTEMPTS, number_in
from tests.matrix import matrix

SMALL_LAPTOP = {"width": 1280, "height": 720}
STEP_IDS = list(TOUR.sections)[1:]  # the first is the theorem itself


def test_every_step_and_exercise_has_its_attempt():
    assert set(STEP_ATTEMPTS) == set(STEP_IDS)
    assert set(EXERCISE_ATTEMPTS) == {exercise.title for exercise in EXERCISES}


@pytest.mark.parametrize("step", matrix(STEP_IDS, usual=["2", "6"]))
def test_step(visit, step):
    STEP_ATTEMPTS[step](visit(f"tour?step={step}", viewport=SMALL_LAPTOP).finished())


@pytest.mark.parametrize("exercise", matrix(EXERCISES, usual=EXERCISES[1:2]), ids=lambda exercise: exercise.title)
def test_exercise(visit, exercise):
    EXERCISE_ATTEMPTS[exercise.title](visit(exercise.link, viewport=SMALL_LAPTOP).finished())


@pytest.mark.exhaustive
def test_a_pixel_or_a_key_moves_the_balance_only_a_little(visit):
    app = visit("tour?step=3", viewport=SMALL_LAPTOP).press("Let Newton finish")
    slider = app.page.locator(".pv-weights input").first
    pixel = 2 * float(slider.get_attribute("max")) / slider.bounding_box()["width"]
    before = float(slider.input_value())
    slider.press("ArrowRight")
    key = float(slider.input_value()) - before
    assert 0 < number_in(app, "hand_masses", "off by {}%") * max(pixel / key, 1) < 2
