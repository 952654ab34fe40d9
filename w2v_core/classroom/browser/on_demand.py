"""Runs in the browser, as the kernel starts: fetches a large package when it is first imported.

Pyodide's own loader must be awaited, and an import statement cannot wait. A worker may make
blocking requests, though, and installing a wheel is only unzipping it.
"""

import importlib
import io
import json
import os
import sys
import sysconfig
import zipfile
from urllib.parse import urljoin

import js
import pyodide_js
from pyodide.ffi import JsException

FROM_PYODIDE = {"matplotlib": "matplotlib", "PIL": "pillow"}  # by the name that is imported


class Fetcher:
    """First in `sys.meta_path`. It finds no module itself, but puts it where it will be found."""

    def __init__(self, own: dict[str, str]) -> None:
        self.own = {name: urljoin(js.location.href, address) for name, address in own.items()}
        self.fetched: set[str] = set()

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.own:
            self.fetch(self.own[name])
        elif name in FROM_PYODIDE:
            self.fetch_package(FROM_PYODIDE[name])

    def fetch_package(self, name: str) -> None:
        package = getattr(pyodide_js.lockfile.packages, name)
        if not hasattr(pyodide_js.loadedPackages, package.name):
            for needed in package.depends:
                self.fetch_package(needed.lower().replace("_", "-"))
            self.fetch(urljoin(pyodide_js.lockfileBaseUrl, package.file_name))

    def fetch(self, address: str) -> None:
        if address in self.fetched:
            return
        request = js.XMLHttpRequest.new()
        request.open("GET", address, False)
        request.responseType = "arraybuffer"
        try:
            request.send()
            wheel = zipfile.ZipFile(io.BytesIO(request.response.to_bytes()))
        except (JsException, zipfile.BadZipFile):
            raise ConnectionError(
                f"{address.rpartition('/')[2]} could not be fetched: check that you are online, "
                "and run the cell again or reload the page."
            ) from None
        wheel.extractall(sysconfig.get_path("purelib"))
        importlib.invalidate_caches()
        self.fetched.add(address)


sys.path[:] = [*filter(None, sys.path), ""]  # the learner's folder is slow to search: look last
sys.meta_path.insert(0, Fetcher(json.loads(os.environ["W2V_ON_DEMAND"])))
