"""The two plots that the course keeps coming back to: loss curves and the map of words."""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrow
from matplotlib.ticker import MaxNLocator

from w2v_core.classroom.chart import Chart
from w2v_core.classroom.labels import Labels
from w2v_core.classroom.markup import COLOURS, Html, join, note
from w2v_core.classroom.questions import Sketch

REACH = 1.08  # a little more than a unit vector

# Groups of words differ in shape. Their colours are not those of input, target and error.
MARKERS = (("o", "#332288"), ("^", "#b58900"), ("s", "#882255"), ("D", "#44aacc"), (".", "0.45"))
LINES = (("-", "0.1"), ("--", "#e69f00"), ("-.", "#882255"), ((0, (1, 1)), "#332288"))


class LossPlot:
    def __init__(self, axes: Axes) -> None:
        self.axes = axes
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 2.5, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        self._curves = [
            axes.plot([], [], linestyle=style, color=colour, linewidth=2, animated=True)[0]
            for style, colour in LINES
        ]
        (self._floor,) = axes.plot([], [], ":", color="0.4", linewidth=1.5, animated=True)
        (self._now,) = axes.plot([], [], "o", color="0.1", clip_on=False, animated=True)
        self._labels = Labels(axes)

    def show(
        self, curves: Mapping[str, Sequence[float]], floor: float | None, epochs: int, top: float
    ) -> None:
        """Up to four curves, each labelled with its name. A dot marks the end of the first."""
        self.axes.axis((0, epochs, -0.02 * top, top))
        names, points = [], []
        for line in self._curves:
            line.set_data([], [])
        for n, (name, losses) in enumerate(curves.items()):
            self._curves[n].set_data(range(1, len(losses) + 1), losses)
            if name and len(losses):
                at = int(len(losses) * (0.15 + 0.2 * n))
                names.append(name)
                points.append((at + 1.0, min(losses[at], 0.95 * top)))
        first = next(iter(curves.values()))
        self._now.set_data(([len(first)], [min(first[-1], top)]) if len(first) else ([], []))
        self._floor.set_data(([], []) if floor is None else ([0, epochs], [floor, floor]))
        if floor is not None:
            names.append("floor")
            points.append((0.12 * epochs, floor))
        lines = [np.asarray(line.get_xydata()) for line in (*self._curves, self._floor)]
        self._labels.show(names, np.array(points), lines=lines)


def loss_axis_top(highest: float) -> float:
    """A round top for the loss axis, which changes only when the loss changes a lot."""
    return 5 * math.ceil(highest / 5) if highest > 3 else 3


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
        kinds = np.array([next((n for n, g in enumerate(groups) if w in g), -1) for w in words])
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
        order = np.argsort(~is_chosen, kind="stable")
        lines = [np.array(arrow) for arrow in arrows]
        return self._labels.show([words[n] for n in order], points[order], chosen, lines)


class MapChart(Chart):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self._map = WordMap(self.axes(4, width - 8))
        self.shape = width / min(width, height), height / min(width, height)

    def with_sketch(
        self, sketch: Sketch, groups: Sequence[Collection[str]] = (), moving: bool = True
    ) -> Html:
        unlabelled = self._map.show(sketch, groups)
        picture = self.picture(f"A map of the words {', '.join(sketch.words)}.", moving=moving)
        return join(picture, note(f"{unlabelled} labels have no room.") if unlabelled else "")
