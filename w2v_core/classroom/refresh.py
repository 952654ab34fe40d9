"""Run lessons and store their outputs: `python -m w2v_core.classroom.refresh notebooks`."""

import argparse
import sys
from pathlib import Path

from w2v_core.classroom.drawing.deck import LIVE_LOOK, has_slides
from w2v_core.classroom.widgets.cell_output import drop_live_widgets
from w2v_core.files import write_files


def refresh(path: Path) -> None:
    """Run the notebook in a fresh kernel. It is rewritten only if every cell ran cleanly."""
    import nbformat
    from nbclient import NotebookClient

    notebook = nbformat.read(path, as_version=4)
    options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    NotebookClient(notebook, None, **options).execute(cwd=path.parent)
    drop_live_widgets(notebook)
    if has_slides(notebook.cells):
        notebook.metadata.update(LIVE_LOOK)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                sys.exit(f"{path} was left as it was, because a cell warned:\n{output.text}")
    write_files({path: [nbformat.writes(notebook).encode(), b"\n"]})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="notebooks, or folders of them")
    for given in parser.parse_args().paths:
        for path in sorted(given.glob("*.ipynb")) if given.is_dir() else [given]:
            refresh(path)
            print(f"{path}: {path.stat().st_size // 1000} kB")
