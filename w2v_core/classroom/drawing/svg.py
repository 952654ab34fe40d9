"""The frame and the lettering of a diagram."""

from collections.abc import Sequence
from functools import lru_cache

from w2v_core.classroom.drawing.markup import ANY_FONT, Html, tag


@lru_cache(maxsize=1000, typed=True)
def svg_text(content: str, x: float, y: float, anchor: str = "middle", bold: bool = False) -> Html:
    weight, anchor = "bold" if bold else "", "" if anchor == "middle" else anchor
    return tag("text", content, x=x, y=y + 4, text_anchor=anchor, font_weight=weight)


def svg(parts: Sequence[Html], width: int, height: int, alt: str, tallest: int = 0) -> Html:
    """A diagram. With `tallest`, it grows to fill its width, up to that height."""
    widest = max(width * tallest // height, width)
    return tag(
        "svg",
        tag(
            "g",
            *parts,
            fill="currentColor",
            text_anchor="middle",
            style=f"font:12px Arial,sans-serif;{ANY_FONT}",
        ),
        role="img",
        aria_label=alt,
        viewBox=f"0 0 {width} {height}",
        style=f"display:block;width:{widest}px;max-width:100%",
    )
