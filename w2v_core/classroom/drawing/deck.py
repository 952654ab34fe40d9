"""Lessons as slides: how they look when presented live, and a deck that needs no kernel.

A cell's `slideshow` metadata says whether it starts a slide, joins one, is a note or is skipped.
"""

from collections.abc import Sequence
from typing import Any

from w2v_core.classroom.drawing.lesson_page import cell_markup, output_markup, page
from w2v_core.classroom.drawing.markup import CHART, STILL_HEADING

# For 1280×720. Code is hidden, and each kind of picture is enlarged as far as it can be.
LIVE_RULES = {
    ".jp-CodeCell .jp-Cell-inputWrapper": {"display": "none"},
    ":is(.jp-Collapser, .jp-collapseHeadingButton)": {"display": "none"},
    ".jp-MarkdownOutput": {"font-size": "32px", "line-height": "1.35", "padding": "0 40px"},
    ".jp-MarkdownOutput :is(h1, h2)": {"font-size": "44px", "margin": "0 0 0.4em"},
    ".jp-MarkdownOutput p": {"margin": "0.4em 0"},
    ".jp-MarkdownOutput table": {"font-size": "28px"},
    ".jp-OutputArea pre": {"font-size": "26px", "text-align": "center"},
    ".jp-OutputArea .mathjax_ignore": {"zoom": "1.8", "width": "fit-content", "margin": "auto"},
    ".jp-OutputArea .mathjax_ignore:has(img)": {"zoom": "1.3"},
    # A panel fills its slide, so that its controls hold still as the picture changes.
    ".w2v-panel": {"zoom": "1.4", "min-height": "440px"},
    f".w2v-panel:not(:has(.{CHART})):not(:has(textarea)):not(:has(button))": {
        "zoom": "1.7",
        "min-height": "300px",
    },
    ".w2v-panel:has(button)": {"zoom": "1.25", "min-height": "560px"},
    ".w2v-panel:has(button.widget-toggle-button)": {"zoom": "1.15", "min-height": "610px"},
    ".w2v-panel > :has([role=alert])": {"zoom": "0.8"},
}
LIVE_LOOK = {  # notebook metadata, which jupyterlab-slideshow applies only while it presents
    "@deathbeds/jupyterlab-fonts": {
        "styles": {":root": {f"&.jp-Deck {part}": rule for part, rule in LIVE_RULES.items()}}
    }
}

STYLE = """
html { scroll-snap-type: y mandatory; scrollbar-width: none }
body { max-width: none; margin: 0; padding: 0 }
section { height: 100vh; scroll-snap-align: start; display: grid; place-content: center;
          overflow: hidden; position: relative; break-inside: avoid }
.slide { width: 1180px } .prose { font-size: 32px; line-height: 1.35; padding: 0 30px }
.prose :is(h1, h2) { font-size: 44px; margin: 0 0 0.4em } .prose p { margin: 0.4em 0 }
.prose, .output { overflow: visible } .prose table { font-size: 28px }
.output { width: fit-content; max-width: 880px; margin: 8px auto }
aside { display: none; position: absolute; inset: auto 0 0; background: #fff4dd }
.notes aside { display: block } aside .prose { font-size: 26px }
footer { position: absolute; right: 10px; bottom: 4px; font-size: 14px; color: #555 }
@page { size: 1280px 720px; margin: 0 }
"""
SCRIPT = """<script>
function fit() {  // each picture takes the room that its slide's words leave
    for (const slide of document.querySelectorAll(".slide")) {
        slide.style.zoom = 1
        for (const picture of slide.querySelectorAll(".output")) {
            picture.style.zoom = 1
            const {width, height} = picture.getBoundingClientRect()
            const room = 680 - slide.offsetHeight + height
            picture.style.zoom = Math.min(2.2, 1180 / width, room / (height + 16))
        }
        const tallest = Math.max(720, slide.offsetHeight)
        slide.style.zoom = Math.min(innerWidth / 1280, innerHeight / tallest)
    }
}
for (const change of ["load", "resize", "toggle"]) addEventListener(change, fit, true)
addEventListener("keydown", event => {
    const step = {ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1,
                  ArrowLeft: -1, ArrowUp: -1, PageUp: -1}
    if (event.ctrlKey || event.metaKey || event.altKey) return
    if (event.key == "n") document.body.classList.toggle("notes")
    if (!step[event.key]) return
    event.preventDefault()
    scrollTo(0, (Math.round(scrollY / innerHeight) + step[event.key]) * innerHeight)
})
</script>"""


def slide_type(cell: Any) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type", "-")


def has_slides(cells: Sequence[Any]) -> bool:
    return any(slide_type(cell) == "slide" for cell in cells)


def deck(title: str, cells: Sequence[Any]) -> str:
    """One page, with a screenful for each slide. Arrow keys turn them, and N shows the notes."""
    slides: list[tuple[list[str], list[str]]] = []  # the content and the notes of each
    for cell in cells:
        kind = slide_type(cell)
        if kind in ("slide", "subslide"):
            slides.append(([], []))
        if slides and kind != "skip":
            slides[-1][kind == "notes"].append(_shown(cell))
    sections = (
        f'<section><div class="slide">{"".join(content)}</div><aside>{"".join(notes)}</aside>'
        f"<footer>{n} / {len(slides)}</footer></section>"
        for n, (content, notes) in enumerate(slides, 1)
    )
    return page(title, "".join(sections) + SCRIPT, STYLE)


def _shown(cell: Any) -> str:
    if cell.cell_type != "code":
        return cell_markup(cell)
    pictures = STILL_HEADING.sub("", "".join(map(output_markup, cell.outputs)))
    return f'<div class="output">{pictures}</div>'
