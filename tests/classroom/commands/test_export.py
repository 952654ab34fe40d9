import re

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell as prose

from tests.page import Page
from w2v_core.classroom.commands import export
from w2v_core.classroom.lessons import lessons


def test_exported_pages_link_to_each_other_and_need_nothing_else(tmp_path):
    export.main([str(tmp_path)])
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"index.html", *(f"{lesson.stem}.html" for lesson in lessons())}
    for name in names:
        html = (tmp_path / name).read_text("utf-8")
        tags = Page(html).tags
        assert {a["href"].split("#")[0] for name, a in tags if name == "a"} <= names
        assert all(a["src"].startswith("data:") for _, a in tags if "src" in a)
        assert "\\" not in "".join(re.findall(r"<math.*?</math>", html))
        assert "$" not in Page(html).text
        assert '">' not in Page(html).text
    assert "<mfrac>" in (tmp_path / "05_backpropagation.html").read_text("utf-8")


def test_export_keeps_text_as_text_and_replaces_only_its_own_pages(tmp_path):
    cell = nbformat.v4.new_code_cell("print('<unk>')")
    cell.outputs = [nbformat.v4.new_output("stream", name="stdout", text="<unk> $5-$10")]
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    arguments = [str(tmp_path), "--lessons", str(tmp_path)]
    export.main(arguments)
    export.main(arguments)
    assert "<unk> $5-$10" in Page((tmp_path / "mine.html").read_text("utf-8")).text
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(SystemExit, match="try another folder"):
        export.main(arguments)
    assert (tmp_path / "index.html").read_text() == "my home page"


def exported(folder, *cells, name="mine"):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), folder / f"{name}.ipynb")
    export.main([str(folder / "pages"), "--lessons", str(folder)])
    return (folder / "pages" / f"{name.lower()}.html").read_text("utf-8")


def test_a_teachers_own_index_is_the_index(tmp_path):
    exported(tmp_path, prose("first"), name="01 a-b")
    page = Page(exported(tmp_path, prose("[Syllabus](01%20a-b.ipynb#top)"), name="Index"))
    assert ("a", {"href": "01%20a-b.html#top"}) in page.tags


def test_pasted_and_neighbouring_images_go_into_the_page_and_others_do_not(tmp_path):
    (folder := tmp_path / "lessons").mkdir()
    for path in folder / "my é.png", tmp_path / "private.png":
        path.write_bytes(b"ABC")
    cell = prose('![a](attachment:a%20b.png) <img src="my é.png"> ![c](../private.png)')
    cell.attachments = {"a b.png": {"image/png": "REVG"}}
    assert [a["src"] for tag, a in Page(exported(folder, cell)).tags if tag == "img"] == [
        *("data:image/png;base64,REVG", "data:image/png;base64,QUJD", "../private.png")
    ]


def test_escaped_dollars_stay_dollars_and_a_prime_is_full_size(tmp_path):
    page = Page(exported(tmp_path, prose(r"\$5 and \\$10, or `\$`, for $W'$")))
    assert r"$5 and $10, or \$, for W′" in page.text
    assert "msup" not in dict(page.tags)


def test_bars_grow_only_where_the_formula_asks(tmp_path):
    page = Page(exported(tmp_path, prose(r"$\lVert a \rVert \lvert b \rvert \left| c \right|$")))
    assert [a["stretchy"] for name, a in page.tags if name == "mo"] == ["false"] * 4 + ["true"] * 2


def test_a_bad_formula_or_notebook_is_named_and_nothing_is_written(tmp_path):
    with pytest.raises(SystemExit, match=r"cell 2 of .*mine.ipynb, the formula \$x\^\$"):
        exported(tmp_path, prose("fine"), prose("$x^$"))
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    with pytest.raises(SystemExit, match=r"cut\.ipynb is not a whole notebook"):
        exported(tmp_path, prose("fine"))
    assert not (tmp_path / "pages").exists()


def test_an_empty_page_does_not_block_the_export(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages" / "mine.html").touch()
    assert "fine" in exported(tmp_path, prose("fine"))


def test_maths_in_a_heading_or_a_pictures_description_stays_out_of_its_tag(tmp_path):
    html = exported(tmp_path, prose("## Rows of $W'$\n\n![A plot of $a<b$](data:image/png,)"))
    page = Page(html)
    assert ("h2", {"id": "Rows-of-$W'$"}) in page.tags
    assert [a["alt"] for name, a in page.tags if name == "img"] == ["A plot of $a<b$"]
    assert html.count("<math") == 1
