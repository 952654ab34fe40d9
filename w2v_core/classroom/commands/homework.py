"""The `w2v-homework` command: make the three assignments, and mark a class's work."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from w2v_core.checks import check_whole

WARNING = (
    "Marking runs the students' code, with your rights to your files and your network. "
    "Use a virtual machine, a container or an account that holds nothing else."
)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="w2v-homework", description="Set and mark the homework.")
    actions = parser.add_subparsers(dest="action", required=True)
    making = actions.add_parser(
        "make", help="write FOLDER/students and, with solutions, FOLDER/teacher"
    )
    marking = actions.add_parser("mark", help="write FOLDER/marks.csv and feedback", epilog=WARNING)
    for action in making, marking:
        action.add_argument("folder", type=Path)
    marking.add_argument("submissions", type=Path, help="holds a folder for each student")
    jobs = min(os.cpu_count() or 1, 2)
    marking.add_argument("--jobs", type=int, default=jobs, help="notebooks at a time (%(default)s)")
    options = parser.parse_args(arguments)
    if not find_spec("nbgrader"):
        sys.exit("w2v-homework needs nbgrader: in your clone, run pip install -e '.[homework]'.")
    try:
        if options.action == "make":
            _make(options.folder.expanduser())
        else:
            _mark(options.folder.expanduser(), options.submissions.expanduser(), options.jobs)
    except (ValueError, OSError, RuntimeError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to go on from here.")


def _make(folder: Path) -> None:
    from w2v_core.classroom.marking.assignments import make

    for line in make(folder):
        print(line)
    print(f"Give out {folder / 'students'}. Keep {folder / 'teacher'} private: it has the answers.")


def _mark(folder: Path, submissions: Path, jobs: int) -> None:
    from w2v_core.classroom.marking.whole_class import Marking

    check_whole("jobs", jobs)
    if not submissions.is_dir():
        raise ValueError(f"{submissions} is not a folder: unpack the work, a folder a student.")
    marking = Marking(folder)
    print(WARNING, flush=True)
    for line in marking.mark(submissions, jobs):
        print("".join(letter if letter.isprintable() else "?" for letter in line))
    print(f"The marks are in {folder / 'marks.csv'}, and the feedback in {folder / 'feedback'}.")
    print(f"Read {folder / 'written.html'}, type those marks in, and run this again to add up.")
