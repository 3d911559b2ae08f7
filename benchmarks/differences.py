"""The figures in docs/differences.md. Give the folder that holds `mtref` and `banking77`."""

import csv
import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from sentsim_core import Scorer, diff
from sentsim_core.lexicon.index import wordnet
from sentsim_core.scoring.workers import tune_process
from sentsim_core.stats.metrics import auc


def rows_of(path):
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def held_out():
    right, marked = defaultdict(list), defaultdict(list)
    for a, b, label, kind, word in rows_of(Path(__file__).parent / "pairs/held-out.tsv")[1:]:
        found = diff(a, b)
        for group in (kind, "All the same" if label == "1" else "All different"):
            right[group].append(found.same if label == "1" else found.verdict == "different")
            if word:
                marked[group].append(any(word in f"{one.a} {one.b}" for one in found.mattering))
    print("| Kind | Pairs | Verdict right | Word marked |\n|---|---|---|---|")
    for group in sorted(right, key=lambda group: group.startswith("All")):
        print(
            f"| {group} | {len(right[group])} | {sum(right[group])} | {sum(marked[group]) if marked[group] else ''} |"
        )


def not_false():
    """For 200 of WordNet's adjectives that stand in its own example sentences, each with its first antonym."""
    index = wordnet()
    words = sorted({word for example in index.examples() for word in example.split() if index.has(word, "a")})
    opposed = [(word, index.antonyms(word, "a")[0][0]) for word in words if index.antonyms(word, "a")]
    pairs = [
        (f"It is {word}.", f"It is {other}.")
        for word, opposite in random.Random(0).sample(opposed, 200)
        for other in (f"not {opposite}", opposite, f"not {word}")
    ]
    for name, scores in Scorer(measures=["meaning", "embedding"]).score(pairs).items():
        options = scores.reshape(-1, 3)
        print(f"{name} chooses the negated antonym in {np.mean(options[:, 0] > options[:, 1:].max(axis=1)):.0%}")


def _areas(title, pairs, labels):
    scores = Scorer(measures=["meaning", "embedding"]).score(pairs)
    print(title, {name: round(auc(column, np.array(labels, dtype=bool)), 3) for name, column in scores.items()})


def ranking(folder):
    draw, texts = random.Random(0), pd.read_csv(folder / "banking77/test.csv").groupby("category")["text"].apply(list)
    pairs = []
    for _ in range(400):
        mine, other = draw.sample(list(texts), 2)
        first, second = draw.sample(mine, 2)
        pairs += [(first, second), (first, draw.choice(other))]
    _areas("AUC on BANKING77 test, one intent or two:", pairs, [1, 0] * 400)
    graded = pd.read_csv(folder / "stsb/stsb-en-dev.csv", header=None)
    _areas("AUC on STS-B dev, a grade of 4 or more:", list(zip(graded[0], graded[1], strict=True)), graded[2] >= 4)


def links(folder, split):
    """Each of our tokens stands for the file's word that it starts in."""
    hits = made = sure = 0
    for row in rows_of(folder / f"mtref/mtref-{split}.tsv"):
        found = diff(row[1], row[3])
        a, b = ([one.text[: token.start].count(" ") for token in one.tokens] for one in found.sentences)
        ours, gold = {f"{a[first]}-{b[second]}" for first, second in found.links}, set(row[7].split())
        hits, made, sure = hits + len(ours & gold), made + len(ours), sure + len(gold)
    print(f"F1 of the links on MTRef {split}: {2 * hits / (made + sure):.3f}")


if __name__ == "__main__":
    tune_process()
    held_out()
    not_false()
    ranking(Path(sys.argv[1]))
    links(Path(sys.argv[1]), "test")
