"""A mouse and a finger with the same methods. A place is a plane and a point of it, since a tap may scroll the page."""

import time

import numpy as np

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "device_scale_factor": 3}


class Mouse:
    def __init__(self, app):
        self.app, self.mouse = app, app.page.mouse

    def press(self, name):
        self.app.press(name)

    def tap(self, plane, point):
        self.mouse.click(*self.app.pixel(plane, point))
        self.app.answered()

    def double_tap(self, plane, point):
        self.mouse.dblclick(*self.app.pixel(plane, point))

    def stroke(self, plane, point, shift):
        """`shift` is in the stage's own pixels, which it magnifies."""
        start = self.app.pixel(plane, point)
        self.app.drag(start, start + magnified(self.app, shift))

    drag = pan = stroke

    def zoom(self, plane, point, factor):
        self.mouse.move(*self.app.pixel(plane, point))
        self.mouse.wheel(0, -np.log(factor) / 0.0015)
        self.app.page.wait_for_function("!document.querySelector('[data-testid=stage]').stage.isPointerDown")


class Finger:
    def __init__(self, app):
        self.app = app

    def press(self, name):
        self.app.page.get_by_role("button", name=name, exact=True).first.tap()
        self.app.answered()

    def tap(self, plane, point):
        self.app.page.touchscreen.tap(*self.app.pixel(plane, point))
        self.app.answered()

    def double_tap(self, plane, point):
        self.app.page.wait_for_timeout(700)  # Otherwise Chromium may count these taps together with the last test's.
        x, y = self.app.pixel(plane, point)
        screen = self.app.page.context.new_cdp_session(self.app.page)
        now = time.time()
        for k, fingers in enumerate(2 * [[{"x": x, "y": y}], []]):  # with their times, since the machine may be slow
            touch = {"type": "touchStart" if fingers else "touchEnd", "touchPoints": fingers}
            screen.send("Input.dispatchTouchEvent", touch | {"timestamp": now + 0.06 * k})

    def stroke(self, plane, point, shift):
        start = self.app.pixel(plane, point)
        swipe(self.app, (start, start + magnified(self.app, shift)))

    def drag(self, plane, point, shift):
        """What has not been tapped first only scrolls the page."""
        self.tap(plane, point)
        self.stroke(plane, point, shift)

    def pan(self, plane, point, shift):
        starts = np.add(self.app.pixel(plane, point), [(-30, 0), (30, 0)])
        swipe(self.app, *zip(starts, starts + magnified(self.app, shift), strict=True))

    def zoom(self, plane, point, factor):
        middle, spread = self.app.pixel(plane, point), np.array([(-60, 0), (60, 0)])
        swipe(self.app, *zip(middle + spread, middle + factor * spread, strict=True))


def magnified(app, shift):
    return np.multiply(shift, app.read("stage.zoom"))


def swipe(app, *paths, moves=6):
    """Each path is one finger's first and last pixel."""
    screen = app.page.context.new_cdp_session(app.page)
    for k, share in enumerate([*np.linspace(0, 1, moves + 1), 1]):
        points = [np.add(start, share * np.subtract(end, start)) for start, end in paths]
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove" if k else "touchStart", "touchPoints": fingers})
    app.page.wait_for_timeout(100)  # at rest, so that the page does not glide on
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    app.answered()
