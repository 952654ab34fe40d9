"""Lesson 13's widget: read your own text, train on it, explore the vectors and save them."""

import ipywidgets

from w2v_core.classroom.drawing.grids import bars
from w2v_core.classroom.drawing.markup import Html, join, line, note, notice, shorten, tag
from w2v_core.classroom.extras import needs
from w2v_core.classroom.widgets import controls as c
from w2v_core.classroom.widgets.page_setup import SUBMIT, SUBMITS
from w2v_core.classroom.widgets.panel import Panel, message_of
from w2v_core.classroom.widgets.vector_explorer import (
    idle_search_controls,
    search_controls,
    search_view,
    suggestions,
)
from w2v_core.classroom.widgets.workbench.job import Job
from w2v_core.classroom.widgets.workbench.source import (
    ENCODINGS,
    Source,
    typed_path,
    uploads_in,
    version_of,
)
from w2v_core.classroom.widgets.workbench.state import Result, present_state
from w2v_core.files import save_as_new
from w2v_core.training.model import Model
from w2v_core.training.running import IN_BROWSER
from w2v_core.vectors.word_vectors import WordVectors

SOURCES = {  # and the controls that each needs
    "pasted text": {"paste", "train", "stop"},
    "uploaded text files": {"upload", "remove", "encoding", "train", "stop"},
    "path of a text file": {"path", "encoding", "train", "stop"},
    "uploaded vector file": {"upload"},
    "path of a vector file": {"path"},
}
SEARCH = ("search", "a", "b", "c")
FORM = ("source", "paste", "path", "encoding", "question", *SEARCH, "name")  # outlasts the widget
FOR_RESULTS = {"shown", "discard", "question", *SEARCH, "name", "save_vectors", "save_figure"}
UPLOAD_HINT = "If one is missing, it was over 10 MB: give its path, or press Read to upload more."


