"""The `w2v-colab` command: copies of the lessons that open in Colab and install the package."""

import argparse
import re
import sys
from pathlib import Path
from urllib.parse import unquote

import nbformat

from w2v_core.classroom.lessons import title_of
from w2v_core.classroom.publishing import (
    COLAB_FOLDER,
    Repository,
    add_choice_of_notebooks,
    chosen_notebooks,
    for_students,
    repository,
)
from w2v_core.files import write_files

SIGNATURE = "w2v-colab"
SET_UP = """\
# Run this first. It installs the course's package, once for each Colab session.
import importlib.util
import sys

if not importlib.util.find_spec("w2v_core"):
    %pip install --quiet --no-warn-conflicts {requirement}
    for name in [name for name in sys.modules if name.startswith("chardet")]:
        del sys.modules[name]  # Colab may have loaded the older one"""
KEEP = "*To keep your answers, choose File → Save a copy in Drive.*"
MENUS = {
    "Run → Run All Cells": "Runtime → Run all",
    "Run → Restart Kernel and Run All Cells": "Runtime → Restart session and run all",
}


def for_colab(path: Path, home: Repository) -> tuple[str, str]:
    """A lesson's title, and its copy for Colab."""
    notebook = for_students(path)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(
                r"(?<=\]\()(?:\./)?([^/:()]+\.ipynb)",
                lambda found: home.on_colab(unquote(found[1])),
                cell.source,
            )
    requirement = f"git+{home.address}@{home.branch}"
    notebook.cells[:0] = [
        nbformat.v4.new_markdown_cell(KEEP, id="colab-keep"),
        nbformat.v4.new_code_cell(SET_UP.format(requirement=requirement), id="colab-set-up"),
    ]
    notebook.metadata.generator = SIGNATURE
    text = nbformat.writes(notebook)
    for ours, colabs in MENUS.items():
        text = text.replace(ours, colabs)
    return title_of(path, notebook.cells), text


def write_copies(sources: list[Path], folder: Path, home: Repository) -> None:
    files, index = {}, f"<!-- {SIGNATURE} -->\n# Open a lesson in Colab\n\n"
    for path in sources:
        title, files[folder / path.name] = for_colab(path, home)
        plain = re.sub(r"([][<>*_`$\\])", r"\\\1", title)
        index += f"- [{plain}]({home.on_colab(path.name)})\n"
    files[folder / "README.md"] = index
    for path in files:
        if path.exists() and SIGNATURE.encode() not in path.read_bytes():
            raise ValueError(f"{path} was not written by w2v-colab: move it away first.")
    write_files({path: [text.encode()] for path, text in files.items()})


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="w2v-colab",
        description=f"In a clone of the course, write {COLAB_FOLDER}/, with lessons for Colab.",
    )
    parser.add_argument("repository", type=repository, help="your public copy's GitHub address")
    add_choice_of_notebooks(parser)
    options = parser.parse_args(arguments)
    try:
        write_copies(chosen_notebooks(options), Path(COLAB_FOLDER), options.repository)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    home = options.repository
    print(f"Commit {COLAB_FOLDER}/ and push it to the branch {home.branch}. Then give students")
    print(f"{home.address}/tree/{home.branch}/{COLAB_FOLDER}")
