"""The network, drawn in SVG."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from w2v_core.classroom.drawing.markup import COLOURS, Html, join, shorten, side_by_side, tag, tint
from w2v_core.classroom.drawing.numerals import number
from w2v_core.classroom.drawing.svg import svg, svg_text

WIDTH, TOP, ROW = 490, 36, 19
TALLEST = 236  # pixels
CENTRES = (120, 245, 370)  # of the three layers
HALF = 23  # of a node's width
PILL = "h30a8 8 0 0 1 0 16h-30a8 8 0 0 1 0 -16"  # a node's outline


@dataclass(frozen=True)
class Layer:
    heading: str
    values: Sequence[str]  # one for each node; "" while it is not yet known
    roles: dict[int, str] = field(default_factory=dict)  # the nodes in play
    focus: int | None = None


@dataclass(frozen=True)
class Links:
    """The weights in play between two layers, as (left node, right node)."""

    role: str = "input"
    pairs: Collection[tuple[int, int]] = ()
    focus: Collection[tuple[int, int]] = ()


def network(
    words: Sequence[str], layers: Sequence[Layer], links: Sequence[Links], direction: str, alt: str
) -> Html:
    span = max(len(words), len(layers[1].values), 6) * ROW
    sizes = [len(layer.values) for layer in layers]
    heights = [[round(TOP + (node + 0.5) * span / size) for node in range(size)] for size in sizes]

    def wires(side: int, pairs: Collection[tuple[int, int]], **look: object) -> Html:
        left, right = CENTRES[side] + HALF, CENTRES[side + 1] - HALF
        start, end = heights[side : side + 2]
        path = "".join(f"M{left} {start[a]}L{right} {end[b]}" for a, b in pairs)
        return tag("path", d=path, **look)

    parts = [svg_text(direction, WIDTH / 2, 8)]
    for side, link in enumerate(links):
        everything = [(a, b) for a in range(sizes[side]) for b in range(sizes[side + 1])]
        parts += [
            wires(side, everything, stroke="gray", stroke_opacity=0.3),
            wires(side, link.pairs, stroke=COLOURS[link.role], stroke_opacity=0.55),
            wires(side, link.focus, stroke=COLOURS[link.role], stroke_width=3.5),
            svg_text(("W", "W′")[side], (CENTRES[side] + CENTRES[side + 1]) / 2, 27),
        ]
    pills: defaultdict[tuple[str | None, bool], str] = defaultdict(str)  # one path for each look
    for side, (layer, x) in enumerate(zip(layers, CENTRES, strict=True)):
        labels = [svg_text(layer.heading, x, 27, bold=True)]
        for node, y in enumerate(heights[side]):
            role = layer.roles.get(node)
            pills[role, node == layer.focus] += f"M{x - 15} {y - 8}{PILL}"
            if side != 1:
                at, anchor = (x - HALF - 4, "end") if side == 0 else (x + HALF + 4, "start")
                labels.append(
                    svg_text(shorten(words[node], 12), at, y, anchor, role in ("input", "target"))
                )
        values = [svg_text(v, x, y) for v, y in zip(layer.values, heights[side], strict=True) if v]
        parts += [tag("g", *labels), tag("g", *values)]  # in groups, which are updated apart
    nodes = []
    for (role, focus), path in pills.items():
        outline = "currentColor" if focus else COLOURS[role] if role else "gray"
        fill = tint(role) if role else "none"
        nodes.append(tag("path", d=path, fill=fill, stroke=outline, stroke_width=1 + focus))
    return svg([tag("g", *nodes), *parts], WIDTH, TOP + span + 2, alt, TALLEST)


def show_dot_products(a: Sequence[float], others: Sequence[Sequence[float]]) -> Html:
    """The arrow of a beside that of each other vector, with their dot product. All are 2D."""

    def arrow(vector: Sequence[float], role: str) -> Html:
        x, y = 28 * vector[0], -28 * vector[1]
        length, angle = math.hypot(x, y), math.degrees(math.atan2(y, x))
        shaft = tag(
            "path",
            d=f"M0 0H{length:.0f}m-8 -5l8 5l-8 5",
            transform=f"translate(120 85) rotate({angle:.0f})",
            fill="none",
            stroke=COLOURS[role],
            stroke_width=2.5,
        )
        label = f"({number(vector[0])}, {number(vector[1])})"
        return join(
            shaft,
            svg_text(label, 125 + x if x > 0 else 115 + x, 80 + y, "start" if x > 0 else "end"),
        )

    def picture(b: Sequence[float]) -> Html:
        product = f"dot product: {number(a[0] * b[0] + a[1] * b[1])}"
        axes = tag("path", d="M50 85H190M120 15V115", stroke="gray", opacity=0.4)
        parts = [axes, arrow(a, "input"), arrow(b, "score"), svg_text(product, 120, 130, bold=True)]
        return svg(parts, 240, 142, f"Arrows to {a} and {b}, {product}.")

    return side_by_side(*map(picture, others))
