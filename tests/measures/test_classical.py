"""Worked values, hand arithmetic, and the sentences that users bring."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentsim_core import Note, Scorer, SentSimError, Settings, compare
from sentsim_core.corpus.corpus import REFERENCE, Corpus
from sentsim_core.corpus.frequencies import Frequencies
from sentsim_core.corpus.reference import Reference
from sentsim_core.measures import baselines
from sentsim_core.measures.overlap import shared_phrases
from sentsim_core.storage.packed import pack_lines, pack_rows

pytestmark = pytest.mark.usefixtures("language")

PAPER = Settings(preset="paper")
COLUMNS = ("jaccard", "overlap", "overlap_phrase", "tf_cosine", "ssv", "sem", "word_order")
DOCTOR = ("A doctor bought a large car.", "The nurse purchased a big truck.")
WORKED = {
    ("The manager praised the young worker.", "The young worker praised the manager."): (1, 1, 0.7616, 1, 1, 1, 0.5799),
    DOCTOR: (0, 0, 0, 0, 0.9950, 0.9336, 1),
    ("The committee has approved two plans.", "The committee has not approved six plans."): (
        0.5,
        0.6,
        0.3215,
        0.6708,
        0.6708,
        0.6667,
        0.5277,
    ),
}


def notes(comparison, measure):
    return " ".join(item.text for item in comparison.results[measure].evidence if isinstance(item, Note))


@pytest.mark.parametrize(("pair", "expected"), WORKED.items())
def test_worked_values(pair, expected):
    scores = compare(*pair).scores
    assert [scores[name] for name in COLUMNS] == pytest.approx(expected, abs=5e-5)
    assert scores["sem_wo"] == pytest.approx(0.8 * expected[5] + 0.2 * expected[6], abs=1e-4)


def test_aspects_and_their_settings():
    scores = compare(*DOCTOR).scores
    assert scores["objects"] == pytest.approx(0.9814, abs=5e-5)
    assert scores["aspects"] == pytest.approx(0.45 * 0.9814 + 0.35 + 0.2, abs=5e-5)
    # With θ above doctor/nurse (0.7571), only car/truck (0.9290) is left.
    strict = compare(*DOCTOR, settings=Settings(theta=0.8, weights=(1, 0, 0), alpha=0)).scores
    assert strict["aspects"] == pytest.approx(2 * 0.929 / (2 + 0.929**2), abs=1e-4)
    assert strict["ssv_wo"] == 1


def test_aspects_with_no_weight_have_nothing_to_score():
    comparison = compare("Trains stop.", "Trains stop.", settings=Settings(weights=(0, 1, 0)))
    assert comparison.scores["aspects"] == 0
    assert "nothing to score" in notes(comparison, "aspects")


class TinyReference(Reference):
    """Ten texts of 99 words in all. "doctor" is in texts 0-3 and "nurse" in 2-4; they occur 9 and 4 times."""

    def __init__(self):
        super().__init__(
            {
                "words": pack_lines(["doctor", "nurse", "the"]),
                "counts": np.array([9, 4, 86]),
                "df": np.array([4, 3, 10]),
                "sizes": np.array([10, 10]),
                "largest_novelty": np.array(1.0),
                **pack_rows("documents", [[0, 1, 2, 3], [2, 3, 4], list(range(10))]),
            }
        )


def test_the_baselines_by_hand(monkeypatch, nltk_wordnet):
    monkeypatch.setattr(baselines, "reference", TinyReference)
    scores = compare("the doctor", "the nurse", measures=["li2006", "pmi"]).scores
    assert scores["pmi"] == pytest.approx(math.log(0.2 / (0.4 * 0.3)) / -math.log(0.2))

    wordnet = nltk_wordnet[0]
    li = max(
        math.exp(-0.2 * (first.shortest_path_distance(top) + second.shortest_path_distance(top)))
        * math.tanh(0.45 * top.min_depth())
        for first in wordnet.synsets("doctor", "n")
        for second in wordnet.synsets("nurse", "n")
        for top in first.common_hypernyms(second)
    )
    the, doctor, nurse = (1 - math.log(count + 1) / math.log(100) for count in (86, 9, 4))
    a, b = np.array([the**2, doctor**2, li * nurse * doctor]), np.array([the**2, li * doctor * nurse, nurse**2])
    # Each noun borrows the other's place, so the two orders are equal.
    assert li > 0.4
    assert scores["li2006"] == pytest.approx(0.85 * (a @ b) / np.linalg.norm(a) / np.linalg.norm(b) + 0.15 * 1)


@pytest.mark.parametrize("pair", [("The US grew.", "The uranium grew."), ("She rated him.", "She betrayed him.")])
def test_a_word_is_not_taken_for_a_shorter_one(pair):
    assert compare(*pair).scores["sem"] < 0.9


def test_idf_measures_by_hand():
    corpus = Corpus("tiny", "a tiny corpus", lambda: Frequencies(100, {"rain": 10, "fell": 50}), lambda: 4.0)
    rain, fell, unseen = math.log(10), math.log(2), math.log(100)
    pair = ("Rain fell.", "Rain stopped.")
    standard, paper = (Scorer(settings, corpus=corpus).compare(*pair).scores for settings in (None, PAPER))
    assert standard["overlap_idf"] == pytest.approx(rain / (rain + unseen) / 2)
    assert standard["tfidf_cosine"] == pytest.approx(rain**2 / math.hypot(rain, fell) / math.hypot(rain, unseen))
    assert standard["identity"] == pytest.approx(2 * rain / (2 * rain + fell + unseen))
    assert paper["identity"] == pytest.approx(rain / 2 / 2)
    r, f, u = (math.log(2) ** 2 * math.log(101 / (df + 0.5)) for df in (10, 50, 1))
    assert standard["tfidf_novelty"] == pytest.approx(r / math.sqrt((r + f) * (r + u)))
    assert paper["tfidf_novelty"] == pytest.approx(r / 4)


def test_weights_that_sum_to_zero_become_equal():
    corpus = Corpus("flat", "flat", lambda: Frequencies(9, {"rain": 9, "fell": 9}), lambda: 1.0)
    comparison = Scorer(corpus=corpus).compare("Rain fell.", "Rain stopped.")
    assert comparison.scores["tfidf_cosine"] == pytest.approx(0.5)
    assert "equal weight" in notes(comparison, "tfidf_cosine")


def test_a_small_file_uses_the_reference_corpus():
    pairs = [(f"Cat {n} sat.", f"Dog {n} ran.") for n in range(100)]
    assert Scorer(corpus=pairs[:99]).corpus is REFERENCE
    own = Scorer(corpus=pairs + pairs).corpus
    assert own.frequencies().idf("cat") == pytest.approx(math.log(2))
    assert own.name == Scorer(corpus=pairs[::-1]).corpus.name


def test_presets_differ_with_a_note():
    comparison = compare("Trains stop here.", "Trains stop here.", settings=PAPER)
    assert comparison.scores["aspects"] == pytest.approx(0.65)
    assert "standard preset this pair scores 1.000" in notes(comparison, "aspects")
    assert comparison.scores["tfidf_cosine"] == 1
    assert "reference corpus" in notes(comparison, "tfidf_cosine")
    unknown = ("Blorfy gadgets hum.",) * 2
    assert compare(*unknown).scores["sem_idf"] == 1 > compare(*unknown, settings=PAPER).scores["sem_idf"]


@given(st.lists(st.sampled_from("abc"), max_size=9), st.lists(st.sampled_from("abc"), max_size=9))
def test_shared_phrases_equal_a_plain_count(a, b):
    def grams(words, n):
        return {tuple(words[at : at + n]) for at in range(len(words) - n + 1)}

    counts = [len(grams(a, n) & grams(b, n)) for n in range(1, 10)]
    assert [len(found) for found in shared_phrases(a, b)] == [count for count in counts if count]


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ("", "Rain fell.", "A is blank"),
        ("Rain fell.", "?!", "B has no words"),
        ("a " * 1001, "Rain.", "A has 2,002"),
        (None, "Rain.", "A must be text"),
    ],
)
def test_a_bad_side_is_named(a, b, message):
    with pytest.raises(SentSimError, match=message):
        compare(a, b)
    assert math.isnan(Scorer(measures=["sem"]).score([(a, b)])["sem"][0])
