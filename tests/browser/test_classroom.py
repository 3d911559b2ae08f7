from classroom import hold_class

from sentsim_core import Scorer, load_dataset
from sentsim_core.measures import registry


def test_many_visitors_get_the_scores_that_they_would_alone(app):
    scorer = Scorer(measures=registry.from_environment().shown)
    seen = hold_class(app, list(load_dataset("rte1")), "examples", rounds=1, seats=8)
    assert len(seen) == 7
    for pair, viewed in seen:
        results = scorer.compare(*pair).results
        assert viewed.scores == {name: f"{one.score:.3f}" for name, one in results.items() if not one.is_absent}
