from collections import Counter

import pytest

from sentsim_core import load_dataset

pytestmark = pytest.mark.usefixtures("language")


@pytest.mark.parametrize(
    ("name", "pairs", "positives"),
    [
        ("msrp", 1725, 1147),
        ("rte3", 800, 410),
        ("rte2", 800, 400),
        ("rte1", 800, 400),
        ("trec9", 386, 193),
        ("sick", 4927, 1414),
        ("paws", 8000, 3536),
    ],
)
def test_sizes(benchmark, name, pairs, positives):
    assert (len(benchmark(name)), benchmark(name).labels.sum()) == (pairs, positives)


def test_trec9_negatives_are_a_permutation_with_no_variant_at_home(benchmark):
    examples = benchmark("trec9").examples
    positives, negatives = examples[:193], examples[193:]
    assert Counter(one.b for one in positives) == Counter(one.b for one in negatives)
    assert not {(one.a, one.b) for one in positives} & {(one.a, one.b) for one in negatives}


def test_search_by_id_words_or_group():
    examples = load_dataset("examples")
    assert examples.search("10") == [9]
    assert len(examples.search("Role swap")) == 8
    assert [examples.examples[row].a for row in examples.search("postman DOG")] == ["The dog chased the postman."]
