"""Building the JupyterLite application in which the lessons run."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from w2v_core.classroom.browser.wheels import pack_wheels

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager")  # and none of the teacher's others
FROM_WORKER = "../../../../"  # the kernel runs from extensions/KERNEL/static
WAY_BACK = """<nav style="position:fixed;inset:auto 0 0;z-index:9;padding:12px;background:white;
color:black;font:14px sans-serif"><a href="../../index.html"><u>All lessons</u></a>. Deleting a
lesson here removes your edits, and puts the original back.</nav>"""
SCRIPT = Path(__file__).with_name("running_lesson.js")


def build_lite(folder: Path, notebooks: Mapping[str, Any], pyodide: Path | None) -> None:
    """Write the application, and these notebooks, into a new folder."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        (source / "files").mkdir()
        for name, notebook in notebooks.items():
            (source / "files" / name).write_text(json.dumps(notebook))  # it wants unsplit lines
        at_start, on_demand = pack_wheels(source / "wheels")
        address = {
            wheel: FROM_WORKER + wheel.relative_to(source).as_posix()
            for wheel in [*at_start, *on_demand.values()]
        }
        later = {name: address[wheel] for name, wheel in on_demand.items()}
        page = _page_settings([address[wheel] for wheel in at_start], later, bool(pyodide))
        (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": page}))
        (source / "jupyter_lite_config.json").write_text(json.dumps(_build_settings(folder)))
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=source, capture_output=True, errors="replace")
        if done.returncode:
            raise ValueError(f"JupyterLite could not build the site:\n{done.stderr[-2000:]}")
        shutil.copytree(source / "wheels", folder / "wheels")
    if pyodide:
        shutil.copytree(pyodide, folder / "pyodide")
    script = Path(shutil.copy(SCRIPT, folder / "notebooks"))
    fresh = hashlib.sha256(script.read_bytes()).hexdigest()[:8]
    with (folder / "notebooks" / "index.html").open("a", encoding="utf-8") as index:
        index.write(f'<script type="module" src="{script.name}?{fresh}"></script>')
    with (folder / "tree" / "index.html").open("a", encoding="utf-8") as index:
        index.write(WAY_BACK)


def _build_settings(folder: Path) -> dict[str, Any]:
    places = [Path(place) for place in jupyter_path("labextensions")]
    extensions = [next(str(p / name) for p in places if (p / name).is_dir()) for name in EXTENSIONS]
    return {
        "LiteBuildConfig": {
            "output_dir": str(folder),
            "apps": ["notebooks", "tree", "edit"],
            "ignore_sys_prefix": True,
            "federated_extensions": extensions,
            "no_sourcemaps": True,
        }
    }


def _page_settings(at_start: list[str], later: dict[str, str], hosted: bool) -> dict[str, Any]:
    kernel: dict[str, Any] = {
        "loadPyodideOptions": {
            "packages": ["micropip", "ipython", "numpy", "regex", *at_start],
            "env": {"W2V_ON_DEMAND": json.dumps(later), "PYTHONSAFEPATH": "1"},
        }
    }
    if hosted:
        kernel |= {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    return {
        "appName": "word2vec",
        "appUrl": "./tree",
        "faviconUrl": "./notebooks/favicon.ico",
        "exposeAppInBrowser": True,
        "disabledExtensions": ["@jupyter-notebook/notebook-extension:tab-icon"],  # not built
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
            "@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineWrap": True}},
        },
    }
