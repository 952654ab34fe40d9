"""A learner's copies of the lessons: kept up to date, and never at the cost of an edit."""

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from w2v_core.classroom.lessons import lessons
from w2v_core.files import is_write_protected, write_as_new, write_files

RECORD = ".w2v-course.json"  # in the learner's folder: the versions given so far, by file name
FIRST_RELEASE = Path(__file__).with_name("first_release.json")  # 0.1.0 kept no such record


def version_of(path: Path) -> str | None:
    """A fingerprint of the cells, which running and saving do not change. None if unreadable."""
    try:
        cells = [
            [
                cell["cell_type"],
                "".join(cell["source"]),
                *map(cell["metadata"].get, ["tags", "slideshow"]),
            ]
            for cell in json.loads(path.read_bytes())["cells"]
            if "".join(cell["source"])  # Shift + Enter on the last cell adds an empty one
        ]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]


def update_copies(folder: Path) -> Iterator[tuple[str, str]]:
    """Bring each lesson up to date. Yields "copied", "updated" or "beside", with a file's name."""
    first, record = json.loads(FIRST_RELEASE.read_bytes()), _read_record(folder / RECORD)
    for lesson in lessons():
        copy, newest = folder / lesson.name, version_of(lesson)
        given = record.get(lesson.name, first.get(lesson.name, []))
        theirs, content = version_of(copy), lesson.read_bytes()
        if not os.path.lexists(copy):
            write_files({copy: [content]})
            yield "copied", copy.name
        elif theirs != newest and theirs in given and _is_replaceable(copy):
            write_files({copy: [content]})
            yield "updated", copy.name
        elif theirs != newest and newest not in given:
            beside = copy.with_stem(f"{copy.stem}_new")
            yield "beside", write_as_new(beside, content).name
        if newest not in given:
            record[lesson.name] = [*given, newest]
            write_files({folder / RECORD: [json.dumps(record, indent=1).encode()]})


def _is_replaceable(copy: Path) -> bool:
    return not (copy.is_symlink() or is_write_protected(copy))


def _read_record(path: Path) -> dict[str, list[str | None]]:
    """Without it every copy counts as edited, so nothing can be lost."""
    try:
        return {name: list(versions) for name, versions in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}
