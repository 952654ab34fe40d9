"""nbgrader's way of running a notebook, with limits that keep one student's slip from the rest."""

import threading
import time
from contextlib import suppress
from typing import Any

import nbformat
import psutil
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbgrader.preprocessors import Execute

CELL_SECONDS, NOTEBOOK_SECONDS, MAX_BYTES = 20, 60, 1_500_000_000
STOPPED = "Stopped"
SILENCE = (  # IPython would keep all that is printed, and nbgrader fails a test that warns
    "import builtins, os, sys; builtins.print = lambda *words, **options: None; "
    "sys.stdout = sys.stderr = open(os.devnull, 'w', encoding='utf-8')"
)


class LimitedExecute(Execute):  # type: ignore[misc]
    """Run it in a process of its own, since it takes every child process to be the student's."""

    def preprocess(self, nb: Any, resources: Any = None, km: Any = None) -> Any:
        self.timeout, self.record_timing, self.shutdown_kernel = CELL_SECONDS, False, "immediate"
        self.extra_arguments = [
            "--HistoryManager.enabled=False",
            f"--IPKernelApp.exec_lines={SILENCE}",
            "--log-level=CRITICAL",
        ]
        self.why, self.reached, finished = "its Python was ended", -1, threading.Event()
        watcher = threading.Thread(target=self._watch, args=[finished])
        watcher.start()
        try:
            return super().preprocess(nb, resources, km)
        except (DeadKernelError, CellTimeoutError) as stop:
            if isinstance(stop, CellTimeoutError):
                self.why = "an endless cell could not be interrupted"
            message = f"The notebook stopped before this point, because {self.why}."
            for cell in nb.cells[max(self.reached, 0) :]:  # a test with no error would pass
                if cell.cell_type == "code":
                    error = {"ename": STOPPED, "evalue": message, "traceback": [message]}
                    cell.outputs = [nbformat.v4.new_output("error", **error)]
            return nb, resources
        finally:
            finished.set()
            watcher.join()

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        self.reached = index
        cell, resources = super().preprocess_cell(cell, resources, index)
        if cell.cell_type == "code":  # nbgrader would read a value on show as partial credit
            cell.outputs = [output for output in cell.outputs if output.output_type == "error"]
        return cell, resources

    def _watch(self, finished: threading.Event) -> None:
        marker, deadline = psutil.Process(), time.monotonic() + NOTEBOOK_SECONDS
        before = marker.memory_info().rss  # what the kernel displays piles up here
        while not finished.wait(0.1):
            with suppress(psutil.Error):
                kernels = marker.children(recursive=True)
                used = sum(process.memory_info().rss for process in [marker, *kernels]) - before
                if used > MAX_BYTES:
                    self.why = f"it took over {MAX_BYTES / 1e9:g} GB of memory"
                elif time.monotonic() > deadline:
                    self.why = f"it ran for over {NOTEBOOK_SECONDS} seconds"
                else:
                    continue
                for process in kernels:
                    process.kill()
