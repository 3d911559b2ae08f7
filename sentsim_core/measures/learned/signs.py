"""Features that are 1 where the exact layer finds a sign that the sentences differ, and else 0."""

from collections.abc import Callable, Sequence

from sentsim_core.differences import exchanges
from sentsim_core.differences.exact import word_lists
from sentsim_core.differences.exact.items import NEGATION, QUANTITY, TIME, Item, tokens_of
from sentsim_core.differences.exact.reader import Reading, readings
from sentsim_core.lexicon import relations
from sentsim_core.measures.learned import content
from sentsim_core.measures.learned.observation import Observation
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Token

_HEDGES = frozenset({"might", "likely", "said"})


def _figures(item: Item) -> list[Token]:
    return [token for token in item.tokens if token.tag == "CD" or token.word[0].isdigit()]


def _lone(mine: Reading, theirs: Reading) -> list[Token]:
    """A number is not lone if the other side has the same amount, or has its figures in a date."""
    others = theirs.of_sort(QUANTITY, TIME)
    in_other_times = {token.word for one in theirs.of_sort(TIME) for token in one.tokens}
    in_other = {token.word for token in theirs.sentence.words}
    lone = []
    for item in mine.of_sort(QUANTITY, TIME):
        if not any(map(item.agrees_with, others)):
            there = in_other if item.sort == TIME else in_other_times
            lone += [token for token in _figures(item) if token.word not in there]
    return lone


@once_per_pair
def lone_numbers(pair: Pair, side: int) -> list[Token]:
    """The numbers that only this side has."""
    both = readings(pair)
    return _lone(both[side], both[1 - side])


def conflicting_numbers(pair: Pair) -> Observation:
    a, b = lone_numbers(pair, 0), lone_numbers(pair, 1)
    return Observation(1, a, b) if a and b else Observation(0)


def negations(reading: Reading) -> Sequence[Token]:
    in_a_modal = [token for token in tokens_of(reading.of_sort("modal")) if token.word in ("no", "not")]
    return [*tokens_of(reading.of_sort(NEGATION)), *in_a_modal]


def hedges(reading: Reading) -> Sequence[Token]:
    """The words that hedge. The "may" of "may not" forbids, and is none."""
    denied = {one.start for one in reading.of_sort(NEGATION)}
    return tokens_of(one for one in reading.of_sort("modal") if one.readings & _HEDGES and one.end not in denied)


def on_one_side(find: Callable[[Reading], Sequence[Token]], pair: Pair) -> Observation:
    a, b = map(find, readings(pair))
    return Observation(1, a, b) if bool(a) != bool(b) else Observation(0)


def opposites(pair: Pair) -> Observation:
    """A pair of opposite words. It is the same whichever sentence comes first."""
    observed = _opposites_of_a(pair)
    return observed if observed.value else _opposites_of_a(pair.swapped()).swapped()


def _opposites_of_a(pair: Pair) -> Observation:
    """WordNet's antonyms, or small words such as "on" and "off" that follow the same word."""
    only_a, only_b = (
        [token for token in mine.tokens[1:] if token.word not in {other.word for other in theirs.tokens}]
        for mine, theirs in (pair.sides, pair.sides[::-1])
    )
    after = {pair.b.tokens[token.position - 1].word: token for token in only_b}
    for first in only_a:
        second = after.get(pair.a.tokens[first.position - 1].word)
        if second and frozenset({first.word, second.word}) in word_lists.OPPOSITES:
            return Observation(1, [first], [second])
    return content.antonyms(pair)


def _said_once(reading: Reading) -> dict[str, Token]:
    words = [token.word for token in reading.sentence.tokens]
    return {token.word: token for token in reading.roles if words.count(token.word) == 1}


def exchanged_roles(pair: Pair) -> Observation:
    in_a, in_b = map(_said_once, readings(pair))
    same = [(token, in_b[word]) for word, token in in_a.items() if word in in_b]
    exchange = exchanges.by_roles(readings(pair), same, lambda side, verb: relations.verb_base(verb.word))
    return Observation(1, exchange.a, exchange.b) if exchange else Observation(0)
