"""The table in docs/results.md. Needs every benchmark."""

import sys

from sentsim_core import evaluate, load_dataset
from sentsim_core.measures import ngrams, registry
from sentsim_core.scoring.workers import tune_process

TASKS = {"msrp": "paraphrase", "paws": "paraphrase", "trec9": "paraphrase", "stsb": "similarity"}
TASKS |= dict.fromkeys(("rte1", "rte2", "rte3", "sick"), "entailment")
FAMILIES = {
    "Classical": [measure.id for measure in registry.CLASSICAL],
    "N-grams": [measure.id for measure in ngrams.MEASURES],
    "Vectors": ["word_vectors", "wmd", "bertscore", "embedding"],
}


def cell(row, metric):
    return f"{row[metric]:.3f} `{row['name']}`"


def main():
    tune_process()
    print(f"| Test set | {' | '.join(FAMILIES)} | Learned |\n|{'---|' * (len(FAMILIES) + 2)}")
    for name, task in TASKS.items():
        metric = "spearman" if task == "similarity" else "auc"
        learned = [f"learned_{task}", *(["learned_aligned"] if task == "paraphrase" else [])]
        groups = [*FAMILIES.values(), learned]
        report = evaluate(name, measures=[one for group in groups for one in group], jobs=2)
        rows = {row["measure"]: row for row in report.rows}
        best = [max((rows[one] for one in group), key=lambda row: row[metric]) for group in groups]
        print(f"| {load_dataset(name).title} | {' | '.join(cell(row, metric) for row in best)} |", flush=True)
        print("; ".join(f"{one} has accuracy {rows[one]['accuracy']:.3f}" for one in learned), file=sys.stderr)


if __name__ == "__main__":
    main()
