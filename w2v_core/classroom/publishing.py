"""What the commands that publish notebooks share: which notebooks, and their places on GitHub."""

import argparse
import re
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from w2v_core.classroom.drawing.deck import slide_type
from w2v_core.classroom.lessons import notebooks_in, read_lesson

COLAB_FOLDER = "colab"
ADDRESS = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)"
    r"(?P<name>[\w-]+/[\w.-]+?)(?:\.git)?(?:/tree/(?P<branch>[\w./-]+?))?/?",
    re.ASCII | re.IGNORECASE,
)


class Repository(NamedTuple):
    name: str  # owner/name
    branch: str

    @property
    def address(self) -> str:
        return f"https://github.com/{self.name}"

    def on_colab(self, notebook: str) -> str:
        path = f"{self.name}/blob/{self.branch}/{COLAB_FOLDER}/{quote(notebook)}"
        return f"https://colab.research.google.com/github/{path}"


def repository(address: str) -> Repository:
    if not (found := ADDRESS.fullmatch(address.strip())):
        raise argparse.ArgumentTypeError(
            f"{address!r} is not a repository on GitHub, the only host that Colab opens: "
            "try https://github.com/OWNER/NAME, with /tree/BRANCH if the branch is not main."
        )
    return Repository(found["name"], found["branch"] or "main")


def for_students(path: Path) -> Any:
    """The notebook without the teacher's notes."""
    notebook = read_lesson(path)
    notebook.cells = [cell for cell in notebook.cells if slide_type(cell) != "notes"]
    return notebook


def add_choice_of_notebooks(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lessons", type=Path, help="a folder of your own edited lessons")
    parser.add_argument(
        "--homework", type=Path, help="the folder of w2v-homework make: adds its students' files"
    )


def chosen_notebooks(options: argparse.Namespace) -> list[Path]:
    homework = notebooks_in(options.homework / "students") if options.homework else []
    chosen = {path.name: path for path in [*notebooks_in(options.lessons), *homework]}
    for path in chosen.values():
        if re.search(rb"### BEGIN (SOLUTION|HIDDEN TESTS)", path.read_bytes()):
            raise ValueError(f"{path} holds homework solutions: publish the students' copy.")
    return list(chosen.values())
