"""Independent runs, each on a core of its own."""

from collections.abc import Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from functools import partial
from threading import Event
from typing import Any

from w2v_core.checks import check_whole
from w2v_core.text.examples import training_corpus
from w2v_core.training.model import Model
from w2v_core.training.running import (
    IN_BROWSER,
    Progress,
    fastest_step,
    one_blas_thread,
    progress_bar,
)
from w2v_core.training.train import train, train_epochs


def train_many(
    runs: Iterable[dict[str, Any]], *, threads: int = 2, progress: Progress = True, **shared: Any
) -> list[Model]:
    """`[train(**shared | run) for run in runs]`, with `threads` runs going at a time."""
    check_whole("threads", threads)
    if "text" in shared:
        shared["text"] = training_corpus(shared["text"])  # read once
    if IN_BROWSER:
        return [train(**shared | run, progress=progress) for run in runs]
    done, stop = dict[int, float](), Event()

    def note(n: int, share: float) -> None:
        done[n] = share
        if stop.is_set():
            raise CancelledError

    settings: Any = (shared | run | {"threads": 1} for run in runs)
    begun = [train_epochs(**s, progress=partial(note, n)) for n, s in enumerate(settings)]
    models = [next(run) for run in begun]
    for model in models:
        if model.settings.objective != "softmax":
            fastest_step(model.settings.dim, model.short_text, progress)
    pool = ThreadPoolExecutor(threads)
    with one_blas_thread(), progress_bar(progress, worth_it=True) as report:
        try:
            going: Any = {pool.submit(partial(list, run)) for run in begun}
            while going:
                finished, going = wait(going, timeout=0.1)
                for future in finished:
                    future.result()  # raises what the run raised
                report(sum(done.copy().values()) / len(models))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return models
