"""spaCy's whole pipeline, with its parser and entities. Only the what-if edits need it, so it loads on first use."""

import threading
from collections.abc import Sequence
from typing import Any

from sentsim_core.resources import spacy_model
from sentsim_core.storage.once import Once
from sentsim_core.text import repairs
from sentsim_core.text.cleaning import clean

_pipeline = Once(lambda: spacy_model.load(["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]))
_lock = threading.Lock()


def _mended(doc: Any) -> Any:
    if repairs.is_a_bare_statement([token.lower_ for token in doc], [token.tag_ for token in doc]):
        for token, tag, role in zip(doc, repairs.BARE_STATEMENT, ("nsubj", "ROOT", "dobj", "punct"), strict=True):
            token.tag_, token.dep_, token.head = tag, role, doc[1]
        doc[1].lemma_ = doc[1].lower_
    return doc


def parse(texts: Sequence[str]) -> list[Any]:
    nlp = _pipeline()
    with _lock:
        return list(map(_mended, nlp.pipe([clean(text).plain for text in texts])))
