"""The vectors that come with the package. `scripts/make_wikipedia_vectors.py` trains them.

They are learnt from text by English Wikipedia's contributors, licensed CC BY-SA 3.0.
"""

from pathlib import Path

import numpy as np

from w2v_core.checks import check_choice
from w2v_core.vectors.word_vectors import WordVectors

NAMES = ("wikipedia",)


def file_of(name: str) -> Path:
    from w2v_core.vectors import data

    return Path(data.__file__).with_name(f"{name}.npz")


def load_vectors(name: str) -> WordVectors:
    """Vectors that are ready to use, with the commonest word first."""
    check_choice("name", name, NAMES)
    with np.load(file_of(name)) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        return WordVectors(words, stored["steps"] * stored["step_sizes"])


def store_vectors(vectors: WordVectors, path: Path) -> None:
    """Each number takes one byte: a count of steps, whose size is its row's largest ÷ 127."""
    step_sizes = np.abs(vectors.matrix).max(axis=1, keepdims=True) / 127
    steps = np.rint(vectors.matrix / step_sizes).astype(np.int8)
    words = np.frombuffer("\n".join(vectors.words).encode(), np.uint8)
    np.savez_compressed(path, words=words, steps=steps, step_sizes=step_sizes)
