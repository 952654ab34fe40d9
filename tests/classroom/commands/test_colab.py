import argparse
import re

import nbformat
import pytest

from w2v_core.classroom.commands import colab
from w2v_core.classroom.lessons import lessons
from w2v_core.classroom.publishing import repository


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/my-school/w2v.course",
        "github.com/my-school/w2v.course/",
        " https://www.GitHub.com/my-school/w2v.course.git",
        "git@github.com:my-school/w2v.course.git",
        "https://github.com/my-school/w2v.course/tree/main",
    ],
)
def test_an_address_as_people_paste_it(address):
    assert repository(address) == ("my-school/w2v.course", "main")


@pytest.mark.parametrize(
    "address",
    ["https://gitlab.com/a/b", "a/b", "https://token@github.com/a/b", "github.com/a/b; ls"],
)
def test_other_addresses_are_refused(address):
    with pytest.raises(argparse.ArgumentTypeError, match="OWNER/NAME"):
        repository(address)


def test_the_copies_keep_the_code_link_to_each_other_and_replace_only_their_own(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        colab.main(["https://github.com/a/b/tree/spring"])
    for lesson in lessons():
        copy = nbformat.read(tmp_path / "colab" / lesson.name, 4)
        nbformat.validate(copy)
        set_up, *code = (cell.source for cell in copy.cells if cell.cell_type == "code")
        assert "git+https://github.com/a/b@spring" in set_up
        assert code == [c.source for c in nbformat.read(lesson, 4).cells if c.cell_type == "code"]
        for link in re.findall(r"\]\(([^)]*)/[^/]*\.ipynb", str(copy)):
            assert link == "https://colab.research.google.com/github/a/b/blob/spring/colab"
        assert not re.search(r"\]\([^/)]*\.ipynb|Run All Cells", str(copy))
    (tmp_path / "colab" / "README.md").write_text("mine")
    with pytest.raises(SystemExit, match="move it away"):
        colab.main(["https://github.com/a/b"])
