"""Charts with fixed axes on which only points move: a dot on a curve, and a cloud."""

import numpy as np

from w2v_core.arrays import Vector
from w2v_core.classroom.drawing.charts.canvas import Chart
from w2v_core.classroom.drawing.markup import COLOURS, Html


class CurveChart(Chart):
    """A fixed curve with a dot that moves along it."""

    def __init__(self, x: Vector, y: Vector, xlabel: str, ylabel: str) -> None:
        super().__init__(380, 250)
        axes = self.axes(48, 318, xlabel, ylabel)
        axes.plot(x, y, color="0.1", linewidth=2)
        axes.axis(axes.axis())  # fixes the limits
        (self._dot,) = axes.plot([], [], "o", color=COLOURS["target"], markersize=11, animated=True)

    def with_dot(self, x: float, y: float, alt: str) -> Html:
        self._dot.set_data([x], [y])
        return self.picture(alt)


class TangentChart(CurveChart):
    """A curve with a dot, and the straight line that touches the curve there."""

    def __init__(self, x: Vector, y: Vector, xlabel: str, ylabel: str) -> None:
        super().__init__(x, y, xlabel, ylabel)
        (self._tangent,) = self.figure.axes[0].plot(
            [], [], "--", color=COLOURS["error"], animated=True
        )

    def with_tangent(self, x: float, y: float, slope: float, alt: str) -> Html:
        run = np.array([-10, 10])
        self._tangent.set_data(x + run, y + slope * run)
        return self.with_dot(x, y, alt)


class ScatterChart(Chart):
    """A cloud of points on fixed axes, with a line of slope 1."""

    def __init__(self, xlabel: str, ylabel: str, limits: tuple[float, float, float, float]) -> None:
        super().__init__(520, 360)
        self._axes = self.axes(56, 450, xlabel, ylabel)
        self._axes.axis(limits)
        look = {"color": COLOURS["input"], "alpha": 0.35, "markeredgewidth": 0, "animated": True}
        (self._points,) = self._axes.plot([], [], "o", markersize=4, **look)  # type: ignore[arg-type]
        (self._line,) = self._axes.plot([], [], "--", color="0.1", animated=True)

    def with_points(self, x: Vector, y: Vector, line_at: float) -> Html:
        """`line_at` is the line's height where x is 0."""
        ends = np.array(self._axes.get_xlim())
        self._points.set_data(x, y)
        self._line.set_data(ends, ends + line_at)
        names = f"{self._axes.get_ylabel()} against {self._axes.get_xlabel()}"
        return self.bitmap(f"{len(x):,} points of {names}, with the line y = x {line_at:+.1f}.")
