"""The table in docs/results.md. Needs every benchmark and the neural extra."""

import time
from functools import cache

from sentsim_core import Scorer, evaluate, load_dataset
from sentsim_core.datasets import catalogue
from sentsim_core.measures import registry
from sentsim_core.scoring.process import tune_process

TASKS = {"msrp": "paraphrase", "paws": "paraphrase", "trec9": "paraphrase", "stsb": "similarity"}
TASKS |= dict.fromkeys(("rte1", "rte2", "rte3", "sick"), "entailment")
TIMED = 256


def best(name, measures, metric):
    """The test row of the measure that does best in training. With no training split, of the best cross-validated."""
    if len(measures) > 1:
        rows = evaluate(catalogue.training_split(name) or name, measures=measures, threshold="tuned").rows[:-1]
        measures = [max(rows, key=lambda row: row[metric])["measure"]]
    return evaluate(name, measures=measures, threshold="tuned" if metric == "accuracy" else None).rows[0]


@cache
def speed(measure):
    """MSRP pairs a second once the models are loaded. A word in front keeps each sentence from being remembered."""
    pairs = [(f"{measure}: {a}", f"{measure}: {b}") for a, b in list(load_dataset("msrp:train"))[: TIMED + 1]]
    scorer = Scorer(measures=[measure])
    scorer.score(pairs[:1])
    start = time.perf_counter()
    scorer.score(pairs[1:])
    return TIMED / (time.perf_counter() - start)


def cell(row, metric):
    interval = f"{row[f'{metric}_low']:.3f}–{row[f'{metric}_high']:.3f}"
    return f"{row[metric]:.3f} ({interval})<br>`{row['name']}`, {speed(row['measure']):.0f}/s"


def main():
    tune_process()
    print("| Test set | Metric | Best classical | Learned | Neural |\n|---|---|---|---|---|")
    for name, task in TASKS.items():
        metric = "spearman" if task == "similarity" else "accuracy"
        rows = [
            best(name, [measure.id for measure in registry.CLASSICAL], metric),
            evaluate(name, measures=[f"learned_{task}"]).rows[0],
            evaluate(name, measures=["nli"]).rows[0] if task == "entailment" else best(name, ["embedding"], metric),
        ]
        cells = " | ".join(cell(row, metric) for row in rows)
        print(f"| {load_dataset(name).title} | {metric.capitalize()} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
