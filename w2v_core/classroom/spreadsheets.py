"""CSV files that go to a spreadsheet, and come back from one."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from w2v_core.text.reading import read_file

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]*\d[\W\d]*"
STAYS_AS_TYPED = re.compile(rf"(?!(true|false|{MONTH})$)[^\W\d].*|[1-9]\d{{0,10}}|", re.I | re.S)


def as_text(text: str) -> str:
    """An apostrophe guards what would be taken for a formula or a date, or lose digits."""
    return text if STAYS_AS_TYPED.fullmatch(text) else f"'{text}"


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to see UTF-8


def read_names_file(path: Path) -> str:
    """Names are too short to tell one older encoding from another, so a guess is not accepted."""
    advice = "save it as plain text or CSV, in UTF-8."
    try:
        text, encoding, left_out = read_file(path)
    except ValueError as error:  # its own advice is to name an encoding
        raise ValueError(f"{str(error).rpartition(': ')[0]}: {advice}") from None
    if left_out or not (text.isascii() or encoding.lower().startswith("utf")):
        raise ValueError(f"{path} is in an older encoding, which would garble names: {advice}")
    return text.lstrip("\ufeff")


def read_rows(path: Path, delimiters: str = ",;\t") -> list[list[str]]:
    """The rows that hold anything. Spreadsheets put a comma, a semicolon or a tab between cells."""
    text = read_names_file(path)
    lines = re.sub('"[^"]*"', "", text.strip()).splitlines()  # a title may stand above the headings
    first = next((line for line in lines if any(mark in line for mark in delimiters)), "")
    try:
        rows = csv.reader(
            io.StringIO(text, newline=None), delimiter=max(delimiters, key=first.count)
        )
        return [row for row in rows if any(map(str.strip, row))]
    except csv.Error as error:
        raise ValueError(f"{path} cannot be read as a table ({error}): save it as CSV.") from None
