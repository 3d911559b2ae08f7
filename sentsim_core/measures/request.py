"""The measure that judges a list: do two texts want the same thing?"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sentsim_core.differences import texts, verdict
from sentsim_core.differences.entailment import implications
from sentsim_core.differences.profiles import profile
from sentsim_core.differences.relation import CONFLICT, LIKELY, vetoes
from sentsim_core.differences.rules import apply_rules
from sentsim_core.evidence import Evidence, Note, Result
from sentsim_core.measures.explaining import calculation
from sentsim_core.measures.meaning import MEANING
from sentsim_core.pair import Pair
from sentsim_core.text.cleaning import clean

_SHORT = 300
"""Longer texts are left to the verdict."""
_FEW_WORDS = 2
_IMPLIED, _NEAR_COPY, _IMPLIED_IN_A_NEAR_COPY = 0.95, 0.88, 0.1
"""The second is a cosine. They were chosen on BANKING77's training split."""
_OPENING = re.compile(
    r"(?:please,?|(?:can|could) you(?: please)?|i(?:'d| would) like to|i (?:want|need) to|how (?:do|can) i|how to) ",
    re.IGNORECASE,
)
_ENDING = re.compile(r"(?:,? please)?[ .?!]{0,20}$", re.IGNORECASE)
_HAS_A_CODE = re.compile(r"\d|(?:^| )[-/]\w")


def wording(text: str) -> str:
    """Equal for a wish, an order and their question, such as "Please call." and "How do I call?"."""
    plain = _ENDING.sub("", clean(text).plain)
    opening = _OPENING.match(plain)
    said = plain[opening.end() :] if opening else plain
    return said[:1].lower() + said[1:] if _HAS_A_CODE.search(said) else said.lower()


def has_one_wording(pair: Pair) -> bool:
    a, b = pair.texts
    return wording(a) == wording(b)


def _cosine(pair: Pair) -> float:
    first, second = pair.encoder.encode(pair.texts)
    return min(1.0, max(1e-6, float(first.vector @ second.vector)))


def _bar(pair: Pair) -> float:
    return _IMPLIED_IN_A_NEAR_COPY if _cosine(pair) > _NEAR_COPY else _IMPLIED


def _ways(pair: Pair) -> list[tuple[str, str]]:
    """The two questions for the model. The shorter text is the less likely to imply the other, so it goes first."""
    shorter, longer = sorted(pair.texts, key=lambda text: (len(text), text))
    return [(shorter, longer), (longer, shorter)]


def unshared_words(pair: Pair) -> list[int]:
    """How many content words of each text the other lacks, the smaller count first."""
    a, b = (Counter(token.word for token in sentence.content) for sentence in pair.sides)
    return sorted(((a - b).total(), (b - a).total()))


def are_twins(pair: Pair) -> bool:
    """Whether one word stands for one or two, or those are put in, which the small model often overlooks."""
    fewer, more = unshared_words(pair)
    return fewer < _FEW_WORDS and more <= _FEW_WORDS


def is_settled(pair: Pair) -> bool:
    """Whether only a value differs, or only how it is written."""
    has_figures = any(char.isdigit() for text in pair.texts for char in text)
    return has_figures and verdict.question(verdict.plain_pair(pair)) is None


def _of_twins(pair: Pair) -> tuple[bool, bool, str]:
    """The verdict's vetoes, and its second model on the way that the first believes less."""
    models, fitted = pair.entailment, profile(pair.entailment.profile)
    if vetoes(apply_rules(verdict.plain_pair(pair)), fitted.rules):
        return False, True, "Two roles are exchanged, or two measurements exclude each other."
    screened = dict(zip(_ways(pair), models.first.predict(_ways(pair)), strict=True))
    (answer,) = implications(models, [min(screened, key=lambda way: screened[way].entailment)])
    how = f"They differ in little, so the deciding model was asked the weaker way. It gives {answer.entailment:.2f}."
    return answer.entailment > fitted.implied_above, answer.contradiction > LIKELY, how


def _judged(pair: Pair) -> tuple[bool, bool, str]:
    """Whether they want the same thing, whether they conflict, and how that was found."""
    if has_one_wording(pair):
        return True, False, "They differ only in how they open or end, so no model was asked."
    is_long = max(map(len, pair.texts)) > _SHORT
    if is_long or is_settled(pair):
        judged = texts.diff(pair) if is_long else verdict.of_sentences(pair)
        return judged.same, judged.relation == CONFLICT, f"The verdict decides: {judged.summary}"
    for way in _ways(pair):
        (answer,) = pair.entailment.first.predict([way])
        if answer.entailment <= _bar(pair):
            return False, answer.contradiction > LIKELY, "The first model finds that one does not imply the other."
    if obstacle := verdict.language_obstacle(pair):
        return False, False, f"No verdict: {obstacle}."
    return _of_twins(pair) if are_twins(pair) else (True, False, "The first model finds that each implies the other.")


def request(pair: Pair) -> Result:
    is_wanted, is_a_conflict, how = _judged(pair)
    cosine = _cosine(pair)

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "compatible * (wanted + cosine) / 2",
            compatible=(not is_a_conflict, "0 if they conflict, and else 1"),
            wanted=(is_wanted, "1 if each implies the other, and else 0"),
            cosine=(cosine, "of their embeddings"),
        )
        yield Note(how)

    return Result((not is_a_conflict) * (is_wanted + cosine) / 2, evidence)


def _warm(pairs: Sequence[Pair]) -> None:
    """Has the models read a batch at once."""
    short = [pair for pair in pairs if max(map(len, pair.texts)) <= _SHORT]
    asked = [pair for pair in short if not (has_one_wording(pair) or is_settled(pair))]
    if asked:
        asked[0].encoder.encode([text for pair in pairs for text in pair.texts])
        model = asked[0].entailment.first
        answers = zip(asked, model.predict([_ways(pair)[0] for pair in asked]), strict=True)
        model.predict([_ways(pair)[1] for pair, answer in answers if answer.entailment > _bar(pair)])


REQUEST = replace(
    MEANING,
    id="request",
    title="Same request",
    summary="Above 0.5 if the two want the same thing: each implies the other. A conflict scores 0.",
    formula="(1 if each implies the other, else 0) ÷ 2 + cosine ÷ 2, or 0 for a conflict",
    function=request,
    when_zero="The two conflict.",
    warm=_warm,
    verdict=None,
    is_shown=False,
)
