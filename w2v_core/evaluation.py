"""How good are the vectors? Analogy accuracy, and agreement with people's ratings of word pairs."""

import csv
import re
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path

import numpy as np

from w2v_core.arrays import Ids, Matrix, Vector
from w2v_core.checks import check_whole
from w2v_core.text import normalize, read_text
from w2v_core.vectors import WordVectors

RULE_WRITTEN = Path(__file__).with_name("analogies.txt")
COLUMN_NAMES = re.compile(r"\b(word|score|rating|similarity)(\b|_|\d)", re.IGNORECASE)


@dataclass(frozen=True)
class AnalogyScore:
    correct: int
    covered: int  # the questions whose four words all have vectors; only these are asked
    total: int
    sections: dict[str, "AnalogyScore"] = field(default_factory=dict)

    @property
    def accuracy(self) -> float:
        return self.correct / max(self.covered, 1)

    @property
    def coverage(self) -> float:
        return self.covered / self.total

    def __repr__(self) -> str:
        rows = [*self.sections.items(), ("all", self)]
        width = max(len(name) for name, _ in rows)
        return f"{'':{width}}  accuracy  coverage  correct / asked\n" + "\n".join(
            f"{name:{width}}  {f'{s.accuracy:.1%}' if s.covered else '–':>8}  {s.coverage:8.1%}"
            f"  {s.correct:7,} / {s.covered:,}"
            for name, s in rows
        )


@dataclass(frozen=True)
class PairScore:
    spearman: float
    covered: int  # the pairs whose two words both have vectors; only these are compared
    total: int

    @property
    def coverage(self) -> float:
        return self.covered / self.total

    def __repr__(self) -> str:
        pairs = f"{self.covered:,} of {self.total:,} pairs"
        return f"Spearman {self.spearman:.3f} on {pairs} (coverage {self.coverage:.1%})"


def score_analogies(
    vectors: WordVectors, path: str | PathLike[str] | None = None, limit: int | None = 300_000
) -> AnalogyScore:
    """How often the word nearest b − a + c is d, among the first `limit` words, ignoring case."""
    ids, same = _caseless_ids(vectors, limit)
    sections = {}
    for name, questions in (_rule_written() if path is None else _read_analogies(path)).items():
        rows = np.array([[ids.get(word, -1) for word in question] for question in questions])
        rows = rows[(rows >= 0).all(axis=1)]
        batches = np.array_split(rows, 1 + len(rows) * len(same) // 2**24)
        correct = sum(_count_correct(vectors.units[:limit], same, batch) for batch in batches)
        sections[name] = AnalogyScore(correct, len(rows), len(questions))
    sums = np.sum([(s.correct, s.covered, s.total) for s in sections.values()], axis=0)
    return AnalogyScore(int(sums[0]), int(sums[1]), int(sums[2]), sections)


def _count_correct(units: Matrix, same: Ids, questions: Ids) -> int:
    """One matrix product scores every word as the answer to every question."""
    a, b, c, d = questions.T
    scores = (units[b] - units[a] + units[c]) @ units.T
    np.put_along_axis(scores, questions[:, :3], -np.inf, axis=1)
    best = scores.argmax(axis=1)
    for row in np.flatnonzero((same[best, None] == questions[:, :3]).any(axis=1)):  # "King"
        best[row] = np.where(np.isin(same, questions[row, :3]), -np.inf, scores[row]).argmax()
    return int(np.sum((same[best] == d) & (d != a) & (d != b) & (d != c)))


def score_pairs(
    vectors: WordVectors, path: str | PathLike[str], limit: int | None = 300_000
) -> PairScore:
    """Spearman's correlation: do cosines put the pairs in the same order as the ratings do?"""
    ids, _ = _caseless_ids(vectors, limit)
    pairs = _read_pairs(path)
    known = [(ids[a], ids[b], rating) for a, b, rating in pairs if a in ids and b in ids]
    cosines = np.array([vectors.units[a] @ vectors.units[b] for a, b, _ in known])
    ratings = np.array([rating for _, _, rating in known])
    if len(set(cosines)) < 2 or len(set(ratings)) < 2:
        raise ValueError(
            f"The vectors cover {len(known)} of {len(pairs)} pairs, too few or too alike to rank: "
            "try vectors from a larger text, or other pairs."
        )
    spearman = float(np.corrcoef(ranks(cosines), ranks(ratings))[0, 1])
    return PairScore(spearman, len(known), len(pairs))


def ranks(values: Vector) -> Vector:
    """1 for the smallest value, 2 for the next, and so on. Ties share their mean rank."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[place]


def _caseless_ids(vectors: WordVectors, limit: int | None) -> tuple[dict[str, int], Ids]:
    """An id for each lower-case spelling, and for each word the id of the first one spelt so."""
    if not isinstance(vectors, WordVectors):
        raise ValueError(f"A {type(vectors).__name__} cannot be scored: try model.vectors.")
    if limit is not None:
        check_whole("limit", limit)
    ids: dict[str, int] = {}
    same = [ids.setdefault(normalize(w).casefold(), i) for i, w in enumerate(vectors.words[:limit])]
    return ids, np.array(same)


@cache
def _rule_written() -> dict[str, list[list[str]]]:
    return _read_analogies(RULE_WRITTEN)


def _read_analogies(path: str | PathLike[str]) -> dict[str, list[list[str]]]:
    sections: dict[str, list[list[str]]] = {}
    name = "questions"
    for number, line in _lines(path):
        if line.startswith(":"):
            name = line.lstrip(": \t")
        elif len(words := line.casefold().split()) == 4:
            sections.setdefault(name, []).append(words)
        else:
            raise ValueError(f"Line {number} is {line[:60]!r}: try 'man king woman queen'.")
    if not sections:
        raise ValueError(f"{path} has no questions: add lines such as 'man king woman queen'.")
    return sections


def _read_pairs(path: str | PathLike[str]) -> list[tuple[str, str, float]]:
    pairs = []
    for place, (number, line) in enumerate(_lines(path)):
        separator = next((mark for mark in "\t;," if line.count(mark) > 1), " ")
        cells = [c.strip() for c in next(csv.reader([line.casefold()], delimiter=separator)) if c]
        if len(cells) == 3 and re.fullmatch(r"[-+]?\d*\.?\d+(e[-+]?\d+)?", cells[2]):
            pairs.append((cells[0], cells[1], float(cells[2])))
        elif cells and not (place == 0 and COLUMN_NAMES.search(line)):
            raise ValueError(f"Line {number} is {line[:60]!r}: try the form 'cat dog 7.5'.")
    return pairs


def _lines(path: str | PathLike[str]) -> list[tuple[int, str]]:
    """A file's numbered lines, but for blank ones and # comments."""
    lines = enumerate(map(str.strip, normalize(read_text(path)).split("\n")), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]
