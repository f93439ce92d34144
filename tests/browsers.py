"""A tablet in Chromium or in WebKit, Safari's engine, with one small face for both."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from tests.pupils import chromium, client

KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "Space": " "}


class Tablet:
    def wait(self, condition, seconds=20):
        """Until a JavaScript expression holds."""
        end = time.monotonic() + seconds
        while True:
            with suppress(Exception):  # the page may be loading
                if self.js(f"!!({condition})"):
                    return
            assert time.monotonic() < end, f"{condition}; the page says: {self.text()[-300:]}"
            time.sleep(0.05)

    def see(self, words):
        self.wait(f"document.body.innerText.includes({words!r})")

    def text(self, selector="body"):
        return self.js(f"document.querySelector({selector!r}).innerText")

    def ready(self):
        """Until a new page takes taps."""
        guard = "document.getElementById('guard')"
        self.wait(f"!{guard} || {guard}.hidden || getComputedStyle({guard}).visibility == 'hidden'")

    def tap(self, selector):
        self.wait(f"document.querySelector({selector!r})")
        self.ready()
        self.js(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        self.click(selector)

    def fill_in(self, name, numbers):
        self.js("document.getElementById('name').value = ''")
        self.tap("#name")
        self.press(*name)
        for number in numbers:
            self.tap(f'[name=pick][value="{number}"]')

    def filled(self):
        """The name and the ticks on the form."""
        self.wait("window.draft && document.getElementById('name')")
        ticks = self.js("[...document.querySelectorAll(':checked')].map(each => +each.value)")
        return self.js("document.getElementById('name').value"), sorted(ticks)

    def back(self):
        self._travel("history.back()")

    def forward(self):
        self._travel("history.forward()")

    def reload(self):
        self._travel("location.reload()")

    def _travel(self, how):
        self.js(f"(window.here = true, addEventListener('pagehide', () => here = false), {how}, 0)")
        self.wait("!window.here && document.readyState == 'complete' && document.body.innerText")


class ChromiumTablet(Tablet):
    def __init__(self, page):
        self.page, self.goto, self.js, self.click = page, page.goto, page.evaluate, page.click

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key) if key in KEYS else self.page.keyboard.type(key)


class WebKitTablet(Tablet):
    def __init__(self, driver, session):
        self.driver, self.session = driver, session

    def call(self, command, **details):
        reply = self.driver.post(f"{self.session}/{command}", json=details)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def goto(self, link):
        self.call("url", url=link)

    def js(self, expression):
        return self.call("execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        (element,) = self.call("element", using="css selector", value=selector).values()
        self.call(f"element/{element}/click")

    def press(self, *keys):
        for key in keys:
            steps = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
            self.call("actions", actions=[{"type": "key", "id": "keys", "actions": steps}])


@contextmanager
def chromium_tablet():
    with chromium() as browser:
        yield ChromiumTablet(browser.new_page())


@contextmanager
def webkit_tablet():
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("Debian's webkit2gtk-driver and xvfb are not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    options = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, **quiet) as process, client() as driver:
        try:
            sessions = f"http://127.0.0.1:{port}/session"
            for _try in range(200):
                with suppress(httpx.ConnectError):
                    reply = driver.post(sessions, json={"capabilities": {"alwaysMatch": options}})
                    break
                time.sleep(0.1)
            yield WebKitTablet(driver, f"{sessions}/{reply.json()['value']['sessionId']}")
        finally:
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.terminate()
