"""The step microscope: one training step, forwards and backwards, a stage at a time."""

from collections.abc import Collection

from w2v_core.checks import check_choice, check_whole
from w2v_core.classroom.drawing.markup import Html, shorten
from w2v_core.classroom.widgets import controls as c
from w2v_core.classroom.widgets.microscope.scene import Scene
from w2v_core.classroom.widgets.microscope.view import ORDER, stage_view
from w2v_core.classroom.widgets.panel import Panel
from w2v_core.classroom.widgets.toy_examples import hand_weights, placed_examples, short_text
from w2v_core.text.corpora import SENTENCES

OPTIONAL = ("text", "architecture", "example", "window", "dim")
RATES = (0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10)
USED_AT = {
    "i": ("∂E/∂W",),
    "k": ("h", "∂E/∂W′", "∂E/∂h", "∂E/∂W"),
    "j": ("u", "y", "e", "∂E/∂W′"),
    "learning_rate": ("update", "new loss"),
    "apply": ("update", "new loss"),
}


class Microscope(Panel):
    """Step through one example with every number on screen.

    `start` and `until` name the stage to open on and the last one to offer. `controls` lists
    which of "text", "architecture", "example", "window" and "dim" to show; the default is all.
    """

    def __init__(
        self,
        text: str = SENTENCES["sentence"],
        architecture: str = "next-word",
        *,
        window: int = 2,
        dim: int = 3,
        example: int = 0,
        learning_rate: float = 0.5,
        start: str = "example",
        until: str = "new loss",
        controls: Collection[str] | None = None,
    ) -> None:
        check_choice("stage", until, ORDER)
        self.stages = ORDER[: ORDER.index(until) + 1]
        check_choice("stage", start, self.stages)
        check_whole("example", example, least=0)
        if len(text.splitlines()) > 1:  # the box has one line, and a line may be a sentence
            text = ". ".join(map(" ".join, short_text(text)))
        self.opening = {"stage": start, "learning_rate": learning_rate}  # what Reset returns to
        self.applied = 0
        rows = [
            {
                "text": c.text_box("sentence", text),
                "architecture": c.architecture_menu(architecture),
            },
            {
                "example": c.menu("example", [example], width=330),
                "window": c.slider("window m", window, 1, 3, width=215),
                "dim": c.slider("dimension N", dim, 1, 6, width=240),
            },
            {
                "back": c.button("Back"),
                "next": c.button("Next", primary=True),
                "reset": c.button("Reset"),
                "stage": c.pills(self.stages, start),
            },
            {
                "i": c.menu("input word i", [0], width=220),
                "j": c.menu("output word j", [0], width=220),
                "k": c.menu("hidden unit k", [0], width=160),
                "learning_rate": c.stepped("learning rate η", learning_rate, RATES, width=300),
                "apply": c.button("Apply the step", width=135),
            },
        ]
        super().__init__("Step microscope", rows, leave_out=c.not_among(controls, OPTIONAL))

    def begin(self) -> None:
        example = self["example"]
        self._read_text(fresh_weights=True)
        if self["example"] != example:
            raise ValueError(f"There is no example {example}: try 0 to {len(self.examples) - 1}.")

    @property
    def scene(self) -> Scene:
        picks, inputs = self.values("ikj"), self.examples[self["example"]].inputs
        if self["stage"] not in USED_AT["i"] and self.vocabulary.words[self["i"]] not in inputs:
            picks["i"] = self.vocabulary[inputs[0]]  # with no menu on show, follow a row that moves
        rate = self["learning_rate"]
        return Scene(self.vocabulary, self.examples, self["example"], *self.weights, rate, **picks)

    def draw(self) -> Html:
        return stage_view(self.scene, self["stage"], self.applied)

    def respond(self, name: str) -> None:
        if name in ("back", "next"):
            at = self.stages.index(self["stage"]) + (1 if name == "next" else -1)
            self.controls["stage"].value = self.stages[at]
        elif name == "apply":
            self.weights, self.applied = self.scene.updated, self.applied + 1
        elif name == "reset":
            for control, value in self.opening.items():
                self.controls[control].value = value
        if self.unread or name in ("text", "architecture", "window"):
            self._read_text(fresh_weights=self.unread or name == "text")
        elif name in ("dim", "reset"):
            self._start_weights()
        elif name == "example":
            self._pick_words()

    def hidden_controls(self) -> set[str]:
        return {name for name, stages in USED_AT.items() if self["stage"] not in stages}

    def idle_controls(self) -> set[str]:
        idle = {
            "k": self["dim"] == 1,
            "example": len(self.examples) == 1,
            "stage": len(self.stages) == 1,
            "back": self["stage"] == self.stages[0],
            "next": self["stage"] == self.stages[-1],
            "reset": self.values(self.opening) == self.opening and not self.applied,
        }
        return c.idle_window(self["architecture"]) | {name for name in idle if idle[name]}

    def _start_weights(self) -> None:
        self.weights, self.applied = hand_weights(len(self.vocabulary), self["dim"]), 0
        c.offer(self.controls["k"], range(self["dim"]), min(self["k"], self["dim"] - 1))

    def _read_text(self, fresh_weights: bool) -> None:
        """Make the examples, and fill the menus."""
        self.unread = True  # stays so while the box holds a text that cannot be used
        self.vocabulary, self.examples = placed_examples(
            self["text"], self["architecture"], self["window"]
        )
        if fresh_weights:
            self._start_weights()
        labels = [
            (f"{n}: {shorten(' '.join(e.inputs), 30)} → {shorten(' '.join(e.targets), 30)}", n)
            for n, e in enumerate(self.examples)
        ]
        c.offer(self.controls["example"], labels, min(self["example"], len(labels) - 1))
        self._pick_words()
        self.unread = False

    def _pick_words(self) -> None:
        """Set i and j to the example's own words."""
        example = self.examples[self["example"]]
        words = [(shorten(word), id_) for id_, word in enumerate(self.vocabulary)]
        c.offer(self.controls["i"], words, self.vocabulary[example.inputs[0]])
        c.offer(self.controls["j"], words, self.vocabulary[example.targets[0]])
