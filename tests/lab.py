"""A real JupyterLab, started by `w2v-course` on loopback and driven through Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


class Lab:
    def __init__(self, browser, folder, address, token):
        self.browser, self.folder, self.address, self.token = browser, folder, address, token
        self.page = None

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.address}/api/{path}", None, headers, method=method)
        with urllib.request.urlopen(request) as response:
            return json.loads(response.read() or "null")

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")

    def address_of(self, name):
        path = f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}" if name else ""
        return f"{self.address}/{path}?token={self.token}"

    def open(self, name="", height=720):
        """Open a lesson in a new page, or with no name whatever the launcher opens."""
        if self.page:
            self.page.close()
            self.stop_kernels()
        self.page = self.browser.new_page(viewport={"width": 1280, "height": height})
        self.page.goto(self.address_of(name))
        self.wait_for_kernel()
        return self.page

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext"
            "?.session?.kernel?.status == 'idle'"
        )

    def command(self, name, **arguments):
        script = """([name, args]) => new Promise((done, fail) => {
            jupyterapp.commands.execute(name, args).then(() => done(), fail)
            setTimeout(() => fail(new Error(name + ' timed out')), 120_000)
        })"""
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cell(self, index):
        self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")

    def write_notebook(self, *cells):
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def run_code(self, *cells):
        """Run these cells in a new notebook, and return their output areas."""
        self.open(self.write_notebook(*cells))
        self.run_all()
        return [self.page.locator(".jp-Cell-outputArea").nth(n) for n in range(len(cells))]


def slider(area, label):
    return area.locator(".widget-slider", has_text=label).locator(".noUi-handle")


def menu(area, label):
    return area.locator(
        ".widget-dropdown:visible", has=area.page.get_by_text(label, exact=True)
    ).locator("select")


def button(area, label):
    return area.get_by_role("button", name=label, exact=True)


def use_every_control(page):
    """In any front end: move each slider and menu, and press each button. Returns how many."""
    used = 0
    for panel in page.locator(".w2v-panel").all():
        picture = panel.locator("> .widget-html").last
        kinds = "select, .noUi-handle, .ui-slider-handle, .widget-button:not(.w2v-idle)"
        panel.scroll_into_view_if_needed()
        for control in reversed(panel.locator(kinds).element_handles()):
            before = picture.element_handle().evaluate_handle("e => [e, e.innerHTML]")
            if not (control.is_visible() and _use(control)):
                continue
            page.wait_for_function("([e, old]) => e.innerHTML != old", arg=before)
            expect(picture).not_to_contain_text("Training…")
            expect(picture).not_to_contain_text("Error")
            if button(panel, "Pause").count():
                button(panel, "Pause").click()
                expect(button(panel, "Play")).to_be_visible()
            used += 1
    return used


def _use(control):
    if control.evaluate("e => e.matches('select')"):
        index, count = control.evaluate("e => [e.selectedIndex, e.length]")
        return count > 1 and control.select_option(index=(index + 1) % count)
    if control.evaluate("e => e.matches('button')"):
        return "w2v-idle" not in control.get_attribute("class") and not control.click()
    at_start = "e => e.ariaValueNow ? +e.ariaValueNow == +e.ariaValueMin : e.style.left == '0%'"
    return not control.press("ArrowRight" if control.evaluate(at_start) else "ArrowLeft")


@contextlib.contextmanager
def running_lab(scratch: Path, *options, whole_pages=True):
    """With `whole_pages`, cells are drawn even while they are off the screen."""
    drawing = {"notebook-extension/tracker": {"windowingMode": "none"}} if whole_pages else {}
    for name, values in (SETTINGS | drawing).items():
        file = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    command = [shutil.which("w2v-course", path=Path(sys.executable).parent), scratch / "lessons"]
    command += ["--expose-app-in-browser", *options]
    command += ["--LabApp.extension_manager=readonly"]  # the default one asks PyPI for a list
    with running_server(scratch, command) as lab:
        yield lab


@contextlib.contextmanager
def running_server(scratch: Path, command, **variables):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    environment = (
        os.environ
        | variables
        | {
            "JUPYTER_TOKEN": token,
            "JUPYTER_CONFIG_DIR": str(scratch / "config"),
            "JUPYTER_DATA_DIR": str(scratch / "data"),
            "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
        }
    )
    command = [*command, "--no-browser", "--port", str(port), "--ip=127.0.0.1"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    with (scratch / "server.log").open("w") as log, sync_playwright() as playwright:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            lab = Lab(browser, scratch / "lessons", f"http://127.0.0.1:{port}", token)
            for _ in range(300):
                with contextlib.suppress(OSError):
                    lab.api("status")
                    break
                time.sleep(0.1)
            else:
                raise RuntimeError((scratch / "server.log").read_text())
            expect.set_options(timeout=20_000)
            yield lab
        finally:
            server.terminate()
            server.wait(30)
