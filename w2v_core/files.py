"""The one way to find a file, and the one way to write one."""

import itertools
import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

type FilePath = str | os.PathLike[str]


def checked_file(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"A {type(path).__name__} is not a path: try a name such as 'novel.txt'.")
    file = Path(path).expanduser()
    if not os.path.isfile(file):
        problem = "is a folder" if os.path.isdir(file) else "does not exist"
        raise ValueError(f"{str(file.absolute())[:500]} {problem}: give the path of a file.")
    return file


def write_files(contents: Mapping[Path, Iterable[bytes]]) -> None:
    """Write all of these files or none. Each is drafted beside its place, and then renamed.

    A file that is replaced keeps its permissions, and a write-protected one is refused.
    """
    places = [_checked_place(path) for path in contents]
    with ExitStack() as tidy_up:
        drafts = {place: _spare_name(place, tidy_up) for place in places}
        for place, pieces in zip(places, contents.values(), strict=True):
            try:
                _write_draft(drafts[place], place, pieces)
            except OSError as error:  # name the file that was asked for, and not its draft
                raise OSError(error.errno, error.strerror, str(place)) from None
        with ExitStack() as undo:
            for place in places[:-1]:  # once the last is in place, there is nothing to undo
                if place.exists():
                    undo.callback(os.replace, place.replace(_spare_name(place, tidy_up)), place)
                else:
                    undo.callback(place.unlink, missing_ok=True)
            for place, draft in drafts.items():
                draft.replace(place)
            undo.pop_all()


def save_as_new(path: Path, write: Callable[[Path], object]) -> Path:
    """Write to `path`, or if that is taken to name-2, name-3, and so on."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for n in itertools.count(1):
        free = path if n == 1 else path.with_stem(f"{path.stem}-{n}")
        try:
            free.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    try:
        write(free)
    except BaseException:
        free.unlink()
        raise
    return free.absolute()


def write_as_new(path: Path, content: bytes) -> Path:
    """`save_as_new`, for bytes that are already at hand."""
    return save_as_new(path, lambda free: write_files({free: [content]}))


def is_write_protected(file: Path) -> bool:
    return not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222)


def _checked_place(path: Path) -> Path:
    place = path.expanduser().resolve()  # a link stays a link
    if place.exists():
        if not place.is_file():
            kind = "a folder" if place.is_dir() else "not an ordinary file"
            raise ValueError(f"{path} is {kind}: give a file name, such as 'vectors.txt'.")
        if is_write_protected(place):
            raise ValueError(f"{path} is write-protected, so it was kept: try another name.")
    return place


def _spare_name(place: Path, tidy_up: ExitStack) -> Path:
    """In the same folder, since on Windows a file keeps the rights of the folder it was made in."""
    spare = place.with_name(f".w2v-{secrets.token_hex(6)}")
    tidy_up.callback(_remove, spare)
    return spare


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _write_draft(draft: Path, place: Path, pieces: Iterable[bytes]) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    old = place.stat() if place.exists() else None
    mode = stat.S_IMODE(old.st_mode) if old else 0o666  # never wider than the old file's
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if old and hasattr(os, "chown"):
            with suppress(OSError):  # only root may give a file away
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
        if old:
            with suppress(PermissionError):  # some drives have no modes
                shutil.copymode(place, draft)
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
