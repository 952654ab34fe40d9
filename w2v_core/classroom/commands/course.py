"""The `w2v-course` command: copy the lessons to a folder and open the first in JupyterLab."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from w2v_core.classroom.copies import update_copies
from w2v_core.classroom.lessons import lessons

DEFAULT_FOLDER = "w2v-lessons"


def split_arguments(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Ours and JupyterLab's. In `--port 8899`, 8899 is the option's value and not a folder."""
    from jupyterlab.labapp import LabApp

    ours: list[str] = []
    theirs: list[str] = []
    takes_value = False
    for argument in arguments:
        is_option = argument.startswith("-")
        is_ours = argument in ("--copy-only", "-h", "--help") or not (is_option or takes_value)
        (ours if is_ours else theirs).append(argument)
        is_flag = "=" in argument or argument.lstrip("-") in LabApp.flags
        takes_value = is_option and not is_ours and not is_flag
    return ours, theirs


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="w2v-course",
        description="Put the word2vec lessons in a folder and open the first one. "
        "A lesson that you have edited is never replaced.",
        epilog="Other options, such as --port 8899 or --no-browser, go to JupyterLab.",
    )
    parser.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, help="default: %(default)s")
    parser.add_argument("--copy-only", action="store_true", help="stop after copying")
    ours, theirs = split_arguments(sys.argv[1:] if arguments is None else arguments)
    options = parser.parse_args(ours)

    folder = Path(options.folder).expanduser().resolve()
    done: Counter[str] = Counter()
    try:
        for what, name in update_copies(folder):
            done[what] += 1
            if what == "beside":
                print(f"Your copy is kept as it is. The new version is beside it, as {name}.")
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        sys.exit(f"The lessons cannot go in {folder} ({cause}): try another folder.")
    print(f"{folder}: {done['copied']} lessons copied, {done['updated']} updated.", flush=True)
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        first = f"/lab/tree/{lessons()[0].name}"
        settings = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={first}"]
        LabApp.launch_instance([*settings, *theirs])  # type: ignore[no-untyped-call]
