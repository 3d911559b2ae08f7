"""A word match that rests on a seldom-used sense, which is a common way for a WordNet measure to go wrong."""

from sentsim_core.evidence import Alignment, Result
from sentsim_core.lexicon.index import wordnet
from sentsim_core.lexicon.similarity import word_similarity
from sentsim_core.pair import Pair

_RARE = 4
_STEM = 5


def doubtful_match(pair: Pair) -> str:
    """A remark on the strongest Lin match that needs a word's fourth sense or later. It is empty if there is none."""
    index, lin, first_only = wordnet(), word_similarity("lin"), word_similarity("lin", first_sense=True)
    matching = pair.matching()
    both = [(one.score, one.token, one.partner) for one in matching.a if one.partner]
    both += [(one.score, one.partner, one.token) for one in matching.b if one.partner]
    for score, first, second in sorted(both, key=lambda match: -match[0]):
        if score <= 0.5 or first.word[:_STEM] == second.word[:_STEM]:
            continue
        route = lin.route(first.word, second.word, first.pos)
        if route and first_only.score(first.word, first.pos, second.word, second.pos) < score / 2:
            number, word, sense = max(
                (index.sense_number(token.word, token.pos, sense), token.word, sense)
                for token, sense in ((first, route.first), (second, route.second))
            )
            if number >= _RARE:
                match = f"“{first.text}” and “{second.text}” match at {score:.2f}"
                return f"A rare sense: {match} through sense {number} of “{word}”: {index.definition(sense)}."
    return ""


def rare_sense_in(result: Result, pair: Pair) -> str:
    """As `doubtful_match`, for a measure that matched words by Lin's method."""
    is_by_lin = any(isinstance(item, Alignment) and item.method == "lin" for item in result.evidence)
    return doubtful_match(pair) if is_by_lin else ""
