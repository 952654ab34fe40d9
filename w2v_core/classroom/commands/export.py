"""The `w2v-export` command: the lessons as linked web pages that need no kernel and no network."""

import argparse
import sys
from pathlib import Path

from w2v_core.classroom.drawing.lesson_page import (
    ALL_LESSONS,
    check_replaceable,
    lesson_body,
    page,
    page_name,
)
from w2v_core.classroom.lessons import notebooks_in, title_of
from w2v_core.classroom.publishing import for_students
from w2v_core.files import write_files


def export(sources: list[Path], folder: Path) -> None:
    """Write each lesson's page, replacing only its own. With no index, the first is that too."""
    pages = {}
    for lesson in sources:
        cells = for_students(lesson).cells
        body = f"<nav>{ALL_LESSONS}</nav>" + lesson_body(lesson, cells, lambda cell: None)
        pages[folder / page_name(lesson.stem)] = page(title_of(lesson, cells), body)
    pages.setdefault(folder / "index.html", next(iter(pages.values())))
    check_replaceable(pages)
    write_files({path: [html.encode()] for path, html in pages.items()})


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="w2v-export", description="Export the course as web pages."
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default="w2v-pages", help="default: %(default)s"
    )
    parser.add_argument("--lessons", type=Path, help="a folder of your own edited lessons")
    options = parser.parse_args(arguments)
    try:
        export(notebooks_in(options.lessons), options.folder)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    print(f"Open {(options.folder / 'index.html').absolute()}")
