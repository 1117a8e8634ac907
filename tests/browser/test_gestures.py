"""Each gesture on each kind of target, by mouse, by touch and by keyboard."""

from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pytest
from playwright.sync_api import expect

from pushviz.pipeline.construction import atom_spec_of, atoms
from pushviz.scenario.links import to_query
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import components_of, source_window, target_of, target_window
from tests.browser.app import SOURCE, TARGET, App
from tests.browser.conftest import LAPTOP
from tests.browser.devices import PHONE, Finger, Mouse
from tests.matrix import matrix
from tests.scenarios import own_data

TARGETS = {
    **{name: Scenario(target=name) for name in ("three", "moons", "banana", "funnel", "student", "checkerboard")},
    "picture": Scenario(target="picture", picture=["ff80", "00ff"]),
    "table": own_data(centre=(500, -20), scale=30).changed(data_as="rows"),
}
WIDE = {"viewport": {"width": 1600, "height": 768}}  # so that no chip wraps, and changes the scale between two keys
DEVICES = {"mouse": (Mouse, LAPTOP), "touch": (Finger, PHONE | {"device_scale_factor": 1}), "keyboard": (None, WIDE)}
N, PROBE = 6, (-1, 1)
DOWN, DOWN_KEYS = (0, 32), ["ArrowDown"] * 4  # up and down is the way in which a finger could also scroll


class Case(NamedTuple):
    """What is on the stage before a gesture."""

    app: App
    scenario: Scenario
    source_pixel: float  # its size in the plane's units
    target_pixel: float

    @property
    def atom(self):
        return atoms(atom_spec_of(self.scenario), N).points[0]

    @property
    def means(self):
        return target_of(self.scenario).mixture.means

    @property
    def middle(self):
        return middle_of(target_window(self.scenario))

    @property
    def mode(self):
        """For each component, whether it belongs to the first one's mode."""
        return np.equal(target_of(self.scenario).groups, 0)

    def keys(self, *keys):
        for key in keys:
            self.app.stage.press(key)

    def enter(self, button):
        self.app.page.get_by_role("button", name=button, exact=True).press("Enter")
        self.app.answered()

    def near(self, point, shift=(0, 0)):
        """Within a pixel and a half of a point of the target's plane, shifted by some pixels."""
        expected = np.add(point, self.target_pixel * np.multiply(shift, (1, -1)))
        return pytest.approx(expected, abs=1.5 * self.target_pixel)


def middle_of(window):
    return np.reshape(window, (2, 2)).mean(axis=0)


def long_axis_end(case):
    first = components_of(case.scenario)[0]
    return case.means[0] + 1.8 * first.long * np.array(
        [np.cos(np.radians(first.angle)), np.sin(np.radians(first.angle))]
    )


def probe_moved(case, after):
    assert after.probe == pytest.approx((-1, 1 - 32 * case.source_pixel), abs=1.5 * case.source_pixel)


def atom_moved(case, after):
    ((index, *point),) = after.moved
    assert (index, np.array(point)) == (0, case.near(case.atom, DOWN))


def drawn(case, after):
    mixture = target_of(after).mixture
    case = case._replace(target_pixel=case.app.read("1 / stage.target.scale"))  # the open panel has narrowed the stage
    assert (after.target, mixture.weights @ mixture.means) == ("custom", case.near(case.middle, (0, 16)))


def panned(case, after):
    assert middle_of(source_window(after)) == pytest.approx((0, 24 * case.source_pixel), abs=case.source_pixel)


def zoomed(case, after):
    """The window also grows to the plane's shape, so only one of its sides shrinks by the whole factor."""
    before, now = (np.ptp(np.reshape(target_window(it), (2, 2)), axis=0) for it in (case.scenario, after))
    assert (before / now).max() == pytest.approx(1.25, abs=0.02)


def mode_moved(case, after):
    assert target_of(after).mixture.means == case.near(case.means, np.outer(case.mode, DOWN))


def component_moved(case, after):
    assert target_of(after).mixture.means == case.near(case.means, np.outer(np.arange(len(case.mode)) == 0, DOWN))


def stretched(case, after):
    assert target_of(after).mixture.means == case.near(case.means)
    assert components_of(after)[0].long == pytest.approx(stretched_length(case), abs=case.target_pixel)


def stretched_length(case):
    return np.linalg.norm(long_axis_end(case) + (0, -32 * case.target_pixel) - case.means[0]) / 1.8


def added(case, after):
    assert target_of(after).mixture.means == case.near([*case.means, case.middle])


def mode_dropped(case, after):
    assert np.equal(after.atom_weights, 0).tolist() == case.mode.tolist()


def mode_deleted(case, after):
    assert target_of(after).mixture.means == case.near(case.means[~case.mode])


def take_one(case, select, press):
    select()
    if case.mode.sum() > 1:
        press("One component")


def tap_one(case, device):
    take_one(case, lambda: device.tap(TARGET, case.means[0]), device.press)


class Gesture(NamedTuple):
    by_pointer: Callable
    by_keyboard: Callable
    check: Callable
    needs_modes: bool = False


