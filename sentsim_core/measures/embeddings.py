"""Measures on the vectors that an encoder gives a sentence's pieces, each of which has read the whole sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from sentsim_core.evidence import Alignment, Evidence, Link, Note, Result
from sentsim_core.measures import shares
from sentsim_core.measures.calibration import LIST_THRESHOLDS, THRESHOLDS, TYPICAL, equivalent_thresholds
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.explaining import calculation
from sentsim_core.models import named
from sentsim_core.models.encoder import MINILM
from sentsim_core.models.protocol import Encoder, Encoding
from sentsim_core.pair import Pair
from sentsim_core.text.sentence import PUNCTUATION, Sentence, Token

NAMED = "embedding:"
"""With a model's name or folder after it, this names a measure."""
_OUR_MODEL = ("", "sentence-transformers/all-MiniLM-L6-v2", "Xenova/all-MiniLM-L6-v2")
_NOT_A_CAUSE = Note(
    "The shares add up to the score, but are no causes: each word's vector has read the whole sentence. "
    "Leaving a word out shows cause."
)
_NO_SHARES = Note("This model does not average its pieces' vectors, so its score cannot be split among the words.")


def _encodings(pair: Pair, encoder: Encoder | None) -> list[Encoding]:
    """By default, from the pair's own encoder."""
    return (encoder or pair.encoder).encode(pair.texts)


def warm(pairs: Sequence[Pair], encoder: Encoder | None = None) -> None:
    if pairs:
        (encoder or pairs[0].encoder).encode([text for pair in pairs for text in pair.texts])


def cut(pair: Pair, encoder: Encoder | None = None) -> str:
    unread = {side: (encoder or pair.encoder).unread(text) for side, text in zip("AB", pair.texts, strict=True)}
    ends = [f"the last {count:,} characters of {side}" for side, count in unread.items() if count]
    return f"The model's length is limited, so it did not read {' or '.join(ends)}." if ends else ""


def with_the_encoder(measure: Measure) -> Measure:
    """The measure, set to encode its pairs first. It is for another family that reads the encodings."""
    return replace(measure, needs=(*measure.needs, "encoder"), warm=warm, cut=cut)


def tokens_of(sentence: Sentence, encoding: Encoding) -> list[Token | None]:
    """The token that each piece is part of. A special one is part of none."""
    # Some tokenizers count the space before a word as its first character, so this goes by the last.
    return [sentence.token_at(end - 1) if end > start else None for start, end in encoding.stretches]


def _by_word(sentence: Sentence, encoding: Encoding) -> shares.Parts:
    tokens = tokens_of(sentence, encoding)
    words = list(dict.fromkeys(token for token in tokens if token and token.dropped != PUNCTUATION))
    row_of: dict[Token | None, int] = {word: row for row, word in enumerate(words)}
    vectors = np.zeros((len(words) + 1, encoding.pieces.shape[1]))
    np.add.at(vectors, [row_of.get(token, len(words)) for token in tokens], encoding.pieces)
    return shares.Parts(words, vectors)


def embedding(pair: Pair, encoder: Encoder | None = None) -> Result:
    a, b = _encodings(pair, encoder)
    vector_a, vector_b = a.vector.astype(float), b.vector.astype(float)
    cosine = float(vector_a @ vector_b / (np.linalg.norm(vector_a) * np.linalg.norm(vector_b)))

    def evidence() -> Iterator[Evidence]:
        meaning = f"of the two sentences' vectors of {len(a.vector)} numbers"
        yield calculation("min(1, max(0, cosine))", cosine=(cosine, meaning))
        if a.is_mean_pooled and b.is_mean_pooled:
            yield from shares.of_the_cosine(_by_word(pair.a, a), _by_word(pair.b, b))
            yield _NOT_A_CAUSE
        else:
            yield _NO_SHARES

    return Result(min(1.0, max(0.0, cosine)), evidence)


def _best_matches(pair: Pair, side: int, cosines: shares.Floats, weight: float) -> Iterator[Link]:
    """A link for each word: the mean of its pieces' best cosines, and the word that its best piece found."""
    mine, theirs = (tokens_of(pair.sides[one], _encodings(pair, None)[one]) for one in (side, 1 - side))
    pieces_of: dict[Token, list[int]] = {}
    for piece, token in enumerate(mine):
        if token:
            pieces_of.setdefault(token, []).append(piece)
    for token, pieces in pieces_of.items():
        partner = theirs[int(cosines[pieces].max(axis=0).argmax())]
        position, word = (partner.position, partner.word) if partner else (None, None)
        reason = "its closest piece in the other sentence" if partner else "its closest piece is a special token"
        if len(pieces) > 1:
            reason = f"the mean over its {len(pieces)} pieces"
        score = float(cosines[pieces].max(axis=1).mean())
        yield Link(side, token.position, token.word, position, word, score, weight * len(pieces), reason)


