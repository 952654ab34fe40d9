"""From words to ids: the vocabulary, and a whole text held as integers."""

import difflib
import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ids
from w2v_core.checks import check_whole
from w2v_core.text import END, Text, chunks_of, normalize, parts_of, tokens_of

NOT_STRINGS = "Some tokens are not strings: give each sentence as a list of words."


class Vocabulary:
    """The distinct words in id order: `vocabulary["like"]` is an id, `.words[1]` a word."""

    def __init__(self, words: Iterable[str], counts: Iterable[int] = ()) -> None:
        self.words = list(words)
        self.counts = np.fromiter(counts, dtype=np.int64)
        self._ids = {word: id_ for id_, word in enumerate(self.words)}

    def __getitem__(self, word: str) -> int:
        id_ = self._find(word)
        if id_ is None:
            close = difflib.get_close_matches(str(word).lower(), self.words) or self.words[:3]
            raise KeyError(
                f"{word!r} is not in the vocabulary (the text never uses it, or too rarely): "
                f"try {' or '.join(map(repr, close))}."
            )
        return id_

    def _find(self, word: object) -> int | None:
        """The word as given or, failing that, as `tokenize` spells it: "King" finds "king"."""
        if not isinstance(word, str):
            return None
        return self._ids[word] if word in self._ids else self._ids.get(normalize(word).lower())

    def ids(self, words: Iterable[str]) -> list[int]:
        return [self[word] for word in words]

    def __contains__(self, word: object) -> bool:
        return self._find(word) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        first = ", ".join(f"{word!r}: {id_}" for id_, word in enumerate(self.words[:12]))
        return f"Vocabulary of {len(self)} words {{{first}{', …' if len(self) > 12 else ''}}}"


class Corpus(NamedTuple):
    """A text as integers: each token's word id, and the number of the sentence it is in."""

    vocabulary: Vocabulary
    ids: Ids
    sentence: Ids

    def without_rare_words(self, min_count: int) -> "Corpus":
        check_whole("min_count", min_count)
        words, counts = self.vocabulary.words, self.vocabulary.counts
        V = np.count_nonzero(counts >= min_count)  # ids go by count, so the rare words come last
        if V == 0:
            raise ValueError(
                f"min_count={min_count} leaves no words, since the commonest occurs "
                f"{counts[0]} time(s): try min_count=1."
            )
        kept = self.ids < V if len(words) > V else slice(None)  # a slice copies nothing
        return Corpus(Vocabulary(words[:V], counts[:V]), self.ids[kept], self.sentence[kept])


def encode(text: Text | Corpus) -> Corpus:
    """Read the text once, giving ids by falling count, and ties by first appearance."""
    if isinstance(text, Corpus):
        return text
    words, stream = _number_tokens(text)
    if not words:
        raise ValueError("The text has no words in it: try 'i like natural language processing'.")
    if not all(isinstance(word, str) for word in words):
        raise ValueError(NOT_STRINGS)
    is_word = stream > 0
    ids, opens_sentence = stream[is_word], ~is_word[:-1][is_word[1:]]
    sentence = stream[: len(ids)]  # the stream has been read, so its memory is used again
    sentence[0], sentence[1:] = 0, opens_sentence[1:]
    sentence.cumsum(dtype=np.int32, out=sentence)

    counts = np.zeros(len(words), np.int64)
    pieces = np.array_split(ids, 1 + len(ids) // 2**16)  # NumPy copies indices as int64
    ids -= 1
    for piece in pieces:
        np.add.at(counts, piece, 1)
    order = np.argsort(-counts, kind="stable")
    new_id = np.argsort(order).astype(np.int32)
    for piece in pieces:
        piece[:] = new_id.take(piece)
    return Corpus(Vocabulary([words[i] for i in order.tolist()], counts[order]), ids, sentence)


class _ChunkNumbers(dict[str, bytes]):
    """Each chunk's token numbers. A text repeats itself, so few chunks ever meet the tokeniser."""

    def __init__(self) -> None:
        self.first_seen: defaultdict[str, int] = defaultdict(itertools.count(1).__next__)

    def __missing__(self, chunk: str) -> bytes:
        numbers = [0 if token == END else self.first_seen[token] for token in tokens_of(chunk)]
        return self.setdefault(chunk, array("I", numbers).tobytes())


def _number_tokens(text: Text) -> tuple[list[str], Ids]:
    """The words in order of appearance, and each token's number from 1; 0 between sentences."""
    known, stream = _ChunkNumbers(), array("I", [0])  # "I" is filled faster than "i"
    for part in parts_of(text):
        if isinstance(part, str):
            for chunks in chunks_of(part):
                stream.frombytes(b"".join(map(known.__getitem__, chunks)))
            continue
        try:
            stream.fromlist([*map(known.first_seen.__getitem__, part), 0])
        except TypeError as error:  # such as a list inside a sentence
            raise ValueError(NOT_STRINGS) from error
    return list(known.first_seen), np.frombuffer(stream, np.int32)


def build_vocabulary(text: Text | Corpus, min_count: int = 1) -> Vocabulary:
    """The words that occur at least `min_count` times, commonest first."""
    return encode(text).without_rare_words(min_count).vocabulary
