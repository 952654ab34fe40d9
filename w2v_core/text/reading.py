"""From a file's bytes to its text."""

import warnings
from typing import NamedTuple

from w2v_core.files import FilePath, checked_file
from w2v_core.text.file_kinds import check_kind

MAX_BYTES = 500_000_000
START = 2**16  # enough of a file to tell its kind
UNREADABLE = "\ufffd"
CLOSE_CALL = 0.85  # a second guess with this share of the first's confidence


class Reading(NamedTuple):
    text: str
    encoding: str
    left_out: str = ""  # a sentence about any bytes that could not be read


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """The text of a file. Leave out `encoding`, such as "windows-1252", to have it worked out."""
    reading = read_file(path, encoding)
    if reading.left_out:
        warnings.warn(f"{path}: {reading.left_out}", stacklevel=2)
    return reading.text


def read_file(path: FilePath, encoding: str | None = None) -> Reading:
    file = checked_file(path)
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(
            f"{path} is over the limit of {MAX_BYTES // 10**6} MB: split it, or give train its "
            "lines one at a time, as in train(open(path, encoding='utf-8'))."
        )
    data = file.read_bytes()
    check_kind(path, data[:START])
    reading = _decoded(path, data, _guess(path, data) if encoding is None else encoding)
    check_kind(path, reading.text[:START].lstrip("\ufeff").encode(errors="replace"))
    return reading


def _guess(path: FilePath, data: bytes) -> str:
    """chardet's answer, unless stray bytes have misled it or it is only a close call."""
    import chardet  # large, so the browser edition fetches it only now

    best, *others = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=max(len(data), 1), prefer_superset=True
    )
    encoding = best["encoding"]
    if encoding is None:
        raise ValueError(
            f"{path} is not plain text (its type is {best['mime_type']}): save the text as .txt."
        )
    if not encoding.lower().startswith("utf") and _mostly_in("utf-8", data):
        return "utf-8"
    if encoding.lower() == "windows-1252" and data.isascii():  # chardet's superset of plain ASCII
        return "utf-8"
    if best["confidence"] < chardet.MINIMUM_THRESHOLD:
        close = [g["encoding"] for g in others if g["confidence"] > CLOSE_CALL * best["confidence"]]
        usual = chardet.detect(
            data, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True
        )
        rivals = filter(None, [usual["encoding"], encoding, *close])
        _check_alike(path, data[:START], list(dict.fromkeys(rivals)))
    return encoding


def _check_alike(path: FilePath, data: bytes, encodings: list[str]) -> None:
    if len({data.decode(name, "replace") for name in encodings}) > 1:
        words = b" ".join([word for word in data.split() if not word.isascii()][:3])[:40]
        choices = (f"{name!r} for “{words.decode(name, 'replace')}”" for name in encodings[:4])
        raise ValueError(
            f"{path} does not show clearly how it was saved: "
            f"set the encoding to {', or '.join(choices)}."
        )


def _decoded(path: FilePath, data: bytes, encoding: str) -> Reading:
    try:
        return Reading(data.decode(encoding), encoding)
    except (LookupError, TypeError):
        raise ValueError(f"There is no encoding called {encoding!r}: try 'utf-8'.") from None
    except UnicodeDecodeError as error:
        at = len(data) - len(error.object) + error.start  # the codec may have dropped a mark
        before = data[:at].decode(encoding, "replace")
    lines = max(before.count("\n"), before.count("\r"))
    place = f"byte {at + 1:,} (line {lines + 1:,}, after {before[-20:]!r})"
    if not _mostly_in(encoding, data):
        raise ValueError(
            f"{path} is not in {encoding} at {place}: "
            "set another encoding, such as 'windows-1252', or save the file as UTF-8."
        )
    text = data.decode(encoding, "replace")
    stray = f"{text.count(UNREADABLE):,} character(s) could not be read as {encoding}"
    return Reading(text, encoding, f"{stray} and became {UNREADABLE}, the first at {place}.")


def _mostly_in(encoding: str, data: bytes) -> bool:
    """Are there characters beyond ASCII, and can at least half of them be read?"""
    if data.isascii():
        return False
    text = data.decode(encoding, "replace")
    return len(text) - len(text.encode("ascii", "ignore")) >= 2 * text.count(UNREADABLE)
