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
from collections.abc import Sequence
from importlib.machinery import PathFinder
from urllib.parse import urljoin

import js
import pyodide_js
from pyodide.ffi import JsException


def pyodide_wheels(name: str) -> dict[str, str]:
    """The addresses of one of Pyodide's packages and its dependencies, by the names imported."""
    package = getattr(pyodide_js.lockfile.packages, name.lower().replace("_", "-"))
    wheels = dict.fromkeys(package.imports, urljoin(pyodide_js.lockfileBaseUrl, package.file_name))
    for needed in package.depends:
        wheels |= pyodide_wheels(needed)
    return wheels


class Fetcher:
    """First in `sys.meta_path`. It finds no module itself, but puts it where it will be found."""

    def __init__(self, wheels: dict[str, str]) -> None:
        self.wheels = wheels

    def find_spec(self, name: str, path: Sequence[str] | None = None, *_: object) -> None:
        if name in self.wheels and not PathFinder.find_spec(name, path):
            self.fetch(urljoin(js.location.href, self.wheels[name]))

    def fetch(self, address: str) -> None:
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


sys.path[:] = [*filter(None, sys.path), ""]  # the learner's folder is slow to search: look last
sys.meta_path.insert(
    0, Fetcher(pyodide_wheels("matplotlib") | json.loads(os.environ["W2V_ON_DEMAND"]))
)
