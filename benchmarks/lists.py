"""The figures in docs/lists.md: python benchmarks/lists.py DATASETS [faq twins grouping matching speed scale]"""

import csv
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from speed import SENTSIM, process

import sentsim_core
from sentsim_core.lists import neighbours
from sentsim_core.progress import quiet
from sentsim_core.scoring.runner import QUIET

MINING = """
import csv, sys
from sentence_transformers import SentenceTransformer, util
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
util.paraphrase_mining(model, [row["text"] for row in csv.DictReader(open(sys.argv[1], encoding="utf-8"))])
"""


def matching(folder):
    train, test = (pd.read_csv(folder / f"{split}.csv") for split in ("train", "test"))
    plain = sentsim_core.match(test, train, measure="embedding", jobs=2)
    intents = dict(zip(train.text.str.strip(), train.category, strict=True))
    is_right = (plain["match"].map(intents) == plain.category).to_numpy()
    by_cosine = is_right[np.argsort(-plain.score.to_numpy(), kind="stable")]
    for title, entries in (("with", train), ("without", train[["text"]])):
        found = sentsim_core.match(test, entries, jobs=2)
        right, accepted = found["match"].map(intents) == found.category, found.verdict == "accept"
        print(f"Matching {title} intents: right {right.mean():.3f} (cosine {is_right.mean():.3f})")
        precisions = f"{right[accepted].mean():.3f} (cosine {by_cosine[: accepted.sum()].mean():.3f})"
        print(f"  coverage {accepted.mean():.3f}, precision {precisions}")


def grouping(folder):
    test = pd.read_csv(folder / "test.csv")
    for measure, threshold in (("request", None), ("embedding", 0.9)):
        found = sentsim_core.dedupe(test, measure=measure, threshold=threshold)
        joined = found.duplicated("group")
        shares = found.category == found.groupby("group").category.transform("first")
        print(f"Grouping by {measure}: {joined.mean():.3f} join, {shares[joined].mean():.3f} of them rightly")


def faq(folder):
    """Model-labelled rewordings of a FAQ's entries, and reversals of them."""
    for name, measure in product(("faq-tuning", "faq"), ("request", "embedding")):
        rows = pd.read_csv(Path(__file__).parent / "pairs" / f"{name}.tsv", sep="\t", quoting=csv.QUOTE_NONE)
        counts = Counter()
        for _, one in rows.groupby("faq"):
            found = sentsim_core.match(list(one.question), list(one.entry.drop_duplicates()), measure=measure)
            is_its_entry = found["match"].to_numpy() == one.entry
            counts.update(one.kind[(found.verdict.to_numpy() == "accept") & (is_its_entry | (one.kind == "reversal"))])
        print(f"{name}: {measure} accepts {dict(counts)} of {rows.kind.value_counts().to_dict()}")


def twins(folder):
    """Model-labelled requests that differ in one word, or in a small point of grammar."""
    for name in ("twins-tuning", "twins"):
        rows = pd.read_csv(Path(__file__).parent / "pairs" / f"{name}.tsv", sep="\t", quoting=csv.QUOTE_NONE)
        scores = sentsim_core.Scorer(measures=["request", "embedding"]).score(zip(rows.a, rows.b, strict=True))
        for measure, threshold in (("request", 0.5), ("embedding", 0.9)):
            accepted = Counter(rows.label[scores[measure] > threshold])
            print(f"{name}: {measure} accepts {dict(accepted)} of {rows.label.value_counts().to_dict()}")


def speed(folder):
    mining, *_ = process([sys.executable, "-c", MINING, folder / "train.csv"])
    for measure in ("embedding", "request"):
        seconds, *_ = process([*SENTSIM, "dedupe", folder / "train.csv", "-m", measure])
        print(f"dedupe -m {measure} ÷ paraphrase_mining: {seconds / mining:.2f} ({seconds:.0f} s and {mining:.0f} s)")
    with tempfile.TemporaryDirectory() as name:
        pd.read_csv(folder / "train.csv")[::10].to_csv(tenth := Path(name, "tenth.csv"), index=False)
        short, *_ = process([*SENTSIM, "dedupe", tenth])
    print(f"dedupe -m request ÷ the same on every tenth text: {seconds / short:.1f} ({short:.0f} s)")


def scale(folder):
    """Each text gets another ending, ten times over."""
    texts = pd.read_csv(folder / "train.csv").text[:10_000]
    endings = "Thanks;Please help;It is urgent;I am abroad;Call me;This is new;I am worried;Any idea;Hello;Write back"
    many = pd.concat(texts.str.strip() + f" {ending}." for ending in endings.split(";"))
    with tempfile.TemporaryDirectory() as name:
        measured = []
        for rows in (10_000, 100_000):
            many[:rows].to_csv(Path(name, "texts.csv"), index=False)
            measured.append(process([*SENTSIM, "dedupe", Path(name, "texts.csv"), "-m", "embedding"]))
    (short, *_), (long, memory, _) = measured
    print(f"100,000 ÷ 10,000 texts: {long / short:.1f} ({long:.0f} s), in {memory:.0f} MB")

    vectors = neighbours.encode(list(many[:30_000]), QUIET)
    exact = neighbours.nearest_earlier(vectors, 4, quiet)
    neighbours.MOST_EXACT = 0
    indexed = neighbours.nearest_earlier(vectors, 4, quiet)
    print(f"The index's recall on 30,000 texts: {(indexed.cosines >= exact.cosines[:, -1:] - 1e-6).mean():.3f}")


if __name__ == "__main__":
    for measure in (faq, twins, grouping, matching, speed, scale):
        if measure.__name__ in sys.argv[2:] or not sys.argv[2:]:
            measure(Path(sys.argv[1]) / "banking77")
