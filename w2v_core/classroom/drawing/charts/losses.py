"""Loss curves, with their floor."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from w2v_core.classroom.drawing.charts.labels import Labels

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
        self,
        curves: Mapping[str, Sequence[float]],
        floor: float | None,
        epochs: int,
        top: float,
        first_epoch: int = 1,
    ) -> None:
        """Up to four curves, each labelled with its name. A dot marks the end of the first.

        A loss that is far too high, infinite or not a number leaves the chart at the top.
        """
        if (limits := (-0.03 * epochs, -0.02 * top, epochs, top)) != tuple(
            self.axes.viewLim.extents
        ):
            self.axes.set(xlim=limits[::2], ylim=limits[1::2])
        names, points = [], []
        for line in self._curves:
            line.set_data([], [])
        self._now.set_data([], [])
        for n, (name, losses) in enumerate(curves.items()):
            x, y = first_epoch + np.arange(len(losses)), np.fmin(losses, 1.2 * top)
            self._curves[n].set_data(x, y)
            if name and len(y):
                at = int(len(y) * (0.15 + 0.2 * n))
                names.append(name)
                points.append((x[at], min(y[at], 0.95 * top)))
            if n == 0 and (y[-1:] <= top).all():
                self._now.set_data(x[-1:], y[-1:])
        self._floor.set_data(([], []) if floor is None else ([0, epochs], [floor, floor]))
        if floor is not None:
            names.append("floor")
            points.append((0.12 * epochs, floor))
        lines = [np.asarray(line.get_xydata()) for line in (*self._curves, self._floor)]
        self._labels.show(names, np.array(points), lines=lines)


def loss_axis_top(highest: float) -> float:
    """A round top for the loss axis, which changes only when the loss changes a lot."""
    return 5 * math.ceil(highest / 5) if highest > 3 else 3
