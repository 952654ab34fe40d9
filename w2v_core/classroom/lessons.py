"""Where the lessons are, and how one is read for publishing."""

import base64
import html
import mimetypes
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from w2v_core.classroom.widgets.cell_output import drop_live_widgets

IMAGE = re.compile(
    r"""(?P<before><img\b[^>]*?\bsrc=(?P<quote>["']))(?P<name>.*?)(?=(?P=quote))"""
    r"|(?P<markdown>!\[[^]]*\]\()(?P<link><[^>]*>|[^\s)]+)"
)


def lessons() -> list[Path]:
    """The lessons in order: inside the package when installed, beside it in a clone."""
    package = Path(__file__).resolve().parents[1]
    folder = package / "notebooks"
    return sorted((folder if folder.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def notebooks_in(folder: Path | None) -> list[Path]:
    """A teacher's own notebooks or, with no folder, the course's."""
    if folder is None:
        return lessons()
    found = sorted(p for p in folder.expanduser().glob("*.ipynb") if not p.name.startswith("."))
    if not found:
        raise ValueError(f"There are no notebooks in {folder}: try another folder.")
    return found


def read_lesson(path: Path) -> Any:
    """The notebook, fit to travel: its images are inside it, and its widgets are stills."""
    try:
        notebook = nbformat.read(path, as_version=4)
        drop_live_widgets(notebook)
    except (ValueError, AttributeError, LookupError, TypeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a whole notebook: save it again from Jupyter.") from None
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            pasted = cell.pop("attachments", {})
            cell.source = _with_images(cell.source, pasted, path.parent.resolve())
    return notebook


def title_of(path: Path, cells: Iterable[Any]) -> str:
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return heading[1] if heading else path.stem.replace("_", " ")


def _with_images(source: str, attachments: dict[str, Any], folder: Path) -> str:
    """Put pasted images, and those in the lessons' folder, into the text itself."""

    def embed(found: re.Match[str]) -> str:
        name = unquote(html.unescape((found["name"] or found["link"] or "").strip("<>")))
        if name.startswith("data:"):
            return found[0]
        if pasted := attachments.get(name.removeprefix("attachment:")):
            kind, data = next(iter(pasted.items()))
        else:
            path, kind = (folder / name).resolve(), mimetypes.guess_type(name)[0] or ""
            if not (kind.startswith("image/") and path.is_relative_to(folder) and path.is_file()):
                return found[0]
            data = base64.b64encode(path.read_bytes()).decode()
        address = html.escape(f"data:{kind};base64,{''.join(data.split())}")
        return (found["before"] or found["markdown"]) + address

    return IMAGE.sub(embed, source)
