"""A matplotlib figure that repaints quickly: only what moves is drawn again."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from w2v_core.classroom.drawing.charts.svg_renderer import SvgRenderer
from w2v_core.classroom.drawing.markup import Html, image, vector_image
from w2v_core.files import write_files
from w2v_core.training.running import IN_BROWSER

SHARPNESS = 1.5  # a bitmap's pixels to one pixel on the page


class Chart:
    """Sizes are in page pixels, and so are font sizes. Mark what moves with `animated=True`."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.figure = Figure((width / 72, height / 72), dpi=72 * SHARPNESS, facecolor="white")
        self.canvas: Any = FigureCanvasAgg(self.figure)
        self._svg = SvgRenderer(self.figure)
        self._backgrounds: dict[tuple[object, ...], Any] = {}

    def axes(self, left: int, width: int, xlabel: str = "", ylabel: str = "") -> Axes:
        """Axes that start `left` pixels in, with room for labels if there are any."""
        bottom = 42 if xlabel else 6
        height = self.height - bottom - 8
        axes = self.figure.add_axes(
            (left / self.width, bottom / self.height, width / self.width, height / self.height)
        )
        axes.set_xlabel(xlabel, fontsize=13, parse_math=False)
        axes.set_ylabel(ylabel, fontsize=13, parse_math=False)
        axes.tick_params(labelsize=12)
        axes.spines[["top", "right"]].set_visible(False)
        axes.patch.set_visible(False)
        return axes

    def picture(self, alt: str) -> Html:
        """The figure as it now stands, in SVG."""
        background = self._background(self._still_shapes)
        for artist in self._moving():
            artist.draw(self._svg)
        return vector_image([background, self._svg.take()], alt, self.width, self.height)

    def bitmap(self, alt: str) -> Html:
        """The same in pixels, which are fewer bytes when there are thousands of points."""
        if IN_BROWSER:  # not every build of Pyodide can write a JPEG
            kind, options = "png", {"compress_level": 1}
        else:
            kind, options = "jpeg", {"quality": 85}
        return image(self._encoded(kind, **options), kind, alt, self.width, self.height)

    def save(self, path: Path) -> None:
        """Write the last picture as a PNG."""
        write_files({path: [self._encoded("png")]})

    def _encoded(self, kind: str, **options: int) -> bytes:
        self.canvas.restore_region(self._background(self._still_pixels))
        for artist in self._moving():
            self.figure.draw_artist(artist)
        size, pixels = self.canvas.get_width_height(), self.canvas.buffer_rgba()
        frame, file = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1), io.BytesIO()
        (frame if kind == "jpeg" else frame.convert("RGB")).save(file, kind, **options)
        return file.getvalue()

    def _background(self, draw: Callable[[], Any]) -> Any:
        """What stands still. It is kept for the last few limits of the axes."""
        key = draw, *(limit for axes in self.figure.axes for limit in axes.viewLim.extents)
        if key not in self._backgrounds:
            self._backgrounds = dict(list(self._backgrounds.items())[-7:]) | {key: draw()}
        return self._backgrounds[key]

    def _still_shapes(self) -> Html:
        self.figure.draw(self._svg)
        return self._svg.take()

    def _still_pixels(self) -> object:
        self.canvas.draw()
        return self.canvas.copy_from_bbox(self.figure.bbox)

    def _moving(self) -> Iterator[Artist]:
        for axes in self.figure.axes:
            for artist in sorted(axes.get_children(), key=lambda artist: artist.get_zorder()):
                is_empty = isinstance(artist, Line2D) and not np.size(artist.get_xdata())
                if artist.get_animated() and not is_empty:
                    yield artist
