"""Why two words score what they do, down to the senses and the arithmetic."""

from typing import NamedTuple

from sentsim_core.evidence import Term, Terms
from sentsim_core.exceptions import InputError
from sentsim_core.lexicon.index import POS_NAMES, wordnet
from sentsim_core.lexicon.similarity import Route, WordNetSimilarity, word_similarity
from sentsim_core.settings import Settings

_LONGEST = 80


class WordPair(NamedTuple):
    first: str
    first_pos: str
    second: str
    second_pos: str


class Explanation(NamedTuple):
    words: WordPair
    similarity: WordNetSimilarity
    score: float
    reason: str
    route: Route | None
    calculation: Terms | None


def _rarity(word: str, pos: str) -> float:
    """By the corpus count of its first sense. Adjectives and adverbs have none, and count as middling."""
    content = wordnet().information_content("semcor-add1")[wordnet().senses(word, pos)[0]]
    return content if content >= 0 else 8.0


def word_pair(first: str, second: str, pos: str = "") -> WordPair:
    """Two typed words. `pos` is one letter for both, two for one each, or empty for the likeliest."""
    words = ["_".join(text.lower().replace("’", "'").split()) for text in (first, second)]
    for side, word in zip(("first", "second"), words, strict=True):
        if not word or len(word) > _LONGEST:
            raise InputError(
                f"The {side} word is {'too long' if word else 'blank'}. Type one word, or a compound such as "
                "“ice cream”."
            )
    if pos:
        return WordPair(words[0], pos[0], words[1], pos[-1])
    mine, theirs = (wordnet().parts_of_speech(word) for word in words)
    shared = sorted((one for one in mine if one in theirs), key=lambda one: sum(_rarity(w, one) for w in words))
    return WordPair(words[0], (shared or mine or theirs or ["n"])[0], words[1], (shared or theirs or mine or ["n"])[0])


def _calculation(similarity: WordNetSimilarity, route: Route, pos: str) -> Terms:
    index, formula = wordnet(), similarity.method.formula
    top, first, second = (index.names[one] for one in (route.ancestor, route.first, route.second))
    if content := similarity.content:
        terms = [
            Term(
                "IC_ancestor",
                content[route.ancestor],
                f"the information content of {top}: −ln of how often it, or anything under it, occurs",
            ),
            Term("IC_1", content[route.first], f"that of {first}"),
            Term("IC_2", content[route.second], f"that of {second}"),
            Term("IC_highest", similarity.most[pos], f"the highest of any {POS_NAMES[pos]}"),
        ]
    else:
        length = sum(index.ancestors(sense)[route.ancestor] for sense in (route.first, route.second))
        way = "shortest" if similarity.method.uses == "least depth" else "longest"
        terms = [
            Term("depth", similarity.of_ancestor[route.ancestor], f"steps from the root down to {top}, the {way} way"),
            Term("length", length, f"steps from {first} up to it and down to {second}"),
            Term("deepest", similarity.most[pos], f"the greatest depth of any {POS_NAMES[pos]}"),
        ]
    return Terms(similarity.method.title, tuple(term for term in terms if term.symbol in formula), formula)


def explain(words: WordPair, method: str, settings: Settings) -> Explanation:
    similarity = word_similarity(method, settings.ic, settings.first_sense, settings.min_word_similarity)
    comparable = words.first_pos == words.second_pos and words.first != words.second
    route = similarity.route(words.first, words.second, words.first_pos) if comparable else None
    score = similarity.score(*words)
    calculation = (
        _calculation(similarity, route, words.first_pos)
        if route and route.first != route.second and score == route.score
        else None
    )
    return Explanation(words, similarity, score, similarity.reason(*words), route, calculation)


def remarks(explanation: Explanation, settings: Settings) -> list[str]:
    """What a reader would find surprising about a score, in plain words."""
    index, (first, pos, second, second_pos), method = wordnet(), explanation.words, explanation.similarity.name
    said = []
    if (route := explanation.route) and explanation.score:
        for word, sense in ((first, route.first), (second, route.second)):
            if (number := index.sense_number(word, pos, sense)) > 1:
                said.append(f"Here “{word}” is taken in its sense {number}: {index.definition(sense)}.")
        if said:
            said.insert(0, "The best-fitting senses win, whatever was meant.")
            by_first_senses = word_similarity(method, settings.ic, True, settings.min_word_similarity)
            said.append(f"With first senses only, the score is {by_first_senses.score(*explanation.words):.2f}.")
    if pos == second_pos and any(word in index.base_forms(second, pos) for word, _ in index.antonyms(first, pos)):
        said.append(
            "WordNet lists these words as opposites, but the formula sees only what is a kind of what. "
            "Opposites are usually close there."
            if explanation.score
            else "WordNet lists these words as opposites."
        )
    if "corpus count" in explanation.reason:
        smoothed = word_similarity(method, "brown-add1", settings.first_sense, settings.min_word_similarity).score(
            *explanation.words
        )
        said.append(
            "The counts come from an old, small corpus. The file brown-add1 gives every sense a count of at "
            f"least 1, and with it the score is {smoothed:.2f}. Methods that count steps need no corpus."
        )
    return said
