"""What a long run needs besides the maths: the compiler, a second thread and a progress bar."""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import chain, pairwise
from typing import Any, TextIO

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from w2v_core.arrays import Vector
from w2v_core.training.step import loop_over

type Progress = bool | Callable[[float], object]  # a bar, or your own function
IN_BROWSER = sys.platform == "emscripten"  # Pyodide, which has neither threads nor Numba
DELAY = 1  # seconds before the progress bar appears
_libraries = cache(ThreadpoolController)  # finding them takes longer than a small epoch
_compiled: dict[int, Callable[..., Vector]] = {}


def fastest_step(dim: int, short_text: bool, progress: Progress) -> Callable[..., Vector]:
    """`learn` in its loop: compiled or, for a short text where there is no Numba, as it is."""
    try:
        from w2v_core.training.compiler import compile_step
    except ImportError as error:
        if short_text:
            return loop_over()
        cure = "use Colab or the installed course" if IN_BROWSER else "run pip install numba"
        raise ValueError(
            f"A text this long needs Numba to train, which could not be imported ({error}): "
            f"{cure}, or try a shorter text or objective='softmax'."
        ) from None
    N = 0 if short_text or dim > 1000 else dim  # long rows gain nothing from being fixed
    if N not in _compiled and progress is True:
        print("Compiling the training step, which takes a moment the first time.", file=_stream())
    return _compiled.get(N) or _compiled.setdefault(N, compile_step(N))


def one_blas_thread() -> Any:
    """A context without BLAS's threads, which slow small products and then keep a core busy."""
    return _libraries().limit(limits=1, user_api="blas")


@contextmanager
def mapper(ahead: bool) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map`. With `ahead`, a second thread works out each result while the last is in use."""

    def map_ahead[T](function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
        futures = chain((helper.submit(function, item) for item in items), [None])
        return (future.result() for future, _ in pairwise(futures) if future)

    with ThreadPoolExecutor(1) as helper:
        yield map_ahead if ahead and not IN_BROWSER else map


class _Bar(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # or tqdm starts a thread that outlives the bar


@contextmanager
def progress_bar(wanted: Progress, worth_it: bool) -> Iterator[Callable[[float], object]]:
    """A function to call with the share of the run that is done."""
    if callable(wanted) or not (wanted and worth_it):
        yield wanted if callable(wanted) else lambda done: None
        return
    layout = "Training {percentage:3.0f}% |{bar:30}| {elapsed}, {remaining} to go"
    with _Bar(total=1, delay=DELAY, file=_stream(), bar_format=layout) as bar:
        yield lambda done: bar.update(done - bar.n)
        bar.n = 1


def _stream() -> TextIO:
    in_notebook = IN_BROWSER or "ipykernel" in sys.modules
    return sys.stdout if in_notebook else sys.stderr  # which a notebook shows in red
