"""Which measures go against the verdict on a pair, and why each did."""

from collections.abc import Mapping, Sequence

from sentsim_core.differences.result import Diff, Difference
from sentsim_core.evidence import Alignment, Link
from sentsim_core.measures.definition import Measure
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.text.sentence import PUNCTUATION, Token

_CLOSE_MATCH = 0.4


def _tokens(comparison: Comparison, difference: Difference) -> list[tuple[int, Token]]:
    """The verdict's positions are in the texts without their markup, so with any markup the words are looked for."""
    links = []
    for side, (sentence, words) in enumerate(zip(comparison.pair.sides, (difference.a, difference.b), strict=True)):
        placed = [token for token in sentence.words if token.position in difference.positions(side)]
        if not all(token.text in words for token in placed):
            placed = [token for token in sentence.words if token.text in words.split()]
        links += [(side, token) for token in placed]
    return links


def _links(comparison: Comparison, measure: Measure, tokens: Sequence[tuple[int, Token]]) -> list[Link]:
    places = {(side, token.position) for side, token in tokens}
    alignments = [item for item in comparison.results[measure.id].evidence if isinstance(item, Alignment)]
    links = [link for alignment in alignments for link in alignment.links]
    return [link for link in links if (link.side, link.position) in places] if "wordnet" in measure.needs else []


def _is_read(comparison: Comparison, measure: Measure, side: int, token: Token) -> bool:
    if measure.reads == "content":
        return not token.dropped
    if measure.reads == "phrases":
        return any(token in words for words in comparison.pair.sides[side].aspects.values())
    return measure.reads == "text" or token.dropped != PUNCTUATION


def _quoted(tokens: Sequence[tuple[int, Token]]) -> str:
    return " and ".join(f"“{text}”" for text in dict.fromkeys(token.text for _, token in tokens))


def _why_it_missed(comparison: Comparison, measure: Measure, difference: Difference) -> str:
    tokens = _tokens(comparison, difference)
    in_both = {token.word for token in comparison.pair.a.tokens} & {token.word for token in comparison.pair.b.tokens}
    telling = [(side, token) for side, token in tokens if token.word not in in_both]
    if not telling:
        return "Outweighed: both sentences have these words, and their order counts for little or nothing."
    if not any(_is_read(comparison, measure, side, token) for side, token in telling):
        return f"Dropped: it does not count words such as {_quoted(telling)}."
    links = [link for link in _links(comparison, measure, telling) if link.partner and link.score >= _CLOSE_MATCH]
    if links:
        link = max(links, key=lambda link: link.score)
        return f"Matched: “{link.word}” with “{link.partner}” at {link.score:.2f} ({link.reason})."
    if measure.needs_the_encoder(comparison.pair.settings):
        return f"Outweighed: {_quoted(telling)} moved the vectors too little."
    return f"Outweighed: it saw {_quoted(telling)}, but what the sentences share counted for more."


def _why_it_refused(comparison: Comparison, measure: Measure, verdict: Diff) -> str:
    tokens = [token for difference in verdict.differences for token in _tokens(comparison, difference)]
    if poor := [link for link in _links(comparison, measure, tokens) if link.score < _CLOSE_MATCH]:
        return f"Unmatched: “{poor[0].word}” scored {poor[0].score:.2f} ({poor[0].reason})."
    if "wordnet" in measure.needs or measure.needs_the_encoder(comparison.pair.settings):
        return "The change of wording or order cost more than its threshold allows."
    return "It goes by the words as they are written, so another wording counts against the pair."


def disagreements(comparison: Comparison, verdict: Diff, thresholds: Mapping[str, float]) -> dict[str, list[Measure]]:
    """The measures that go against the verdict, by reason. If it is unsure, or the texts are one, none did."""
    if verdict.verdict == "unsure" or verdict.texts[0] == verdict.texts[1]:
        return {}
    reasons: dict[str, list[Measure]] = {}
    for measure in comparison.measures:
        score = comparison.scores.get(measure.id)
        if score is None or measure.id == "meaning" or comparison.results[measure.id].is_absent:
            continue
        if bool(measure.scale.is_similar(score, thresholds[measure.id])) == verdict.same:
            continue
        if measure.is_a_column:
            reason = "Your own score: its file does not say why."
        elif measure.id == "nli":
            reason = "It asks only whether A implies B. The verdict asks both ways, and checks the values."
        elif verdict.same:
            reason = _why_it_refused(comparison, measure, verdict)
        elif verdict.mattering:
            reason = _why_it_missed(comparison, measure, verdict.mattering[0])
        else:
            reason = "Outweighed: the words that it matched counted for more than all that differs."
        reasons.setdefault(reason, []).append(measure)
    return reasons
