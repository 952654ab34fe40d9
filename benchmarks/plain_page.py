"""A page in Chromium that can run a script, and that nothing watches.

Playwright has the browser report each WebSocket message, and passes it through two more processes.
On a small machine that slows the widget being timed. A learner's browser does no such thing.
"""

import contextlib
import json
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

import websocket

from tests.lab import CHROMIUM, QUIET


class PlainPage:
    """`goto` and `evaluate`, as Playwright has them, over Chromium's DevTools protocol."""

    def __init__(self, socket):
        self.socket = socket
        size = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (reply := json.loads(self.socket.recv())):
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            raise RuntimeError(reply)
        return reply["result"]

    def goto(self, address):
        self.send("Page.navigate", url=address)

    def evaluate(self, script):
        reply = self.send(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        return reply["result"].get("value")


@contextlib.contextmanager
def plain_page():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = [
            "--headless",
            "--no-sandbox",
            "--no-first-run",
            "--disable-dev-shm-usage",
            *QUIET,
        ]
        options += ["--window-size=1280,900", "--remote-debugging-port=0"]
        command = [CHROMIUM, *options, f"--user-data-dir={profile}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                yield PlainPage(_connection(Path(profile)))
            finally:
                browser.terminate()


def _connection(profile):
    for _ in range(300):
        with contextlib.suppress(OSError, ValueError):  # it is still starting
            port, _ = (profile / "DevToolsActivePort").read_text().split()
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/json") as reply:
                (page,) = (target for target in json.load(reply) if target["type"] == "page")
            return websocket.create_connection(page["webSocketDebuggerUrl"], suppress_origin=True)
        time.sleep(0.1)
    raise RuntimeError("Chromium did not start.")
