"""The settings of a training run, and how those that are left out are chosen."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from w2v_core.arrays import Ids
from w2v_core.checks import check_choice, check_positive, check_whole
from w2v_core.sampling import kept_counts
from w2v_core.windows import ARCHITECTURES

SMALL_TEXT = 10_000  # tokens
WIDE_BATCH = 1024  # centre words
MAX_REACH = 1000  # window and negatives
MAX_WEIGHTS = 200_000_000  # V×N
MAX_SOFTMAX = 5_000_000_000  # V×tokens: the scores in one epoch of full softmax


@dataclass(frozen=True)
class Settings:
    architecture: str
    objective: str
    window: int
    dim: int
    epochs: int
    learning_rate: float
    seed: int
    min_count: int
    negatives: int
    subsample: float
    threads: int
    plain: bool
    shrink_window: bool  # a word d places away counts (window + 1 − d) / window
    undivided: bool  # CBOW's steps for W are not divided by the size of each context
    damping: tuple[float, float]  # how much the busiest parts of W and W′ slow: see `Model.pace`
    max_repeats: tuple[float, float]  # a word's repeats in a batch count as at most this many
    noise_factor: int  # a group draws this many times `negatives` noise words; at 0 it borrows them
    max_step: float  # one shard moves a row by at most this many learning rates
    block_size: int  # B: centre words in a block
    cut: int  # a block's margins are this much narrower than the window
    batch_size: int  # centre words for each update
    dtype: type[np.floating[Any]]

    def __post_init__(self) -> None:
        check_choice("architecture", self.architecture, ARCHITECTURES)
        check_choice("objective", self.objective, ["softmax", "negative", "hierarchical"])
        for name in ("window", "dim", "epochs", "min_count", "negatives", "threads"):
            check_whole(name, getattr(self, name))
        for name, value in ("window", self.window), ("negatives", self.negatives):
            if value > MAX_REACH:
                raise ValueError(f"{name} is {value}, over the limit of {MAX_REACH}: try {name}=5.")
        check_whole("seed", self.seed, least=0)
        check_positive("learning_rate", self.learning_rate, example=0.05)
        if self.subsample != 0:
            check_positive("subsample", self.subsample, example=0.001)

    @property
    def reach(self) -> int:
        """How far from the centre word an example looks."""
        return 1 if self.architecture == "next-word" else self.window

    @property
    def shards(self) -> int:
        """The parts of a batch that can be worked on at once. Never depends on `threads`."""
        return 2 if self.batch_size >= WIDE_BATCH else 1


def choose_settings(counts: Ids, **given: Any) -> Settings:
    """Fill in each setting that is None, to suit a text with these word counts."""
    given = {name: value for name, value in given.items() if value is not None}
    tokens, plain = int(counts.sum()), given.get("plain", False)
    small, large = tokens < SMALL_TEXT, tokens >= 1_000_000
    exact, one_target = small or plain, given.get("architecture") in ("cbow", "next-word")
    common = counts[counts >= 5]
    subsample = 0.0001 if large else 0.001
    survivors = kept_counts(counts, subsample).sum()
    suited = Settings(
        architecture="skip-gram",
        objective="softmax" if small else "negative",
        window=2 if small else 5,
        dim=10 if small else 100 if large else 50,
        epochs=500 if tokens < 100 else 100 if tokens < 2000 else min(max(10**6 // tokens, 5), 20),
        learning_rate=0.1 if given.get("architecture") == "cbow" else 0.05,
        seed=0,
        min_count=1 if small or len(common) < 2 or common.sum() < tokens / 2 else 5,
        negatives=5,
        subsample=0 if exact or survivors < tokens / 4 else subsample,
        threads=2,
        plain=False,
        shrink_window=False,
        undivided=False,
        damping=(0, 0),
        max_repeats=(math.inf, math.inf),
        noise_factor=1 if one_target or plain else 3,
        max_step=math.inf if plain else 10,
        block_size=1 if plain else 16,
        cut=0,
        batch_size=1 if plain else 64,
        dtype=np.float64 if exact else np.float32,
    )
    chosen = replace(suited, **given)
    if exact:
        return chosen
    # One target teaches less than a windowful, so it takes a higher rate, unless a few words
    # crowd every batch.
    tree, batch_size = chosen.objective == "hierarchical", _batch_size(counts, chosen)
    high_rate = 0.4 if chosen.objective == "negative" else 0.25
    rate = high_rate if one_target and len(common) >= 100 else 0.125
    wide = batch_size >= WIDE_BATCH
    crowd = math.sqrt(5 / max(chosen.negatives, 5))  # more noise words push harder
    return replace(
        chosen,
        learning_rate=given.get("learning_rate", rate),
        shrink_window=True,
        undivided=chosen.objective != "softmax",
        damping=(0.5, 0.3) if not tree else (0.15, 0.8) if one_target else (0.5, 0.65),
        max_repeats=(crowd, 2 * crowd) if one_target and not tree else chosen.max_repeats,
        noise_factor=0 if wide and chosen.negatives < chosen.block_size else chosen.noise_factor,
        max_step=0.5 / rate if tree else 10,  # every example pulls on the root
        cut=5 if wide else 0,
        batch_size=batch_size,
    )


def _batch_size(counts: Ids, settings: Settings) -> int:
    """As large as pays, with enough updates in an epoch, and no word too often in one."""
    kept = kept_counts(counts, settings.subsample)
    most, updates, repeats = 8000 if settings.objective == "negative" else 4096, 64, 128
    if settings.objective == "hierarchical":  # more examples share more of their paths
        most, updates, repeats = 61_440 if settings.architecture == "cbow" else 24_576, 32, 512
        most = most * 100 // max(settings.dim, 100)  # long rows would fill the memory
    if settings.objective == "negative":  # and so would many noise words
        most = most * 50 // max(settings.negatives, 50)
    size = min(most, kept.sum() / updates, repeats * kept.sum() / kept.max())
    return 64 * max(int(size * min(5 / settings.reach, 1)) // 64, 1)
