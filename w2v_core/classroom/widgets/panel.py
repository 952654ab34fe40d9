"""A panel: some controls above one picture, which is a plain function of their values."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import ipywidgets

from w2v_core.classroom.drawing.markup import Html, notice
from w2v_core.classroom.widgets.cell_output import show
from w2v_core.classroom.widgets.page_setup import IDLE
from w2v_core.classroom.widgets.screen import Screen
from w2v_core.training.running import one_blas_thread


class Panel:
    """Repaints when a control changes, and shows any error in place of the picture.

    Changes that arrive faster than they can be painted share one repaint. While `animated()` is
    true, `draw()` is called again and again from the event loop, so other cells can still run.
    """

    def __init__(
        self,
        title: str,
        rows: Sequence[Mapping[str, ipywidgets.Widget]],
        view: Callable[..., Html] | None = None,
        leave_out: Collection[str] = (),
    ) -> None:
        self.title, self.view, self.left_out = title, view, set(leave_out)
        self.controls = {name: control for row in rows for name, control in row.items()}
        self._buttons = {n for n, c in self.controls.items() if isinstance(c, ipywidgets.Button)}
        self.error: Exception | None = None
        self._lock = threading.RLock()  # JupyterLab can deliver events on a second thread
        self._acting = False
        self._turn = 0
        self._rest_until = 0.0
        self._pending = False
        self._hidden: set[str] = set()
        self._held: dict[str, contextlib.ExitStack] = {}

        self.begin()  # outside the guard, so that a bad argument raises in the cell
        self.picture = self.draw()
        self._screen = Screen(self.picture)
        self._rows = [
            (set(row), ipywidgets.HBox(list(row.values()), layout={"flex_flow": "row wrap"}))
            for row in rows
        ]
        boxes = [box for _, box in self._rows]
        parts = [self._screen.sheet, *boxes, self._screen.widget]
        self.widget = ipywidgets.VBox(parts).add_class("w2v-panel")
        self._show()
        if self.animated():
            self._paint_later(0)
        for name in self.controls:
            self._listen(name)

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    def values(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self[name] for name in names}

    def begin(self) -> None:
        """Set up any state that depends on the controls."""

    def draw(self) -> Html:
        assert self.view, "a panel needs a view or a draw() of its own"
        with one_blas_thread():
            return self.view(**self.values(self.controls))

    def respond(self, name: str) -> None:
        """Update any state after the control `name` was moved or pressed."""

    def idle_controls(self) -> set[str]:
        """The controls that would change nothing just now, and so are hidden.

        An idle button is only dimmed, so that it keeps its place and the keyboard's focus.
        """
        return set()

    def hidden_controls(self) -> set[str]:
        """Controls, even buttons, that have no place in the panel as it now stands."""
        return set()

    def animated(self) -> bool:
        return False

    def stop(self) -> None:
        """End any animation."""

    def settle(self) -> None:
        """Paint now, up to the end of any animation, without waiting for the event loop."""
        with self._lock:
            while self._pending:
                self._paint()

    def replace(self, name: str, control: ipywidgets.Widget) -> None:
        """Put a new control in an old one's place."""
        old, self.controls[name] = self.controls[name], control
        for _, box in self._rows:
            box.children = [control if child is old else child for child in box.children]
        old.close()
        self._listen(name)

    def _listen(self, name: str) -> None:
        control = self.controls[name]
        if name in self._buttons:
            control.on_click(lambda _: self._on_event(name))
        else:
            control.observe(lambda _: self._on_event(name), "value")

    def _on_event(self, name: str) -> None:
        with self._lock:
            if self._acting:  # the panel moved one of its own controls
                return
            if name in self._buttons and name in self.idle_controls():
                return
            with self._picture_first():
                self._guarded(lambda: self.respond(name))
                wait = self._rest_until - time.perf_counter()
                if self.error:
                    self._show()
                elif wait > 0 and _event_loop():
                    self._paint_later(wait)
                else:
                    self._paint()
            if not _event_loop():
                self.settle()

    @contextlib.contextmanager
    def _picture_first(self) -> Iterator[None]:
        """Hold back the controls' news, so that the browser gets the picture without delay.

        A hidden control's news waits until it is shown.
        """
        for name in self.controls.keys() - self._held.keys():
            self._held[name] = contextlib.ExitStack()
            self._held[name].enter_context(self.controls[name].hold_sync())
        try:
            yield
        finally:
            self._send_news(self._hidden)

    def _send_news(self, hidden: set[str]) -> None:
        for name in self._held.keys() - hidden:
            self._held.pop(name).close()

    def _guarded(self, action: Callable[[], None]) -> None:
        self._acting, self.error = True, None
        try:
            action()
        except Exception as error:  # Jupyter would hide it in the log console
            self.error, self.picture = error, notice(message_of(error))
            self.stop()
        finally:
            self._acting = False

    def _paint(self) -> None:
        started, self._pending = time.perf_counter(), False
        self._guarded(lambda: setattr(self, "picture", self.draw()))
        self._show()
        finished = time.perf_counter()
        self._rest_until = finished + min(finished - started, 0.01)
        if self.animated() and not self.error:
            self._paint_later(max(started + 0.05 - finished, 0.005))  # 20 frames a second

    def _paint_later(self, delay: float) -> None:
        self._pending = True
        self._turn = turn = self._turn + 1

        def paint_unless_overtaken() -> None:
            with self._lock, self._picture_first():
                if self._pending and turn == self._turn:
                    self._paint()

        if loop := _event_loop():
            loop.call_later(delay, paint_unless_overtaken)

    def _show(self) -> None:
        self._screen.show(self.picture)
        idle = self.idle_controls()
        hidden = self.left_out | self.hidden_controls() | (idle - self._buttons)
        self._send_news(hidden)  # before a control appears, or it could undo the learner's typing
        if hidden != self._hidden:
            for names, box in self._rows:
                box.layout.display = "none" if names <= hidden else None
            for name, control in self.controls.items():
                control.layout.display = "none" if name in hidden else None
        self._hidden = hidden
        for name in self._buttons:
            button = self.controls[name]
            (button.add_class if name in idle else button.remove_class)(IDLE)

    def _ipython_display_(self) -> None:
        """The live widget, and a still picture of it for readers who have no kernel."""
        show(self)


def explorer(title: str, view: Callable[..., Html], **controls: ipywidgets.Widget) -> Panel:
    """A panel of your own: `view` takes each control's value, by name, and returns a picture."""
    return Panel(title, [controls], view)


def message_of(error: Exception) -> str:
    if isinstance(error, KeyError):
        return " ".join(map(str, error.args))  # str() would add quotes
    return str(error) if isinstance(error, ValueError | OSError) else repr(error)


def _event_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None
