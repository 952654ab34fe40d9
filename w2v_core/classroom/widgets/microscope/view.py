"""One stage of the microscope as a whole picture: its place in the network, beside its page."""

from itertools import product

from w2v_core.arrays import Vector
from w2v_core.classroom.drawing.grids import strip
from w2v_core.classroom.drawing.markup import FAINT, RULE, Html, join, line, note, side_by_side, tag
from w2v_core.classroom.drawing.network_diagram import WIDTH, Layer, Links, network
from w2v_core.classroom.drawing.numerals import number
from w2v_core.classroom.widgets.microscope.scene import Scene
from w2v_core.classroom.widgets.microscope.stages import STAGES

ORDER = list(STAGES)


def stage_view(scene: Scene, stage: str, applied: int = 0) -> Html:
    page, example = STAGES[stage](scene), scene.example
    left_out = len(scene.vocabulary) - len(scene.shown)
    words = tag(
        "div",
        line(tag("b", f"{stage}: "), page.idea),
        tag("div", page.formula, style=f"font-size:16px;border-bottom:{RULE};padding:2px 0 5px"),
        *page.numbers,
        note(
            f" Steps applied: {applied}." if applied else "",
            f" {left_out} of the {len(scene.vocabulary)} words are left out of the pictures, "
            "but count in every sum."
            if left_out
            else "",
        ),
        style="flex:1 1 330px;line-height:21px",
    )
    sentence = strip(example.sentence, example.input_places, example.target_places)
    picture = tag("div", _diagram(scene, stage), style=f"flex:1 1 {WIDTH}px;min-width:0")
    return join(
        line(sentence, tag("small", "Numbers are rounded.", style=f"float:right;{FAINT}")),
        tag("div", picture, words, style="display:flex;flex-wrap:wrap;gap:0 12px"),
        side_by_side(*page.matrices, align="center"),
    )


def _diagram(s: Scene, stage: str) -> Html:
    step, at = s.after if stage == "new loss" else s.step, ORDER.index(stage)
    units, rows = range(len(step.h)), range(len(s.shown))
    inputs, (i, j) = s.rows(*s.inputs), s.rows(s.i, s.j)
    targets = dict.fromkeys(s.rows(*s.targets), "target")

    def layer(
        name: str, values: Vector, since: str, roles: dict[int, str], focus: int | None
    ) -> Layer:
        known = at >= ORDER.index(since)
        texts = [
            number(v, 0 if abs(v) >= 100 or v == 0 else 3 if abs(v) < 10 else 1) for v in values
        ]
        return Layer(name, texts if known else [""] * len(values), roles, focus)

    x_roles = dict.fromkeys(inputs, "input")
    x_layer = layer("x", step.x[s.shown], "x", x_roles, i if stage == "∂E/∂W" else None)

    k = s.k if stage in ("h", "∂E/∂W′", "∂E/∂h", "∂E/∂W") else None
    if stage in ("∂E/∂h", "∂E/∂W", "update"):
        h_layer = layer("∂E/∂h", step.grad_h, "h", dict.fromkeys(units, "error"), k)
    else:
        h_layer = layer("h", step.h, "h", dict.fromkeys(units, "input") if at >= 2 else {}, k)

    focus = j if stage in ("u", "y", "e", "∂E/∂W′") else None
    if stage in ORDER[6:11]:
        out_layer = layer("e", step.e[s.shown], "e", dict.fromkeys(rows, "error"), focus)
    elif stage in ORDER[:4]:
        roles = dict.fromkeys(rows, "score") if stage == "u" else targets
        out_layer = layer("u", step.u[s.shown], "u", roles, focus)
    else:
        out_layer = layer("y", step.y[s.shown], "y", dict.fromkeys(rows, "score") | targets, focus)

    first, second = list(product(inputs, units)), list(product(units, rows))
    links = {
        "h": (Links("input", first, list(product(inputs, [s.k]))), Links()),
        "u": (Links(), Links("score", second, list(product(units, [j])))),
        "∂E/∂W′": (Links(), Links("error", [], [(s.k, j)])),
        "∂E/∂h": (Links(), Links("score", [], list(product([s.k], rows)))),
        "∂E/∂W": (Links("error", first, [(i, s.k)]), Links()),
        "update": (Links("input", first, [(i, s.k)]), Links("score", second, [(s.k, j)])),
    }.get(stage, (Links(), Links()))
    return network(
        [s.vocabulary.words[id_] for id_ in s.shown],
        [x_layer, h_layer, out_layer],
        links,
        "← backward" if stage in ORDER[6:11] else "forward →",
        f"The network at the stage {stage}: {len(s.vocabulary)} inputs, {len(units)} hidden units "
        f"and {len(s.vocabulary)} outputs. Its numbers are also in the grids below.",
    )
