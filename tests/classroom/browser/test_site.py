"""What `w2v-site` writes. None of this starts Python in a browser."""

import json
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest

from tests.lab import CHROMIUM
from tests.page import Page
from tests.website import serving
from w2v_core.classroom.commands import site
from w2v_core.classroom.lessons import lessons

pytest.importorskip(
    "jupyterlite_pyodide_kernel", reason="needs the extra: pip install -e '.[site]'"
)
ELSEWHERE = ("11", "12", "13", "14", "15", "16", "18")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "my course"
    site.main([str(folder), "--repository", "git@github.com:owner/name.git"])
    return folder


def test_every_link_leads_somewhere(folder):
    for page in folder.glob("*.html"):
        for _, attributes in Page(page.read_text("utf-8")).tags:
            link = urlsplit(attributes.get("href", "data:"))
            assert link.scheme or (folder / unquote(link.path)).exists(), page
            for name in re.findall("path=([^&]*)", link.query):
                assert (folder / "run" / "files" / name).exists()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_a_page_offers_the_one_way_that_its_lesson_runs(folder, lesson):
    html = (folder / f"{lesson.stem}.html").read_text("utf-8")
    top, elsewhere = html[: html.index("<h1")], lesson.name.startswith(ELSEWHERE)
    assert ("Run this lesson" in top) != elsewhere
    assert ("cannot run in a browser" in top) == elsewhere
    assert (f"owner/name/blob/main/colab/{lesson.name}" in top) == elsewhere
    assert html.count("controls in this part appear only") == html.count("a still picture")
    assert "To get its controls" not in html
    assert "Not attempted yet" not in html
    if not elsewhere:
        theirs, ours = (nbformat.read(f, 4) for f in (folder / "run/files" / lesson.name, lesson))
        assert theirs.cells == [c for c in ours.cells if "<b>In class.</b>" not in c.source]


def test_by_default_pyodide_is_the_official_one(folder):
    settings = json.loads((folder / "run/jupyter-lite.json").read_bytes())["jupyter-config-data"]
    assert "pyodideUrl" not in str(settings)
    assert len(settings["federated_extensions"]) == 2


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
def test_the_pages_fit_a_phone(folder):
    phone = {"width": 360, "height": 740}
    with serving(folder.parent, None) as website, website.visit(viewport=phone) as page:
        for file in folder.glob("*.html"):
            page.goto(f"{website.address}/{file.name}")
            assert page.evaluate("document.documentElement.scrollWidth") == 360, file


def test_a_teachers_site_holds_their_notebooks_and_nothing_else_of_theirs(tmp_path):
    mine, out = tmp_path / "mine", tmp_path / "out"
    mine.mkdir()
    (mine / "marks.csv").write_text("private")
    (mine / "a b.png").write_bytes(b"picture")
    for name in "week 1", "week 2":
        cell = nbformat.v4.new_markdown_cell("# <unk> & co\n![x](a%20b.png)")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), mine / f"{name}.ipynb")
    site.main([str(out), "--lessons", str(mine)])
    assert "<unk> & co" in Page((out / "index.html").read_text("utf-8")).text
    assert "base64,cGljdHVyZQ==" in (out / "run/files/week 1.ipynb").read_text()

    (out / "CNAME").write_text("kept")
    (mine / "week 2.ipynb").unlink()
    site.main([str(out), "--lessons", str(mine)])
    assert (out / "CNAME").exists()
    assert not [*out.rglob("week 2*"), *out.rglob("marks*"), *out.glob(".w2v-*")]

    (mine / "week 1.ipynb").write_text("{")
    with pytest.raises(SystemExit, match="not a whole notebook"):
        site.main([str(out), "--lessons", str(mine)])
    assert (out / "run/files/week 1.ipynb").exists()


@pytest.mark.parametrize("name", ["index.html", "run/notes.txt"])
def test_it_replaces_nothing_that_it_did_not_write(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(SystemExit, match="try another folder"):
        site.main([str(tmp_path)])
    assert (tmp_path / name).read_text() == "mine"
