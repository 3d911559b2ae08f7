"""The measure that judges a list: do two texts want the same thing?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sentsim_core.differences import requests, verdict
from sentsim_core.differences.relation import CLOSE, CONFLICT, SAME
from sentsim_core.evidence import Evidence, Note, Result
from sentsim_core.measures.explaining import calculation
from sentsim_core.measures.meaning import MEANING
from sentsim_core.pair import Pair


def request(pair: Pair) -> Result:
    found = requests.diff(pair)
    is_wanted = found.relation in (SAME, CLOSE) and (found.same or not found.obstacle)
    is_compatible = found.relation != CONFLICT
    first, second = pair.encoder.encode([sentence.text for sentence in found.sentences])
    cosine = min(1.0, max(1e-6, float(first.vector @ second.vector)))

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "compatible * (wanted + cosine) / 2",
            compatible=(is_compatible, "0 if they conflict, and else 1"),
            wanted=(is_wanted, "1 if they are the same or close, and else 0"),
            cosine=(cosine, "of their embeddings"),
        )
        yield Note(f"They were read as “{found.texts[0]}” and “{found.texts[1]}”. {found.summary}")

    return Result(is_compatible * (is_wanted + cosine) / 2, evidence)


def _warm(pairs: Sequence[Pair]) -> None:
    verdict.warm([requests.as_requests(pair) for pair in pairs if requests.is_short(pair)])


REQUEST = replace(
    MEANING,
    id="request",
    title="Same request",
    summary="Above 0.5 if the two want the same thing: the verdict is same or close. A conflict scores 0.",
    formula="(1 if the same or close, else 0) ÷ 2 + cosine ÷ 2, or 0 for a conflict",
    function=request,
    when_zero="The two conflict.",
    warm=_warm,
    verdict=requests.diff,
    is_shown=False,
)
