"""A different sheet for each name on a list, and the keys apart."""

import re
import secrets
import unicodedata
from pathlib import Path
from typing import Any

import regex

from w2v_core.classroom.drawing.markup import shorten
from w2v_core.classroom.spreadsheets import as_text, csv_bytes, read_names_file, read_rows
from w2v_core.classroom.worksheets.problem import Problem, make_problem
from w2v_core.classroom.worksheets.sheet import document, sheet

MAX_NAMES = 2000
FIRST = re.compile(r"(first|given|fore|preferred)[ _]?names?(\(s\))?", re.IGNORECASE)
LAST = re.compile(r"(last|family|sur)[ _]?name", re.IGNORECASE)
WHOLE = re.compile(r"((full|student)[ _]?)?names?|students?", re.IGNORECASE)


def read_names(path: Path) -> list[str]:
    """One name a line or, from a .csv file, the columns whose headings say that they are names."""
    if path.suffix.lower() in (".csv", ".tsv"):
        rows = read_rows(path)
    else:
        rows = [[row] for row in read_names_file(path).splitlines() if row.strip()]
    for n, headings in enumerate(rows[:5]):
        if columns := _name_columns(headings):
            rows = [[row[c] for c in columns if c < len(row)] for row in rows[n + 1 :]]
            break
    else:
        if any(any(row[1:]) for row in rows):
            raise ValueError(f"{path} has several columns: put the heading name above the names.")
    names = [" ".join(unicodedata.normalize("NFC", " ".join(row)).split()) for row in rows]
    names = [name for name in names if name not in ("", "Points Possible")]  # Canvas adds that row
    if not 0 < len(names) <= MAX_NAMES:
        raise ValueError(f"{path} holds {len(names):,} names: give 1 to {MAX_NAMES:,}, one a line.")
    return names


def _name_columns(headings: list[str]) -> list[int]:
    first, last, whole = (
        [n for n, heading in enumerate(headings) if kind.fullmatch(heading.strip())][:1]
        for kind in (FIRST, LAST, WHOLE)
    )
    return first + last if first and last else whole or first or last


def class_files(names: list[str], sentence: str, kind: str) -> dict[str, bytes]:
    """By path. Each seed is secret, and is thrown away, so only these keys hold the answers."""
    files, sheets, keys, table = {}, [], [], []
    for n, name in enumerate(names, 1):
        problem = make_problem(sentence, kind, secrets.randbits(64))
        label = f"Sheet {n}: {shorten(name, 70)}"
        sheets.append(sheet(problem, False, label))
        keys.append(sheet(problem, True, label))
        stem = "-".join([f"{n:03}", *regex.findall(r"\w+", name[:50])])
        files[f"students/{stem}.html"] = document(label, sheets[-1:])
        table.append({"sheet": n, "student": as_text(name), **_answers(problem)})
    files["students/all.html"] = document("Worksheets", sheets)
    files["keys/keys.html"] = document("Answer keys", keys)
    key_table = csv_bytes([list(table[0]), *(list(row.values()) for row in table)])
    return {name: text.encode() for name, text in files.items()} | {"keys/keys.csv": key_table}


def _answers(p: Problem) -> dict[str, float]:
    s, units = p.step, range(len(p.step.h))
    asked = ["target", *(f"noise {n + 1}" for n in range(len(p.noise)))] if p.noise else p.words
    parts: list[tuple[str, Any, Any]] = [
        ("h", s.h, units),
        ("u", s.u, asked),
        ("y", s.y, asked),
        ("loss", [s.loss], [""]),
        ("e", s.e, asked),
        ("target's ∂E/∂W′", s.grad_W_out[:, p.targets[0]], units),
        ("∂E/∂h", s.grad_h, units),
        ("new row", p.new_row, units),
        ("new column", p.new_column, units),
    ]
    return {
        f"{name} {label}".strip(): round(round(float(value), 10), 3) + 0
        for name, values, labels in parts
        for label, value in zip(labels, values, strict=True)
    }
