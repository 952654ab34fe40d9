"""The browser edition, served under a sub-path on loopback and used through Chromium."""

import contextlib
import functools
import http.server
import threading
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.lab import CHROMIUM, QUIET
from w2v_core.classroom.commands import site

ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}


class Website:
    def __init__(self, browser, root, pyodide):
        self.browser, self.folder, self.pyodide = browser, root / "my course", pyodide
        self.served, self.address = [], ""

    def build(self, *options):
        site.main([str(self.folder), "--pyodide", str(self.pyodide), *map(str, options)])

    @contextlib.contextmanager
    def visit(self, **device):
        """A page in a browser that has an empty cache and no stored work."""
        self.served.clear()
        with self.browser.new_context(**device) as context:
            yield context.new_page()

    def press_run(self, page, stem):
        page.goto(f"{self.address}/{stem}.html")
        page.get_by_role("link", name="Run this lesson").click()

    def run(self, page, stem):
        self.press_run(page, stem)
        wait_until_ready(page)


def wait_until_ready(page):
    ready = "document.querySelector('#w2v-bar')?.textContent.includes('Ready')"
    page.wait_for_function(ready, polling=100, timeout=240_000)


@contextlib.contextmanager
def serving(root: Path, pyodide):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def copyfile(self, source, output):
            website.served.append(Path(getattr(source, "name", "")))
            with contextlib.suppress(ConnectionError):
                super().copyfile(source, output)

    handler = functools.partial(Handler, directory=root)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, ONLY_LOOPBACK])
        website = Website(browser, root, pyodide)
        website.address = f"http://127.0.0.1:{server.server_port}/my%20course"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        expect.set_options(timeout=20_000)
        try:
            yield website
        finally:
            server.shutdown()
