"""The spaCy adapter: tokens and tags, in batches, safe under threads."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from cachetools import LRUCache

from sentsim_core.once import Once
from sentsim_core.resources import spacy_model
from sentsim_core.text.cleaning import Cleaned, clean, has_word
from sentsim_core.text.sentence import Piece, Sentence, build
from sentsim_core.text.tags import FINITE_TAGS, TAG_NAMES

BATCH = 32
REPAIR_PROBABILITY = 0.02
_REMEMBERED_CHARACTERS = 1_000_000


def _load() -> Any:
    from thinc.api import NumpyOps

    nlp: Any = spacy_model.load(["tok2vec", "tagger"])
    nlp.tokenizer.max_cache_size = 100_000
    # NumPy's matrix product gives the same tags as spaCy's own, in half the time.
    operations = NumpyOps(use_blis=False)
    for layer in nlp.get_pipe("tok2vec").model.walk():
        layer.ops = operations
    return nlp


pipeline = Once(_load)
_lock = threading.Lock()


_recent: LRUCache[str, Sentence] = LRUCache(_REMEMBERED_CHARACTERS, lambda sentence: len(sentence.text))
"""The sentences tagged last, so that new settings or another measure need no second tagging."""
_recent_lock = threading.Lock()


def _word(token: str) -> str:
    word = token.lower()
    return "not" if word == "n't" else word


@lru_cache(maxsize=100_000)
def _split(run: str) -> tuple[str, ...]:
    tokenizer = pipeline().tokenizer
    word = run.removesuffix(",")
    if word.isalpha() and word not in tokenizer.rules:
        return (word.lower(),)
    with _lock:
        return tuple(_word(token.text) for token in tokenizer(run) if has_word(token.text))


def split_words(text: str) -> list[str]:
    """The words that tagging would give, at a small part of the cost: spaCy splits each run between spaces alone."""
    return [word for run in clean(text).plain.split() for word in _split(run)]


def _verb_repair(
    words: Sequence[str], tags: Sequence[str], logits: Any, labels: Sequence[str]
) -> tuple[int, str] | None:
    """The position and tag of the likeliest verb, in a punctuated sentence that was given no finite one."""
    if words[-1][-1] not in ".!?\"'”)" or any(tag in FINITE_TAGS or tag == "MD" for tag in tags):
        return None
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    finite = odds[:, [labels.index(tag) for tag in FINITE_TAGS]] / odds.sum(axis=1, keepdims=True)
    after_subject = [at for at in range(1, len(tags)) if tags[at - 1].startswith("NN") or tags[at - 1] == "PRP"]
    best = max((at for at in after_subject if has_word(words[at])), key=lambda at: finite[at].sum(), default=None)
    if best is None or finite[best].sum() < REPAIR_PROBABILITY:
        return None
    return best, FINITE_TAGS[int(finite[best].argmax())]


def _sentence(cleaned: Cleaned, tokens: Sequence[tuple[str, int]], logits: Any, labels: Sequence[str]) -> Sentence:
    shown, _, offsets, lowered = cleaned
    pieces = [
        Piece(shown[offsets[at] : offsets[at + len(text) - 1] + 1], _word(text), offsets[at]) for text, at in tokens
    ]
    tags = [labels[best] for best in logits.argmax(axis=1).tolist()]
    notes = ["It is all in capitals, so it was lower-cased before tagging."] if lowered else []
    if repair := _verb_repair([piece.word for piece in pieces], tags, logits, labels):
        at, tag = repair
        notes.append(
            f"The tagger found no main verb, so “{pieces[at].text}” was re-tagged from "
            f"{TAG_NAMES.get(tags[at], 'symbol')} to verb. If that is wrong, change its tag."
        )
        tags[at] = tag
    return build(shown, pieces, tags, notes)


def tag_afresh(texts: Sequence[str]) -> list[Sentence]:
    """Tag one batch of sentences, each with at least one word."""
    nlp = pipeline()
    cleaned = [clean(text) for text in texts]
    tagger = nlp.get_pipe("tagger")
    with _lock:
        docs = list(nlp.get_pipe("tok2vec").pipe([nlp.make_doc(one.plain) for one in cleaned]))
        logits = tagger.model.predict(docs)
        tokens = [[(token.text, token.idx) for token in doc] for doc in docs]
    labels = tagger.labels
    return [_sentence(*parts, labels) for parts in zip(cleaned, tokens, logits, strict=True)]


def tag_all(texts: Sequence[str]) -> list[Sentence]:
    """Tag any number of sentences, each distinct one once."""
    with _recent_lock:
        tagged = {text: _recent[text] for text in texts if text in _recent}
    new = [text for text in dict.fromkeys(texts) if text not in tagged]
    for start in range(0, len(new), BATCH):
        batch = new[start : start + BATCH]
        tagged.update(zip(batch, tag_afresh(batch), strict=True))
    with _recent_lock:
        _recent.update((text, tagged[text]) for text in new)
    return [tagged[text] for text in texts]
