"""Each cause that a lesson names is put to the test: change that word, and watch the score."""

import pytest

from sentsim_core import Settings, compare
from sentsim_core.lessons import lesson_files
from sentsim_core.measures.extensions import Extensions

pytestmark = pytest.mark.usefixtures("default_models")
LESSONS, _ = lesson_files.load(Extensions())
EXPERIMENTS = [
    # The lesson, its exercise, the measure, a word of A or B and what replaces it, and what the score then does.
    ("overlap", 0, "jaccard", "physician", "banana", "stays"),
    ("overlap", 0, "jaccard", "big car", "big truck", "falls"),
    ("overlap", 1, "jaccard", "sold", "washed", "stays"),
    ("overlap", 2, "jaccard", "dogs", "dog", "rises"),
    ("idf", 0, "tfidf_cosine", "omelet", "day", "rises"),
    ("idf", 1, "tfidf_cosine", "woman", "cellist", "falls"),
    ("wordnet", 0, "sem", "nurse", "cloud", "falls"),
    ("wordnet", 1, "sem", "cat", "kitten", "falls"),
    ("wordnet", 2, "sem", "laptop", "machine", "rises"),
    ("vectors", 0, "ssv", "woman", "wind", "falls"),
    ("vectors", 1, "ssv", "test", "engine", "falls"),
    ("vectors", 2, "ssv", "Trucks", "Emotions", "rises"),
    ("order", 1, "word_order", "The museum opens late on Friday", "On Friday the museum opens late", "rises"),
    ("aspects", 0, "properties", "Old", "Red", "stays"),
    ("aspects", 0, "properties", "Old", "Immature", "rises"),
    ("aspects", 0, "behaviors", "walking", "reading", "falls"),
    ("aspects", 1, "objects", "red bird", "green bird", "stays"),
    ("aspects", 2, "aspects", "old dog barked", "tiny idea barked", "falls"),
    ("thresholds", 1, "sem", "has a painting", "has a painting by Monet", "rises"),
    ("failure", 0, "sem", "not", "soon", "stays"),
    ("failure", 1, "sem", "decrease", "sing", "falls"),
    ("failure", 2, "sem", "300", "4", "stays"),
    ("failure", 2, "aspects", "300", "3", "stays"),
    ("ngrams", 0, "meteor", "exam", "goat", "falls"),
    ("ngrams", 1, "bleu", "never", "then", "stays"),
    ("ngrams", 2, "bleu", "teachers", "banana", "stays"),
    ("ngrams", 2, "meteor", "teachers", "banana", "falls"),
    ("word-vectors", 0, "wmd", "supper", "taxes", "falls"),
    ("embeddings", 0, "embedding", "cold", "expensive", "falls"),
    ("embeddings", 1, "embedding", "broth", "soup", "rises"),
    ("embeddings", 2, "word_vectors", "The bank approved", "The clerk approved", "falls"),
    ("differences", 0, "jaccard", "after", "before", "stays"),
    ("differences", 0, "wmd", "after", "before", "stays"),
    ("differences", 0, "meaning", "after", "prior to", "rises"),
    ("differences", 1, "meaning", "200", "twenty", "rises"),
    ("differences", 3, "meaning", "1,000", "100", "falls"),
    ("entailment", 0, "meaning", " red guitar on a stage", " guitar", "rises"),
    ("entailment", 1, "nli", " red guitar on a stage", " guitar", "rises"),
    ("entailment", 2, "nli", "denied", "confirmed", "rises"),
    ("entailment", 3, "nli", "signed", "rejected", "falls"),
]


@pytest.mark.parametrize(("lesson", "number", "measure", "old", "new", "expected"), EXPERIMENTS)
def test_the_word_that_is_blamed_moves_the_score(lesson, number, measure, old, new, expected):
    exercise = LESSONS[lesson].exercises[number]
    assert (old in exercise.a) != (old in exercise.b)
    before = compare(exercise.a, exercise.b, measures=[measure]).scores[measure]
    after = compare(exercise.a.replace(old, new), exercise.b.replace(old, new), measures=[measure]).scores[measure]
    assert ("rises" if after > before + 0.02 else "falls" if after < before - 0.02 else "stays") == expected


@pytest.mark.parametrize(("lesson", "measure"), [("wordnet", "sem"), ("aspects", "objects")])
def test_the_rare_sense_that_is_blamed_holds_the_score_up(lesson, measure):
    exercise = LESSONS[lesson].exercises[1]
    any_sense, first_sense = (
        compare(exercise.a, exercise.b, measures=[measure], settings=Settings(first_sense=only)).scores[measure]
        for only in (False, True)
    )
    assert first_sense < any_sense - 0.1
