"""The sliders, menus and buttons of the course, sized to fit three to a row on a projector."""

from collections.abc import Collection, Sequence
from typing import Any

import ipywidgets
import traitlets

from w2v_core.checks import check_choice
from w2v_core.classroom.drawing.markup import shorten
from w2v_core.windows import ARCHITECTURES


# The kernel sends every change back to the browser, ahead of the picture, unless a trait opts out.
# That echo is needed only where the kernel and the learner may move one control at once.
class _Slider(ipywidgets.IntSlider):  # type: ignore[misc]
    value = traitlets.CInt(0).tag(sync=True, echo_update=False)


class _Stepped(ipywidgets.SelectionSlider):  # type: ignore[misc]
    index = traitlets.Int(0).tag(sync=True, echo_update=False)


class _Menu(ipywidgets.Dropdown):  # type: ignore[misc]
    index = traitlets.Int(None, allow_none=True).tag(sync=True, echo_update=False)


class _Text(ipywidgets.Text):  # type: ignore[misc]
    value = traitlets.Unicode().tag(sync=True, echo_update=False)


class _Textarea(ipywidgets.Textarea):  # type: ignore[misc]
    value = traitlets.Unicode().tag(sync=True, echo_update=False)


def _look(label: str, width: int) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"width": f"{width}px", "margin": "2px 10px 2px 0"},
    }


def slider(label: str, value: int, low: int, high: int, width: int = 255) -> ipywidgets.Widget:
    """Whole numbers. The range stretches to take in `value`, so no argument is silently changed."""
    return _Slider(value, min(low, value), max(high, value), **_look(label, width))


def playhead(label: str, width: int) -> ipywidgets.Widget:
    """A slider that an animation moves too."""
    return ipywidgets.IntSlider(0, 0, 1, **_look(label, width))


def stepped(
    label: str, value: float, stops: Sequence[float], width: int = 255
) -> ipywidgets.Widget:
    """A slider that moves between the given stops."""
    options = [(f"{stop:.5f}".rstrip("0").rstrip("."), stop) for stop in sorted({*stops, value})]
    return _Stepped(options=options, value=value, **_look(label, width))


def menu(
    label: str, options: Sequence[Any], value: Any = None, width: int = 255
) -> ipywidgets.Widget:
    chosen = {} if value is None else {"value": value}
    return _Menu(options=options, **chosen, **_look(label, width))


def word_menu(
    label: str, words: Sequence[str], id_: int = 0, width: int = 255
) -> ipywidgets.Widget:
    return menu(label, [(shorten(word), n) for n, word in enumerate(words)], id_, width)


def architecture_menu(value: str) -> ipywidgets.Widget:
    check_choice("architecture", value, ARCHITECTURES)
    return menu("architecture", ARCHITECTURES, value)


def idle_window(architecture: str) -> set[str]:
    return {"window"} if architecture == "next-word" else set()


def pills(options: Sequence[str], value: str) -> ipywidgets.Widget:
    """A row of buttons, one of which is chosen."""
    return ipywidgets.ToggleButtons(options=options, value=value, layout={"margin": "0"})


def text_box(label: str, value: str, width: int = 520, rows: int = 1) -> ipywidgets.Widget:
    if rows > 1:
        return _Textarea(value, rows=rows, **_look(label, width))
    return _Text(value, **_look(label, width))


def entry(label: str, value: str, width: int = 520) -> ipywidgets.Widget:
    """A text box that waits for Enter, since half a word is an unknown word."""
    return _Text(value, continuous_update=False, **_look(label, width))


def suggested_entry(label: str, value: str, width: int = 520) -> ipywidgets.Widget:
    """An entry that the panel may fill in too, at any moment."""
    return ipywidgets.Text(value, continuous_update=False, **_look(label, width))


def button(label: str, width: int = 66, primary: bool = False) -> ipywidgets.Widget:
    return ipywidgets.Button(
        description=label,
        button_style="primary" if primary else "",
        layout={"width": f"{width}px", "margin": "2px 6px 2px 0"},
    )


def offer(control: ipywidgets.Widget, options: Sequence[Any], value: Any) -> None:
    """Give a menu these options, and choose `value`."""
    if control.options != tuple(options):
        control.options = tuple(options)
    if control.value != value:
        control.value = value


def not_among(chosen: Collection[str] | None, optional: Collection[str]) -> set[str]:
    """The optional controls that a lesson leaves out, when it asks only for `chosen`."""
    for name in chosen or ():
        check_choice("control", name, optional)
    return set() if chosen is None else set(optional) - set(chosen)
