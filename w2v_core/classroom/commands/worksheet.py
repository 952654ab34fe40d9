"""The `w2v-worksheet` command: one training step to do by hand, for one student or for a class."""

import argparse
import itertools
import os
import sys
from pathlib import Path

from w2v_core.classroom.worksheets.for_a_class import class_files, read_names
from w2v_core.classroom.worksheets.problem import KINDS, make_problem
from w2v_core.classroom.worksheets.sheet import document, sheet
from w2v_core.files import write_as_new, write_files
from w2v_core.text.corpora import SENTENCES


def worksheet(sentence: str = SENTENCES["sentence"], seed: int = 0, kind: str = "next-word") -> str:
    """A web page that prints as two sheets: the exercise, and its key."""
    problem = make_problem(sentence, kind, seed)
    return document("Worksheet", [sheet(problem, False), sheet(problem, True, f"Seed {seed}")])


def _for_one(html: str, output: Path) -> str:
    output = output if output.suffix else Path(f"{output}.html")
    if output.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"The worksheet is a web page, so it cannot be a {output.suffix} file: "
            f"try --output {output.with_suffix('.html')}, which a browser can print to PDF."
        )
    path = write_as_new(output, html.encode())
    return f"Open {path} in a browser and print it. Page 2 is the key."


def _for_a_class(files: dict[str, bytes], output: Path) -> str:
    if output.suffix.lower() in (".html", ".htm", ".pdf", ".csv"):
        raise ValueError(f"With --names, the output is a folder: try --output {output.stem}.")
    places = itertools.chain([output], (Path(f"{output}-{n}") for n in itertools.count(2)))
    folder = next(
        p for p in places if not any(os.path.lexists(p / d) for d in ("keys", "students"))
    )
    write_files({folder / name: [content] for name, content in files.items()})
    return (
        f"Print {folder / 'students' / 'all.html'} from a browser, or send each their own page.\n"
        f"Keep {folder / 'keys'}: running this again gives other numbers."
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="w2v-worksheet", description="One step, to do by hand.")
    parser.add_argument("sentence", nargs="*", default=[SENTENCES["sentence"]])
    parser.add_argument("--kind", choices=KINDS, default=KINDS[0])
    weights = parser.add_mutually_exclusive_group()
    weights.add_argument("--seed", type=int, help="another seed gives other weights")
    weights.add_argument("--names", type=Path, metavar="FILE", help="a sheet for each name in it")
    parser.add_argument("--output", type=Path, help="never replaced; with --names, a folder")
    options = parser.parse_args(arguments)
    sentence = " ".join(options.sentence)
    try:
        if options.names:
            names = read_names(options.names)
            print(f"{len(names)} names, from “{names[0]}” to “{names[-1]}”.")
            files = class_files(names, sentence, options.kind)
            print(_for_a_class(files, options.output or Path("worksheets")))
        else:
            html = worksheet(sentence, options.seed or 0, options.kind)
            print(_for_one(html, options.output or Path("worksheet.html")))
    except (ValueError, OSError) as error:
        sys.exit(str(error))
