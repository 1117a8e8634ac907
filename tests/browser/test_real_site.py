"""The whole course site, as the command builds it."""

import pytest

from pushviz.cli import main
from pushviz.export.site.screens import screens_of
from pushviz.scenario.model import Scenario
from pushviz.topics.exercises import EXERCISES
from tests.browser.app import App
from tests.browser.attempts import EXERCISE_ATTEMPTS, STEP_ATTEMPTS

pytestmark = [pytest.mark.exhaustive, pytest.mark.xdist_group("real site")]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", "--out", str(folder)]) == 0
    return (folder / "index.html").as_uri()


@pytest.fixture
def site(index, browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        yield (site := App(context, index))
    assert not site.problems


def test_every_screen_has_all_its_pictures(site):
    for screen in screens_of(Scenario()):
        site.open(f"#{screen.key}").page.wait_for_selector(f"[data-place$='#{screen.key}']")
        assert not site.answered().page.locator(".pv-placeholder, .pv-problem:visible, .pv-stale").count(), screen.key
        site.screenshot(f"site-{screen.key}")


@pytest.mark.parametrize("step", STEP_ATTEMPTS)
def test_step(site, step):
    STEP_ATTEMPTS[step](site.open(f"#tour-{step}"))


@pytest.mark.parametrize("number", range(1, len(EXERCISES) + 1))
def test_exercise(site, number):
    EXERCISE_ATTEMPTS[EXERCISES[number - 1].title](site.open(f"#exercise-{number}"))
