import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from nltk.corpus.reader.wordnet import information_content

from sentsim_core import load_dataset
from sentsim_core.lexicon.index import wordnet
from sentsim_core.lexicon.similarity import word_similarity
from sentsim_core.text.tagger import split_words, tag_all

pytestmark = pytest.mark.usefixtures("language")


@pytest.fixture(scope="module")
def word_pairs():
    words = sorted({word for text, _ in load_dataset("rte3") for word in split_words(text)})
    draw = random.Random(1)
    known = {pos: [word for word in words if wordnet().senses(word, pos)] for pos in "nv"}
    return [(*draw.sample(known[pos], 2), pos) for pos, count in (("n", 2200), ("v", 800)) for _ in range(count)]


def nltk_senses(reader, word, pos):
    """Of our base forms, since NLTK's own are too many."""
    forms = wordnet().base_forms(word, pos)
    return list(dict.fromkeys(lemma.synset() for form in forms for lemma in reader.lemmas(form, pos)))


@pytest.mark.parametrize(
    ("word", "pos", "forms"),
    [
        ("rated", "v", ["rate"]),
        ("hoped", "v", ["hope"]),
        ("us", "n", ["us"]),
        ("boss", "n", ["boss"]),
        ("gas", "n", ["gas"]),
        ("ads", "n", ["ad"]),
        ("glasses", "n", ["glasses", "glass"]),
        ("geese", "n", ["goose"]),
        ("better", "a", ["better", "good", "well"]),
    ],
)
def test_base_forms(word, pos, forms):
    assert wordnet().base_forms(word, pos) == forms


def test_lin_equals_nltk_under_threads(word_pairs, nltk_wordnet):
    reader, ic = nltk_wordnet

    def expected(word, other, pos):
        senses = [nltk_senses(reader, one, pos) for one in (word, other)]
        if set(senses[0]) & set(senses[1]):
            return 1
        first, second = ([s for s in side if information_content(s, ic) < 1e200] for side in senses)
        return max((a.lin_similarity(b, ic) for a in first for b in second), default=0)

    lin = word_similarity("lin")
    with ThreadPoolExecutor(8) as pool:
        ours = list(pool.map(lambda pair: lin.score(pair[0], pair[2], pair[1], pair[2]), word_pairs))
    assert ours == pytest.approx([expected(*pair) for pair in word_pairs], abs=1e-12)
    routes = [lin.route(*pair) for pair in word_pairs]
    assert [route.score if route else 0 for route in routes] == ours


def test_senses_are_nltks(word_pairs, nltk_wordnet):
    for word, _, _ in [*word_pairs[::10], ("better", 0, 0), ("geese", 0, 0), ("inhibit", 0, 0)]:
        for pos in "nvar":
            expected = [
                " ".join(one.lemma_names()).replace("_", " ") for one in nltk_senses(nltk_wordnet[0], word, pos)
            ]
            assert [" ".join(wordnet().members(sense)) for sense in wordnet().senses(word, pos)] == expected


@pytest.mark.parametrize(
    ("method", "word", "other", "expected"),
    [
        ("lin", "doctor", "nurse", 0.8352),
        ("lin", "car", "truck", 0.8994),
        ("lin", "cat", "man", 0.7795),
        ("lin", "entity", "entity", 1),
        ("lin", "sofa", "couch", 1),
        ("liu", "doctor", "nurse", 0.7571),
        ("liu", "car", "truck", 0.9290),
    ],
)
def test_worked_values(method, word, other, expected):
    assert word_similarity(method).score(word, "n", other, "n") == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("huge", "a", "tiny", "a"), "no taxonomy for adjectives"),
        (("payment", "n", "pay", "v"), "different parts of speech"),
        (("laptop", "n", "computer", "n"), "“laptop” has no corpus count"),
        (("cat", "n", "blorf", "n"), "“blorf” is not in WordNet"),
    ],
)
def test_each_zero_has_its_own_reason(words, reason):
    assert word_similarity("lin").score(*words) == 0
    assert reason in word_similarity("lin").reason(*words)


def test_quick_splitting_gives_the_taggers_words():
    texts = ["I cannot, and won’t; e.g. U.S.-led.", *(one.a for one in load_dataset("rte3").examples[:200])]
    # Only the tagger can tell whether a noun's "'s" means "is".
    texts = [text for text in texts if "'s" not in text]
    assert [split_words(text) for text in texts] == [[token.word for token in one.words] for one in tag_all(texts)]
