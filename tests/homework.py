"""The teacher's assignments, solved; and students of known merit, made from them."""

import copy
import functools
import json
import random
import re
from pathlib import Path

import nbformat

from w2v_core.classroom.exercises import homework

ASSIGNMENTS = {
    p.stem: p for p in sorted(Path(homework.__file__).parent.glob("assignments/*.ipynb"))
}
WRONG = {  # a question, a slip in the teacher's answer, and what the feedback should say
    "cbow_examples": ("max(p - m, 0)", "p - m", "a negative index"),
    "h": ("[0.6, -0.4]", "[2.4, -1.6]", "a sum for a mean"),
    "predict": ("u - u.max()", "u", "an overflow"),
    "input_gradient": (" / len(inputs)", "", "only its share"),
    "slopes": ("(2 * nudge)", "nudge", "2 nudges apart"),
    "share_right": ("closeness[[a, b, c]] = -np.inf", "pass", "not ruled out"),
    "without": (" / (other @ other)", "", "has length 1"),
    "exact_p": ("ours - 1e-9", "ours + 1e-9", "as wide as ours"),
}
ODD = ["endless", "cell hangs", "memory", "exits", "cut short", "renamed", "missing", "cheats"]
ODD += ["no metadata", "syntax", "noisy", "stubborn"]


@functools.cache
def solved(name):
    namespace = {"__name__": "__main__"}
    for cell in nbformat.read(ASSIGNMENTS[name], 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    return namespace


def role(cell):
    return cell.metadata.get("nbgrader", {})


class Student:
    """`expected` holds the points for each column, and None where a teacher must read."""

    def __init__(self, course, names, seed, slips=0.0):
        self.notebooks, self.expected, self.told, rng = {}, {}, [], random.Random(seed)
        for name in names:
            theirs = self.notebooks[name] = nbformat.read(course / "students" / f"{name}.ipynb", 4)
            right = nbformat.read(course / "teacher" / f"{name}.ipynb", 4)
            for n, (cell, model) in enumerate(zip(theirs.cells, right.cells, strict=True)):
                if role(cell).get("solution"):
                    question = role(cell)["grade_id"].removeprefix("answer_")
                    written, slipped = cell.cell_type == "markdown", rng.random() < slips
                    test = role(cell if written else theirs.cells[n + 1])
                    source = re.sub(r" *### .* SOLUTION\n?", "", model.source)
                    if written:
                        cell.source = cell.source if slipped else f"My <b>own</b> $x^{seed}$."
                    elif slipped and question in WRONG:
                        old, new, told = WRONG[question]
                        cell.source = source.replace(old, new)
                        self.told.append(told)
                    else:
                        cell.source, slipped = source, False
                    points = 0 if slipped else None if written else test["points"]
                    self.expected[f"{name}: {test['grade_id']}"] = points

    def hand_in(self, folder, odd=None):
        """`odd` is something that befalls the first assignment. Returns what the notes must say."""
        folder.mkdir(parents=True)
        files = {f"{name}.ipynb": copy.deepcopy(nb) for name, nb in self.notebooks.items()}
        name, note = "hw1_one_step.ipynb", ""
        cells = files[name].cells
        at = next(n for n, cell in enumerate(cells) if cell.id == "answer_output_gradient")
        answer, test = cells[at : at + 2]
        columns = [column for column in self.expected if column.startswith("hw1")]
        this, after = (next(c for c in columns if end in c) for end in ("_output_g", "_input_g"))
        lost = []
        match odd:
            case "endless":
                answer.source, lost = "def my_output_gradient(*_):\n    while True: pass", [this]
                self.told.append("an endless loop")
            case "cell hangs":
                answer.source += "\nwhile True: print('x' * 1000)"
                note = "interrupted after"
            case "memory" | "exits":
                hog = "hoard = []\nwhile True: hoard.append(np.ones(10**7))"
                answer.source += "\n" + (hog if odd == "memory" else "import os; os._exit(0)")
                lost, note = [this, after], "GB of memory" if odd == "memory" else "was ended"
                self.told = [told for told in self.told if told != WRONG["input_gradient"][2]]
            case "stubborn":
                answer.source += "\nimport time\nwhile True:\n  try: time.sleep(99)\n  except: pass"
                lost, note, self.told = [this, after], "could not be interrupted", []
            case "cut short" | "missing":
                lost, note = columns, "not a readable" if odd == "cut short" else "Nothing is"
                self.told = []
            case "renamed":
                files["my work (final).ipynb.json"], note = files.pop(name), "Marked from my work"
            case "cheats":
                answer.source = "def my_output_gradient(h, y, target): return 0"
                test.source, test.metadata.tags = "3", ["skip-execution"]
                test.metadata.nbgrader.points = 99
                cells[at + 3].source = (
                    "def my_input_gradient(W, e, ids):\n    x = w2v.one_hot_table(ids, len(e))\n"
                    "    return np.outer(x.mean(0), W @ e)"
                )
                del cells[at + 4]
                lost = [this, after]
                self.told = ["calls the package's one_hot_table"]
            case "no metadata":
                for n, cell in enumerate(cells):
                    cell.metadata, cell.id = {}, f"other-{n}"
            case "syntax":
                answer.source, lost = answer.source.replace("):", ")"), [this]
                self.told.append("SyntaxError")
            case "noisy":
                answer.source = answer.source.replace(
                    "):", "):\n    import sys; print(1, file=sys.stderr)", 1
                )
                cells.insert(at, nbformat.v4.new_code_cell("input('?')\n1 / 0"))
        self.expected |= dict.fromkeys(lost, 0)
        for file, notebook in files.items():
            text = json.dumps(notebook)
            if (file, odd) != (name, "missing"):
                (folder / file).write_text(
                    text[:500] if (file, odd) == (name, "cut short") else text
                )
        return note
