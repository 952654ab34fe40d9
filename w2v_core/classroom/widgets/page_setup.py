"""The style sheet and the rules for the keyboard that a live panel brings to its page."""

import ipywidgets

from w2v_core.classroom.drawing.markup import DARKEN

IDLE = "w2v-idle"
STYLE = f"""<style>
.w2v-panel .{IDLE} {{ opacity: 0.4; cursor: default }}
.w2v-panel .widget-toggle-buttons .widget-toggle-button {{
    width: auto; padding: 0 9px; margin: 2px 3px 2px 0; border-radius: 14px
}}
.w2v-panel .widget-toggle-button.mod-active {{
    background: var(--jp-brand-color1); color: var(--jp-ui-inverse-font-color1); box-shadow: none
}}
:is([data-jp-theme-light=false], .vscode-dark) .w2v-panel img {{ filter: {DARKEN} }}
</style>"""

# JupyterLab takes a key on a control for a command: ↓ leaves the cell, and "dd" deletes it.
# This attribute is its way of letting a key through. Shift + Enter and Ctrl + S stay commands.
KEYS = """window.w2vKeys ??= addEventListener("keydown", event => {
    const isCommand = event.ctrlKey || event.metaKey || (event.shiftKey && event.key == "Enter")
    if (event.target.matches?.(".w2v-panel :is(select, .noUi-handle)"))
        event.target.toggleAttribute("data-lm-suppress-shortcuts", !isCommand)
}, true) ?? true"""


def style_sheet() -> ipywidgets.Widget:
    return ipywidgets.HTML(STYLE, layout={"display": "none"})
