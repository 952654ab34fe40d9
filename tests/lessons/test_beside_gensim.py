"""Lesson 12's experiments, with gensim as the trainer."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import w2v_core as w2v
from tests.lessons.cells import run
from tests.lessons.claims import verdicts_of_12

gensim = pytest.importorskip("gensim")


def test_gensim_reaches_the_verdicts_of_lesson_12():
    v = run("12", until="whole = experiment")
    whole, fifth = {"sentences": v["sentences"]}, {"sentences": v["fifth"]}
    experiments = {
        "whole": whole,
        "same rate": whole | {"alpha": 0.025},
        "longer": fifth | {"window": 10, "epochs": 25},
    } | {f"window {m}": fifth | {"window": m} for m in (1, 5, 10)}

    def measured(kind, changes):
        usual = {"window": 5, "epochs": 5, "sample": 1e-4, "alpha": v["rates"][kind], "workers": 1}
        wv = gensim.models.Word2Vec(sg=kind == "skip-gram", **usual | changes).wv
        return [v["measure"](w2v.WordVectors(wv.index_to_key, wv.vectors))]

    with ThreadPoolExecutor(2) as pool:
        begun = {
            name: {kind: pool.submit(measured, kind, changes) for kind in v["kinds"]}
            for name, changes in experiments.items()
        }
    verdicts_of_12({name: {k: runs[k].result() for k in runs} for name, runs in begun.items()})
