import numpy as np
import pytest

import w2v_core as w2v
from w2v_core.vectors import shipped


def test_the_wikipedia_vectors_know_everyday_words_and_the_famous_analogies():
    vectors = w2v.load_vectors("wikipedia")
    assert vectors.matrix.shape == (30_000, 100)
    assert all(word in vectors for word in ("cat", "Pizza", "laptop"))
    assert vectors.analogy("man", "king", "woman")[0][0] == "queen"
    assert vectors.analogy("france", "paris", "japan")[0][0] == "tokyo"
    assert w2v.score_analogies(vectors).accuracy > 0.7


def test_one_byte_a_number_loses_at_most_half_a_step(tmp_path, monkeypatch):
    vectors = w2v.WordVectors(["é", "b"], np.random.default_rng(0).normal(size=(2, 50)))
    monkeypatch.setattr(shipped, "file_of", lambda name: tmp_path / "mine.npz")
    shipped.store_vectors(vectors, tmp_path / "mine.npz")
    loaded = w2v.load_vectors("wikipedia")
    assert loaded.words == vectors.words
    assert abs(loaded.matrix - vectors.matrix).max() <= abs(vectors.matrix).max() / 254


def test_an_unknown_name_lists_the_known():
    with pytest.raises(ValueError, match="'wikipedia'"):
        w2v.load_vectors("wiki")
