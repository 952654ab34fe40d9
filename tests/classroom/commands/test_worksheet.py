"""The printed sheet and its key."""

import csv
import re

import numpy as np
import pytest

import w2v_core as w2v
from tests.page import Page
from w2v_core.classroom import hand_weights
from w2v_core.classroom.commands import worksheet
from w2v_core.classroom.drawing.numerals import number
from w2v_core.classroom.worksheets.for_a_class import read_names
from w2v_core.classroom.worksheets.problem import KINDS


@pytest.mark.parametrize(("sentence", "seed"), [("i like cats", 0), ("The cat saw the dog.", 7)])
def test_the_key_holds_backprops_numbers_and_the_sheet_does_not(sentence, seed):
    sheet, key = (
        Page(part).text for part in worksheet.worksheet(sentence, seed).split("</section>")[:2]
    )
    step = w2v.backprop(*hand_weights(len(w2v.build_vocabulary(sentence)), 3, seed), [0], [1])
    for value in [step.loss, *step.y, *step.e, *step.grad_h, *step.grad_W_out.flat]:
        assert number(value, 3) in key
        assert number(value, 3) not in sheet[sheet.index("Fill in u") :]


def test_the_worksheet_command_replaces_nothing_and_explains_bad_input(tmp_path):
    path = tmp_path / "sheet.html"
    path.write_text("mine")
    worksheet.main(["two", "words", "--output", str(path)])
    assert path.read_text() == "mine"
    assert "“two”" in (tmp_path / "sheet-2.html").read_text("utf-8")
    with pytest.raises(SystemExit, match="two words"):
        worksheet.main(["alone"])
    with pytest.raises(SystemExit, match="at most 16"):
        worksheet.main(list("abcdefghijklmnopq"))


def test_a_web_page_never_gets_another_formats_name(tmp_path):
    with pytest.raises(SystemExit, match=r"sheet\.html, which a browser can print to PDF"):
        worksheet.main(["--output", str(tmp_path / "sheet.pdf")])
    worksheet.main(["--output", str(tmp_path / "sheet")])
    assert [path.name for path in tmp_path.iterdir()] == ["sheet.html"]


def words_of(html):
    return [" ".join(Page(part).text.split()) for part in html.split("<section")[1:]]


def printed_weights(html, V):
    """W and W′, read off the first two tables of a sheet."""
    tables = re.findall("<table.*?</table>", html)
    W_in, W_out = (
        np.array([n.replace("−", "-") for n in re.findall(r"<td[^>]*>([^<]+)<", table)], float)
        for table in (tables[0], tables[2])
    )
    return W_in.reshape(V, 3), W_out.reshape(3, V)


@pytest.mark.parametrize("kind", KINDS)
def test_each_key_is_the_textbook_answer_to_that_students_own_sheet(tmp_path, kind):
    names = ["Zoë Ng", "=1+1", "<b>x</b>", "Zoë Ng", "007"]
    (tmp_path / "names.txt").write_text("\n".join(names), "utf-8")
    worksheet.main(
        ["--kind", kind, "--names", str(tmp_path / "names.txt"), "--output", str(tmp_path)]
    )
    keys = list(csv.DictReader((tmp_path / "keys/keys.csv").read_text("utf-8-sig").splitlines()))
    assert [key["student"] for key in keys] == ["Zoë Ng", "'=1+1", "'<b>x</b>", "Zoë Ng", "'007"]
    assert len({str([*key.values()][2:]) for key in keys}) == len(names)
    key_pages = words_of((tmp_path / "keys/keys.html").read_text("utf-8"))
    words = ["i", "like", "natural", "language", "processing"]
    sheets = sorted((tmp_path / "students").glob("0*"))
    for name, key, key_page, path in zip(names, keys, key_pages, sheets, strict=True):
        html = path.read_text("utf-8")
        (text,) = words_of(html)
        assert name in text
        assert not re.search(r"\d{4}|\.\d\d", re.sub("<[^>]*>", " ", html.split("</style>")[1]))
        assert "seed" not in html.lower()
        assert html.index("<b>W</b>") < html.index("h = Wᵀx")
        story = re.split("the target|The noise", text.split("V =")[0].split("The input")[1])
        inputs, targets, *noise = (
            [words.index(w) for w in re.findall("“(.*?)”", s)] for s in story
        )
        W_in, W_out = printed_weights(html, 5)

        def loss(W_in, W_out, inputs=inputs, targets=targets, noise=noise):
            u = W_in[inputs].mean(axis=0) @ W_out
            if noise:
                return np.log1p(np.exp(-u[targets])).sum() + np.log1p(np.exp(u[noise[0]])).sum()
            return (np.log(np.exp(u).sum()) - u[targets]).sum()

        assert float(key["loss"]) == pytest.approx(loss(W_in, W_out), abs=0.00051)
        assert f"E = {float(key['loss']):.3f}" in key_page
        for k in range(3):
            row, column = np.zeros((5, 3)), np.zeros((3, 5))
            row[inputs[0], k] = column[k, targets[0]] = 1e-7
            for label, old, new in [
                ("row", W_in[inputs[0], k], loss(W_in + row, W_out)),
                ("column", W_out[k, targets[0]], loss(W_in, W_out + column)),
            ]:
                moved = old - 0.5 * (new - loss(W_in, W_out)) / 1e-7
                assert float(key[f"new {label} {k}"]) == pytest.approx(moved, abs=0.00051)


def test_a_second_run_keeps_the_first_keys_and_gives_other_numbers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.txt").write_text("Ann")
    for _ in range(2):
        worksheet.main(["--names", "names.txt"])
    assert len({path.read_bytes() for path in tmp_path.glob("worksheets*/keys/keys.csv")}) == 2


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.txt", "Zoë  Ng\r\n\r\n José O’Neil \r\n", "utf-8-sig"),
        ("a.txt", "Name\nZoe\u0308 Ng\nJosé O’Neil", "utf-16"),
        ("a.csv", "First name;Last name;Email\nZoë;Ng;z\nJosé;O’Neil;j\n;;\n", "utf-8"),
        ("a.csv", 'ID,Student\n1,"Zoë Ng"\n2,José O’Neil', "utf-8"),
        ("a.csv", "Class list\nName,First name(s),Surname\nx,Zoë,Ng\ny,José,O’Neil", "utf-8"),
        ("a.csv", "Student,ID\n Points Possible,\nZoë Ng,1\nJosé O’Neil,2", "utf-8"),
        ("a.csv", "Zoë Ng\rJosé O’Neil\r", "utf-8"),
    ],
)
def test_names_as_people_save_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_names(tmp_path / name) == ["Zoë Ng", "José O’Neil"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "0 names"),
        ("1,Ann\n2,Bo", "heading"),
        ("Ann\nJosé Núñez", "UTF-8"),
        ("a\n" * 2001, "2,000"),
    ],
)
def test_an_unclear_list_of_names_is_refused(tmp_path, text, cause):
    (tmp_path / "a.csv").write_text(text, "cp1252")
    with pytest.raises(ValueError, match=cause):
        read_names(tmp_path / "a.csv")
