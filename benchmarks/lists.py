"""The figures in docs/lists.md: python benchmarks/lists.py DATASETS [hint3 faq twins grouping matching speed ...]"""

import csv
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from speed import SENTSIM, process

import sentsim_core
from sentsim_core.lists import neighbours
from sentsim_core.measures.request import wording
from sentsim_core.models.entailment import LARGE
from sentsim_core.progress import quiet
from sentsim_core.scoring.runner import QUIET

MINING = """
import csv, sys
from sentence_transformers import SentenceTransformer, util
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
util.paraphrase_mining(model, [row["text"] for row in csv.DictReader(open(sys.argv[1], encoding="utf-8"))])
"""


def coverage_at(precision, scores, is_right):
    """The greatest share of the rows that a threshold accepts at this precision."""
    running = np.cumsum(is_right[np.argsort(-scores, kind="stable")]) / np.arange(1, len(scores) + 1)
    return (np.flatnonzero(running >= precision).max() + 1) / len(scores)


def best_entries(asked, entries, column, measure):
    """Each text's score and verdict, and whether its best entry has the right answer."""
    found = sentsim_core.match(asked, entries, answer=column, measure=measure)
    matcher = dict(zip(entries.iloc[:, 0].str.strip(), entries[column], strict=True))
    is_right = (found["match"].map(matcher) == found[column]).to_numpy()
    return found.score.fillna(0).to_numpy(), (found.verdict == "accept").to_numpy(), is_right


def matching(folder):
    train, test = (pd.read_csv(folder / f"{split}.csv") for split in ("train", "test"))
    for measure in ("request", "embedding"):
        scores, accepted, is_right = best_entries(test, train, "category", measure)
        at_default = f"{accepted.mean():.3f} accepted at a precision of {is_right[accepted].mean():.3f}"
        print(f"Matching by {measure}: coverage at 0.95 is {coverage_at(0.95, scores, is_right):.3f}; {at_default}")


def hint3(folder):
    """On the even rows, counted from 1."""
    entries, asked = (pd.read_csv(folder.parent / f"hint3/sofmattress_{split}.csv") for split in ("train", "test"))
    _, accepted, is_right = best_entries(asked[1::2], entries, "label", "request")
    right, wrong = is_right[accepted].sum(), (~is_right[accepted]).sum()
    cosines, _, is_right = best_entries(asked[1::2], entries, "label", "embedding")
    by_cosine = is_right[np.argsort(-cosines, kind="stable")]
    print(f"HINT3: {right} right and {wrong} wrong; the cosine has {by_cosine[np.cumsum(~by_cosine) <= wrong].sum()}")


def one_text(folder):
    entries, asked = (pd.read_csv(folder.parent / f"hint3/sofmattress_{split}.csv") for split in ("train", "test"))
    matcher, texts = sentsim_core.Matcher(entries), list(asked.sentence.dropna().drop_duplicates()[:101])
    matcher.match(texts.pop())
    LARGE.predict([("A", "B")])
    start = time.perf_counter()
    found = [(f"{text} ", matcher.match(text)["match"] or text) for text in texts]
    middle = time.perf_counter()
    for pair in found:
        LARGE.predict([pair, pair[::-1]])
    ratio = (middle - start) / (time.perf_counter() - middle)
    print(f"Matcher.match ÷ the large model both ways: {ratio:.2f} ({(middle - start) * 10:.0f} ms)")


def wordings(folder):
    """What the openings in `request.wording` gain: the duplicates that only they find, with no model."""
    rows = pd.read_csv(folder / "train.csv")
    rows = rows[~rows.text.str.lower().str.strip(" .?!\n").duplicated()]
    firsts = rows.groupby(rows.text.map(wording)).category.transform("first")
    joined = rows.text.map(wording).duplicated()
    print(f"The same wording: {joined.sum()} texts, {(firsts == rows.category)[joined].mean():.3f} of them rightly")


def grouping(folder):
    test = pd.read_csv(folder / "test.csv")
    for measure, threshold in (("request", None), ("embedding", 0.9)):
        found = sentsim_core.dedupe(test, measure=measure, threshold=threshold)
        joined = found.duplicated("group")
        shares = found.category == found.groupby("group").category.transform("first")
        print(f"Grouping by {measure}: {joined.mean():.3f} join, {shares[joined].mean():.3f} of them rightly")


def faq(folder):
    """Model-labelled rewordings of a FAQ's entries, and reversals of them."""
    for name, measure in product(("faq", "faq-loose"), ("request", "embedding")):
        rows = pd.read_csv(Path(__file__).parent / "pairs" / f"{name}.tsv", sep="\t", quoting=csv.QUOTE_NONE)
        counts = Counter()
        for _, one in rows.groupby("faq"):
            found = sentsim_core.match(list(one.question), list(one.entry.drop_duplicates()), measure=measure)
            is_its_entry = found["match"].to_numpy() == one.entry
            counts.update(one.kind[(found.verdict.to_numpy() == "accept") & (is_its_entry | (one.kind != "rewording"))])
        print(f"{name}: {measure} accepts {dict(counts)} of {rows.kind.value_counts().to_dict()}")


def twins(folder):
    """Model-labelled requests that differ in one word, or in a small point of grammar."""
    rows = pd.read_csv(Path(__file__).parent / "pairs" / "twins.tsv", sep="\t", quoting=csv.QUOTE_NONE)
    scores = sentsim_core.Scorer(measures=["request", "embedding"]).score(zip(rows.a, rows.b, strict=True))
    for measure, threshold in (("request", 0.5), ("embedding", 0.9)):
        accepted = Counter(rows.label[scores[measure] > threshold])
        print(f"Twins: {measure} accepts {dict(accepted)} of {rows.label.value_counts().to_dict()}")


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
    for measure in (hint3, faq, twins, wordings, grouping, matching, one_text, speed, scale):
        if measure.__name__ in sys.argv[2:] or not sys.argv[2:]:
            measure(Path(sys.argv[1]) / "banking77")
