"""Words beside points on a chart, placed so that they do not overlap."""

import warnings
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D

from w2v_core.arrays import Matrix
from w2v_core.classroom.drawing.charts.canvas import SHARPNESS
from w2v_core.classroom.drawing.charts.fonts import font_for, width_of
from w2v_core.classroom.drawing.markup import shorten

SIZE = 13  # pixels

# The places to try, nearest first: twelve directions at each of several distances.
_ANGLES = np.radians([0, 180, 30, 330, 150, 210, 90, 270, 60, 300, 120, 240])
DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (8, 1))
DISTANCES = np.repeat([7, 15, 25, 37, 50, 65, 82, 100], len(_ANGLES))[:, None]
RINGS = np.repeat(range(8), len(_ANGLES))
STEPS, OFFSETS = DIRECTIONS * DISTANCES, (1.5 * DIRECTIONS).clip(-1, 1)


def place_labels(
    points: Matrix, sizes: Matrix, area: tuple[float, float], last: Sequence[int], avoid: Matrix
) -> tuple[list[int], Matrix]:
    """For each label in turn, a place (−1 if there is no room) and its centre, all in pixels.

    The best place is near, and cannot be misread: no other point is beside the label, and its
    leader line crosses nothing. Of equally good places it keeps the `last`, so as not to flicker.
    """
    boxes = np.vstack([np.zeros_like(points), points, avoid])  # centres of obstacles, labels first
    halves = np.repeat([[-np.inf] * 2, [5, 5], [1, 1]], [len(points), len(points), len(avoid)], 0)
    leaders, places = np.empty((0, 2)), []
    for n, (point, half) in enumerate(zip(points, sizes / 2, strict=True)):
        others = points[np.abs(points - point).max(axis=1) > 6]
        for rings in 2, RINGS[-1] + 1:  # most labels find a good place close by
            near = slice(rings * len(_ANGLES))
            tries = point + STEPS[near] + OFFSETS[near] * half
            leader = point + STEPS[near] * np.reshape([0.3, 0.55, 0.8], (3, 1, 1))
            cost = RINGS[near] - 0.5 * (np.arange(len(tries)) == last[n])
            cost += 2 * _hits(tries, np.vstack([others, leaders]), np.add(half, (8, 3)))
            cost += 3 * _hits(leader, boxes[:n], halves[:n]).any(axis=0)
            cost += 3 * _hits(leader, others, np.full(2, 5)).any(axis=0)
            inside = ((tries > half) & (tries < area - half)).all(axis=1)
            cost[_hits(tries, boxes, halves + half) | ~inside] = np.inf
            if cost.min() < rings:
                break
        place = int(cost.argmin()) if np.isfinite(cost.min()) else -1
        if place >= 0:
            boxes[n], halves[n] = tries[place], half
        if place >= len(_ANGLES):
            leaders = np.vstack([leaders, leader[1:, place]])
        places.append(place)
    return places, boxes[: len(points)]


def _hits(spots: Matrix, centres: Matrix, halves: Matrix) -> Any:
    """Whether each spot lies in any of the boxes."""
    across, up = (abs(spots[..., [a]] - centres[:, a]) < halves[..., a] for a in (0, 1))
    return (across & up).any(axis=-1)


def _dotted(line: Matrix) -> Matrix:
    """Points at even steps along a line."""
    along = np.cumsum([0, *np.linalg.norm(np.diff(line, axis=0), axis=1)])
    steps = np.linspace(0, along[-1], 50)
    return np.column_stack([np.interp(steps, along, coordinate) for coordinate in line.T])


class Labels(Artist):
    """All of a chart's labels as one artist, since a `Text` for each is slow to lay out."""

    zorder = 5

    def __init__(self, axes: Axes) -> None:
        super().__init__()
        self._places: dict[str, int] = {}
        self._words: list[tuple[str, FontProperties, list[float]]] = []  # with where each starts
        self._to_image = Affine2D().scale(SHARPNESS).translate(*axes.bbox.p0)
        self._to_pixels = axes.transData - self._to_image
        self._area = axes.bbox.width / SHARPNESS, axes.bbox.height / SHARPNESS
        self._leaders = Line2D(
            [], [], color="0.65", linewidth=0.7, transform=self._to_image, animated=True, zorder=0
        )
        self.set_animated(True)
        axes.add_artist(self._leaders)
        axes.add_artist(self)

    def draw(self, renderer: RendererBase) -> None:
        pen, (_, height) = renderer.new_gc(), renderer.get_canvas_width_height()
        pen.set_foreground("0.1")
        with warnings.catch_warnings(action="ignore"):  # of a letter that no font has
            for word, font, (x, y) in self._words:
                renderer.draw_text(pen, x, height - y, word, font, 0)

    def show(
        self,
        words: Sequence[str],
        points: Matrix,
        bold: Collection[str] = (),
        lines: Sequence[Matrix] = (),
    ) -> int:
        """Label the points, first words first, clear of the lines. Returns the number left out."""
        texts = [" ".join(shorten(word, 18).split()) for word in words]
        fonts = [font_for(t, SIZE, word in bold) for t, word in zip(texts, words, strict=True)]
        inked = np.reshape([(width, 0) for width in map(width_of, texts, fonts)], (-1, 2))
        sizes, to_pixels = np.add(inked, (5, SIZE + 2)), self._to_pixels.transform
        pixels = to_pixels(np.reshape(points, (-1, 2)))
        avoid = np.vstack(
            [np.empty((0, 2)), *(_dotted(to_pixels(line)) for line in lines if len(line))]
        )
        last = [self._places.get(word, -1) for word in words]
        places, centres = place_labels(pixels, sizes, self._area, last, avoid)
        self._places = dict(zip(words, places, strict=True))

        starts = self._to_image.transform(centres - inked / 2 - (0, SIZE * 0.28)).tolist()
        self._words = [(texts[n], fonts[n], starts[n]) for n, at in enumerate(places) if at >= 0]
        ends = pixels.clip(centres - sizes / 2, centres + sizes / 2)
        leaders = np.stack([pixels, ends, np.full_like(ends, np.nan)], axis=1)  # NaN lifts the pen
        self._leaders.set_data(*leaders[np.array(places) >= len(_ANGLES)].reshape(-1, 2).T)
        return len(words) - len(self._words)
