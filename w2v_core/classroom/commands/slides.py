"""The `w2v-slides` command: each class plan as one notebook to present, and as a plain web page."""

import argparse
import re
import sys
from pathlib import Path
from typing import Any

import nbformat

from w2v_core.classroom.copies import version_of
from w2v_core.classroom.drawing.deck import deck, has_slides, slide_type
from w2v_core.classroom.drawing.lesson_page import check_replaceable
from w2v_core.classroom.lessons import notebooks_in, read_lesson
from w2v_core.files import write_as_new, write_files

PLANS = {"class-50": "07", "class-90": None}  # and the lesson before which each one stops


def joined(sources: list[Path]) -> Any:
    """The slides of these lessons, with the code that they need."""
    notebook = nbformat.v4.new_notebook()
    for path in sources:
        lesson = read_lesson(path)
        if has_slides(lesson.cells):
            end = max(n for n, cell in enumerate(lesson.cells, 1) if slide_type(cell) != "skip")
            notebook.cells += [
                c for c in lesson.cells[:end] if c.cell_type == "code" or slide_type(c) != "skip"
            ]
            notebook.metadata = lesson.metadata
    if not notebook.cells:
        raise ValueError("None of those lessons has slides: run w2v-course to get the new ones.")
    for n, cell in enumerate(notebook.cells):
        cell.id = f"cell-{n}"
    return notebook


def write_slides(sources: list[Path], folder: Path) -> list[Path]:
    """An earlier notebook that differs may hold the teacher's edits, so it is kept."""
    sources = [path for path in sources if not re.search(r"_new(-\d+)?$|^class-\d", path.stem)]
    written = []
    for name, stop in PLANS.items():
        notebook = joined([path for path in sources if not stop or path.name < stop])
        web_page, path = folder / f"{name}.html", folder / f"{name}.ipynb"
        check_replaceable([web_page])
        write_files({web_page: [deck(f"word2vec: {name}", notebook.cells).encode()]})
        new = write_as_new(path, nbformat.writes(notebook).encode())
        if new.name != path.name and version_of(new) == version_of(path):
            new.unlink()
            new = path
        written += [new, web_page]
    return written


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="w2v-slides", description="Write the plans' slides.")
    parser.add_argument(
        "folder", nargs="?", type=Path, default="w2v-lessons", help="default: %(default)s"
    )
    parser.add_argument("--lessons", type=Path, help="a folder of your own edited lessons")
    options = parser.parse_args(arguments)
    try:
        written = write_slides(notebooks_in(options.lessons), options.folder.expanduser())
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    print(*(path.absolute() for path in written), sep="\n")
    print("Live: open a notebook in JupyterLab, run all its cells, and choose Start Deck.")
    print("With no kernel: open a page in a browser. Arrow keys turn slides, and N shows notes.")
