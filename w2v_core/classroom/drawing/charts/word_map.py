"""The map of words."""

from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrow

from w2v_core.classroom.drawing.answers import Sketch
from w2v_core.classroom.drawing.charts.canvas import Chart
from w2v_core.classroom.drawing.charts.labels import Labels
from w2v_core.classroom.drawing.markup import COLOURS, Html, join, note

MAX_LABELS = 200  # placing them takes a time that grows with their square
MAX_SHAPES = 1000  # more dots than this take less room as a bitmap
REACH = 1.08  # a little more than a unit vector

# Groups of words differ in shape. Their colours are not those of input, target and error.
MARKERS = (("o", "#332288"), ("^", "#b58900"), ("s", "#882255"), ("D", "#44aacc"), (".", "0.45"))


def arrow_on(axes: Axes, reach: float, colour: str) -> FancyArrow:
    """A movable arrow, sized for axes that run from −reach to reach."""
    look = {"width": 0.008 * reach, "head_width": 0.06 * reach, "length_includes_head": True}
    arrow = FancyArrow(0, 0, 0, 0, color=colour, animated=True, **look)  # type: ignore[arg-type]
    axes.add_artist(arrow)
    return arrow


class WordMap:
    def __init__(self, axes: Axes) -> None:
        """A map with equal scales, whose shorter side runs from −REACH to REACH."""
        self.axes = axes
        width, height = np.array(axes.bbox.size) / min(axes.bbox.size) * REACH
        axes.set(xlim=(-width, width), ylim=(-height, height), xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color="0.8")
        self._dots = [
            axes.plot([], [], marker, color=colour, markersize=7, animated=True)[0]
            for marker, colour in MARKERS
        ]
        (self._rings,) = axes.plot(
            [],
            [],
            "o",
            color=COLOURS["input"],
            fillstyle="none",
            markersize=14,
            mew=2,
            animated=True,
        )
        self._arrows = [arrow_on(axes, REACH, COLOURS["score"]) for _ in range(2)]
        self._labels = Labels(axes)

    def show(self, sketch: Sketch, groups: Sequence[Collection[str]] = ()) -> int:
        """Returns how many words had no room for their label."""
        words, points, chosen, arrows = sketch
        kind_of = {word: n for n, group in reversed(list(enumerate(groups))) for word in group}
        kinds = np.array([kind_of.get(word, -1) for word in words])
        kinds = kinds % len(MARKERS) if groups else np.zeros(len(words))
        for n, dots in enumerate(self._dots):
            dots.set_data(*points[kinds == n].T)
        is_chosen = np.array([word in chosen for word in words])
        self._rings.set_data(*points[is_chosen].T)
        for n, arrow in enumerate(self._arrows):
            arrow.set_visible(n < len(arrows))
        for arrow, (start, end) in zip(self._arrows, arrows, strict=False):
            (x, y), (dx, dy) = start, end - start
            arrow.set_data(x=x, y=y, dx=dx, dy=dy)
        order = np.argsort(~is_chosen, kind="stable")[:MAX_LABELS]
        lines = [np.array(arrow) for arrow in arrows]
        crowded = self._labels.show([words[n] for n in order], points[order], chosen, lines)
        return crowded + len(words) - len(order)

    def outside(self, sketch: Sketch) -> list[str]:
        """The words whose points lie past the map's edge."""
        beyond = (np.abs(sketch.points) > self.axes.viewLim.max).any(axis=1)
        return list(compress(sketch.words, np.ravel(beyond)))


class MapChart(Chart):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self._map = WordMap(self.axes(4, width - 8))
        self.shape = width / min(width, height), height / min(width, height)

    def with_sketch(self, sketch: Sketch, groups: Sequence[Collection[str]] = ()) -> Html:
        unlabelled = self._map.show(sketch, groups)
        draw = self.picture if len(sketch.words) <= MAX_SHAPES else self.bitmap
        picture = draw(f"A map of the words {', '.join(sketch.words[:MAX_LABELS])}.")
        return join(picture, note(f"{unlabelled:,} labels have no room.") if unlabelled else "")
