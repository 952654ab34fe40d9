import contextlib
import datetime
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.font_manager import findfont
from matplotlib.ft2font import FT2Font
from PIL import Image

import w2v_core as w2v
from tests.drive import drive, is_offered, settled, use
from tests.page import Page
from w2v_core.classroom import VectorExplorer, Workbench, compare_neighbours
from w2v_core.classroom.drawing.charts import fonts
from w2v_core.classroom.widgets.workbench import state, widget
from w2v_core.text import reading

SMALL = w2v.load_corpus("small")
PDF = b"%PDF-1.7\n\0\x01\xff" * 20
AWKWARD = ["<unk>", "<img/onerror=x>", "$5-$10", "$$", "\"'", "1,000", "x" * 500]


def upload(bench, source, files):
    use(bench, "source", source)
    button = bench.controls["upload"]
    if isinstance(button.value, dict):  # ipywidgets 7
        button.set_trait("value", {name: {"content": data} for name, data in files.items()})
    else:
        details = {"type": "", "size": 0, "last_modified": datetime.datetime.now(datetime.UTC)}
        button.value = [details | {"name": n, "content": memoryview(d)} for n, d in files.items()]
    settled(bench)
    return Page(bench.picture).text


def test_train_pressed_during_a_read_trains_once_the_read_is_done(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(SMALL)
    bench, may_read, read_file = Workbench(), threading.Event(), state.read_file
    monkeypatch.setattr(state, "read_file", lambda *given: may_read.wait(20) and read_file(*given))
    use(bench, "source", "path of a text file")
    with monkeypatch.context() as patch:
        patch.setattr(bench, "settle", lambda: None)  # as in a notebook, nothing waits for the job
        bench.controls["path"].value = str(tmp_path / "a.txt")
        bench.controls["train"].click()
    may_read.set()
    settled(bench)
    np.testing.assert_array_equal(bench.vectors.matrix, w2v.train(SMALL).W_in)


def test_a_path_given_during_a_read_is_read_next(tmp_path, monkeypatch):
    bench, may_read, read_file = Workbench(), threading.Event(), state.read_file
    monkeypatch.setattr(state, "read_file", lambda *given: may_read.wait(20) and read_file(*given))
    use(bench, "source", "path of a text file")
    with monkeypatch.context() as patch:
        patch.setattr(bench, "settle", lambda: None)
        for name, text in ("a.txt", "one two"), ("b.txt", "three four five"):
            (tmp_path / name).write_text(text)
            bench.controls["path"].value = str(tmp_path / name)
    may_read.set()
    assert "3 tokens" in settled(bench)


def test_every_choice_outlasts_new_vectors_and_running_the_cell_again(monkeypatch):
    kept = state.State()
    monkeypatch.setattr(widget, "present_state", lambda: kept)
    bench, choices = Workbench("the dog and the cat"), {"search": "Cat, dog", "name": "pets"}
    use(bench, "train")
    for name, value in choices.items():
        use(bench, name, value)
    use(bench, "paste", "a cat is not a dog")
    use(bench, "train")
    choices |= {"shown": 1, "question": "analogy"}
    use(bench, "shown", 1)
    use(bench, "question", "analogy")
    assert bench.values(choices) == choices
    again = Workbench("the dog and the cat")
    assert again.values([*widget.FORM, "shown"]) == bench.values([*widget.FORM, "shown"])


def test_a_file_with_no_words_is_named():
    with pytest.raises(ValueError, match=r"blank\.txt: The text has no words"):
        upload(Workbench(), "uploaded text files", {"blank.txt": b" ... \n"})


def test_undo_outlasts_a_read_and_running_the_cell_again(monkeypatch):
    kept = state.State()
    monkeypatch.setattr(widget, "present_state", lambda: kept)
    bench = Workbench(SMALL)
    use(bench, "train")
    vectors = bench.vectors
    use(bench, "paste", "some other words")
    use(bench, "discard")
    again = Workbench(SMALL)
    assert "1 sentence, 3 tokens" in Page(settled(again)).text
    use(again, "undo")
    assert again.vectors is vectors


def test_a_corrected_upload_replaces_its_earlier_version_and_says_so():
    bench = Workbench()
    upload(bench, "uploaded text files", {"a.txt": b"one two three", "b.txt": b"four fiev"})
    text = upload(bench, "uploaded text files", {"b.txt": b"four five"})
    assert "Files: a.txt, b.txt." in text
    assert "The new b.txt took the place" in text
    assert set(bench.state.text.corpus.vocabulary) == {"one", "two", "three", "four", "five"}


@pytest.mark.parametrize("name", ["", " ", ".", "/"])
def test_saving_needs_a_name(name):
    bench = Workbench(SMALL)
    use(bench, "train")
    use(bench, "name", name)
    with pytest.raises(ValueError, match="Type a name"):
        use(bench, "save_vectors")


def test_paste_train_explore_and_save_without_replacing(tmp_path):
    bench = Workbench(SMALL)
    text = Page(bench.picture).text
    assert f"{len(SMALL.splitlines())} sentences, {len(SMALL.split())} tokens" in text
    assert "too few to give most words meaningful neighbours" in text
    use(bench, "train")
    np.testing.assert_array_equal(bench.vectors.matrix, w2v.train(SMALL).W_in)
    assert "Nearest to dog" in Page(use(bench, "search", "Dog")).text

    (tmp_path / "mine.vec").write_text("older work")
    use(bench, "name", str(tmp_path / "mine.vec"))
    assert "mine-2.vec" in use(bench, "save_vectors")
    assert (tmp_path / "mine.vec").read_text() == "older work"
    assert w2v.WordVectors.load(tmp_path / "mine-2.vec").nearest("dog") == bench.vectors.nearest(
        "dog"
    )
    use(bench, "name", str(tmp_path / "map"))
    use(bench, "save_figure")
    with Image.open(tmp_path / "map.png") as figure:
        assert len(figure.getcolors(10**6)) > 10


def test_several_uploads_in_several_encodings_are_one_text():
    files = {"a.txt": "Le café est prêt".encode("utf-16"), "b.txt": "我喜欢语言。".encode()}
    text = upload(Workbench(), "uploaded text files", files)
    assert "2 sentences, 9 tokens" in text
    assert "each character is a token" in text


def test_a_bad_file_is_named_and_loses_nothing():
    bench = Workbench(SMALL)
    use(bench, "train")
    vectors = bench.vectors
    with pytest.raises(ValueError, match=r"^<b>\.pdf: it is a PDF"):
        upload(bench, "uploaded text files", {"<b>.pdf": PDF})
    assert "<b>.pdf" in Page(bench.picture).text
    assert bench.vectors is vectors


@pytest.mark.parametrize(
    ("source", "path", "message"),
    [
        ("uploaded text files", "", "No file has arrived"),
        ("path of a text file", "", "box is empty"),
        ("path of a text file", ".", "is a folder"),
        ("path of a vector file", "nowhere.vec", "does not exist"),
    ],
)
def test_a_missing_source_is_explained(source, path, message):
    bench = Workbench()
    use(bench, "source", source)
    bench.controls["path"].value = path
    with pytest.raises(ValueError, match=message):
        use(bench, "read")
    assert is_offered(bench, "read")


def test_a_vector_files_awkward_words_can_be_searched_and_stay_text(tmp_path):
    w2v.WordVectors(AWKWARD, np.random.default_rng(0).normal(size=(7, 3))).save(
        tmp_path / "a b.vec"
    )
    bench = Workbench()
    use(bench, "source", "path of a vector file")
    use(bench, "path", f' "{tmp_path / "a b.vec"}" ')
    use(bench, "read")
    for word in AWKWARD:
        page = Page(use(bench, "search", word))
        assert f"Nearest to {word[:10]}" in page.text
        assert f"\n{word[:10]}" in page.text  # on the map
        assert not {"img", "unk"} & {tag for tag, _ in page.tags}


def test_stop_keeps_the_model_so_far_and_leaves_no_thread():
    before = threading.active_count()
    bench = Workbench(SMALL * 200)
    bench.respond("train")
    bench.respond("stop")
    while bench.animated():
        picture = bench.draw()
    assert "partly trained" in Page(picture).text
    assert bench.model.interrupted
    assert threading.active_count() == before

    partial = bench.vectors
    use(bench, "train")
    assert not bench.model.interrupted
    use(bench, "shown", 1)
    assert bench.vectors is partial


def test_the_vector_explorer():
    explorer = VectorExplorer(w2v.train(SMALL).vectors, "dog, bread")
    drive(explorer)
    assert "Nearest to bread" in Page(explorer.picture).text
    with pytest.raises(KeyError, match="try 'castle'"):
        use(explorer, "search", "castel")
    use(explorer, "question", "analogy")
    use(explorer, "a", "man")
    use(explorer, "b", "King ")
    assert "king − man + womanqueen" in Page(use(explorer, "c", "woman")).text


@pytest.mark.parametrize("word", ["语言", "भाषा", "لغة"])
def test_a_label_gets_a_font_with_its_letters(word):
    letters = set(map(ord, word))
    if not any(letters <= fonts._letters_in(path) for path in fonts._system_fonts()):
        pytest.skip(f"this system has no font for {word}")
    assert letters <= set(FT2Font(findfont(fonts.font_for(word, 13, bold=True))).get_charmap())


def test_input_past_a_limit_is_refused_at_once(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(reading.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 500 MB"):
        w2v.read_text(tmp_path / "huge.txt")
    with pytest.raises(ValueError, match="shorter text"):
        w2v.one_hot_table(range(50_000), 50_000)
    with pytest.raises(ValueError, match="window is 1000000"):
        w2v.train("a b", window=10**6)


def test_a_changed_text_unshows_the_old_counts_and_marks_the_old_vectors():
    bench = Workbench("the old text")
    assert "3 tokens" not in use(bench, "paste", "quite a new text")
    assert "trained on the pasted text “quite a new text”" in use(bench, "train")
    assert "earlier vectors" in use(bench, "paste", "a third")
    assert "earlier vectors" not in use(bench, "paste", "quite a new text")


def test_uploads_add_up_and_a_bad_one_blocks_training_until_it_is_removed():
    bench, source = Workbench(), "uploaded text files"
    assert "read as utf-8" in upload(bench, source, {"a.txt": b"one two"})
    assert "2 tokens" in use(bench, "read")
    assert "4 tokens" in upload(bench, source, {"b.txt": b"three four"})
    with pytest.raises(ValueError, match=r"c\.pdf"):
        upload(bench, source, {"c.pdf": PDF})
    with pytest.raises(ValueError, match=r"c\.pdf"):
        use(bench, "train")
    assert bench.vectors is None
    use(bench, "remove")
    assert "trained on a.txt, b.txt" in use(bench, "train")


def test_a_file_that_changed_on_disk_is_read_again(tmp_path):
    bench, path = Workbench(), tmp_path / "a.txt"
    path.write_text("one two")
    use(bench, "source", "path of a text file")
    assert "2 tokens" in use(bench, "path", str(path))  # as on Enter
    use(bench, "train")
    assert is_offered(bench, "train")  # since nothing repaints when the file changes
    assert "has not changed since vectors 1" in use(bench, "train")
    path.write_text("two one more")
    use(bench, "train")
    assert bench.vectors.words == ["two", "one", "more"]
    assert "earlier vectors" in use(bench, "shown", 1)
    assert "trained on an earlier version of" in bench.picture.markup
    assert ["earlier" in label for label, _ in bench.controls["shown"].options] == [True, False]


def test_a_double_click_on_discard_can_be_undone():
    bench = Workbench()
    for text in "one two", "three four":
        use(bench, "paste", text)
        use(bench, "train")
    use(bench, "discard")
    assert "Discarded vectors 2, 1." in use(bench, "discard")
    assert bench.vectors is None
    for words in ["one", "two"], ["three", "four"]:
        use(bench, "undo")
        assert bench.vectors.words == words


def test_saving_is_reported_beside_an_unknown_word(tmp_path):
    bench = Workbench("one two three")
    use(bench, "train")
    use(bench, "search", "zebra")
    use(bench, "name", str(tmp_path / "v"))
    assert all(words in use(bench, "save_vectors") for words in ("Saved as", "zebra"))
    with pytest.raises(KeyError, match="zebra"):
        use(bench, "save_figure")
    assert not list(tmp_path.glob("*.png"))


TEXTS = {"cats": "cats chase mice", "dogs": "dogs eat bones daily", "owls": "owls hoot"}
ACTIONS = [
    *((name, None) for name in ("read", "train", "train", "stop", "remove", "discard", "again")),
    *((name, key) for name in ("paste", "path", "upload") for key in [*TEXTS, "bad"]),
    *(("source", kind) for kind in ("pasted text", "uploaded text files", "path of a text file")),
]


@given(st.lists(st.sampled_from(ACTIONS), min_size=4, max_size=14))
@settings(max_examples=40)
def test_no_sequence_of_actions_shows_what_is_not_true(tmp_path_factory, actions):
    folder = tmp_path_factory.mktemp("texts")
    files = {key: text.encode() for key, text in TEXTS.items()} | {"bad": PDF}
    for key, data in files.items():
        (folder / key).write_bytes(data)
    with pytest.MonkeyPatch.context() as patch:
        kept = state.State()  # as in a kernel
        patch.setattr(widget, "present_state", lambda: kept)
        bench, made, form = Workbench(), {}, {"paste": [], "path": [], "upload": []}
        for name, key in actions:
            with contextlib.suppress(ValueError):
                if name == "again":
                    bench = Workbench()
                elif name == "upload":
                    form[name] = list(dict.fromkeys([*form[name], key]))
                    upload(bench, "uploaded text files", {key: files[key]})
                elif name in form:
                    form[name] = [key]
                    use(
                        bench, "source", "pasted text" if name == "paste" else "path of a text file"
                    )
                    use(bench, name, TEXTS.get(key, "") if name == "paste" else str(folder / key))
                elif is_offered(bench, name):
                    if name == "discard":
                        del made[bench["shown"]]
                    if name == "remove":
                        form["upload"].pop()
                    use(bench, name, key)
            keys = form[next(box for box in form if bench["source"].startswith(box))]
            words = " ".join(TEXTS.get(key, "?") for key in keys).split()
            shown = Page(bench.picture).text
            if name == "train" and words and "?" not in words and set(kept.results) - set(made):
                made[bench["shown"]] = words
            assert {n: result.vectors.words for n, result in kept.results.items()} == made
            assert not bench.error
            assert "sentences," not in shown or f" {len(words)} tokens, " in shown
            if bench.vectors:
                assert bench.vectors.words == words or "earlier vectors" in shown
                assert bench.vectors.words[0] in bench.result.origin in shown


def test_a_path_is_not_trained_on_as_if_it_were_the_text(tmp_path):
    (tmp_path / "my novel.txt").write_text(SMALL)
    for path in tmp_path / "my novel.txt", tmp_path:
        with pytest.raises(ValueError, match="read_text"):
            w2v.train(str(path))


def test_the_encoding_is_shown_and_can_be_changed():
    bench, italian = Workbench(), "Perché la città è così bella?"
    with pytest.raises(ValueError, match=r"Windows-1252.*Perché"):
        upload(bench, "uploaded text files", {"a.txt": italian.encode("cp1252")})
    text = Page(use(bench, "encoding", "windows-1252")).text
    assert "a.txt, read as windows-1252" in text
    assert "città" in text
    assert "perchй" in Page(use(bench, "encoding", "windows-1251")).text


def test_what_was_left_out_of_a_file_is_shown():
    text = upload(Workbench(), "uploaded text files", {"a.txt": "où est l’été".encode()[:-1]})
    assert "read as utf-8" in text
    assert "1 character(s) could not be read" in text
    vectors = {"v.txt": b"cat 1 2\nice cream 3 4\ndog 5 6\n"}
    assert "'ice cream'" in upload(Workbench(), "uploaded vector file", vectors)


def test_chinese_with_spaces_is_not_said_to_be_split_into_characters():
    assert "each character" not in Page(Workbench("我 的 老师 喜欢 音乐").picture).text


def test_a_comparison_keeps_a_word_with_a_comma_whole():
    vectors = w2v.WordVectors(["1,000", "a", "b"], np.eye(3))
    text = Page(compare_neighbours({"one": vectors}, "1,000").picture).text
    assert "1,000" in text
    assert "not in the vocabulary" not in text
