"""Move every control of a panel to both ends, and raise whatever its callbacks raise."""

import ipywidgets

from w2v_core.classroom.widgets.cell_output import panels_on_show


def is_offered(panel, name):
    return name not in panel.left_out | panel.hidden_controls() | panel.idle_controls()


def use(panel, name, value=None):
    """Press a button or set a control, as the browser would. Returns the new picture's markup."""
    control = panel.controls[name]
    if isinstance(control, ipywidgets.Button):
        control.click()
    else:
        control.value = value
    return settled(panel)


def settled(panel):
    panel.settle()
    if error := panel.error or getattr(panel, "problem", None):
        raise error
    return panel.picture.markup


def ends(control):
    if hasattr(control, "max"):
        return [control.min, control.max]
    if hasattr(control, "options"):
        values = [option[1] if isinstance(option, tuple) else option for option in control.options]
        return values if len(values) <= 4 else [values[0], values[-1]]
    return []


def drive(panel):
    """Also fails if a slider or menu changes nothing. ("source" changes the other controls.)"""
    while True:
        for name, control in panel.controls.items():
            if is_offered(panel, name) and ends(control):
                usual = control.value
                pictures = {use(panel, name, value) for value in [*ends(control), usual]}
                assert len(pictures) > 1 or name == "source", (
                    f"{name} changes nothing in {panel.title}"
                )
        if "next" not in panel.controls or not is_offered(panel, "next"):
            break
        use(panel, "next")
    for name, control in reversed(panel.controls.items()):
        if isinstance(control, ipywidgets.Button) and is_offered(panel, name):
            use(panel, name)


def drive_panels_on_show():
    for panels in panels_on_show.values():
        for panel in panels:
            drive(panel)
