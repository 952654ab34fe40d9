"""marks.csv. Whatever differs from what a run wrote there is the teacher's, and stays."""

import json
import math
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from w2v_core.classroom.spreadsheets import as_text, csv_bytes, read_rows
from w2v_core.files import write_files

Row = dict[str, str]
FIRST, LAST = ["student", "total"], ["adjustment", "comment", "notes", "run"]


def number(cell: str) -> float:
    return float(cell.strip().replace(",", ".").replace("−", "-") or 0)


def same_student(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().removeprefix("'"))


class MarksTable:
    """Each row's `run` says which run wrote it, so a sheet that was left open is understood."""

    def __init__(self, folder: Path, worth: Mapping[str, float]) -> None:
        """`worth` holds the most points for each question's column."""
        self.path, self.record = folder / "marks.csv", folder / "marked" / "table.json"
        self.worth, self.adjusted = worth, list[str]()
        self.ours: dict[str, dict[str, Row]] = {}  # what was written, by student and run
        if self.record.exists():
            self.ours = json.loads(self.record.read_bytes())
        self.run = str(1 + max((int(n) for runs in self.ours.values() for n in runs), default=0))
        self.rows: dict[str, Row] = {}
        header, *rows = (self.path.exists() and read_rows(self.path)) or [FIRST]
        header += [""] * (max(map(len, [header, *rows])) - len(header))
        header = [name.strip() or f"column {n}" for n, name in enumerate(header, 1)]
        if "student" not in header or len(set(header)) < len(header):
            raise ValueError(
                f"The first row of {self.path} must name each column once, and one of them student."
            )
        self.columns = list(dict.fromkeys([*FIRST, *worth, *LAST, *header]))
        for cells in rows:
            row = dict.fromkeys(self.columns, "") | dict(zip(header, cells, strict=False))
            if (student := same_student(row["student"])) in self.rows:
                raise ValueError(f"{self.path} has two rows for {student!r}: keep one.")
            self.rows[student] = row
            self._check(student, row)

    def _check(self, student: str, row: Row) -> None:
        if student not in self.ours:  # a row of the teacher's own, such as the class's means
            return
        for column in [*self.worth, "adjustment", "total"]:
            try:
                value = number(row[column])
            except ValueError:
                value = math.nan
            most = self.worth.get(column)
            if not (math.isfinite(value) if most is None else 0 <= value <= most):
                wanted = "a number" if most is None else f"a number from 0 to {most:g}"
                raise ValueError(
                    f"In {self.path}, {student} has {row[column]!r} under {column}: type {wanted}."
                )

    def enter(self, name: str, points: Mapping[str, float | None], notes: str) -> Row:
        """Put in a student's automatic marks, where the teacher has typed no other, and add up."""
        student = same_student(name)
        row = self.rows.setdefault(student, dict.fromkeys(self.columns, ""))
        runs = self.ours.setdefault(student, {})
        last = runs.get(row["run"].strip()) or next(reversed(runs.values()), {})
        if last and row["total"].strip():
            typed, added = number(row["total"]), self._sum(row)
            if abs(typed - number(last["total"])) > 1e-6 and abs(typed - added) > 1e-6:
                row["adjustment"] = f"{number(row['adjustment']) + typed - added:g}"
                self.adjusted.append(
                    f"{name}: your total is kept, by adjusting {row['adjustment']}."
                )
        ours = {column: "" if mark is None else f"{mark:g}" for column, mark in points.items()}
        for column, mark in ours.items():
            was = last.get(column, "")
            if not row[column].strip() or (was and number(was) == number(row[column])):
                row[column] = mark
            else:
                ours[column] = was  # so that it still differs next time
        for column in [*self.worth, "adjustment"]:
            row[column] = row[column].strip() and f"{number(row[column]):g}"
        row |= {"student": as_text(name), "total": f"{self._sum(row):g}", "run": self.run}
        ours["notes"] = as_text(notes)
        if row["notes"] in ("", last.get("notes")):
            row["notes"] = ours["notes"]
        runs[self.run] = last | ours | {"total": row["total"]}
        return row

    def remarks(self) -> list[str]:
        strangers = (name for name in self.rows if name and name not in self.ours)
        return self.adjusted + [
            f"The row {name!r} is no student's: left alone." for name in strangers
        ]

    def _sum(self, row: Row) -> float:
        return sum(number(row[column]) for column in [*self.worth, "adjustment"])

    def save(self) -> None:
        rows = [
            self.columns,
            *([row[column] for column in self.columns] for row in self.rows.values()),
        ]
        write_files({self.path: [csv_bytes(rows)], self.record: [json.dumps(self.ours).encode()]})
