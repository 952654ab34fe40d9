"""The browser edition from a cold cache on loopback: python -m benchmarks.website PYODIDE [03 …]"""

import re
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.repaint import SCRIPT
from tests.website import serving, wait_until_ready

MEDIANS = f"control => {{{SCRIPT}; return look(control).then(() => medians(control))}}"


def main(pyodide, *numbers):
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch), pyodide) as website:
        website.build()
        for lesson in sorted((website.folder / "run" / "files").iterdir()):
            if numbers and lesson.name.split("_")[0] not in numbers:
                continue
            with website.visit() as page:
                start = time.perf_counter()
                website.press_run(page, lesson.stem)
                wait_until_ready(page)
                seconds = time.perf_counter() - start
                size = sum(file.stat().st_size for file in set(website.served)) / 1e6
                print(f"{lesson.stem:28} run in {seconds:4.1f} s, from {size:.0f} MB", end="")
                for panel in page.locator(".w2v-panel", has_text=re.compile("Epoch .* of")).all():
                    for dim in panel.locator(".widget-slider:visible", has_text="dimension").all():
                        print(
                            "; retrains: first frame {:.0f} ms, done {:.0f}".format(
                                *dim.evaluate(MEDIANS)
                            ),
                            end="",
                        )
                print(flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
