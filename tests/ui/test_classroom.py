import pytest
from classroom import hold_class
from serving import serve

from sentsim_core import Scorer, load_dataset
from sentsim_core.measures import registry

pytestmark = pytest.mark.usefixtures("language")


def test_thirty_visitors_get_the_scores_that_they_would_alone():
    scorer = Scorer(measures=registry.from_environment().shown)
    with serve() as app:
        seen = hold_class(app.url, list(load_dataset("rte1")), "rte2:train", rounds=1)
    assert len(seen) == 29
    for pair, _, scores in seen:
        assert scores == {name: f"{score:.3f}" for name, score in scorer.compare(*pair).scores.items()}
