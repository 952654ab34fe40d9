"""The part of a live panel that shows its picture, and sends as little as it can."""

import re
import zlib
from collections import Counter

import ipywidgets

from w2v_core.classroom.drawing.markup import TEXT, Html, tag
from w2v_core.classroom.widgets.page_setup import style_sheet

LOOK = f"{TEXT};color:var(--jp-content-font-color1);contain:layout paint;flex:1;min-width:0"
# Plain declarations only, so that a slip in a learner's own style cannot spoil the sheet.
INLINE_STYLE = re.compile(r' style="((?:[\w ;:.#%-]|\([\w ,.%]*\))+)"')


class Screen:
    """Inline styles are most of a table's bytes, so those that `first` repeats go into a sheet.

    Later ones stay inline: a change to the sheet would make the browser restyle the whole page.
    """

    def __init__(self, first: Html) -> None:
        counts = Counter(INLINE_STYLE.findall(first.markup))
        repeated = (style for style in counts if counts[style] > 1)
        self._marks = {style: f"data-{zlib.crc32(style.encode()):x}" for style in repeated}
        rules = (f".w2v-panel [{mark}] {{{style}}}" for style, mark in self._marks.items())
        self.sheet = style_sheet("".join(rules))
        self.widget = ipywidgets.HTML(layout={"margin": "0", "min_width": "0"})
        self.widget.add_class("w2v-screen")

    def show(self, picture: Html) -> None:
        """live_panel.js knows this element and these classes."""
        markup = tag(
            "w2v-picture", tag("div", picture, style=LOOK, **{"class": "w2v-drawn"})
        ).markup
        for style, mark in self._marks.items():
            markup = markup.replace(f' style="{style}"', f" {mark}")
        self.widget.value = markup