class Workbench(Panel):
    """`workbench.vectors` and `workbench.model` are those on show, or None."""

    def __init__(self, text: str = "") -> None:
        from w2v_core.classroom.drawing.charts.word_map import MapChart

        if IN_BROWSER:  # which has no thread to train on, either
            needs("numba")
        self.chart, self.state = MapChart(560, 340), present_state()
        self.form = self.state.forms.setdefault(text, {"uploads": {}, "shown": None})
        self.watched = self.state.job if self.state.busy else None  # a job whose end is awaited
        self.problem: Exception | None = None  # of the last action
        self.news = Html()
        encodings = [("work it out", ""), *((f"{e} ({use})", e) for e, use in ENCODINGS.items())]
        rows = [
            {
                "source": c.menu("read from", list(SOURCES), width=250),
                "upload": ipywidgets.FileUpload(multiple=True),
                "remove": c.button("Remove last file", width=130),
                "path": c.entry("path", "", width=440).add_class(SUBMITS),
                "paste": c.text_box("text", text, width=780, rows=3),
            },
            {
                "read": c.button("Read").add_class(SUBMIT),
                "train": c.button("Train", primary=True),
                "stop": c.button("Stop"),
                "encoding": c.menu("encoding", encodings, width=330),
            },
            {
                "shown": c.menu("vectors", [], width=600),
                "discard": c.button("Discard", width=80),
                "undo": c.button("Undo"),
            },
            search_controls("", ("", "", "")),
            {
                "name": c.entry("save as", "my-vectors", width=300).add_class(SUBMITS),
                "save_vectors": c.button("Save vectors", width=110).add_class(SUBMIT),
                "save_figure": c.button("Save figure", width=110),
            },
        ]
        super().__init__("Workbench", rows)

    def begin(self) -> None:
        for name in self.form.keys() & FORM:
            self.controls[name].value = self.form[name]
        self._show_result(self.form["shown"])
        if self.source.pasted and not (self.state.text_of(self.source) or self.watched):
            self.respond("read")
            if self.watched:
                self.watched.finished(wait=None)

    @property
    def source(self) -> Source:
        """What the controls now point to."""
        needs = SOURCES[self["source"]]
        encoding = self["encoding"] or None if "encoding" in needs else None
        if "paste" in needs:
            return Source(pasted=self["paste"])
        if "path" in needs:
            return Source(path=self["path"], encoding=encoding, version=version_of(self["path"]))
        return Source(uploads=self.form["uploads"].get(self["source"], ()), encoding=encoding)

    @property
    def _wants_text(self) -> bool:
        return "train" in SOURCES[self["source"]]

    @property
    def result(self) -> Result | None:
        return self.state.results.get(self["shown"])

    @property
    def vectors(self) -> WordVectors | None:
        return self.result.vectors if self.result else None

    @property
    def model(self) -> Model | None:
        return self.result.model if self.result else None

    def respond(self, name: str) -> None:
        self.problem, self.news = None, Html()
        self.form |= self.values(FORM)
        try:
            self._act(name)
        except (ValueError, KeyError, OSError) as error:
            self.problem = error

    def _act(self, name: str) -> None:
        if name in ("upload", "read", "remove") and "upload" in SOURCES[self["source"]]:
            self._update_uploads(adding=self._wants_text, remove_last=name == "remove")
        changed_files = name in ("upload", "remove", "path", "encoding")
        if name == "train" and (number := self.state.trained_on(self.source)):
            self.news = line(f"The file has not changed since vectors {number} were trained on it.")
            self._show_result(number)
        elif name in ("read", "train") or (
            changed_files and (self.source.uploads or self.source.path)
        ):
            read = self.state.read if self._wants_text else self.state.load
            trains = name == "train"
            self.state.start(self.state.train if trains else read, self.source, trains)
            self.watched = self.state.job
        elif name == "stop" and self.watched:
            self.watched.stopping = True
        elif name == "discard" and self.result:
            self.state.discarded[self["shown"]] = self.state.results.pop(self["shown"])
            numbers = ", ".join(map(str, self.state.discarded))
            self.news = line(
                f"Discarded vectors {numbers}. Undo works until you next train or load."
            )
            self._show_result(None)
        elif name == "undo":
            number, result = self.state.discarded.popitem()
            self.state.results[number] = result
            self._show_result(number)
        elif name == "shown":
            self._show_result(self["shown"])
        elif name in ("save_vectors", "save_figure") and self.result:
            self._save(self.result, figure=name == "save_figure")

    def _update_uploads(self, adding: bool, remove_last: bool) -> None:
        held = self.source.uploads
        new = uploads_in(self["upload"])
        names = {file.name for file in new}
        if older := [file.name for file in held if file.name in names and file not in new]:
            self.news = line(f"The new {', '.join(older)} took the place of the earlier version.")
        held = (*(file for file in held if file.name not in names), *new) if adding else new or held
        self.form["uploads"][self["source"]] = held[:-1] if remove_last else held
        # A file that is too large never arrives, and jams its button.
        self.replace("upload", ipywidgets.FileUpload(multiple=True))

    def _save(self, result: Result, figure: bool) -> None:
        if not (self["name"].strip() and (path := typed_path(self["name"])).name):
            raise ValueError("Type a name for the file, such as my-vectors.")
        if figure:
            search_view(self, self.chart, result.vectors)  # refuses a search that has no figure
        suffix, write = (".png", self.chart.save) if figure else (".vec", result.vectors.save)
        path = save_as_new(path.with_name(path.name.removesuffix(suffix) + suffix), write)
        result.saved_as = result.saved_as if figure else path
        self.news = line("Saved as ", tag("b", path))

    def _show_result(self, number: int | None) -> None:
        """List the results and choose this one, or else the last. Suggest words that it knows."""
        results = self.state.results
        options = [(shorten(f"{n}: {results[n].origin}", 90), n) for n in sorted(results)]
        number = number if number in results else max(results, default=None)
        c.offer(self.controls["shown"], options, number)
        self.form["shown"] = number
        if vectors := self.vectors:
            word, analogy = suggestions(vectors)
            for name, suggested in zip(SEARCH, (word, *analogy), strict=True):
                typed = self[name]
                if not any(word in vectors for word in [typed, *typed.replace(",", " ").split()]):
                    self.controls[name].value = suggested

    def draw(self) -> Html:
        if job := self.watched:
            if not job.finished(wait=0.02):
                return _progress_view(job)
            self.watched, self.problem = None, job.error or self.problem
            self._show_result(self["shown"] if job.result is None else job.result)
        return join(
            notice(message_of(self.problem)) if self.problem else "",
            self.news,
            self._source_view(),
            self._result_view(self.result) if self.result else "",
        )

    def _is_current(self) -> bool:
        """Are the vectors on show from the source above, as it now stands?"""
        result = self.result
        return bool(
            result and result.source == self.source and bool(result.model) == self._wants_text
        )

    def _source_view(self) -> Html:
        source, text = self.source, self.state.text_of(self.source)
        about = Html()
        if "upload" in SOURCES[self["source"]]:
            about = note("Files: ", ", ".join(source.names) or "none yet", ". ", UPLOAD_HINT)
        if self._is_current():
            folded = tag("details", tag("summary", "What was read"), text.summary) if text else ""
            return join(about, folded)
        if text:
            return join(about, text.files, text.summary)
        return join(about, "" if self.problem else note("Not read yet: give it, and press Read."))

    def _result_view(self, result: Result) -> Html:
        V, N = result.vectors.matrix.shape
        try:
            answer = search_view(self, self.chart, result.vectors)
        except (ValueError, KeyError) as error:
            answer = notice(message_of(error))
        return join(
            line(tag("b", f"Vectors {self['shown']}: "), f"{V:,} words, N = {N}, {result.origin}."),
            ""
            if self._is_current()
            else notice(
                "These are earlier vectors. They are not from the source above, as it now stands."
            ),
            note("Not saved: they last until the kernel restarts.")
            if result.model and not result.saved_as
            else "",
            result.remarks if self._is_current() else "",
            answer,
        )

    def animated(self) -> bool:
        return self.watched is not None

    def hidden_controls(self) -> set[str]:
        unused = set.union(*SOURCES.values()) - SOURCES[self["source"]]
        unused |= set() if self.state.discarded or self.result else {"undo"}
        return unused | (set() if self.result else FOR_RESULTS)

    def idle_controls(self) -> set[str]:
        job, source = self.watched, self.source
        is_done = self.state.trained_on(source) and not source.path  # a file can change unseen
        idle = {
            "stop": not (job and job.label == "Training"),
            "train": bool((job and job.trains) or is_done),
            "undo": bool(job) or not self.state.discarded,
            "remove": bool(job or not source.uploads),
        } | dict.fromkeys(["read", "discard", "save_vectors", "save_figure"], bool(job))
        return idle_search_controls(self) | {name for name in idle if idle[name]}


def _progress_view(job: Job) -> Html:
    heading = line(tag("b", f"{job.label}…"))
    if job.done:
        return join(heading, bars([("% done", 100 * job.done)], full=100, width=400, digits=0))
    compiling = note("The first long text waits a moment, while the training step is compiled.")
    return join(heading, compiling if job.label == "Training" else "")
