"""Where a learner's text or vectors come from: a pasted text, uploads or a path."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from w2v_core.classroom.drawing.markup import shorten

NO_UPLOAD = (
    "No file has arrived. Jupyter's connection drops uploads of over 10 MB: drag a large file "
    "into the file list on the left, and give its path here."
)
ENCODINGS = {  # and where each is usual
    "utf-8": "any language",
    "utf-16": "any language",
    "windows-1252": "Western European",
    "mac-roman": "Western European, old Macs",
    "windows-1250": "Central European",
    "iso-8859-2": "Central European",
    "windows-1257": "Baltic",
    "windows-1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "simplified Chinese",
    "big5": "traditional Chinese",
    "cp932": "Japanese, Shift JIS",
    "euc-jp": "Japanese",
    "cp949": "Korean",
}


class Upload(NamedTuple):
    name: str
    content: bytes


def uploads_in(value: Any) -> tuple[Upload, ...]:
    """The files of a FileUpload: a dict by name in ipywidgets 7, and a tuple in 8."""
    named = value.items() if isinstance(value, dict) else ((file["name"], file) for file in value)
    return tuple(Upload(name, bytes(file["content"])) for name, file in named)


@dataclass(frozen=True)
class Source:
    """At most one of `pasted`, `path` and `uploads` is given. Equal sources read alike."""

    pasted: str | None = None
    path: str | None = None
    uploads: tuple[Upload, ...] = ()
    encoding: str | None = None
    version: tuple[int, int] | None = None  # of the file at `path`: see `version_of`

    @property
    def names(self) -> list[str]:
        if self.pasted is not None:
            return [f"the pasted text “{shorten(' '.join(self.pasted[:200].split()), 30)}”"]
        return [upload.name for upload in self.uploads] if self.path is None else [self.path]

    @property
    def has_changed(self) -> bool:
        return self.path is not None and version_of(self.path) not in (self.version, None)

    def read_each[T](self, reader: Callable[[Path], T]) -> list[T]:
        if self.path is not None:
            return [reader(typed_path(self.path))]
        if not self.uploads:
            raise ValueError(NO_UPLOAD)
        return [_read_upload(upload, reader) for upload in self.uploads]


def _read_upload[T](upload: Upload, reader: Callable[[Path], T]) -> T:
    """An uploaded file, read just as a file on disk is. Errors carry the upload's own name."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(upload.content)
        try:
            return reader(path)
        except ValueError as error:
            raise ValueError(f"{upload.name}: {str(error).replace(str(path), 'it')}") from None


def version_of(path: str) -> tuple[int, int] | None:
    """When the file was last changed, and its size. None if there is no such file."""
    try:
        status = typed_path(path).stat()
    except (ValueError, OSError, RuntimeError):  # the last is for ~nobody
        return None
    return status.st_mtime_ns, status.st_size


def typed_path(typed: str) -> Path:
    """A path as people paste it, perhaps in the quotes that Windows adds."""
    if not typed.strip():
        raise ValueError("The box is empty: type a file name, such as novel.txt.")
    return Path(typed.strip().strip("\"'")).expanduser()
