import pytest

from sentsim_core import compare
from sentsim_core.differences.cues.catalogue import CUES, fire

pytestmark = pytest.mark.usefixtures("language")

LONG = "The mayor resigned because hungry goats ate seventeen yellow umbrellas."
MUST = [
    ("extra_a", LONG, "The mayor resigned.", "A: hungry goats ate seventeen yellow umbrellas"),
    ("extra_b", "The mayor resigned.", LONG, "B: hungry goats ate seventeen yellow umbrellas"),
    ("numbers_conflict", "Order two boxes.", "Order six boxes.", "A: two; B: six"),
    ("numbers_conflict", "It cost $2 million.", "It cost $2 billion.", "A: 2 million; B: 2 billion"),
    ("numbers_conflict", "It was 5 degrees.", "It was -5 degrees.", "A: 5; B: -5"),
    ("numbers_missing", "It opened in 1952.", "It opened long ago.", "A: 1952"),
    ("names", "The summit was held in Vienna.", "The summit was held in Madrid.", "A: Vienna; B: Madrid"),
    ("negation", "I can’t log in.", "I can log in.", "A: n’t"),
    ("negation", "There is milk.", "There is no milk.", "B: no"),
    ("antonyms", "Prices increased.", "Prices decreased.", "A: increased; B: decreased"),
    ("hedge", "The painting is genuine.", "The painting may be genuine.", "B: may"),
    ("roles", "The dog chased the postman.", "The postman chased the dog.", "A: dog postman; B: postman dog"),
    ("roles", "It runs from Paris to Rome.", "It runs from Rome to Paris.", "A: Paris Rome; B: Rome Paris"),
    ("roles", "The dog chased the postman.", "The dog was chased by the postman.", "A: dog postman; B: dog postman"),
    ("rare_sense", "The dog is here.", "The andiron is here.", "A: dog; B: andiron (1.00 through sense 7"),
]
MUST_NOT = [
    ("extra_a", "The mayor resigned.", LONG),
    ("extra_b", "The doctor bought a large car.", "The physician purchased a big automobile."),
    ("numbers_conflict", "She has 3 sisters and twenty-one cats.", "She has three sisters and 21 cats."),
    ("numbers_conflict", "It cost $2.5 million.", "It cost $2,500,000."),
    ("numbers_conflict", "It rose 4.27 percent.", "It rose 4.3 percent."),
    ("numbers_missing", "No one came.", "Nobody came."),
    ("names", "Mr. Smith met the UN envoy.", "John Smith met the United Nations envoy."),
    ("negation", "I can't log in.", "I am not able to log in."),
    ("negation", "She not only sings but dances.", "She sings and dances."),
    ("antonyms", "Men and women came.", "Women and men came."),
    ("hedge", "It opens in May.", "It opens in spring."),
    ("roles", "The storm destroyed the bridge.", "The bridge was destroyed by the storm."),
    ("roles", "We packed bread and cheese.", "We packed cheese and bread."),
    ("roles", "The lawyer married the painter.", "The painter married the lawyer."),
    ("rare_sense", "The car is here.", "The automobile is here."),
]


@pytest.mark.parametrize(("cue", "a", "b", "words"), MUST)
def test_must_fire(cue, a, b, words):
    assert fire(compare(a, b).pair)[cue].describe().startswith(words)


@pytest.mark.parametrize(("cue", "a", "b"), MUST_NOT)
def test_must_not_fire(cue, a, b):
    assert cue not in fire(compare(a, b).pair)


def test_every_cue_is_tested_both_ways():
    assert {case[0] for case in MUST} == {case[0] for case in MUST_NOT} == set(CUES)
