"""What a guard buys over MiniLM's cosine, for docs/your-data.md: python benchmarks/guard.py DATASETS [NAME ...]

Each guard is trained on a training split and judged on a test split, at the threshold that it chose.
"""

import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from sklearn.metrics import precision_recall_curve

import sentsim_core
from sentsim_core.models.encoder import MINILM
from sentsim_core.stats import metrics

TRAINING_PAIRS = 4000
FAQ_ENTRIES = 770


def vectors(texts):
    texts = list(texts)
    parts = (MINILM.encode(texts[at : at + 1000], remember=False) for at in range(0, len(texts), 1000))
    return np.array([one.vector for part in parts for one in part])


def benchmark(name):
    frames = []
    for split in (f"{name}:train", name):
        examples = sentsim_core.load_dataset(split).examples
        frame = pd.DataFrame([(one.a, one.b, int(one.label)) for one in examples], columns=["a", "b", "label"])
        frame = frame.sample(min(len(frame), TRAINING_PAIRS), random_state=0)
        frames.append(frame.assign(cosine=(vectors(frame.a) * vectors(frame.b)).sum(axis=1)))
    return frames


def best_matches(folder):
    train, test = (pd.read_csv(folder / "banking77" / f"{split}.csv") for split in ("train", "test"))
    faq = train.sample(FAQ_ENTRIES, random_state=0)
    entries, frames = vectors(faq.text), []
    for asked in (train.drop(faq.index).sample(3000, random_state=0), test):
        cosines = vectors(asked.text) @ entries.T
        best = faq.iloc[cosines.argmax(axis=1)]
        label = (asked.category.to_numpy() == best.category.to_numpy()).astype(int)
        pairs = {"a": asked.text.to_numpy(), "b": best.text.to_numpy()}
        frames.append(pd.DataFrame({**pairs, "label": label, "cosine": cosines.max(axis=1)}))
    return frames


def recall_at(scores, gold, precision):
    precisions, recalls, _ = precision_recall_curve(gold, scores)
    return recalls[precisions >= precision].max()


def decide_against_encoding(model, frame):
    """The two take turns, each on pairs that are new to the encoder."""
    deciding, encoding = [], []
    for row in frame.itertuples():
        start = time.perf_counter()
        MINILM.encode([row.a, row.b], remember=False)
        middle = time.perf_counter()
        model.decide(row.a, row.b, score=row.cosine)
        encoding.append(middle - start)
        deciding.append(time.perf_counter() - middle)
    return median(deciding) / median(encoding)


def main(folder, *names):
    cases = {
        "MSRP": (0.85, lambda: benchmark("msrp")),
        "PAWS": (0.8, lambda: benchmark("paws")),
        "BANKING77": (0.9, lambda: best_matches(Path(folder))),
    }
    print("| Pairs | Precision asked | Got | Recall: cosine | Guard | AUC: cosine | Guard | `decide` ÷ encoding |")
    print("|---|---|---|---|---|---|---|---|")
    for name in names or cases:
        precision, make = cases[name]
        train, test = make()
        model = sentsim_core.train(train, scores="cosine", precision=precision, jobs=2)
        print(model.summary, file=sys.stderr)
        ratio = decide_against_encoding(model, test[:200])
        pairs = sentsim_core.read_pairs(test, scores="cosine")
        guarded = sentsim_core.Scorer(measures=[model.model.measure()]).score(pairs, jobs=2)[model.model.id]
        gold, both = test.label.to_numpy() == 1, (test.cosine.to_numpy(), guarded)
        figures = [precision, gold[guarded > model.threshold].mean()]
        figures += [recall_at(scores, gold, precision) for scores in both]
        figures += [metrics.auc(scores, gold) for scores in both]
        print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
