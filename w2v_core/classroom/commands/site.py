"""The `w2v-site` command: the course as a static website, whose lessons run in the browser."""

import argparse
import json
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from w2v_core.classroom.browser.lite import build_lite
from w2v_core.classroom.browser.pages import APP, Lesson, site_pages
from w2v_core.classroom.copies import version_of
from w2v_core.classroom.drawing.lesson_page import check_replaceable, is_exported, page_name
from w2v_core.classroom.publishing import (
    Repository,
    add_choice_of_notebooks,
    chosen_notebooks,
    for_students,
    repository,
)
from w2v_core.files import write_files

KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
VERSIONS = "versions.json"  # of each lesson. It also marks the application's folder as ours


def write_site(
    sources: list[Path], folder: Path, pyodide: Path | None, home: Repository | None
) -> None:
    """An earlier site in the folder is replaced, once the new one is built. Other files stay."""
    lessons = [Lesson(path, for_students(path)) for path in sources]
    pages = {folder / name: html for name, html in site_pages(lessons, home).items()}
    check_replaceable(pages)
    app = folder / APP
    if app.exists() and not (app / VERSIONS).exists():
        raise ValueError(f"{app} exists and was not written by w2v-site: try another folder.")
    versions = {lesson.path.name: version_of(lesson.path) for lesson in lessons}
    for path, notebook in lessons:
        notebook.metadata.kernelspec = KERNELSPEC  # whatever the teacher's own kernel is called
        notebook.metadata.w2v_version = versions[path.name]
    earlier = json.loads((app / VERSIONS).read_bytes()) if app.exists() else {}

    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".w2v-", dir=folder) as scratch:
        built = Path(scratch, APP).absolute()
        runnable = {lesson.path.name: lesson.notebook for lesson in lessons if not lesson.lacks}
        build_lite(built, runnable, pyodide)
        (built / VERSIONS).write_text(json.dumps(versions))
        write_files({path: [html.encode()] for path, html in pages.items()})
        if app.exists():
            shutil.move(app, Path(scratch, "old"))
        shutil.move(built, app)
    (folder / ".nojekyll").touch()  # or GitHub Pages leaves out names that start with _
    earlier_pages = {folder / page_name(Path(name).stem) for name in earlier}
    for withdrawn in earlier_pages - set(pages):
        if withdrawn.exists() and is_exported(withdrawn):
            withdrawn.unlink()


def pyodide_in(given: str) -> Path:
    for folder in Path(given).expanduser(), Path(given, "pyodide").expanduser():
        if (folder / "pyodide.mjs").is_file() and (folder / "pyodide-lock.json").is_file():
            return folder
    raise argparse.ArgumentTypeError(
        f"there is no pyodide.mjs with its lock file in {given}: give an unpacked Pyodide release."
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="w2v-site", description="Write the course as a website that any file host can serve."
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--pyodide", type=pyodide_in, metavar="FOLDER", help="host this copy of Pyodide too"
    )
    parser.add_argument(
        "--repository", type=repository, metavar="ADDRESS", help="as given to w2v-colab: adds links"
    )
    add_choice_of_notebooks(parser)
    options = parser.parse_args(arguments)
    if not find_spec("jupyterlite_pyodide_kernel"):
        sys.exit("w2v-site needs JupyterLite: in your clone, run pip install -e '.[site]'.")
    folder = options.folder.expanduser()
    try:
        write_site(chosen_notebooks(options), folder, options.pyodide, options.repository)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    print(f"The site is in {folder}. To try it, serve it, and open http://127.0.0.1:8000:")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{folder}"')
