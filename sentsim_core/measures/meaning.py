"""The score behind `diff`'s verdict, as a measure."""

from collections.abc import Iterator

from sentsim_core.differences import verdict
from sentsim_core.evidence import Evidence, Note, Result, Term, Terms
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.embeddings import with_the_encoder
from sentsim_core.measures.explaining import calculation
from sentsim_core.pair import Pair

_START = "how well the sentences cover each other, as wholes and word by word"


def meaning(pair: Pair) -> Result:
    found = verdict.diff(pair)

    def evidence() -> Iterator[Evidence]:
        taken = found.start - found.score
        yield calculation("start - taken", taken=(taken, "by the differences below"), start=(found.start, _START))
        terms = [Term("", one.cost, str(one)) for one in found.differences if one.cost]
        rest = taken - sum(one.cost for one in found.differences)
        if rest > 1e-9:
            terms.append(Term("", rest, "Much of the wording differs"))
        if terms:
            yield Terms("What each difference takes away", tuple(terms))
        yield Note(verdict.CAUTION)

    return Result(found.score, evidence)


MEANING = with_the_encoder(
    Measure(
        id="meaning",
        title="Same meaning",
        family="Differences",
        summary="Starts from how well the sentences cover each other. Each difference that matters pulls it down.",
        formula="coverage − what each difference takes away",
        citation="SentSim's own",
        function=meaning,
        symmetric=True,
        when_zero="The sentences have nothing in common.",
        threshold=verdict.THRESHOLD,
        reads="text",
    )
)
