"""All that the workbench knows. Each thing keeps its source, and only Discard drops vectors."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython

from w2v_core.classroom.drawing.markup import Html, join, notice
from w2v_core.classroom.widgets.workbench.job import Job, Stopped
from w2v_core.classroom.widgets.workbench.source import Source
from w2v_core.classroom.widgets.workbench.summaries import file_view, reading_view, size_warning
from w2v_core.text.ids import Corpus, encode
from w2v_core.text.reading import read_file
from w2v_core.training.model import Model
from w2v_core.training.train import train_epochs
from w2v_core.vectors.loading import read_vectors
from w2v_core.vectors.word_vectors import WordVectors

MAX_VECTORS = 200_000
TRAINED = "trained on"


@dataclass(eq=False)
class ReadText:
    source: Source
    corpus: Corpus
    files: Html  # how each was decoded
    summary: Html


@dataclass(eq=False)
class Result:
    source: Source
    how: str  # "trained on", "loaded from", and so on
    vectors: WordVectors
    model: Model | None
    remarks: Html
    saved_as: Path | None = None

    @property
    def origin(self) -> str:
        earlier = "an earlier version of " if self.source.has_changed else ""
        return f"{self.how} {earlier}{', '.join(self.source.names)}"


@dataclass
class State:
    text: ReadText | None = None
    results: dict[int, Result] = field(default_factory=dict)
    discarded: dict[int, Result] = field(default_factory=dict)  # until new vectors are begun
    job: Job | None = None  # the last, which may have ended
    forms: dict[str, dict[str, Any]] = field(default_factory=dict)  # by a workbench's opening text
    _numbers: "count[int]" = field(default_factory=lambda: count(1))

    @property
    def busy(self) -> bool:
        return bool(self.job and not self.job.finished())

    def text_of(self, source: Source) -> ReadText | None:
        return self.text if self.text and self.text.source == source else None

    def trained_on(self, source: Source) -> int | None:
        """The number of the vectors that training on this source would give again."""
        same = (n for n, r in self.results.items() if (r.source, r.how) == (source, TRAINED))
        return next(same, None)

    def start(self, work: Callable[[Source, Job], object], source: Source, trains: bool) -> None:
        """Work waits its turn. But no read follows a training, whose Stop must stay in reach."""
        earlier = self.job if self.busy else None

        def in_turn(job: Job) -> None:
            if earlier:
                earlier.finished(wait=None)
            work(source, job)

        if trains or not (earlier and earlier.trains):
            self.job = Job(in_turn, trains)

    def read(self, source: Source, job: Job) -> ReadText:
        self.text = None
        texts, files = [source.pasted or ""], Html()
        if source.pasted is None:
            readings = source.read_each(lambda path: read_file(path, source.encoding))
            texts, files = [r.text for r in readings], join(*map(file_view, source.names, readings))
        try:
            corpus = encode(texts)
        except ValueError as error:
            named = "" if source.pasted is not None else f"{', '.join(source.names)}: "
            raise ValueError(f"{named}{error}") from None
        self.text = ReadText(
            source, corpus, files, reading_view(corpus, next(train_epochs(corpus)))
        )
        return self.text

    def train(self, source: Source, job: Job) -> None:
        text = self.text_of(source) or self.read(source, job)
        self.discarded.clear()
        job.label, how = "Training", TRAINED
        run = train_epochs(text.corpus, progress=job.report)
        model = next(run)
        try:
            list(run)
        except Stopped:
            model.interrupted, how = True, f"stopped at {job.done:.0%}, and so partly trained, on"
        remarks = join(text.files, size_warning(text.corpus))
        job.result = self._keep(Result(source, how, model.vectors, model, remarks))

    def load(self, source: Source, job: Job) -> None:
        if len(source.uploads) > 1:
            raise ValueError("Vectors from different files cannot be mixed: choose one file.")
        (loaded,) = source.read_each(lambda path: read_vectors(path, MAX_VECTORS))
        self.discarded.clear()
        how = "the first in" if loaded.rows == MAX_VECTORS else "loaded from"
        remarks = notice(loaded.left_out) if loaded.left_out else Html()
        vectors = WordVectors(loaded.words, loaded.matrix)
        job.result = self._keep(Result(source, how, vectors, None, remarks))

    def _keep(self, new: Result) -> int:
        """Vectors that are here already are not listed twice."""
        same = (
            number
            for number, old in self.results.items()
            if (old.source, old.how, old.vectors.words) == (new.source, new.how, new.vectors.words)
            and np.array_equal(old.vectors.matrix, new.vectors.matrix)
        )
        number = next(same, None) or next(self._numbers)
        self.results = {number: new} | self.results  # a new dict: the widget reads meanwhile
        return number


_kernels_state = State()


def present_state() -> State:
    """In a notebook the state outlives a widget, so that running its cell again loses nothing."""
    return _kernels_state if hasattr(get_ipython(), "kernel") else State()
