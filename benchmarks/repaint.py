"""Time from moving a control to the repaint, for every widget in the course, in real JupyterLab.

    python -m benchmarks.repaint [LESSON_NUMBER ...] [--playwright]

The reference is `interact` with a pyplot figure of a loss curve beside 30 labelled points. It does
no training, and it is timed again just before each lesson. So is a widget that shows one
number, whose time is Jupyter's round trip and the wait for a frame: no picture can beat it.
With --playwright, both sides are timed in a page whose messages Playwright records.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.plain_page import plain_page
from tests.lab import running_lab
from w2v_core.classroom.lessons import lessons

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
REFERENCE = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import interact

@interact(n=(0, 10))
def figure(n=5):
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5))
    left.plot(np.exp(-np.arange(100) / (10 + n)))
    left.set(xlabel="epoch", ylabel="loss")
    points = np.random.default_rng(n).normal(size=(30, 2))
    right.scatter(*points.T)
    for i, point in enumerate(points):
        right.annotate(f"word{i}", point)
    plt.show()
"""

LEAST = """
from w2v_core.classroom import explorer, slider, stack
explorer("One number", lambda n: stack(n), n=slider("n", 5, 0, 10))
"""


def timings(lab, name, recorded):
    """(control, kind of picture, first frame, finished) for each control of a notebook."""
    lab.stop_kernels()
    with lab.browser.new_page() if recorded else plain_page() as page:
        page.goto(lab.address_of(name))
        return page.evaluate(f"(() => {{{SCRIPT}; return timeNotebook()}})()")


def main(arguments):
    ratios, numbers, recorded = {}, set(arguments) - {"--playwright"}, "--playwright" in arguments
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_lab(Path(scratch), whole_pages=False) as lab,
    ):
        both = lab.write_notebook(REFERENCE, LEAST)
        for lesson in lessons():
            if numbers and lesson.name.split("_")[0] not in numbers:
                continue
            (_, _, reference, _), (_, _, least, _) = timings(lab, both, recorded)
            ratios.setdefault("one number", []).append((reference / least, least, least))
            print(f"{lesson.stem}: interact takes {reference:.0f} ms, and one number {least:.1f}")
            for label, kind, first, finished in timings(lab, lesson.name, recorded):
                ratios.setdefault(kind, []).append((reference / first, first, finished))
                end = f"  finished in {finished:.0f} ms" if kind == "retrain" else ""
                print(f"  {label:22}{kind:8}{first:5.1f} ms {reference / first:5.1f}×{end}")
    for kind, rows in ratios.items():
        ratio, first, finished = zip(*rows, strict=True)
        print(
            f"{kind}: {len(rows)} controls, median {statistics.median(first):.1f} ms, "
            f"{statistics.median(ratio):.2f}× (worst {min(ratio):.1f}×), "
            f"slowest to finish {max(finished):.0f} ms"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
