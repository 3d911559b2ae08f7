import pytest

from sentsim_core import Scorer, compare

pytestmark = pytest.mark.usefixtures("language")


def test_awkward_sentences():
    assert "all its words" in compare("of the", "Rain fell.").notes[0]
    assert compare("Order two boxes.", "Order six boxes.").scores["jaccard"] == 0.5
    curly, straight = (compare(f"I can{mark}t log in.", "I can log in.") for mark in "’'")
    assert curly.scores == straight.scores
    assert [(token.text, token.word) for token in curly.pair.a.content] == [("n’t", "not"), ("log", "log")]
    shouted = compare("MY NEW CARD WAS DECLINED.", "My new card was declined.")
    assert shouted.scores["jaccard"] == 1
    assert [one.aspects["behaviors"][-1].text for one in (shouted.pair.a, shouted.pair.b)] == ["DECLINED", "declined"]
    assert "A and B do not look like English" in compare("今日は晴れです。", "Das Wetter ist schön.").warnings[0]
    assert not compare("He flew to Los Angeles.", "Where’s the café?").warnings
    assert compare("The cafe\u0301\u00a0 is\nopen.", "The café is open.").scores["li2006"] == 1


def test_the_opening_example_of_2009_and_an_override():
    pair = ("Young people like running.", "Old people like walking.")
    comparison = compare(*pair)
    for sentence, age in ((comparison.pair.a, "young"), (comparison.pair.b, "old")):
        words = {name: [token.word for token in tokens] for name, tokens in sentence.aspects.items()}
        assert (words["objects"], words["properties"], words["behaviors"][0]) == (["people"], [age], "like")
    assert "re-tagged" in comparison.notes[0]
    assert Scorer().compare(*pair, tags_a={2: "IN"}, tags_b={2: "IN"}).scores["jaccard"] == pytest.approx(1 / 5)


def test_phrases():
    sentence = compare("The very old man's broken car has not quickly passed two red trucks.", "Go.").pair.a
    assert [sentence.stretch(chunk.start, chunk.end) for chunk in sentence.chunks] == [
        "The very old man's broken car",
        "has not quickly passed",
        "two red trucks",
    ]
