"""The training playground: retrain with a slider, replay the epochs, question the model."""

from collections.abc import Collection

from w2v_core.checks import check_choice
from w2v_core.classroom.drawing.markup import Html, shorten
from w2v_core.classroom.widgets import controls as c
from w2v_core.classroom.widgets.panel import Panel
from w2v_core.classroom.widgets.playground.recording import Run, ShortText
from w2v_core.text.corpora import load_corpus

CORPORA = ("small", "sentence", "horror")
SETTINGS = ("architecture", "window", "dim", "learning_rate", "seed")
OPTIONAL = ("corpus", *SETTINGS, "pin", "question")
QUESTIONS = {"nothing": "", "neighbours": "w", "analogy": "abc", "blank": "s"}  # and their controls
RATES = (0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 3)


class Playground(Panel):
    """Watch the loss fall and the words move, on a named corpus or on your own short `text`.

    `controls` lists which of "corpus", "architecture", "window", "dim", "learning_rate", "seed",
    "pin" and "question" to show; the default is all. `question` is the one to open on:
    "nothing", "neighbours", "analogy" or, for CBOW, "blank", which fills in the sentence `blank`.
    """

    def __init__(
        self,
        corpus: str = "small",
        architecture: str = "skip-gram",
        *,
        text: str | None = None,
        window: int = 2,
        dim: int = 10,
        learning_rate: float = 0.05,
        seed: int = 0,
        question: str = "neighbours",
        blank: str = "the young _ washes her hands",
        controls: Collection[str] | None = None,
    ) -> None:
        from w2v_core.classroom.widgets.playground.view import RunChart

        check_choice("corpus", corpus, CORPORA)
        check_choice("question", question, _questions(architecture))
        texts = {name: load_corpus(name) for name in CORPORA}
        if text is not None:
            corpus, texts["your text"] = "your text", text
        self.texts = {name: ShortText(name, text) for name, text in texts.items()}
        rows = [
            {
                "corpus": c.menu("corpus", list(texts), corpus),
                "architecture": c.architecture_menu(architecture),
                "window": c.slider("window m", window, 1, 5),
                "dim": c.slider("dimension N", dim, 1, 16),
                "learning_rate": c.stepped("learning rate η", learning_rate, RATES),
                "seed": c.slider("seed", seed, 0, 9),
            },
            {
                "play": c.button("Play", primary=True),
                "step": c.button("Step"),
                "reset": c.button("Reset"),
                "epoch": c.playhead("epoch", width=440),
                "pin": c.button("Pin this run", width=110),
            },
            {
                "question": c.menu("ask about", [question], width=190),
                "w": c.menu("word", [""], width=180),
                "a": c.menu("", [""], width=120),
                "b": c.menu("is to", [""], width=160),
                "c": c.menu("as", [""], width=150),
                "s": c.text_box("sentence", blank, width=420),
            },
        ]
        self.chart = RunChart()
        self.playing, self.stale = False, True
        self.pinned: Run | None = None
        super().__init__("Training playground", rows, leave_out=c.not_among(controls, OPTIONAL))

    def begin(self) -> None:
        self.run = self._retrain()
        self.run.advance()
        self.epoch = len(self.run.losses)

    def respond(self, name: str) -> None:
        if name in ("corpus", *SETTINGS):
            self.stale, self.playing = True, False
            return
        if name in ("play", "step", "reset", "epoch", "pin"):
            self._train(float("inf"))
        last = len(self.run.losses)
        if name == "play":
            self.playing = not self.playing
            self.epoch = 0 if self.playing and self.epoch == last else self.epoch
        elif name in ("step", "reset", "epoch"):
            self.playing = False
            self.epoch = min(
                {"step": self.epoch + 1, "reset": 0, "epoch": self["epoch"]}[name], last
            )
        elif name == "pin":
            self.pinned = None if self._is_pinned() else self.run

    def draw(self) -> Html:
        from w2v_core.classroom.widgets.playground.view import run_view

        self._train(0.002 if self.stale else 0.1)  # the first frame comes quickly
        last = len(self.run.losses)
        if self.playing:  # slowly through the first epochs, where most happens
            self.epoch = min(self.epoch + 1 + self.epoch // 50, last)
            self.playing = self.epoch < last
        self.controls["epoch"].max = max(last if self.run.finished else self.run.settings.epochs, 1)
        self.controls["epoch"].value = self.epoch
        self.controls["play"].description = "Pause" if self.playing else "Play"
        self.controls["pin"].description = "Unpin" if self._is_pinned() else "Pin this run"
        about = [self[name] for name in QUESTIONS[self["question"]]]
        return run_view(self.chart, self.run, self.epoch, self["question"], about, self.pinned)

    def animated(self) -> bool:
        return self.playing or not self.run.finished

    def stop(self) -> None:
        self.playing = False

    def idle_controls(self) -> set[str]:
        last = len(self.run.losses)
        idle = {name: name not in QUESTIONS[self["question"]] for name in "wabcs"}
        idle["step"] = self.epoch == last
        idle["reset"] = self.epoch == 0
        idle["play"] = idle["epoch"] = self.run.finished and last == 0
        return c.idle_window(self["architecture"]) | {name for name in idle if idle[name]}

    def _is_pinned(self) -> bool:
        pinned, run = self.pinned, self.run
        return bool(pinned and (pinned.corpus, pinned.settings) == (run.corpus, run.settings))

    def _train(self, seconds: float) -> None:
        """Catch up with the settings, for about this long."""
        previous = self.run
        if self.stale:
            self.run = self._retrain()
        if not self.run.finished:
            self.run.advance(seconds, match=previous)
            self.epoch = len(self.run.losses)

    def _retrain(self) -> Run:
        """Start a run with the present settings, and offer its words in the menus."""
        run = Run(self.texts[self["corpus"]], **self.values(SETTINGS))
        self.stale = False
        words = run.vocabulary.words
        options = [(shorten(word), word) for word in sorted(words)]
        for n, (name, usual) in enumerate(
            zip("wabc", ("king", "man", "king", "woman"), strict=True)
        ):
            wishes = self[name], usual, words[max(n - 1, 0) % len(words)]
            c.offer(self.controls[name], options, next(w for w in wishes if w in words))
        questions = _questions(self["architecture"])
        wish = self["question"] if self["question"] in questions else "neighbours"
        c.offer(self.controls["question"], questions, wish)
        return run


def _questions(architecture: str) -> list[str]:
    return [name for name in QUESTIONS if name != "blank" or architecture == "cbow"]
