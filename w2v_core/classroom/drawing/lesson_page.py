"""A saved notebook as one web page that needs no kernel and no network."""

import base64
import html
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import mistune
from latex2mathml.converter import convert as to_mathml
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from w2v_core.classroom.drawing.markup import NOT_ATTEMPTED, RUN_ADVICE, tag

SIGNATURE = '<meta name="generator" content="w2v-export">'
RUNNING = "the running lesson"
ALL_LESSONS = '<a href="index.html">All lessons</a>'
STYLE = """
body { font: 16px/1.55 system-ui, sans-serif; max-width: 860px; margin: 2em auto; padding: 0 1em }
pre { font-size: 13px; overflow-x: auto; margin: 0 } .highlight pre { white-space: pre-wrap }
.highlight { background: #f5f5f5; padding: 8px; margin: 12px 0 }
.output { margin: 12px 0 } summary { cursor: pointer }
html { color-scheme: only light } .prime { font-weight: bold; padding-left: 0.12em }
math { font-size: 1.1em } math[display=block] { margin: 14px 0 }
blockquote { border-left: 4px solid #ddd; margin: 8px 0; padding: 0 1em }
table { border-collapse: collapse }
.prose :is(td, th) { border-bottom: 1px solid #ddd; padding: 4px 10px }
img { max-width: 100% } .output, .prose, .highlight { overflow-x: auto }
.prose { overflow-wrap: break-word } .aside { font-size: 14px; color: #555; margin: 1em 0 0 }
"""
PIECES = re.compile(
    r"(?P<code>```.*?```|`[^`\n]*`)|(?P<dollar>\\\\?\$)"
    r"|\$\$(?P<block>.+?)\$\$|\$(?P<inline>(?:\\.|[^$\n\\])+)\$",
    re.DOTALL,
)
SET_ASIDE = re.compile("\ue000(\\d+)\ue001")  # holds a formula's place while Markdown is read


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return highlight(code, PythonLexer(), HtmlFormatter())

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if found := re.fullmatch(r"(?:\./)?([^/:]+)\.ipynb(#.*)?", url):
            url = page_name(found[1]) + (found[2] or "")
        return super().link(text, url, title)

    def heading(self, text: str, level: int, **_: Any) -> str:
        anchor = re.sub('<[^>]*>|"', "", text).replace(" ", "-")  # as in JupyterLab
        return f'<h{level} id="{anchor}">{text}</h{level}>'

    def image(self, text: str, url: str, title: str | None = None) -> str:
        alt = re.sub("<[^>]*>", "", text)
        return f'<img src="{html.escape(url)}" alt="{alt}">'


def page_name(stem: str) -> str:
    """On most laptops, Index.html and index.html are one file."""
    return "index.html" if stem.lower() == "index" else f"{stem}.html"


def formula(latex: str, display: str) -> str:
    """MathML, which browsers draw by themselves. As a superscript, a prime would be a speck."""
    primed = re.sub(r"(?<![A-Za-z])([A-Za-z])'", r"{\1\\text{′}}", latex)
    spaced = re.sub(r"(\\(?:log|exp|cos|max)) +(?=[\w\\])", r"\1\\,", primed)  # not "log5"
    try:
        mathml = to_mathml(spaced.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # its errors share no other class
        raise ValueError(f"the formula ${latex}$ cannot be read") from None
    # As in TeX, a bar grows only after \left or \right.
    mathml = re.sub("<mo>(?=&#x0(?:2016|007C);)", '<mo stretchy="false">', mathml)
    return mathml.replace("<mtext>′", '<mtext class="prime">′')


def prose_markup(source: str) -> str:
    formulas: list[tuple[str, str]] = []  # as typed, and in MathML

    def set_aside(found: re.Match[str]) -> str:
        if not (latex := found["block"] or found["inline"]):
            return found["code"] or "$"
        formulas.append((found[0], formula(latex, "block" if found["block"] else "inline")))
        return f"\ue000{len(formulas) - 1}\ue001"

    markdown = mistune.create_markdown(renderer=_Renderer(escape=False), plugins=["table"])
    markup = str(markdown(PIECES.sub(set_aside, source)))

    def as_typed(opening_tag: re.Match[str]) -> str:  # an id or an alt text cannot hold MathML
        return SET_ASIDE.sub(lambda found: html.escape(formulas[int(found[1])][0]), opening_tag[0])

    markup = re.sub("<[^<>]*>", as_typed, markup)
    return SET_ASIDE.sub(lambda found: formulas[int(found[1])][1], markup)


def output_markup(output: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return prose_markup(data["text/markdown"])
    for kind in "image/png", "image/jpeg", "image/svg+xml":
        if picture := data.get(kind):
            picture = base64.b64encode(picture.encode()).decode() if "svg" in kind else picture
            alt = data.get("text/plain", "A figure")
            return tag("img", src=f"data:{kind};base64,{picture}", alt=alt).markup
    text = output.get("text") or output.get("evalue") or data.get("text/plain", "")
    return tag("pre", text).markup


def cell_markup(cell: Any) -> str:
    if cell.cell_type == "code":
        outputs = (f'<div class="output">{output_markup(out)}</div>' for out in cell.outputs)
        return _Renderer().block_code(cell.source) + "".join(outputs)
    if cell.cell_type == "raw":
        return tag("pre", cell.source).markup
    return f'<div class="prose">{prose_markup(cell.source)}</div>'


def cells_markup(lesson: Path, cells: Sequence[Any]) -> list[str]:
    markup = []
    for n, cell in enumerate(cells, 1):
        try:
            markup.append(cell_markup(cell))
        except ValueError as error:
            raise ValueError(f"In cell {n} of {lesson}, {error}: correct it.") from None
    return markup


def lesson_body(lesson: Path, cells: Sequence[Any], link: Callable[[str], str | None]) -> str:
    """`link` gives the address, if there is one, at which the cell with some id can be run.

    A page has no controls, so whatever speaks of them is marked as being for the running lesson.
    """
    parts = cells_markup(lesson, cells)
    for n, cell in enumerate(cells):
        address = link(cell.get("id", ""))
        running = tag("a", RUNNING, href=address).markup if address else RUNNING
        if RUN_ADVICE in parts[n] and n and cells[n - 1].cell_type == "markdown":
            aside = f'<p class="aside">The controls in this part appear only in {running}.</p>'
            start = n - 1  # of the words that lead up to the widget
            while start and "</h" not in parts[start] and _is_plain_prose(cells[start - 1]):
                start -= 1
            *before, last = re.split(r"(?<=</h\d>)", parts[start])
            parts[start] = "".join([*before, aside, last])
            parts[n - 1] = parts[n - 1].replace("Predict.<", f"Predict, and try it in {running}.<")
        parts[n] = parts[n].replace(RUN_ADVICE, f"Its controls are in {running}.")
        parts[n] = parts[n].replace(
            NOT_ATTEMPTED, f"Write your answer in {running}, which marks it."
        )
    return "".join(parts)


def _is_plain_prose(cell: Any) -> bool:
    return cell.cell_type == "markdown" and not cell.source.startswith("<details")


def page(title: str, body: str, style: str = "", head: str = "") -> str:
    style = STYLE + HtmlFormatter().get_style_defs(".highlight") + style
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8">{SIGNATURE}{head}'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"{tag('title', title).markup}<style>{style}</style>{body}</html>"
    )


def check_replaceable(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.exists() and path.stat().st_size and not is_exported(path):
            raise ValueError(f"{path} exists and is not an exported page: try another folder.")


def is_exported(path: Path) -> bool:
    return SIGNATURE.encode() in path.read_bytes()
