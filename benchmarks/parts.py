"""The figures on texts of several sentences. Give the folder of data sets, and then perhaps the functions to run."""

import json
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from sentsim_core import diff, load_dataset
from sentsim_core.checking import allowed, worst_score
from sentsim_core.differences.parts.support import shared_bigrams
from sentsim_core.scoring.workers import tune_process
from sentsim_core.stats.metrics import auc

PAIRS = Path(__file__).parent / "pairs"


def records(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def is_named(found, row):
    """Whether a part has the fault's status, and holds its sentence."""
    return any(
        part.status == row["fault"] and any(sentence and sentence.rstrip(".") in text for sentence, text in sides)
        for part in found.parts
        for sides in [((row["sentence_a"], part.a), (row["sentence_b"], part.b))]
    )


def paragraphs(folder, name="paragraphs.jsonl"):
    counts = Counter()
    for row in records(PAIRS / name):
        found, kind = diff(row["a"], row["b"]), "sound" if row["fault"] == "none" else "faulty"
        counts.update({kind: 1, f"{kind} passed": found.same, "named": kind == "faulty" and is_named(found, row)})
    print(dict(counts))


def qags(folder, half=1):
    articles = records(folder / "qags/mturk_cnndm.jsonl")
    middle = len(articles) // 2
    ours, bigrams, gold = [], [], []
    for article in articles[middle:] if half else articles[:middle]:
        for one in article["summary_sentences"]:
            ours.append(worst_score(diff(article["article"], one["sentence"]), allowed("missing")))
            bigrams.append(shared_bigrams(one["sentence"], [article["article"]]))
            gold.append(sum(response["response"] == "yes" for response in one["responses"]) >= 2)
    ours, bigrams, gold = map(np.array, (ours, bigrams, gold))
    print(f"QAGS, {len(gold)} sentences: AUC {auc(ours, gold):.3f}; shared bigrams {auc(bigrams, gold):.3f}")


def speed(folder):
    """Each text is new to the models. The sentences are MSRP's paraphrases."""
    unused = iter([(one.a, one.b) for one in load_dataset("msrp:train").examples if one.label])

    def seconds(reworded, kept=0):
        pairs = [next(unused) for _ in range(reworded)] + [(next(unused)[0],) * 2 for _ in range(kept)]
        start = time.perf_counter()
        diff(*("\n\n".join(side) for side in zip(*pairs, strict=True)))
        return time.perf_counter() - start

    seconds(3)
    single = np.mean([seconds(1) for _ in range(30)])
    five = np.mean([seconds(5) for _ in range(6)])
    print(f"One pair: {single * 1000:.0f} ms. Five sentences a side ÷ one pair: {five / single:.1f}")
    print(f"300 sentences with 10 edits ÷ one pair: {seconds(10, 290) / single:.1f}")
    print(f"Fifty sentences a side ÷ five: {seconds(50) / five:.1f}")


if __name__ == "__main__":
    tune_process()
    for name in sys.argv[2:] or ("paragraphs", "qags", "speed"):
        globals()[name](Path(sys.argv[1]))
