"""One frame of the playground: the loss curve, the map, and the answer to a question."""

from collections.abc import Sequence

from w2v_core.classroom.drawing.answers import (
    Sketch,
    analogy_answer,
    analogy_sketch,
    blank_answer,
    neighbours_answer,
    prediction_answer,
)
from w2v_core.classroom.drawing.charts.canvas import Chart
from w2v_core.classroom.drawing.charts.losses import LossPlot, loss_axis_top
from w2v_core.classroom.drawing.charts.word_map import WordMap
from w2v_core.classroom.drawing.markup import Html, join, line, note, notice, side_by_side, tag
from w2v_core.classroom.drawing.numerals import number
from w2v_core.classroom.drawing.small_corpus_groups import GROUPS, NOUNS
from w2v_core.classroom.widgets.playground.recording import Run

OFF_THE_CHART = 1e9


class RunChart(Chart):
    def __init__(self) -> None:
        super().__init__(610, 320)
        self.loss = LossPlot(self.axes(48, 175, "epoch", "mean loss per example"))
        self.map = WordMap(self.axes(244, 360))


def run_view(
    chart: RunChart,
    run: Run,
    epoch: int,
    question: str = "nothing",
    about: Sequence[str] = (),
    pinned: Run | None = None,
) -> Html:
    """`about` holds one word for "neighbours", three for "analogy" or a sentence for "blank"."""
    sketch, answer = _ask(run, epoch, question, about)
    curves = {"": run.curve(epoch)}
    if pinned:
        curves["pinned"] = pinned.curve(len(pinned.losses))
    both = run, pinned or run
    epochs = max(len(r.losses) + 5 if r.blew_up else r.settings.epochs for r in both)
    top = loss_axis_top(max(r.guessing for r in both) * (1.5 if run.blew_up else 1))
    chart.loss.show(curves, run.floor, epochs, top, first_epoch=0)
    groups = list(GROUPS.values()) if run.mapped == NOUNS else []
    unlabelled = chart.map.show(sketch, groups)
    away = chart.map.outside(sketch)

    status = _status(run, epoch)
    alt = f"The loss curve, and a map of {', '.join(sketch.words)}. {status}"
    (V, N), shown = run.frames[0].W_in.shape, len(sketch.words)
    return join(
        line(tag("b", status), " Training…" if not run.finished else ""),
        _blow_up(run) if run.blew_up else "",
        side_by_side(chart.picture(alt), tag("div", answer, style="width:190px")),
        note(_describe(pinned, run)) if pinned else "",
        note(
            "The map is turned to face the three words; both arrows are the same difference."
            if question == "analogy"
            else f"The map shows {f'{shown} of the' if shown < V else 'all'} {V} words"
            + (f", flattened from {N} dimensions to 2." if N > 2 else ".")
            + (" Shapes mark our own groups, which the model is never told." if groups else ""),
            f" Off the map at this epoch: {', '.join(away)}." if away else "",
            " With N = 1 a vector can point only two ways." if N == 1 else "",
            f" {unlabelled} labels have no room." if unlabelled else "",
        ),
    )


def _ask(run: Run, epoch: int, question: str, about: Sequence[str]) -> tuple[Sketch, Html]:
    model, answer = run.frames[epoch], Html()
    chosen: list[str] = []
    if question == "analogy":
        sketch = analogy_sketch(model.vectors, run.frames[-1].vectors, *about)
        return sketch, analogy_answer(model.vectors, *about)
    if question == "neighbours":
        chosen = [about[0]]
        answer = join(
            neighbours_answer(about[0], model.vectors.nearest(about[0])),
            note("cosine"),
            note("This word is never an input, so its vector is still random.")
            if about[0] in run.never_input
            else prediction_answer(model, chosen),
        )
    if question == "blank":
        answer, context = blank_answer(model, about[0])
        chosen = [model.predict(context, 1)[0][0]] if context else []
    words = list(dict.fromkeys([*run.mapped, *chosen]))
    return Sketch(words, run.points(words, epoch), chosen), answer


def _status(run: Run, epoch: int) -> str:
    curve = run.curve(epoch)
    loss = number(curve[-1], 2) if curve[-1] < OFF_THE_CHART else "past a billion"
    floor = number(run.floor, 2)
    return f"Epoch {len(curve) - 1} of {run.settings.epochs}: loss {loss}, floor {floor}."


def _blow_up(run: Run) -> Html:
    height = f"to {run.fatal_loss:,.0f}" if run.fatal_loss < OFF_THE_CHART else "past a billion"
    return notice(
        tag("b", f"Training blew up in epoch {len(run.frames)}. "),
        f"The loss shot up {height}; an even guess scores {run.guessing:.1f}. ",
        f"A gradient shows the way downhill only close by. At a learning rate of "
        f"{run.settings.learning_rate:g}, a step jumps over the valley and lands higher up, where "
        "the slope is steeper and the next jump longer. Lower the learning rate. ",
        f"The replay, the map and any answers stop at epoch {len(run.losses)}, the one before."
        if run.losses
        else "The map and any answers are from before training began.",
    )


def _describe(pinned: Run, run: Run) -> str:
    s = pinned.settings
    window = "" if s.architecture == "next-word" else f"m = {s.window}, "
    if pinned.blew_up:
        end = f"blew up in epoch {len(pinned.frames)}"
    else:
        end = f"ended at loss {number(pinned.losses[-1], 2)}"
    return (
        f"Pinned (dashed): corpus “{pinned.corpus}”, {s.architecture}, {window}N = {s.dim}, "
        f"rate {s.learning_rate:g}, seed {s.seed}; {end}, floor {number(pinned.floor, 2)}."
        + (" Judge each run by its own floor." if pinned.floor != run.floor else "")
    )
