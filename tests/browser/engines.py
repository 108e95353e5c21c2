"""WebKit and Firefox, as the system has them. Playwright drives only builds of its own."""

import os
import subprocess
from contextlib import contextmanager
from unittest.mock import patch

from marionette_driver.marionette import Marionette
from selenium.webdriver import WebKitGTK, WebKitGTKService

from clients.services import free_port
from clients.waiting import wait_until
from scripts.programs import FIREFOX, WEBKIT, XVFB
from tests.support.services import require

# With no names to look up and no proxy, Firefox reaches nothing but the test's own address.
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}
# The middle of the window is clear of the banner and the bottom bar.
IS_READY = """const control = document.querySelector(arguments[0]);
    if (!control?.offsetWidth || control.disabled) return false;
    control.scrollIntoView({ block: "center" });
    // A card that is sliding to its place may pass over the control.
    const isSliding = (each) => each.effect.target.matches(".card") && !each.animationName;
    const isInTheWay = (each) => isSliding(each) || each.effect.target.contains(control);
    return !document.getAnimations().some(isInTheWay);"""


class Window:
    """What Selenium and Marionette both do."""

    def __init__(self, driver, go, run):
        self._driver = driver
        self.go = go
        self.run = run

    def wait_for(self, selector):
        is_there = "return document.querySelector(arguments[0]) !== null"
        self._wait_until(is_there, selector)

    def click(self, selector):
        self._control(selector).click()

    def type(self, selector, text):
        self._control(selector).send_keys(text)

    def _control(self, selector):
        self._wait_until(IS_READY, selector)
        return self._driver.find_element("css selector", selector)

    def _wait_until(self, script, selector):
        try:
            wait_until(lambda: self.run(script, selector), selector)
        except TimeoutError as error:
            error.add_note(self.run("return `${location} shows:\\n${document.body.innerText}`"))
            raise


@contextmanager
def webkit(size, folder):
    program = require(WEBKIT)
    # Selenium must fetch no driver and send no statistics.
    quiet = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "*"}
    with _screen() as display, patch.dict(os.environ, quiet):
        private = {"DISPLAY": display, "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with WebKitGTK(service=WebKitGTKService(str(program), env=os.environ | private)) as driver:
            driver.set_window_size(**size)
            yield Window(driver, driver.get, driver.execute_script)


@contextmanager
def firefox(size, folder):
    driver = Marionette(
        bin=str(require(FIREFOX)),
        port=free_port(),
        headless=True,
        prefs=OFFLINE,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(**size)

        def run(script, *arguments):
            return driver.execute_script(script, arguments, sandbox=None)

        yield Window(driver, driver.navigate, run)
    finally:
        driver.cleanup()


@contextmanager
def _screen():
    command = [require(XVFB), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
