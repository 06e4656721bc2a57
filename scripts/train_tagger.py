"""Train the tagger of methods, datasets, tasks and metrics that ships in ablata/ingest/cards.

    python scripts/train_tagger.py DATA/labelled

It learns from SciER (Zhang et al. 2024) and SciREX (Allen Institute for AI), and reports token F1 on
SciER's development split, which it does not train on.
"""

import json
import lzma
import random
import re
import string
import sys
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report

from ablata.ingest.cards import tagger

KIND = {"Method": 1, "Dataset": 2, "Material": 2, "Task": 3, "Metric": 4}
MARKER = re.compile(r"\[[\d\s,-]+\]|\([^()]*et al[^()]*\)|(\[\s?reference\s?\]\s?)+")
# SciREX is ten times larger and noisier, and leaves many datasets unmarked.
SCIREX_WEIGHT, SCIREX_SHARE_WITHOUT_DATASETS = 0.4, 0.35


def tokens_of(text):
    joined = re.sub(r"(?<=\d) (?=\d)", "", text)  # SciER puts a space between digits
    return tagger.TOKEN.findall(MARKER.sub(f" {tagger.CITATION} ", joined))


def scier(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        tokens = tokens_of(row["sentence"])
        kinds = [0] * len(tokens)
        for name, kind in sorted(row["ner"], key=lambda entity: len(entity[0])):
            part = tokens_of(name)
            for start in range(len(tokens)):
                if tokens[start : start + len(part)] == part:
                    kinds[start : start + len(part)] = [KIND[kind]] * len(part)
        yield list(zip(tokens, kinds, strict=True))


def scirex(path, chance):
    with lzma.open(path) as lines:
        for row in map(json.loads, lines):
            kinds = np.zeros(len(row["words"]), dtype=int)
            for start, end, kind in row["ner"]:
                kinds[start:end] = KIND[kind]
            for start, end in row["sentences"]:
                if KIND["Dataset"] in kinds[start:end] or chance.random() < SCIREX_SHARE_WITHOUT_DATASETS:
                    yield [
                        (token, kinds[i]) for i in range(start, end) for token in tokens_of(row["words"][i])
                    ]


def renamed(sentence, chance):
    """With made-up names, so that context is learnt: most names in a user's papers are new."""

    def scramble(token):
        letters = (chance.choice(string.ascii_lowercase) for _ in token)
        return "".join(new.upper() if old.isupper() else new for old, new in zip(token, letters, strict=True))

    return [
        (scramble(token) if kind and token.isalpha() and not token.islower() else token, kind)
        for token, kind in sentence
    ]


def flatten(sentences):
    tokens, kinds = zip(*(pair for sentence in sentences for pair in sentence), strict=True)
    return tokens, np.array(kinds)


def main(labelled):
    chance = random.Random(0)
    clean = list(scier(labelled / "scier/train.jsonl"))
    clean += [renamed(sentence, chance) for sentence in clean]
    noisy = [
        renamed(sentence, chance) if chance.random() < 0.4 else sentence
        for sentence in scirex(labelled / "scirex/train.jsonl.xz", chance)
    ]
    tokens, kinds = flatten(clean + noisy)
    trust = np.where(np.arange(len(tokens)) < sum(map(len, clean)), 1, SCIREX_WEIGHT)

    rows = tagger.hash_features(tokens).astype(np.int32)
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    shape = (len(tokens), 1 << tagger.HASH_BITS)
    features = csr_matrix((np.ones(rows.size, dtype=np.float32), rows.ravel(), starts), shape)
    model = LogisticRegression(C=0.5, solver="saga", max_iter=25, random_state=0).fit(features, kinds, trust)

    scale = np.float32(np.abs(model.coef_).max() / 127)
    np.savez_compressed(
        Path(tagger.__file__).with_suffix(".npz"),
        weights=np.round(model.coef_.T / scale).astype(np.int8, order="C"),
        scale=scale,
        bias=model.intercept_.astype(np.float32),
    )
    tokens, kinds = flatten(scier(labelled / "scier/dev.jsonl"))
    guessed = tagger.tag(tokens).argmax(axis=1)
    print(classification_report(kinds, guessed, labels=[1, 2, 3], target_names=tagger.KINDS[1:4]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
