"""The font and width of a word. matplotlib's own font lacks Chinese, Devanagari and many more."""

import contextlib
import unicodedata
import warnings
from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, findfont, findSystemFonts
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

DEFAULT = "DejaVu Sans"
FAMILIES = f"{DEFAULT},Verdana,sans-serif"  # for the browser; Verdana is about as wide


@lru_cache(maxsize=5000)
def font_for(word: str, size: float, bold: bool) -> FontProperties:
    """matplotlib's font or, if that lacks a letter, the first on this system to have them all."""
    weight = "bold" if bold else "normal"
    default = FontProperties(family=DEFAULT, size=size, weight=weight)
    letters = {ord(letter) for letter in word if letter.isprintable()}
    if word.isascii() or letters <= _letters_in(findfont(default)):
        return default
    paths = (path for path in _system_fonts() if letters <= _letters_in(path))
    return next((FontProperties(fname=p, size=size, weight=weight) for p in paths), default)


@lru_cache(maxsize=5000)
def width_of(text: str, font: FontProperties) -> float:
    """In points. Chinese letters and emoji are square, even if no font here has them."""
    with warnings.catch_warnings(action="ignore"):  # of a missing letter
        width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    squares = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return max(float(width), squares * font.get_size_in_points())


@cache
def _system_fonts() -> list[str]:
    """Plain sans-serif faces come first."""

    def oddness(path: str) -> tuple[bool, bool, str]:
        name = path.lower()
        return any(look in name for look in ("bold", "italic", "oblique")), "sans" not in name, name

    return sorted((p for p in findSystemFonts() if "lastresort" not in p.lower()), key=oddness)


@cache
def _letters_in(path: str) -> frozenset[int]:
    with contextlib.suppress(OSError, RuntimeError):  # not every font file can be read
        if (font := FT2Font(path)).scalable:  # emoji fonts hold bitmaps, which have no outline
            return frozenset(font.get_charmap())
    return frozenset()
