"""Debian's Firefox and WebKit, which Playwright cannot drive, behind the same four operations."""

import base64
import json
import os
from contextlib import closing, contextmanager
from itertools import count

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.webkitgtk.service import Service
from websocket import create_connection

from tests.servers import HOST, TIMEOUT_SECONDS, Server, require

# Under remote control Firefox turns off updates and telemetry itself. These stop the rest.
OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}
TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


class FirefoxProcess(Server):
    ready = r"WebDriver BiDi listening on (ws://\S+)"

    def command(self):
        lines = [f"user_pref({json.dumps(it)}, {json.dumps(to)});" for it, to in OFFLINE.items()]
        (self.home / "user.js").write_text("\n".join(lines))
        self.environment = os.environ | {"HOME": str(self.home)}
        return [
            *(require("firefox-esr"), "--headless", "--no-remote"),
            *("--profile", str(self.home), "--remote-debugging-port", "0"),
        ]


class Firefox:
    """Speaks WebDriver BiDi, since Debian has no geckodriver."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        size = {"width": 375, "height": 667}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def go(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._tab, actions=[mouse])

    def screenshot(self):
        answer = self._send("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(answer["data"])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def firefox(folder):
    with FirefoxProcess(folder) as process:
        address = process.wait_for(process.ready)[1] + "/session"
        socket = create_connection(
            address, TIMEOUT_SECONDS, suppress_origin=True, http_no_proxy=[HOST]
        )
        with closing(socket):
            yield Firefox(socket)


class Xvfb(Server):
    ready = r"(?m)^(\d+)$"

    def command(self):
        return [
            require("Xvfb"),
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "800x900x24",
        ]


class WebKit:
    """WebKitGTK, which shares its layout, SVG and scripting with Safari."""

    def __init__(self, driver):
        self._driver = driver
        driver.set_window_size(450, 750)

    def go(self, url):
        self._driver.get(url)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return ({expression})")

    def click(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def screenshot(self):
        # It copies the last frame that it drew, which may be older than the last change.
        self._driver.execute_async_script(TWO_FRAMES)
        return self._driver.get_screenshot_as_png()


@contextmanager
def webkit(folder):
    program = require("WebKitWebDriver")
    with Xvfb(folder) as screen:
        display = {"DISPLAY": f":{screen.wait_for(screen.ready)[1]}", "HOME": str(screen.home)}
        with webdriver.WebKitGTK(service=Service(program, env=os.environ | display)) as driver:
            yield WebKit(driver)
        screen.stop()
