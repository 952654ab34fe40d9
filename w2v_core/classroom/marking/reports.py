"""A feedback page for each student, and the written answers gathered for the teacher."""

import re
from collections.abc import Mapping
from typing import Any

from w2v_core.classroom.drawing.lesson_page import PIECES, formula, page, prose_markup
from w2v_core.classroom.drawing.markup import NOT_ATTEMPTED, Html, join, tag
from w2v_core.classroom.marking.assignments import questions, role
from w2v_core.classroom.marking.autograding import Marked
from w2v_core.classroom.marking.marks_table import Row

INERT = (  # a student's words run nothing and fetch nothing
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">"
)
STYLE = """
.words { white-space: pre-wrap; overflow-wrap: anywhere } h3 { margin: 1.2em 0 0.2em }
.wrong { border-left: 4px solid #d55e00; padding: 4px 10px; margin: 6px 0; white-space: pre-wrap }
.given { background: #f5f5f5; padding: 8px }
"""
PHOTO = r"!\[[^]]*\]\((data:image/(?:png|jpeg|gif|webp);base64,[\w+/=]*)\)"


def column(assignment: str, question: str) -> str:
    return f"{assignment}: {question}"


def feedback(name: str, row: Row, marked: Mapping[str, Marked], teachers: Mapping[str, Any]) -> str:
    parts = [tag("h1", f"Feedback for {name}"), tag("p", f"Total so far: {row['total']} points.")]
    parts += (
        [tag("p", f"That includes an adjustment of {row['adjustment']}.")]
        if row["adjustment"]
        else []
    )
    parts += [tag("p", row["comment"], **{"class": "words"})]
    for assignment, result in marked.items():
        parts += [tag("h2", assignment.replace("_", " ")), tag("p", result["problem"])]
        for question, cell in questions(teachers[assignment]).items():
            if answer := result["answers"].get(question):
                mark, most = row[column(assignment, question)], f"{role(cell)['points']:g}"
                score = f"{mark} of {most}" if mark else f"not yet marked, out of {most}"
                parts.append(tag("h3", f"{question}: {score}"))
                if verdict := answer["verdict"].replace(NOT_ATTEMPTED, "Not attempted."):
                    parts.append(tag("pre", answer["given"], **{"class": "given"}))
                    parts.append(tag("pre", verdict, **{"class": "wrong"}))
    return page(f"Feedback for {name}", join(*parts).markup, STYLE, INERT)


def written_answers(marked: Mapping[str, Mapping[str, Marked]], teachers: Mapping[str, Any]) -> str:
    """Question by question: the model answer and rubric, and then every student's answer."""
    parts = [tag("h1", "Written answers"), tag("p", "Type each mark into its column of marks.csv.")]
    for assignment, notebook in teachers.items():
        for question, cell in questions(notebook).items():
            given = {
                name: answer["given"]
                for name, results in marked.items()
                if assignment in results
                and (answer := results[assignment]["answers"].get(question))
                if answer["points"] is None
            }
            if given:
                parts += [tag("h2", column(assignment, question)), Html(prose_markup(cell.source))]
                parts += [join(tag("h3", name), _words(text)) for name, text in given.items()]
    return page("Written answers", join(*parts).markup, STYLE, INERT)


def _words(source: str) -> Html:
    """Text stays text. Only formulas and pasted photographs are drawn."""
    parts: list[object] = []
    at = 0
    for found in re.finditer(f"(?P<photo>{PHOTO})|{PIECES.pattern}", source, re.DOTALL):
        if found["photo"]:
            drawn = tag("img", src=found[2], alt="A pasted picture")
        elif latex := found["block"] or found["inline"]:
            try:
                harmless = latex.replace("<", r"\lt ").replace(">", r"\gt ").replace('"', "")
                drawn = Html(formula(harmless, "block" if found["block"] else "inline"))
            except ValueError:
                continue
        else:
            continue
        parts += [source[at : found.start()], drawn]
        at = found.end()
    return tag("div", *parts, source[at:], **{"class": "words given"})
