"""The table in docs/results.md. Needs every benchmark and the neural extra.

Each family's measure and threshold are chosen on a seeded sample of the training split, never on test.
"""

import random
import time

from sentsim_core import Scorer, evaluate, load_dataset
from sentsim_core.datasets import catalogue
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.measures import registry

TRAINING_PAIRS = 1500
TASKS = {"msrp": "paraphrase", "paws": "paraphrase", "trec9": "paraphrase", "stsb": "similarity"}
TASKS |= dict.fromkeys(("rte1", "rte2", "rte3", "sick"), "entailment")


def best(name, measures, metric):
    """The test row of the measure that does best in training. With no training split, of the best cross-validated."""
    if not catalogue.training_split(name):
        return max(evaluate(name, measures=measures, threshold="tuned").rows[:-1], key=lambda row: row[metric])
    examples = load_dataset(f"{name}:train").examples
    sample = tuple(random.Random(0).sample(examples, min(TRAINING_PAIRS, len(examples))))
    rows = evaluate(Dataset("sample", "sample", sample, private=True), measures=measures, threshold="tuned").rows[:-1]
    chosen = max(rows, key=lambda row: row[metric])
    return evaluate(name, measures=[chosen["measure"]], threshold=chosen["threshold"]).rows[0]


def speed(measure, pairs):
    """Pairs a second, tagging included, once the models are loaded."""
    scorer = Scorer(measures=[measure])
    scorer.score(pairs[:8])
    start = time.perf_counter()
    scorer.score(pairs[8:])
    return (len(pairs) - 8) / (time.perf_counter() - start)


def main():
    fresh = iter(load_dataset("msrp:train"))
    timed = ("jaccard", "sem_idf", "learned_paraphrase", "embedding", "nli")
    speeds = {name: speed(name, [next(fresh) for _ in range(136)]) for name in timed}
    print("| Data set | Metric | Best classical | Learned | Neural |\n|---|---|---|---|---|")
    for name, task in TASKS.items():
        metric = "spearman" if task == "similarity" else "accuracy"
        rows = [
            best(name, [measure.id for measure in registry.CLASSICAL], metric),
            evaluate(name, measures=[f"learned_{task}"]).rows[0],
            evaluate(name, measures=["nli"]).rows[0] if task == "entailment" else best(name, ["embedding"], metric),
        ]
        cells = [
            f"{row[metric]:.3f} ({row[f'{metric}_low']:.3f}–{row[f'{metric}_high']:.3f}) `{row['name']}`"
            for row in rows
        ]
        print(f"| {load_dataset(name).title} | {metric} | {' | '.join(cells)} |", flush=True)
    cells = [
        ", ".join(f"{speeds[name]:.0f} `{name}`" for name in names) for names in (timed[:2], timed[2:3], timed[3:])
    ]
    print(f"| Speed on MSRP | pairs a second | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
