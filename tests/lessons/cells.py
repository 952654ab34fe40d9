"""Running a lesson's own cells in this process."""

import matplotlib
import nbformat

from w2v_core.classroom.lessons import lessons


def run(number, *changes, until=None):
    """A lesson's variables. Each change is (old, new), and must apply."""
    matplotlib.use("agg")
    (lesson,) = (path for path in lessons() if path.name.startswith(f"{number}_"))
    cells = nbformat.read(lesson, as_version=4).cells
    source = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    for old, new in changes:
        assert old in source
        source = source.replace(old, new, 1)
    variables = {}
    exec(source.split(until or "\0")[0], variables)
    return variables
