"""The style sheet and the script that a live panel brings to its page."""

from pathlib import Path

import ipywidgets

from w2v_core.classroom.drawing.markup import CHART, DARKEN

IDLE = "w2v-idle"
SUBMITS, SUBMIT = "w2v-submits", "w2v-submit"  # an entry, and the button that its Enter presses
STYLE = f"""
.w2v-panel .{IDLE} {{ opacity: 0.4; cursor: default }}
.w2v-panel .widget-toggle-buttons .widget-toggle-button {{
    width: auto; padding: 0 9px; margin: 2px 3px 2px 0; border-radius: 14px
}}
.w2v-panel .widget-toggle-button.mod-active {{
    background: var(--jp-brand-color1); color: var(--jp-ui-inverse-font-color1); box-shadow: none
}}
:is([data-jp-theme-light=false], .vscode-dark) .w2v-panel .{CHART} {{ filter: {DARKEN} }}
"""

SCRIPT = Path(__file__).with_name("live_panel.js").read_text("utf-8")


def style_sheet(more_rules: str) -> ipywidgets.Widget:
    return ipywidgets.HTML(f"<style>{STYLE}{more_rules}</style>", layout={"display": "none"})
