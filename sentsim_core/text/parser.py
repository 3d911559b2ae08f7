"""spaCy's whole pipeline, with its parser and entities. Only the what-if edits need it, so it loads on first use."""

import threading
from collections.abc import Sequence
from typing import Any

from sentsim_core.once import Once
from sentsim_core.resources import spacy_model
from sentsim_core.text.cleaning import clean

_pipeline = Once(lambda: spacy_model.load(["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]))
_lock = threading.Lock()


def parse(texts: Sequence[str]) -> list[Any]:
    nlp = _pipeline()
    with _lock:
        return list(nlp.pipe([clean(text).plain for text in texts]))
