"""Train the vectors of `load_vectors("wikipedia")`, and store them in the package.

    python scripts/make_wikipedia_vectors.py CORPUS.txt.xz

The corpus is English Wikipedia as plain text, with a paragraph on each line.
"""

import argparse
import lzma

import w2v_core as w2v
from w2v_core.vectors.shipped import file_of, store_vectors

WORDS = 30_000

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    with lzma.open(parser.parse_args().corpus, "rt", encoding="utf-8") as paragraphs:
        model = w2v.train(paragraphs, architecture="skip-gram", seed=0)
    print(model)
    commonest = w2v.WordVectors(model.vocabulary.words[:WORDS], model.W_in[:WORDS])
    store_vectors(commonest, file_of("wikipedia"))
