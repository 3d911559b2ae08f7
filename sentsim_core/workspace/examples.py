"""The model-labelled rows that each job of Your data can be tried on."""

from sentsim_core.datasets.catalogue import load_dataset
from sentsim_core.scoring.runner import QUIET
from sentsim_core.storage import paths

OWN_SCORE = "my_score"


def answers() -> str:
    return paths.data_file("answers.tsv").read_text(encoding="utf-8")


def pairs(scored_by: str = "") -> str:
    """One of our measures can stand in for the user's own model."""
    dataset = load_dataset("examples")
    rows = [["Sentence A", "Sentence B", "Similar"]]
    rows += [[one.a, one.b, "yes" if one.label else "no"] for one in dataset.examples]
    if scored_by:
        scores = [f"{score:.3f}" for score in QUIET.run(dataset, measures=[scored_by]).scores[scored_by]]
        rows = [[*row, score] for row, score in zip(rows, [OWN_SCORE, *scores], strict=True)]
    return "\n".join(map("\t".join, rows))
