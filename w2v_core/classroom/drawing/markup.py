"""HTML in which a learner's text stays text, and the colours that every picture shares.

Styles are inline and fills are translucent, so that a picture survives an untrusted notebook's
sanitiser and reads in the light and the dark theme.
"""

import base64
import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

# From Okabe and Ito's palette for colour-blind readers. Each role has its own border as well.
COLOURS = {"input": "#0072b2", "target": "#009e73", "error": "#d55e00", "score": "#cc79a7"}
BORDERS = {
    "input": "2px solid",
    "target": "4px double",
    "error": "2px dashed",
    "score": "2px dotted",
}
RULE = "1px solid rgba(128,128,128,0.4)"
FAINT = "color:color-mix(in srgb,currentColor 75%,transparent)"  # opacity is slower to paint
# Every font is scaled until its digits are as wide as Arial's, so a layout fits in any of them.
ANY_FONT = "font-size-adjust:ch-width 0.556"
TEXT = f"font-size:14px;line-height:20px;{ANY_FONT}"
DARKEN = "invert(0.933) hue-rotate(180deg)"  # white becomes JupyterLab's dark, and hues stay
THEMED = (  # inside an image, this query asks about the page round it
    "<style>@media(prefers-color-scheme:dark){.page{filter:" + DARKEN + "}}</style>"
    '<g class="page"><rect width="100%" height="100%" fill="#fff"/>'
)
RUN_ADVICE = "To get its controls, choose Run → Run All Cells."
NOT_ATTEMPTED = "Not attempted yet. Edit the function, remove the raise, and run the cell again."
STILL_HEADING = re.compile(f"<div[^>]*>▶ [^<]*{RUN_ADVICE}</div>")
BLOCK = "max-width:100%;margin:0;display:block"
BITMAP = re.compile(r'<img alt="([^"]*)" width="(\d+)" height="(\d+)" src="([^"]*)"[^>]*>')
DRAWING = re.compile(  # it ends with a group, which no <svg> inside it does
    r'<svg role="img" aria-label="([^"]*)" viewBox="0 0 (\d+) (\d+)" style="([^"]*)"[^>]*>'
    r"(.*?</g>)</svg>",
    re.DOTALL,
)
NOT_XML = re.compile("[\0-\10\13\14\16-\37\ud800-\udfff\ufffe\uffff]")  # one spoils an image
CHART = "w2v-chart"  # the class of what is drawn on white, and so is darkened in a dark theme


@dataclass(frozen=True)
class Html:
    """Finished markup. Anything else that is put into a tag gets escaped."""

    markup: str = ""

    def still(self) -> str:
        """The markup as a notebook stores it.

        Each diagram and chart becomes an SVG image, which sanitisers let through, and which follows
        the theme with no style sheet.
        """
        body = BITMAP.sub(_bitmap_as_image, self.markup)
        body = DRAWING.sub(_drawing_as_image, body)
        return f'<div class="mathjax_ignore" style="{TEXT}">{body}</div>'

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": self.still(), "text/plain": "<picture>"}


def _bitmap_as_image(found: re.Match[str]) -> str:
    alt, width, height, address = found.groups()
    content = f'<image width="{width}" height="{height}" href="{address}"/>'
    return _themed_image(content, alt, width, height, f"width:{width}px;height:auto")


def _drawing_as_image(found: re.Match[str]) -> str:
    alt, width, height, size, content = found.groups()
    return _themed_image(content, alt, width, height, size)


def _themed_image(content: str, alt: str, width: str, height: str, size: str) -> str:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" color="#222">{THEMED}{content}</g></svg>'
    )
    address = _address(NOT_XML.sub("\ufffd", svg).encode(), "svg+xml")
    return f'<img alt="{alt}" style="{BLOCK};{size}" src="{address}">'


def _address(data: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def join(*parts: object, between: str = "") -> Html:
    return Html(between.join(map(_markup, parts)))


def tag(name: str, *children: object, **attributes: object) -> Html:
    """An element. Underscores in attribute names become hyphens."""
    pairs = "".join(map(_attribute, attributes, attributes.values()))
    return Html(f"<{name}{pairs}>{''.join(map(_markup, children))}</{name}>")


def _markup(part: object) -> str:
    return part.markup if isinstance(part, Html) else html.escape(str(part))


@lru_cache(maxsize=1000, typed=True)  # a picture repeats a few styles many times
def _attribute(key: str, value: object) -> str:
    return "" if value == "" else f' {key.replace("_", "-")}="{html.escape(str(value))}"'


def image(data: bytes, kind: str, alt: str, width: int, height: int) -> Html:
    return Html(
        f'<img alt="{html.escape(alt)}" width="{width}" height="{height}" '
        f'src="{_address(data, kind)}" decoding="sync" class="{CHART}" style="{BLOCK};height:auto">'
    )


def vector_image(groups: Sequence[Html], alt: str, width: int, height: int) -> Html:
    """A chart, from its <g> elements."""
    frame = {"role": "img", "aria_label": alt, "viewBox": f"0 0 {width} {height}"}
    size = f"{BLOCK};width:{width}px;height:auto"
    return tag("svg", *groups, **frame, style=size, **{"class": CHART})


@lru_cache
def tint(role: str, strength: float = 0.25) -> str:
    red, green, blue = bytes.fromhex(COLOURS[role][1:])
    return f"rgba({red},{green},{blue},{strength})"


def chip(role: str, *content: object) -> Html:
    """A word or a number, marked with its role."""
    style = f"background-color:{tint(role)};border-bottom:{BORDERS[role]} {COLOURS[role]}"
    return tag("bdi", *content, style=f"{style};padding:0 3px;border-radius:3px")


def line(*content: object) -> Html:
    return tag("div", *content, style="margin:3px 0;overflow-wrap:break-word")


def note(*content: object) -> Html:
    return tag("div", *content, style=f"font-size:13px;{FAINT};margin:3px 0")


def notice(*content: object) -> Html:
    style = f"background-color:{tint('error', 0.15)};border-left:4px solid {COLOURS['error']}"
    return tag("div", *content, role="alert", style=f"{style};padding:6px 10px;margin:4px 0")


def still_heading(title: str) -> Html:
    return tag("div", f"▶ {title}: a still picture. {RUN_ADVICE}", style="opacity:0.8")


def side_by_side(*pictures: object, align: str = "flex-start") -> Html:
    """Pictures in a row that wraps when the page is narrow."""
    return tag(
        "div",
        *(tag("div", picture, style="max-width:100%;padding:1px 0 3px") for picture in pictures),
        style=f"display:flex;flex-wrap:wrap;gap:6px 12px;overflow-x:auto;align-items:{align}",
    )


def stack(*pictures: object) -> Html:
    """Pictures, or lines of text, one above another."""
    return join(*map(line, pictures))


def shorten(word: str, letters: int = 14) -> str:
    return word if len(word) <= letters else word[: letters - 1] + "…"
