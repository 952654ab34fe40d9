"""The panel, and the small widgets of the first lessons."""

import re
from importlib.metadata import version

import numpy as np
import pytest
from ipywidgets import Button

from tests.drive import drive, use
from tests.page import Page
from w2v_core import classroom
from w2v_core.classroom.drawing.markup import line
from w2v_core.classroom.widgets import controls
from w2v_core.classroom.widgets.panel import Panel


def test_the_window_explorer_counts_examples_and_explains_bad_text():
    explorer = classroom.window_explorer()
    drive(explorer)
    assert "4 examples" in use(explorer, "architecture", "next-word")
    assert "3 examples" in use(explorer, "text", "i like. natural language processing")
    with pytest.raises(ValueError, match="no words"):
        use(explorer, "text", "?")
    assert "no words" in explorer.picture.markup


def test_the_loss_explorer_shows_the_loss():
    explorer = classroom.loss_explorer(["a", "b"], np.zeros(2), target=0)
    assert "= 0.693" in Page(explorer.picture).text
    assert f"= {np.log(1 + np.exp(5)):.3f}" in Page(use(explorer, "change", -5)).text


@pytest.mark.parametrize("change", [-5, -4.25, -1, 0.5, 5])
def test_the_loss_explorers_sum_holds_on_a_calculator(change):
    explorer = classroom.loss_explorer(["a", "b"], np.array([0, 2.15]), target=0)
    y, E = re.search(r"−log (\S+) = ([\d.]+)", Page(use(explorer, "change", change)).text).groups()
    assert -np.log(float(y)) == pytest.approx(float(E), abs=5e-4)


def test_a_failing_view_shows_in_the_widget_and_fails_the_driver():
    row = {"n": controls.slider("n", 1, 0, 2)}
    panel = Panel("Broken", [row], lambda n: line(1 / n))
    with pytest.raises(ZeroDivisionError):
        drive(panel)
    assert "ZeroDivisionError" in panel.widget.children[-1].value


@pytest.mark.skipif(version("ipywidgets") < "8", reason="version 7 sends nothing without a kernel")
@pytest.mark.parametrize(
    ("make", "actions"),
    [
        (lambda: classroom.Workbench("a b c d. a c b d."), [("train",)]),
        (classroom.Microscope, [("text", "one two three"), ("dim", 2), ("stage", "∂E/∂W′")]),
    ],
)
def test_a_control_is_filled_in_before_it_appears(monkeypatch, make, actions):
    """A value that came later would overwrite what the learner had begun to type."""
    panel, sent = make(), []
    for name, control in panel.controls.items():
        for part, widget in ("value", control), ("layout", control.layout):
            monkeypatch.setattr(widget.comm, "send", lambda x=(name, part), **_: sent.append(x))
    for action in actions:
        use(panel, *action)
    names = [name for name in panel.controls if not isinstance(panel.controls[name], Button)]
    appeared = [name for name in names if {(name, "value"), (name, "layout")} <= set(sent)]
    assert appeared
    for name in appeared:
        assert [part for whose, part in sent if whose == name][-1] == "layout", name
