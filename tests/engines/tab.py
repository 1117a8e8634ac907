"""The board in a Selenium tab: the few things that tests/browser/app.py does with Playwright."""

import os
from pathlib import Path

from selenium.common import TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.app import PIXEL

TIMEOUT = 90  # seconds
STAGE = "document.querySelector('[data-testid=stage]').stage"
ANSWERED = "document.querySelector(':root:not([data-address-behind]) :is([data-state=idle], [data-state=working])')"
# WebKit's driver has no log to read, so the page keeps one. An error before this runs leaves the board empty.
NOTE_ERRORS = """window.errors ??= [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
addEventListener("securitypolicyviolation", ({ blockedURI }) => errors.push(`refused: ${blockedURI}`));"""


class Tab:
    def __init__(self, driver):
        self.driver, self.errors = driver, []

    def open(self, url):
        self.leave()
        self.driver.get(url)
        self.driver.execute_script(NOTE_ERRORS)
        return self.until("true")

    def leave(self):
        """Adds the page's errors to `errors`."""
        self.errors += self.read("window.errors ?? []")
        self.driver.get("about:blank")

    def read(self, expression):
        """Of JavaScript, in which `stage()` is the first figure with planes."""
        return self.driver.execute_script(f"const stage = () => {STAGE}; return {expression}")

    def until(self, expression):
        """It is true, and every edit has been answered. Slow curves may still be coming."""
        is_true = f"Boolean({ANSWERED} && ({expression}))"
        try:
            WebDriverWait(self.driver, TIMEOUT, 0.1).until(lambda _: self.read(is_true))
        except TimeoutException:
            self.screenshot("timeout")
            raise AssertionError(
                f"{expression} stayed false at {self.read('[location.href, window.errors]')}"
            ) from None
        return self

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def slider(self, name):
        return self.find(f"input[type=range][aria-label='{name}']")

    def press(self, name):
        self.driver.find_element(By.XPATH, f"//button[normalize-space()='{name}' or @aria-label='{name}']").click()
        return self

    def point(self, plane, *points):
        """Moves the mouse to a point of a plane. With more points, it drags through them."""
        first, *rest = [[round(x) for x in self.read(f"({PIXEL})([{plane}, {list(point)}])")] for point in points]
        chain = ActionChains(self.driver, duration=50)
        mouse = chain.w3c_actions.pointer_action.move_to_location(*first)
        if rest:
            mouse.pointer_down()
            for pixel in rest:
                mouse.move_to_location(*pixel)
            mouse.pointer_up()
        chain.perform()
        return self

    def screenshot(self, name):
        """Kept in the folder that PUSHVIZ_SCREENSHOTS names, for people to look at."""
        if folder := os.environ.get("PUSHVIZ_SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"{self.driver.name.lower()}-{name}.png")