def bertscore(pair: Pair) -> Result:
    a, b = _encodings(pair, None)
    unit_a, unit_b = (one.pieces / np.linalg.norm(one.pieces.astype(float), axis=1, keepdims=True) for one in (a, b))
    cosines = unit_a @ unit_b.T
    # A special token may be matched, and has no weight of its own.
    counted_a, counted_b = ([end > start for start, end in one.stretches] for one in (a, b))
    if not (any(counted_a) and any(counted_b)):
        return Result(0.0, [calculation("0")])
    recall = float(cosines.max(axis=1)[counted_a].mean())
    precision = float(cosines.max(axis=0)[counted_b].mean())
    if min(precision, recall) <= 0:
        return Result(0.0, [calculation("0")])

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "2 * precision * recall / (precision + recall)",
            precision=(precision, "the mean of the best cosine of each piece of B"),
            recall=(recall, "the same for A"),
        )
        of_a = _best_matches(pair, 0, cosines, precision / (precision + recall) / sum(counted_a))
        of_b = _best_matches(pair, 1, cosines.T, recall / (precision + recall) / sum(counted_b))
        yield Alignment("Each word's best match, in context", (*of_a, *of_b))

    return Result(2 * precision * recall / (precision + recall), evidence)


_measure = partial(
    Measure, family="Vectors", reads="text", symmetric=True, needs=("encoder",), uses_tags=False, warm=warm, cut=cut
)
BERTSCORE = _measure(
    id="bertscore",
    title="BERTScore on MiniLM",
    summary="Matches each piece of a word to the closest in the other sentence, by vectors that depend on context.",
    formula="the F1 of greedy matching on MiniLM's last layer, with no IDF or rescaling; published figures use RoBERTa",
    citation="Zhang, Kishore, Wu, Weinberger and Artzi 2020",
    function=bertscore,
    threshold=THRESHOLDS["bertscore"],
    typical=TYPICAL["bertscore"],
    when_zero="One sentence's pieces point away from all of the other's.",
)
EMBEDDING = _measure(
    id="embedding",
    title="Sentence embedding",
    summary="A neural network turns each sentence into a vector, and the score is their cosine.",
    formula="max(0, cos(vector of A, vector of B))",
    citation=MINILM.name,
    function=embedding,
    is_opaque=True,
    typical=TYPICAL["embedding"],
    when_zero="The two vectors point apart.",
)


def _calibrated(measure: Measure, encoder: Encoder) -> Measure:
    """Each model has a range of cosines of its own: E5 scores even unrelated sentences above 0.7."""
    for_pairs, for_lists = equivalent_thresholds(encoder, (EMBEDDING.threshold, LIST_THRESHOLDS[EMBEDDING.id]))
    return replace(measure, version=encoder.name, threshold=for_pairs, list_threshold=for_lists)


def _on(model: str, **naming: Any) -> Measure:
    encoder = named.encoder(model)
    measure = replace(
        EMBEDDING,
        citation=Path(model).name,
        function=partial(embedding, encoder=encoder),
        warm=partial(warm, encoder=encoder),
        cut=partial(cut, encoder=encoder),
        needs=("extra",),
        version=model,
        typical={},
        **naming,
    )
    return replace(measure, load=partial(_calibrated, measure, encoder))


def first(model: str) -> Measure:
    """`embedding`, on our own model or on the one that the user named."""
    return EMBEDDING if model in _OUR_MODEL else _on(model, flags=(f"--embedding-model={model}",))


def another(model: str, beside: Mapping[str, Measure]) -> Measure:
    """A further embedding measure. It is called by as much of the model's name as tells it from those `beside` it."""
    parts, file = Path(model).parts, f"{NAMED}{model}"
    titles = ["/".join(parts[-count:]) for count in range(1, len(parts) + 1)]
    titles += [f"{model} {number}" for number in range(2, len(beside) + 3)]
    ids = {title: "embedding_" + re.sub(r"\W", "_", title.lower()) for title in titles}
    title = next(title for title, name in ids.items() if name not in beside or beside[name].file == file)
    return _on(model, id=ids[title], title=title, file=file)
