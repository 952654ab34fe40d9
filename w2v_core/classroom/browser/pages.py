"""The site's pages: each lesson to read, with the way to run it, and a list of them all."""

import re
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from w2v_core.classroom.drawing.lesson_page import ALL_LESSONS, lesson_body, page, page_name
from w2v_core.classroom.drawing.markup import Html, join, tag
from w2v_core.classroom.lessons import title_of
from w2v_core.classroom.publishing import Repository

APP = "run"  # the folder of JupyterLite
NOT_IN_A_BROWSER = {"numba": "the compiled trainer", "torch": "PyTorch"}
STYLE = """
body { margin-top: 0 } li { margin: 8px 0 } small { color: #555 }
nav { position: sticky; top: 0; z-index: 1; background: white; border-bottom: 1px solid #ddd;
      display: flex; justify-content: space-between; align-items: center; min-height: 52px }
.button { background: #0b5cad; color: white; padding: 8px 16px; border-radius: 6px;
          text-decoration: none; font-weight: bold }
.needs { background: #fff4dd; padding: 8px 12px } [id] { scroll-margin-top: 60px }
"""
KEEPING = """
<h2>Your work</h2>
<p>Python runs inside your browser, and nothing that you type is sent anywhere. Your edits are saved
in this browser as you go. Browsers can forget, above all in a private window, or after a week away
on an iPad. So press <b>Download my work</b>, at the foot of a running lesson, to keep it or to hand
it in.</p>
<p>In <a href="run/tree/index.html">your files</a> you can upload a notebook that you downloaded
earlier, or delete your copy of a lesson to start it afresh.</p>
"""
INSTALLING = """
<h2 id="install">Installing the course</h2>
<p>With Python 3.13 or newer, in a copy of {repository}:</p>
<pre>python3 -m venv .venv
.venv/bin/pip install -e .
.venv/bin/w2v-course</pre>
<p>Its README has the line for Windows.</p>
"""


class Lesson(NamedTuple):
    path: Path
    notebook: Any

    @property
    def title(self) -> str:
        return title_of(self.path, self.notebook.cells)

    @property
    def lacks(self) -> str:
        """What it `needs(…)` that no browser has, or "" if it can run in one."""
        code = "\n".join(cell.source for cell in self.notebook.cells if cell.cell_type == "code")
        named = " ".join(re.findall(r"^(?:needs\(.*|import .*|from \S+)", code, re.MULTILINE))
        return " and ".join(what for name, what in NOT_IN_A_BROWSER.items() if name in named)


def site_pages(lessons: list[Lesson], home: Repository | None) -> dict[str, str]:
    """By file name. The list is the front page too, unless the teacher has written one."""
    pages = dict.fromkeys(["index.html", "contents.html"], _contents(lessons, home))
    return pages | {page_name(lesson.path.stem): _lesson(lesson, home) for lesson in lessons}


def _lesson(lesson: Lesson, home: Repository | None) -> str:
    name, lacks = lesson.path.name, lesson.lacks
    colab = home.on_colab(name) if home else None

    def link(cell: str) -> str | None:
        here = f"{APP}/notebooks/index.html?path={quote(name)}&run={quote(cell)}"
        return colab if lacks else here

    label = "Open in Colab" if lacks else "▶ Run this lesson"
    button = tag("a", label, href=link(""), **{"class": "button"}) if link("") else ""
    top = join(tag("nav", Html(ALL_LESSONS.replace("index", "contents")), button))
    if lacks:
        ways = [join(tag("a", "open it in Colab", href=colab), " or ")] if colab else []
        advice = f"This lesson needs {lacks}, which cannot run in a browser. "
        advice += "You can read it all here, with its results. To run it, "
        install = tag("a", "install the course", href="contents.html#install")
        top = join(top, tag("p", advice, *ways, install, ".", **{"class": "needs"}))
    body = lesson_body(lesson.path, lesson.notebook.cells, link)
    return page(lesson.title, top.markup + body, STYLE)


def _contents(lessons: list[Lesson], home: Repository | None) -> str:
    def item(lesson: Lesson) -> Html:
        elsewhere = " (runs on Colab, or installed)" if home else " (runs once installed)"
        link = tag("a", lesson.title, href=quote(page_name(lesson.path.stem)))
        return tag("li", link, tag("small", elsewhere) if lesson.lacks else "")

    title = "word2vec, by hand and by slider"
    about = (
        "Read a lesson, and press Run to get its sliders and exercises. There is nothing to "
        "install. The first run downloads 30 to 45 MB, which your browser can then reuse."
    )
    source = "the course's repository"
    installing = INSTALLING.format(
        repository=tag("a", source, href=home.address).markup if home else source
    )
    listing = join(tag("h1", title), tag("p", about), tag("ul", *map(item, lessons)))
    return page(title, listing.markup + KEEPING + installing, STYLE)
