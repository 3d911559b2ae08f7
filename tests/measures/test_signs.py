import pytest

from sentsim_core import Note, compare
from sentsim_core.measures.learned.features import observe

pytestmark = pytest.mark.usefixtures("language")

MUST = [
    ("numbers_conflict", "Order two boxes.", "Order six boxes.", "A: two; B: six"),
    ("numbers_conflict", "It cost $2 million.", "It cost $2 billion.", "A: 2 million; B: 2 billion"),
    ("numbers_conflict", "It was 5 degrees.", "It was -5 degrees.", "A: 5; B: -5"),
    ("negation", "I can’t log in.", "I can log in.", "A: n’t"),
    ("negation", "There is milk.", "There is no milk.", "B: no"),
    ("antonyms", "Prices increased.", "Prices decreased.", "A: increased; B: decreased"),
    ("hedge", "The painting is genuine.", "The painting may be genuine.", "B: may"),
    ("roles", "The dog chased the postman.", "The postman chased the dog.", "A: dog postman; B: postman dog"),
    ("roles", "It runs from Paris to Rome.", "It runs from Rome to Paris.", "A: Paris Rome; B: Rome Paris"),
    ("roles", "The dog chased the postman.", "The dog was chased by the postman.", "A: dog postman; B: dog postman"),
]
MUST_NOT = [
    ("numbers_conflict", "She has 3 sisters and twenty-one cats.", "She has three sisters and 21 cats."),
    ("numbers_conflict", "It cost $2.5 million.", "It cost $2,500,000."),
    ("numbers_conflict", "It rose 4.27 percent.", "It rose 4.3 percent."),
    ("negation", "I can't log in.", "I am not able to log in."),
    ("negation", "She not only sings but dances.", "She sings and dances."),
    ("antonyms", "Men and women came.", "Women and men came."),
    ("hedge", "It opens in May.", "It opens in spring."),
    ("roles", "The storm destroyed the bridge.", "The bridge was destroyed by the storm."),
    ("roles", "We packed bread and cheese.", "We packed cheese and bread."),
    ("roles", "The lawyer married the painter.", "The painter married the lawyer."),
]


@pytest.mark.parametrize(("sign", "a", "b", "words"), MUST)
def test_must_fire(sign, a, b, words):
    seen = observe(sign, compare(a, b).pair)
    sides = [(name, " ".join(token.text for token in tokens)) for name, tokens in (("A", seen.a), ("B", seen.b))]
    assert seen.value == 1
    assert "; ".join(f"{name}: {text}" for name, text in sides if text).startswith(words)


@pytest.mark.parametrize(("sign", "a", "b"), MUST_NOT)
def test_must_not_fire(sign, a, b):
    assert observe(sign, compare(a, b).pair).value == 0


def test_a_match_through_a_rare_sense_is_part_of_the_working():
    def notes(a, b, measure):
        evidence = compare(a, b, measures=[measure]).results[measure].evidence
        return [item.text for item in evidence if isinstance(item, Note) and "rare sense" in item.text]

    assert "1.00 through sense 7 of “dog”" in notes("The dog is here.", "The andiron is here.", "sem")[0]
    assert not notes("The dog is here.", "The andiron is here.", "jaccard")
    assert not notes("The car is here.", "The automobile is here.", "sem")