GESTURES = {
    "move the probe": Gesture(
        lambda case, device: device.drag(SOURCE, PROBE, DOWN), lambda case: case.keys(*DOWN_KEYS), probe_moved
    ),
    "move an atom": Gesture(
        lambda case, device: device.drag(TARGET, case.atom, DOWN), lambda case: case.keys(".", *DOWN_KEYS), atom_moved
    ),
    "draw": Gesture(
        lambda case, device: (device.press("Mixture"), device.press("Draw"), device.stroke(TARGET, case.middle, DOWN)),
        lambda case: (case.enter("Mixture"), case.enter("Draw"), case.keys("Enter", *DOWN_KEYS, "Enter")),
        drawn,
    ),
    "pan": Gesture(
        lambda case, device: device.pan(SOURCE, (0, -1), (0, 24)), lambda case: case.keys("Shift+ArrowUp"), panned
    ),
    "zoom": Gesture(lambda case, device: device.zoom(TARGET, case.middle, 1.25), lambda case: case.keys("+"), zoomed),
    "move a mode": Gesture(
        lambda case, device: device.drag(TARGET, case.means[0], DOWN),
        lambda case: case.keys("]", *DOWN_KEYS),
        mode_moved,
        needs_modes=True,
    ),
    "move one component": Gesture(
        lambda case, device: (tap_one(case, device), device.stroke(TARGET, case.means[0], DOWN)),
        lambda case: (take_one(case, lambda: case.keys("]"), case.enter), case.keys(*DOWN_KEYS)),
        component_moved,
        needs_modes=True,
    ),
    "stretch a component": Gesture(
        lambda case, device: (tap_one(case, device), device.stroke(TARGET, long_axis_end(case), DOWN)),
        lambda case: (case.enter("Mixture"), case.app.type("long of component 1", f"{stretched_length(case):.4f}")),
        stretched,
        needs_modes=True,
    ),
    "add a component": Gesture(
        lambda case, device: device.double_tap(TARGET, case.middle),
        lambda case: (case.enter("Mixture"), case.enter("Add a component")),
        added,
        needs_modes=True,
    ),
    "drop a mode from the atoms": Gesture(
        lambda case, device: (device.tap(TARGET, case.means[0]), device.press("Drop from atoms")),
        lambda case: (case.keys("]"), case.enter("Drop from atoms")),
        mode_dropped,
        needs_modes=True,
    ),
    "delete a mode": Gesture(
        lambda case, device: (device.tap(TARGET, case.means[0]), device.press("Delete")),
        lambda case: case.keys("]", "Delete"),
        mode_deleted,
        needs_modes=True,
    ),
}
TARGETS_OF = {
    name: [target for target, scenario in TARGETS.items() if scenario.is_mixture or not gesture.needs_modes]
    for name, gesture in GESTURES.items()
}
CASES = [(device, target, name) for device in DEVICES for name in GESTURES for target in TARGETS_OF[name]]
# Every gesture is made once, and the devices and the targets take turns.
IN_TURN = [
    (device, TARGETS_OF[name][k % len(TARGETS_OF[name])], name)
    for k, (device, name) in enumerate(zip(cycle(DEVICES), GESTURES))
]


@pytest.fixture(scope="module")
def tab_for(browser, server):
    """One tab serves all of a device's cases. Its page has the stage and no curves, which would only slow them."""
    apps = {}

    def tab_for(device):
        if device not in apps:
            apps[device] = App(browser.new_context(**DEVICES[device][1]), server.url).open("data")
        return apps[device]

    yield tab_for
    for app in apps.values():
        app.page.context.close()
    assert not [problem for app in apps.values() for problem in app.problems]


def start(app, scenario):
    for _ in range(app.read("stage.hasSelection") + app.page.locator(".pv-panel:visible").count()):
        app.page.keyboard.press("Escape")
    app.stage.evaluate("({ stage }, query) => stage.send({ do: 'restore', page: 'data', query })", to_query(scenario))
    app.finished().stage.evaluate("(stage) => stage.scrollIntoView({ block: 'center' })")
    return Case(app, scenario, *app.read("stage.frames.map(({ scale }) => 1 / scale)"))


@pytest.mark.parametrize(("device", "target", "name"), matrix(CASES, usual=IN_TURN))
def test_gesture(tab_for, device, target, name):
    app, gesture, (pointer, _) = tab_for(device), GESTURES[name], DEVICES[device]
    case = start(app, TARGETS[target].changed(n=N, probe=PROBE, samples=0))
    if pointer:
        gesture.by_pointer(case, pointer(app))
    else:
        gesture.by_keyboard(case)
    gesture.check(case, app.scenario)


@pytest.mark.exhaustive
def test_arrow_keys_add_up_while_the_picture_is_still_being_computed(visit):
    def without_pictures(route):
        reply = route.fetch().json()
        reply["slots"] = {name: slot | {"digest": "", "picture": None} for name, slot in reply["slots"].items()}
        route.fulfill(json=reply)

    app = visit("data")
    case = start(app, Scenario(n=N, samples=0))
    app.page.route("**/live", without_pictures)
    for key in (".", *DOWN_KEYS):
        app.stage.press(key)
        app.answered()
    expect(app.page.locator(".pv-stale .pv-stage")).to_be_visible()
    app.page.unroute_all(behavior="wait")
    atom_moved(case, app.scenario)
