"""The spaCy adapter: tokens and tags, in batches, safe under threads."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cachetools import LRUCache

from sentsim_core.resources import spacy_model
from sentsim_core.storage.once import Once
from sentsim_core.text import repairs
from sentsim_core.text.cleaning import Cleaned, clean, has_word
from sentsim_core.text.sentence import Piece, Sentence, build
from sentsim_core.text.spelling import respell, without_title_case
from sentsim_core.text.tags import TAG_NAMES

BATCH = 32
_REMEMBERED_CHARACTERS = 1_000_000


def _load() -> Any:
    from thinc.api import NumpyOps

    nlp: Any = spacy_model.load(["tok2vec", "tagger"])
    nlp.tokenizer.max_cache_size = 100_000
    for word in ("id", "Id", "wed", "Wed"):  # spaCy would take them for "I'd" and "we'd".
        nlp.tokenizer.add_special_case(word, [{"ORTH": word}])
    # spaCy multiplies matrices with BLIS. NumPy's product takes half the time, and gives the same tags.
    operations = NumpyOps(use_blis=False)
    for layer in nlp.get_pipe("tok2vec").model.walk():
        layer.ops = operations
    return nlp


pipeline = Once(_load)
_lock = threading.Lock()


_recent: LRUCache[str, Sentence] = LRUCache(_REMEMBERED_CHARACTERS, lambda sentence: len(sentence.text))
"""The sentences tagged last, so that new settings or another measure need no second tagging."""
_recent_lock = threading.Lock()


@lru_cache(maxsize=100_000)
def _split(run: str) -> tuple[str, ...]:
    tokenizer = pipeline().tokenizer
    word = run.removesuffix(",")
    if word.isalpha() and word not in tokenizer.rules:
        return (word.lower(),)
    with _lock:
        return tuple(token.text.lower() for token in tokenizer(run) if has_word(token.text))


def split_words(text: str) -> list[str]:
    """The words that tagging would give, at a small part of the cost: spaCy splits each run between spaces alone."""
    return [word for run in respell(text).plain.split() for word in _split(run)]


def _sentence(cleaned: Cleaned, tokens: Sequence[tuple[str, int]], logits: Any, labels: Sequence[str]) -> Sentence:
    tags = [labels[best] for best in logits.argmax(axis=1).tolist()]
    pieces = []
    for position, (text, at) in enumerate(tokens):
        start, end = cleaned.offsets[at], cleaned.offsets[at + len(text) - 1] + 1
        word = text.lower()
        if word == "'s" and tags[position] == "VBZ":
            word = "is"
        elif word[0] in "-+±" and repairs.SIGNED_NUMBER.fullmatch(word):
            tags[position] = "CD"
        pieces.append(Piece(cleaned.shown[start:end], word, start))
    notes = list(cleaned.notes)
    words = [piece.word for piece in pieces]
    if repairs.is_a_bare_statement(words, tags):
        tags = list(repairs.BARE_STATEMENT)
        notes.append(
            f"The tagger found no main verb, so “{pieces[1].text}” was taken for it. If that is wrong, change its tag."
        )
    elif repair := repairs.missed_verb(repairs.Tagging(words, tags, logits, labels)):
        position, tag = repair
        was = tags[position]
        tags[position] = tag
        # A verb in another form counts just the same, so that change needs no note.
        if not was.startswith("VB"):
            notes.append(
                f"The tagger found no main verb, so “{pieces[position].text}” was re-tagged from "
                f"{TAG_NAMES.get(was, 'symbol')} to verb. If that is wrong, change its tag."
            )
    return build(cleaned.shown, pieces, tags, notes)


def tag_afresh(texts: Sequence[str]) -> list[Sentence]:
    """Tag one batch of sentences, each with at least one word."""
    nlp = pipeline()
    cleaned = [without_title_case(clean(text), respell(text)) for text in texts]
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
