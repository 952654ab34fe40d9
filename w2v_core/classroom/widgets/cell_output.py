"""What a panel leaves in its cell: the live widget, and a still picture for when it has gone."""

from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from w2v_core.classroom.drawing.markup import Html, join, still_heading, tag
from w2v_core.classroom.widgets.page_setup import SCRIPT

if TYPE_CHECKING:
    from w2v_core.classroom.widgets.panel import Panel

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# JupyterLab prefers a saved widget to its picture even when the kernel has gone, and then says
# "model not found". So a hidden spare follows the widget, and takes the place of a dead one.
OUTPUT = ".jp-OutputArea-child"
DEAD = f"{OUTPUT}:has(> .lm-Panel):not(:has(> * > .w2v-panel))"
SPARE_STYLE = f"""<style>
{DEAD}:has(+ {OUTPUT} > * > .w2v-spare) {{ display: none }}
{DEAD} + {OUTPUT} > * > .w2v-spare {{ display: block !important }}
</style>"""

panels_on_show: dict[str | None, list["Panel"]] = {}  # by the id of the cell that shows them


def show(panel: "Panel") -> None:
    still = join(still_heading(panel.title), panel.picture).still()
    view = {"version_major": 2, "version_minor": 0, "model_id": panel.widget.model_id}
    display({WIDGET_VIEW: view, "text/html": still, "text/plain": f"<{panel.title}>"}, raw=True)
    shell = get_ipython()
    if shell and hasattr(shell, "kernel"):
        cell = shell.kernel.get_parent().get("metadata", {}).get("cellId")  # JupyterLab sends it
        panels_on_show.setdefault(cell, []).append(panel)
        shell.events.register("pre_run_cell", _stop_old_panels)  # a second time changes nothing
        if cell:
            spare = tag("div", Html(still), style="display:none", **{"class": "w2v-spare"})
            display(
                {"text/html": f"{SPARE_STYLE}<script>{SCRIPT}</script>{spare.markup}"}, raw=True
            )


def drop_live_widgets(notebook: Any) -> None:
    """Leave only each panel's still picture, as the course's own lessons are stored."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            markup = output.get("data", {}).get("text/html", "")
            if markup.startswith(SPARE_STYLE):
                cell.outputs.remove(output)
            elif markup:
                output.data.pop(WIDGET_VIEW, None)


def _stop_old_panels(run: Any) -> None:
    """Running a cell again ends the animations that it showed."""
    if cell := getattr(run, "cell_id", None):  # IPython 7 does not say which cell
        for panel in panels_on_show.pop(cell, []):
            panel.stop()
