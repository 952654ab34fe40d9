"""What may be given as a text, and the look-alikes that would train on the wrong thing."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping

from w2v_core.text.layout import is_segmented
from w2v_core.text.spelling import END, tokens_of

type Text = str | Iterable[str] | Iterable[Iterable[str]]

BATCH = 100_000  # characters: short strings are read together
ENDING = r"\.(?i:txt|text|md|csv|tsv|jsonl?|xml|html?|rtf|pdf|docx?|epub|xlsx?|gz|xz|bz2|zip)"
PATH = re.compile(
    rf"(?:\S+ ){{0,2}}\S+{ENDING}"  # my novel.txt
    rf"|(?:[A-Za-z]:|\S*)[/\\].*{ENDING}"  # C:\My Books\War and Peace.txt
    r"|(?:[A-Za-z]:)?[\w.~-]*(?:[/\\][\w.-]+)+[/\\]?"  # data/novel
)


def parts_of(text: Text, *, in_order: bool = False) -> Iterator[str | Iterable[str]]:
    """The strings and token lists that make up a text. Missing cells are skipped.

    With `in_order`, neighbours matter, so a flat list of words is refused.
    """
    _check_whole_text(text)
    for n, (strings, tokens) in enumerate(_batches([text] if isinstance(text, str) else text)):
        if n == 0:
            sample = [s for s in strings[:: 1 + len(strings) // 500] if s and not s.isspace()]
            _check_not_paths(sample)
            if in_order:
                _check_not_words(sample)
        if strings:
            yield " \n\n".join(strings)
        if tokens is not None:
            yield tokens


def _batches(parts: Iterable[object]) -> Iterator[tuple[list[str], Iterable[str] | None]]:
    """Each run of strings, and the token list that comes after it, if one does."""
    strings: list[str] = []
    size = 0
    for part in parts:
        if isinstance(part, str):
            if strings and size + len(part) > BATCH:
                yield strings, None
                strings, size = [], 0
            strings.append(part)
            size += len(part) + 1
        elif type(part) is list or (isinstance(part, Iterable) and not isinstance(part, Mapping)):
            yield strings, part
            strings, size = [], 0
        elif not is_missing(part):
            raise ValueError(_not_a_sentence(part))
    yield strings, None


def is_missing(cell: object) -> bool:
    """An empty cell, as Python, NumPy or pandas writes it."""
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")


def _check_whole_text(text: object) -> None:
    kind = type(text).__name__
    if hasattr(text, "columns"):
        raise ValueError(f"The text is a whole {kind}: give one column, as in table['review'].")
    if isinstance(text, Mapping):
        raise ValueError(f"The text is a {kind}, which gives only its keys: try text.values().")
    if isinstance(text, bytes | bytearray) or not isinstance(text, Iterable):
        raise ValueError(
            f"The text is a {kind}: give a string or lists of tokens "
            "(for a file, use read_text(path))."
        )


def _not_a_sentence(part: object) -> str:
    if isinstance(part, os.PathLike):
        return f"{part} is a path: read the files first, as in [read_text(p) for p in paths]."
    if isinstance(part, Mapping):
        return "Each row is a dict: give one column, as in [row['review'] for row in rows]."
    return f"{part!r} is not a sentence: give each one as a string or as a list of words."


def _check_not_paths(strings: list[str]) -> None:
    names = [s for s in strings if len(s) < 1000 and _is_path(s.strip())]
    if len(strings) == len(names) == 1:
        raise ValueError(
            f"{names[0]!r} looks like a path, and not like a text: try read_text({names[0]!r})."
        )
    if 2 * len(names) > len(strings):
        raise ValueError(
            f"The text is a list of paths, such as {names[0]!r}: "
            "read the files first, as in [read_text(p) for p in paths]."
        )


def _is_path(string: str) -> bool:
    is_word = string.isalpha() or not string.strip(".")
    return bool(PATH.fullmatch(string)) or (not is_word and os.path.exists(string))


def _check_not_words(strings: list[str]) -> None:
    unspaced = [s for s in strings if len(s) < 100 and len(s.split()) == 1]
    if len(unspaced) < max(0.9 * len(strings), 2):
        return
    segmented = is_segmented(" ".join(unspaced))
    tokens = (tokens_of(s.replace(",", " "), segmented) for s in unspaced)
    if 2 * sum(len(some) - some.count(END) < 2 for some in tokens) > len(strings):
        raise ValueError(
            "The text is a flat list of words, so each would be a sentence of its own: "
            "give the text before you split it, or one list of words for each sentence."
        )
