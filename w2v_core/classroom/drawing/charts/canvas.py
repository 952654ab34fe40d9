"""A matplotlib figure that repaints quickly: only what moves is drawn again."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from w2v_core.classroom.drawing.markup import Html, image
from w2v_core.files import write_files
from w2v_core.training.running import IN_BROWSER

SHARPNESS = 1.5  # image pixels to one pixel on the page


class Chart:
    """Sizes are in page pixels, and so are font sizes. Mark what moves with `animated=True`."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.figure = Figure((width / 72, height / 72), dpi=72 * SHARPNESS, facecolor="white")
        self.canvas: Any = FigureCanvasAgg(self.figure)
        self._backgrounds: dict[tuple[float, ...], object] = {}

    def axes(self, left: int, width: int, xlabel: str = "", ylabel: str = "") -> Axes:
        """Axes that start `left` pixels in, with room for labels if there are any."""
        bottom = 42 if xlabel else 6
        height = self.height - bottom - 8
        axes = self.figure.add_axes(
            (left / self.width, bottom / self.height, width / self.width, height / self.height)
        )
        axes.set_xlabel(xlabel, fontsize=13)
        axes.set_ylabel(ylabel, fontsize=13)
        axes.tick_params(labelsize=12)
        axes.spines[["top", "right"]].set_visible(False)
        return axes

    def picture(self, alt: str, *, moving: bool = True) -> Html:
        """The figure as it now stands: a quick JPEG for a widget, or a PNG."""
        limits = tuple(limit for axes in self.figure.axes for limit in axes.viewLim.extents)
        if limits in self._backgrounds:
            self.canvas.restore_region(self._backgrounds[limits])
        else:
            self.canvas.draw()
            self._backgrounds = dict(list(self._backgrounds.items())[-7:])
            self._backgrounds[limits] = self.canvas.copy_from_bbox(self.figure.bbox)
        for axes in self.figure.axes:
            for artist in sorted(axes.get_children(), key=lambda artist: artist.get_zorder()):
                if artist.get_animated() and not _is_empty_line(artist):
                    axes.draw_artist(artist)

        if not moving:
            kind, options = "png", {}
        elif IN_BROWSER:  # not every build of Pyodide can write a JPEG
            kind, options = "png", {"compress_level": 1}
        else:
            kind, options = "jpeg", {"quality": 85}
        return image(self._encoded(kind, **options), kind, alt, self.width, self.height)

    def save(self, path: Path) -> None:
        """Write the last picture as a PNG."""
        write_files({path: [self._encoded("png")]})

    def _encoded(self, kind: str, **options: int) -> bytes:
        size, pixels = self.canvas.get_width_height(), self.canvas.buffer_rgba()
        frame, file = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1), io.BytesIO()
        (frame if kind == "jpeg" else frame.convert("RGB")).save(file, kind, **options)
        return file.getvalue()


def _is_empty_line(artist: Artist) -> bool:
    return isinstance(artist, Line2D) and not np.size(artist.get_xdata())
