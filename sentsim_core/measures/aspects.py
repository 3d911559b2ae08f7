"""The 2009 paper: objects, properties and behaviors, and their weighted sum."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from sentsim_core.evidence import Evidence, Note, Result, Span, Spans
from sentsim_core.measures.definition import PAPER_2009, Measure
from sentsim_core.measures.explaining import as_part, calculation
from sentsim_core.measures.match_scores import semantic_cosine
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import ASPECTS

_WHICH = {
    "objects": "objects (nouns in a noun phrase)",
    "properties": "properties (adjectives or adverbs inside a noun phrase, as in “hot soup”)",
    "behaviors": "behaviors (verbs in a verb phrase)",
}


def _phrases(pair: Pair, names: Sequence[str]) -> Spans:
    spans = []
    for side, sentence in enumerate(pair.sides):
        spans += [Span(side, phrase.start, phrase.end, phrase.kind) for phrase in sentence.chunks]
        spans += [Span(side, t.position, t.position + 1, name) for name in names for t in sentence.aspects[name]]
    return Spans("Phrases", tuple(spans))


def _cosine(pair: Pair, words: str, title: str) -> Result:
    theta = pair.settings.theta
    matching = pair.matching(words, pair.word_similarity("liu"))
    return semantic_cosine(pair, matching, name=title, counts=lambda similarity: similarity > theta)


@once_per_pair
def _similarity(pair: Pair, name: str) -> Result:
    a, b = pair.a.aspects[name], pair.b.aspects[name]
    if a and b:
        return _cosine(pair, name, name.capitalize())
    lacking = "Neither sentence has any"
    if a or b:
        lacking = f"Sentence {'B' if a else 'A'} has no"
    return Result(0.0, lambda: [calculation("0"), Note(f"{lacking} {_WHICH[name]}, so that aspect scores 0.")])


def aspect(name: str, pair: Pair) -> Result:
    result = _similarity(pair, name)
    return Result(result.score, lambda: [result.evidence[0], _phrases(pair, [name]), *result.evidence[1:]])


def aspects(pair: Pair) -> Result:
    weights = dict(zip(ASPECTS, pair.settings.weights, strict=True))
    if pair.settings.preset == "standard":
        weights = {name: weight for name, weight in weights.items() if pair.a.aspects[name] or pair.b.aspects[name]}
    if not weights:
        result = _cosine(pair, "content", "Semantic")
        note = Note("Neither sentence has a noun or verb phrase, so their content words are compared as one aspect.")
        return Result(result.score, lambda: [*result.evidence, note])
    total = math.fsum(weights.values())
    if total == 0:
        absent = " or ".join(name for name in ASPECTS if name not in weights)
        note = Note(f"There is nothing to score: neither sentence has any {absent}, and the rest have a weight of 0.")
        return Result(0.0, [calculation("0"), note])
    shares = {name: weight / total for name, weight in weights.items()}
    results = {name: _similarity(pair, name) for name in shares}
    score = math.fsum([shares[name] * results[name].score for name in shares])

    def evidence() -> Iterator[Evidence]:
        letters = dict(zip(ASPECTS, "abc", strict=True))
        terms = {}
        for name, share in shares.items():
            rescaled = "" if math.isclose(total, 1) else f", rescaled from {weights[name]:g}"
            terms[letters[name]] = (share, f"the weight of the {name}{rescaled}")
            terms[name] = (results[name].score, f"the cosine of the {name} vectors")
        yield calculation(" + ".join(f"{letters[name]} * {name}" for name in shares), **terms)
        yield _phrases(pair, list(ASPECTS))
        for name in ASPECTS:
            if name in shares:
                yield from as_part(results[name].evidence, shares[name])
            else:
                lacking = f"Neither sentence has any {_WHICH[name]}"
                yield Note(f"{lacking}, so that aspect is left out and the weights are rescaled.")

    return Result(score, evidence)


_measure = partial(
    Measure,
    family="Aspects",
    citation=PAPER_2009,
    symmetric=True,
    reads="phrases",
    needs=("wordnet",),
    when_zero="One sentence has no such words, or none of them matches above θ.",
)
_VECTORS = "cos of semantic vectors over {}, with Liu's word similarity; entries of θ or less are 0"
MEASURES = (
    _measure(
        id="objects",
        title="Objects",
        summary="Are the sentences about the same things? Compares the nouns in their noun phrases.",
        formula=_VECTORS.format("the nouns in noun phrases"),
        function=partial(aspect, "objects"),
    ),
    _measure(
        id="properties",
        title="Properties",
        summary="Are the things described alike? Compares the adjectives and adverbs in the noun phrases.",
        formula=_VECTORS.format("the adjectives and adverbs in noun phrases"),
        function=partial(aspect, "properties"),
    ),
    _measure(
        id="behaviors",
        title="Behaviors",
        summary="Does the same happen? Compares the verbs in the verb phrases.",
        formula=_VECTORS.format("the verbs in verb phrases"),
        function=partial(aspect, "behaviors"),
    ),
    _measure(
        id="aspects",
        title="Aspects overall",
        summary="A weighted sum of how alike the objects, their properties and their behaviors are.",
        formula="a · objects + b · properties + c · behaviors",
        function=aspects,
        threshold=0.4,
        needs=("wordnet", "preset"),
        when_zero="No aspect with a weight scores above 0.",
    ),
)
