"""Every word method against NLTK, on words of one sense, and the explanations of surprising scores."""

import math
import random

import pytest
from nltk.corpus.reader.wordnet import information_content

from sentsim_core import Settings, compare
from sentsim_core.lexicon import explanation
from sentsim_core.lexicon.index import wordnet
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.lexicon.similarity import word_similarity

pytestmark = pytest.mark.usefixtures("language")


def test_methods_equal_nltk_after_scaling(nltk_wordnet):
    reader, ic = nltk_wordnet
    highest = -math.log(min(filter(None, ic["n"].values())) / ic["n"][0])
    draw, checked = random.Random(0), 0
    content = wordnet().information_content("brown")
    nouns = [name[:-5] for name in wordnet().names if name[-4] == "n"]
    # Few nouns of one sense have a corpus count, so those are drawn more often.
    nouns += 5 * [name[:-5] for name, of in zip(wordnet().names, content, strict=True) if name[-4] == "n" and of >= 0]
    while checked < 300:
        first, second = draw.sample(nouns, 2)
        if first == second or any(len(wordnet().senses(word, "n")) != 1 for word in (first, second)):
            continue
        a, b = reader.synsets(first, "n")[0], reader.synsets(second, "n")[0]
        expected = {
            "path": a.path_similarity(b),
            # NLTK's own would first read every synset to find the greatest depth, which is 19.
            "lch": -math.log((a.shortest_path_distance(b) + 1) / 38) / math.log(38),
        }
        if (shared := a.res_similarity(b, ic)) < 1e200:
            expected["resnik"] = shared / highest
        if max(information_content(a, ic), information_content(b, ic)) < 1e200:
            expected["jcn"] = 1 / (1 + 1 / a.jcn_similarity(b, ic))
            checked += 1
        # Where a sense has several paths, NLTK picks an ancestor by depth, and we pick the best.
        if len(a.hypernym_paths()) == len(b.hypernym_paths()) == 1:
            expected["wup"] = a.wup_similarity(b)
        ours = {name: word_similarity(name).score(first, "n", second, "n") for name in expected}
        assert ours == pytest.approx(expected)
    assert max(wordnet().greatest_depth) == 19


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("words", [("cat", "man"), ("doctor", "nurse"), ("walked", "sang", "v")])
def test_the_filled_formula_gives_the_score(method, words):
    found = explanation.explain(explanation.word_pair(*words), method, Settings())
    if found.calculation is None:
        assert (found.score, found.reason) == (0, "no common ancestor in WordNet")
        return
    values = {term.symbol: term.value for term in found.calculation.terms}
    assert (
        0
        <= found.score
        == pytest.approx(
            eval(found.calculation.formula, {"exp": math.exp, "tanh": math.tanh, "ln": math.log, **values})
        )
    )


@pytest.mark.parametrize(
    ("first", "second", "score", "remark"),
    [
        ("cat", "man", 0.78, "sense 2: an informal term for a youth or man"),
        ("increase", "decrease", 0.84, "opposites"),
        ("laptop", "computer", 0, "brown-add1"),
    ],
)
def test_surprises_are_explained(first, second, score, remark):
    found = explanation.explain(explanation.word_pair(first, second), "lin", Settings())
    assert round(found.score, 2) == score
    assert remark in " ".join(explanation.remarks(found, Settings()))


def test_the_remark_on_first_senses_respects_the_minimum():
    settings = Settings(min_word_similarity=0.6)
    found = explanation.explain(explanation.word_pair("cat", "man"), "lin", settings)
    assert "With first senses only, the score is 0.00." in explanation.remarks(found, settings)


def test_word_settings_reach_the_sentence_measures():
    def sem(a, b, **settings):
        return compare(f"The {a}", f"The {b}", measures=["sem"], settings=Settings(**settings)).scores["sem"]

    assert sem("doctor", "nurse", word_method="liu") == pytest.approx(0.7571, abs=5e-5)
    assert sem("cat", "man", first_sense=True) < 0.5 < sem("cat", "man")
    assert sem("laptop", "computer") == 0 < sem("laptop", "computer", ic="brown-add1")
