"""Words beside points on a chart, placed so that they do not overlap."""

import warnings
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from w2v_core.arrays import Matrix
from w2v_core.classroom.drawing.charts.canvas import SHARPNESS
from w2v_core.classroom.drawing.charts.fonts import font_for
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


@lru_cache(maxsize=5000)
def _outline(word: str, bold: bool) -> tuple[Path, float]:
    """A word as a shape centred on the origin, and its width. Shapes draw faster than text."""
    word = " ".join(shorten(word, 18).split())
    with warnings.catch_warnings(action="ignore"):  # a letter that no font has is drawn as a box
        vertices, codes = text_to_path.get_text_path(font_for(word, bold), word, ismath=False)
    vertices = np.reshape(vertices, (-1, 2)) * SIZE / text_to_path.FONT_SCALE
    width = vertices[:, 0].max(initial=0)
    return Path(vertices - (width / 2, SIZE * 0.28), codes), width


class Labels:
    def __init__(self, axes: Axes) -> None:
        self.axes = axes
        self._places: dict[str, int] = {}
        self._to_image = Affine2D().scale(SHARPNESS).translate(*axes.bbox.p0)
        self._leaders = LineCollection(
            [], colors="0.65", linewidths=0.7, transform=self._to_image, animated=True, zorder=0
        )
        self._words = PathCollection(
            [],
            offset_transform=self._to_image,
            transform=Affine2D().scale(SHARPNESS),
            facecolors="0.1",
            linewidths=0,
            animated=True,
            zorder=5,
        )
        self._words.set_snap(False)
        axes.add_collection(self._leaders, autolim=False)
        axes.add_collection(self._words, autolim=False)

    def show(
        self,
        words: Sequence[str],
        points: Matrix,
        bold: Collection[str] = (),
        lines: Sequence[Matrix] = (),
    ) -> int:
        """Label the points, first words first, clear of the lines. Returns the number left out."""
        outlines = [_outline(word, word in bold) for word in words]
        sizes = np.reshape([(width + 5, SIZE + 2) for _, width in outlines], (-1, 2))
        to_pixels = (self.axes.transData - self._to_image).transform
        pixels = to_pixels(np.reshape(points, (-1, 2)))
        avoid = np.vstack(
            [np.empty((0, 2)), *(_dotted(to_pixels(line)) for line in lines if len(line))]
        )
        area = self.axes.bbox.width / SHARPNESS, self.axes.bbox.height / SHARPNESS
        last = [self._places.get(word, -1) for word in words]
        places, centres = place_labels(pixels, sizes, area, last, avoid)
        self._places = dict(zip(words, places, strict=True))

        placed = [n for n, place in enumerate(places) if place >= 0]
        self._words.set_paths([outlines[n][0] for n in placed])
        self._words.set_offsets(centres[placed])
        ends = pixels.clip(centres - sizes / 2, centres + sizes / 2)
        self._leaders.set_segments([(pixels[n], ends[n]) for n in placed if places[n] >= 12])
        return len(words) - len(placed)
