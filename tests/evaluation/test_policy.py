import pytest

from sentsim_core import SentSimError, evaluate
from sentsim_core.evaluation.policy import Policy


@pytest.mark.parametrize(
    ("written", "policy"),
    [
        ("", Policy()),
        ("0.25", Policy(0.25)),
        ("tuned,sem=0.6", Policy(tuned=True, own=(("sem", 0.6),))),
        ("ssv=0.0,sem=1.0", Policy(own=(("ssv", 0.0), ("sem", 1.0)))),
    ],
)
def test_a_policy_is_read_as_it_is_written(written, policy):
    assert Policy.parse(written) == policy
    assert str(policy) == written


@pytest.mark.parametrize(
    ("written", "message"), [("0,5", "decimal point"), ("sem=2", "from 0 to 1"), ("sem=", "from 0")]
)
def test_a_bad_threshold(language, written, message):
    with pytest.raises(SentSimError, match=message):
        evaluate("examples", measures=["sem"], threshold=written)


def test_a_decision_holds_for_its_measure_alone(language):
    measures = ["sem", "aspects", "jaccard"]
    report = evaluate("examples", measures=measures, threshold="sem=0.9")
    assert [report[name]["threshold"] for name in measures] == [0.9, 0.4, 0.5]
    tuned, mixed = (evaluate("examples", measures=measures, threshold=one) for one in ("tuned", "tuned,sem=0.9"))
    assert (mixed["sem"]["tp"], mixed["jaccard"]["tp"]) == (report["sem"]["tp"], tuned["jaccard"]["tp"])
    with pytest.raises(SentSimError, match="Did you mean “sem”"):
        evaluate("examples", threshold="sme=0.9")
