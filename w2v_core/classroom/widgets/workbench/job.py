"""Slow work on a second thread, so that a widget stays alive and can stop it."""

import threading
from collections.abc import Callable


class Stopped(Exception):
    """Raised inside the work, at its next report, once Stop has been pressed."""


class Job:
    def __init__(self, work: Callable[["Job"], object], trains: bool) -> None:
        self.trains, self.label, self.done = trains, "Reading", 0.0
        self.stopping = False
        self.result: int | None = None  # the number of the vectors that it made
        self.error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def report(self, done: float) -> None:
        self.done = done
        if self.stopping:
            raise Stopped

    def finished(self, wait: float | None = 0) -> bool:
        self._thread.join(wait)
        return not self._thread.is_alive()

    def _run(self, work: Callable[["Job"], object]) -> None:
        try:
            work(self)
        except Exception as error:
            self.error = error
