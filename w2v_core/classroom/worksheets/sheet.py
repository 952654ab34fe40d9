"""A problem as a printed page, blank or filled in."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from w2v_core.classroom.drawing.grids import grid
from w2v_core.classroom.drawing.markup import Html, join, line, shorten, tag
from w2v_core.classroom.drawing.numerals import number
from w2v_core.classroom.worksheets.problem import DIM, RATE, Problem

TITLES = {
    "next-word": "word2vec",
    "cbow": "CBOW",
    "skip-gram": "skip-gram",
    "negative-sampling": "negative sampling",
}
STYLE = """
@page { margin: 12mm } body { font: 13px/1.35 sans-serif; width: 690px; margin: auto }
section + section { break-before: page } h1 { font-size: 18px; margin: 0 0 4px }
.top { display: flex; gap: 18px } .top > :last-child { flex: 1; min-width: 0 }
td { min-width: 46px !important } .many td { min-width: 31px !important; font-size: 11px }
.wide th[scope=col] { white-space: normal !important; overflow-wrap: anywhere;
                       vertical-align: bottom }
.many .wide th { font-size: 9px; line-height: 10px !important } .few td { height: 22px }
.many :is(td, th) { line-height: 14px !important } .many .wide td { padding: 1px !important }
"""


def sheet(p: Problem, key: bool, label: str = "") -> Html:
    """`label` says whose it is."""
    step, words = p.step, [shorten(word, 24) for word in p.words]
    work, units = partial(grid, blank=not key, digits=3), range(DIM)
    asked = [words[j] for j in p.columns]
    first_input, first_target = (f"“{words[ids[0]]}”" for ids in (p.inputs, p.targets))

    def task(n: int, text: str) -> Html:
        return tag("div", tag("b", f"{n}. "), text, style="margin:8px 0 2px")

    def answer(value: float) -> str:
        return number(value, 3) if key else "________"

    def wide(table: Html) -> Html:
        return tag("div", table, **{"class": "wide"})

    C = len(p.targets)
    if p.noise:
        scoring = "For the words asked, fill in u = W′ᵀh, and y = σ(u) = 1 / (1 + exp(−u))."
        losing = "The loss adds −log y for the target, and −log(1 − y) for each noise word."
        rows = {"u": step.u, "y": step.y}
    else:
        total = answer(np.exp(step.u).sum())
        scoring = f"Fill in u = W′ᵀh, then exp(u), then y. Σ exp(u) = {total}"
        losing = (
            "The loss is −log of the target's y."
            if C == 1
            else "The loss adds up −log y for each target."
        )
        rows = {"u": step.u, "exp(u)": np.exp(step.u), "y": step.y}
    rows |= {"t" if C == 1 else "Σt": np.rint(C * step.y - step.e), "e": step.e}
    hidden = (
        "Look up h = Wᵀx." if len(p.inputs) == 1 else "Find h = Wᵀx, the mean of the inputs' rows."
    )
    share = "" if len(set(p.inputs)) == 1 else "½ "  # the first input's x
    beside_W = tag(
        "div",
        line(
            f"{_story(p, words)} V = {len(words)}, N = {DIM}, η = {RATE}. Write three decimals, "
            "and keep more in your calculator. Its key for our log is ln."
        ),
        task(1, hidden),
        work(step.h, ["h"], units),
    )
    return tag(
        "section",
        tag("h1", f"One step of {TITLES[p.kind]}, by hand", ": answer key" if key else ""),
        line(tag("b", label)),
        tag("div", grid(p.W_in, words, title="W"), beside_W, **{"class": "top"}),
        wide(grid(p.W_out, columns=words, title="W′")),
        task(2, scoring),
        wide(work(list(rows.values()), rows, asked)),
        task(3, f"{losing} E = {answer(step.loss)}"),
        task(
            4,
            "Fill in t above, and e = y − t."
            if C == 1
            else f"Fill in Σt above, and e = {C}y − Σt.",
        ),
        task(5, f"∂E/∂W′ = h ⊗ e. Do the column of {first_target}, and one other."),
        wide(work(step.grad_W_out[:, p.columns], columns=asked)),
        task(6, f"Find ∂E/∂h = W′e. Then move {first_input} in W, and {first_target} in W′."),
        work(
            [step.grad_h, p.new_row, p.new_column],
            ["∂E/∂h", f"row − η {share}∂E/∂h", "column − η ∂E/∂W′"],
            units,
        ),
        task(7, "Which other rows of W, and columns of W′, move? Why?"),
        line(_what_else_moves(p) if key else ""),
        **{"class": "few" if len(words) < 8 else "many"},
    )


def _story(p: Problem, words: list[str]) -> str:
    def named(noun: str, ids: list[int]) -> str:
        listed = " and ".join(f"“{words[i]}”" for i in ids)
        return f"{noun} is {listed}" if len(ids) == 1 else f"{noun}s are {listed}"

    noise = f" The {named('noise word', p.noise)}." if p.noise else ""
    return f"The {named('input', p.inputs)}, and the {named('target', p.targets)}.{noise}"


def _what_else_moves(p: Problem) -> str:
    rows = "No other row, since its x is 0."
    if len(set(p.inputs)) > 1:
        rows = "The other input's row, by as much: each has x = ½. The rest have x = 0."
    columns = (
        "Only the noise words' columns: no other has an error."
        if p.noise
        else "Every column, since every word has an error."
    )
    return f"{rows} {columns}"


def document(title: str, sheets: Iterable[Html]) -> str:
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8">{tag("title", title).markup}'
        f"<style>{STYLE}</style><body>{join(*sheets).markup}</html>"
    )
