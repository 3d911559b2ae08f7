"""The score behind `diff`'s verdict, as a measure."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from sentsim_core.differences import texts, verdict
from sentsim_core.differences.entailment import BothWays
from sentsim_core.differences.result import CAUTION, Diff
from sentsim_core.evidence import Evidence, Note, Result, Term, Terms, Vectors
from sentsim_core.measures import embeddings, nli
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.explaining import calculation
from sentsim_core.pair import Pair

_WHY = {
    "same": "each implies the other, and no exact conflict stands against that",
    "close": "they are much alike, but it is not shown that each implies the other",
    "a_says_more": "A implies B, and adds something",
    "b_says_more": "B implies A, and adds something",
    "conflict": "they speak of the same thing, and disagree",
    "different": "neither implies the other",
}


_FEATURES = {
    "weaker": "Log odds of the weaker entailment",
    "stronger": "Log odds of the stronger entailment",
    "contradiction": "Log odds of a contradiction",
    "screened_weaker": "The small model's, of the weaker entailment",
    "screened_stronger": "The small model's, of the stronger entailment",
    "screened_contradiction": "The small model's, of a contradiction",
    "cosine": "Cosine of the sentences",
    "coverage": "Share of the content that is matched",
    "roles": "Roles are exchanged",
}


def _who_answered(screened: BothWays, both: BothWays) -> str:
    answers = zip(("from A to B", "from B to A"), screened, both, strict=True)
    ways = [way for way, first, last in answers if first != last]
    if not ways:
        return "The small model rules out that each implies the other, so the large one was not asked."
    return f"The large model answered {' and '.join(ways)}."


def _working_by_parts(judged: Diff) -> Iterator[Evidence]:
    scores = [part.score for part in judged.parts]
    yield calculation(
        "(same + (worst + mean) / 2) / 2",
        same=(judged.same, f"1 if every part is kept, and else 0. Here: {judged.tally}"),
        worst=(min(scores), "the lowest score of a part. One is above 0.5 if the other text implies both its sides"),
        mean=(fmean(scores), "of the parts' scores"),
    )
    yield Note(CAUTION)


def _working(judged: Diff) -> Iterator[Evidence]:
    both, screened, vetoes, terms, likeness, is_by_parts = judged.working
    if is_by_parts:
        yield from _working_by_parts(judged)
        return
    if not terms:
        yield calculation("1")
        yield Note("The two are equal but for how they are written, so no model was asked.")
        return
    yield calculation(
        "(same + likeness) / 2",
        same=(judged.same, f"1 if they mean the same, and else 0. Here {judged.obstacle or _WHY[judged.relation]}"),
        likeness=(likeness, "from 0 to 1, the logistic function of the total below. It ranks pairs of one verdict"),
    )
    labels = ("implies the other", "leaves it open", "contradicts it")
    if screened and screened != both:
        yield Vectors("The small model screens the pair. Its probabilities that A, or B…", labels, *screened)
    if both:
        yield Vectors("The probabilities that count: that A, or B…", labels, *both)
        yield from [Note(_who_answered(screened, both))] if screened else ()
    else:
        yield Note("Only a value differs, so no model was asked. Its probabilities count as a sure contradiction.")
    for difference in vetoes:
        yield Note(f"A conflict that holds whatever the model says: {difference}.")
    labelled = (
        Term("", adds, "Any pair" if name == "always" else f"{_FEATURES[name]}: {value:.2f}")
        for name, value, adds in terms
    )
    yield Terms("What makes up the likeness", tuple(labelled))
    yield Note(CAUTION)


def meaning(pair: Pair) -> Result:
    judged = texts.diff(pair)
    return Result(judged.score, lambda: _working(judged))


def warm(pairs: Sequence[Pair]) -> None:
    verdict.warm([pair for pair in pairs if texts.has_one_sentence_each(pair)])


def cut(pair: Pair) -> str:
    """What the two models could not read of the pair. Texts of several sentences are read part by part."""
    return nli.cut(pair) or embeddings.cut(pair) if texts.has_one_sentence_each(pair) else ""


MEANING = Measure(
    id="meaning",
    title="Same meaning",
    family="Entailment",
    summary="Above 0.5 if each sentence implies the other and no value conflicts. Within each half, by likeness.",
    formula="(1 if the same, else 0) ÷ 2 + likeness ÷ 2",
    citation="SentSim's own",
    function=meaning,
    symmetric=True,
    when_zero="The sentences have nothing in common.",
    threshold=verdict.THRESHOLD,
    reads="text",
    verdict=texts.diff,
    needs=("encoder", "entailment", "verdict"),
    warm=warm,
    cut=cut,
)
