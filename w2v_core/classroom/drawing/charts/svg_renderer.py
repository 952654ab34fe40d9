"""A matplotlib renderer that writes short SVG, with the words left as text for the browser to set.

matplotlib's own SVG is a whole document, with ids that would clash on a page, and it cannot reuse
the part of a figure that stands still.
"""

from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from w2v_core.classroom.drawing.charts.fonts import FAMILIES, width_of
from w2v_core.classroom.drawing.markup import Html, join, tag

MOVE, CLOSE = int(Path.MOVETO), int(Path.CLOSEPOLY)  # NumPy's own integers are slow to compare
COMMANDS = {MOVE: "M", int(Path.LINETO): "L", int(Path.CURVE3): "Q", int(Path.CURVE4): "C"}
ENDS = {"butt": "", "round": "round", "projecting": "square"}
Box = tuple[float, ...]  # left, top, width and height; empty for no box


class SvgRenderer(RendererBase):
    """Takes the figure's pixels, and writes the page's, which are matplotlib's points."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._size, self._scale = (figure.bbox.width, figure.bbox.height), figure.dpi / 72
        self._to_page = Affine2D().translate(0, -self._size[1]).scale(1 / self._scale)
        self._to_page.scale(1, -1)
        self._parts: list[tuple[Box, Html]] = []

    def take(self) -> Html:
        """All that has been drawn since the last call."""
        parts, self._parts = self._parts, []
        runs = groupby(parts, key=lambda part: part[0])
        return tag(
            "g",
            *(_clipped(box, join(*(shape for _, shape in run))) for box, run in runs),
            style=f"font-family:{FAMILIES};font-size-adjust:none;stroke-linejoin:round",
            text_anchor="middle",
        )

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._size

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._scale

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        path = path.cleaned(
            transform + self._to_page, remove_nans=True, simplify=path.should_simplify, curves=True
        )
        vertices, codes = np.asarray(path.vertices).tolist(), np.asarray(path.codes).tolist()
        steps, last = [], None
        for (x, y), code in zip(vertices, codes, strict=True):
            if code in COMMANDS:
                command = " " if code == last != MOVE else COMMANDS[code]
                steps.append(f"{command}{x:.4g} {y:.4g}")
            elif code == CLOSE:
                steps.append("Z")
            last = code
        self._add_shape(gc, "".join(steps), rgbFace)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        corners = marker_trans.transform(marker_path.vertices) * (1, -1) / self._scale
        if marker_path is Path.unit_circle():
            r = round(float(corners.max()), 1)
            marker = f"m{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"
        else:
            is_closed = CLOSE in np.asarray(marker_path.codes)
            steps = np.diff(corners[: len(corners) - is_closed].round(1), axis=0, prepend=0)
            marker = "m" + _numbers(steps) + "z" * is_closed
        centres = self._to_page.transform(trans.transform(path.vertices))
        centres = centres[np.isfinite(centres).all(axis=1)].tolist()
        self._add_shape(gc, "".join(f"M{x:.4g} {y:.4g}{marker}" for x, y in centres), rgbFace)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        """Text is anchored by its middle, since the browser's font may be narrower."""
        if ismath:  # tick labels are, under some styles
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        x, y = round(x / self._scale, 1), round(y / self._scale, 1)
        text = tag(
            "text",
            s,
            x=f"{x + width_of(s, prop) / 2:.4g}",
            y=y,
            fill=_colour(gc.get_rgb()),
            font_size=f"{prop.get_size_in_points():g}",
            font_weight="bold" if prop.get_weight() == "bold" else "",
            transform=f"rotate({-angle:g} {x} {y})" if angle else "",
        )
        self._parts.append(((), text))

    def _add_shape(self, gc: GraphicsContextBase, outline: str, fill: Any) -> None:
        dashes, clip = gc.get_dashes()[1], gc.get_clip_rectangle()
        shape = tag(
            "path",
            d=outline,
            fill="none" if fill is None else _colour(fill),
            stroke=_colour(gc.get_rgb()),
            stroke_width=f"{gc.get_linewidth():g}",
            stroke_dasharray="" if dashes is None else _numbers(dashes),
            stroke_linecap=ENDS[gc.get_capstyle()],
        )
        box: Box = ()
        if clip:
            (left, bottom), (right, top) = self._to_page.transform(clip.get_points()).tolist()
            box = left, top, right - left, bottom - top
        if outline:
            self._parts.append((box, shape))


def _clipped(box: Box, shapes: Html) -> Html:
    """An inner <svg> cuts off what lies outside it."""
    if not box:
        return shapes
    x, y, width, height = (f"{n:.4g}" for n in box)
    size = f"width:{width}px;height:{height}px"  # some notebook viewers restyle every <svg>
    return tag(
        "svg", shapes, x=x, y=y, width=width, height=height, viewBox=_numbers(box), style=size
    )


def _numbers(values: Any) -> str:
    return " ".join(f"{n:.4g}" for n in np.ravel(values).tolist())


def _colour(rgba: Any) -> str:
    return "#" + bytes(round(255 * part) for part in rgba).hex()
