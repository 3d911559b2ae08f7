from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.diagnosis.explanations import Explanations
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer


def test_a_pair_that_is_asked_for_twice_is_counted_once(encoder):
    pairs = [Example(str(row), f"I have {row} cats.", "I have no cats.", False) for row in range(20)]
    explanations = Explanations(Dataset("cats", "Cats", tuple(pairs)), Scorer(measures=["meaning"]))
    said = []
    explanations.require([*range(20), *range(10)], Runner(progress=lambda done, doing: said.append(doing)))
    assert said[-1] == "20 of 20 pairs"
