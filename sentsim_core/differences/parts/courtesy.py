"""Greetings, apologies, offers of help and empty lead-ins, which claim nothing. See `scripts/fit_courtesy.py`."""

import json
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from sentsim_core.models.encoder import MINILM
from sentsim_core.models.protocol import Embeddings
from sentsim_core.storage import paths
from sentsim_core.text.tagger import tag_all
from sentsim_core.text.tags import FINITE_TAGS

_SHORT, _LONGEST = 4, 160
"""In words, and in characters."""
_PERSONAL = re.compile(r"[!?]|\b(?:I|me|we|us|your?|here|thanks|sorry)\b", re.IGNORECASE)
_DENIAL_OR_FIGURE = re.compile(
    r"\d|\b(?:no|not|never|cannot)\b(?! (?:problem|worries|worry|hesitate))|n['’]t\b(?! (?:worry|hesitate))",
    re.IGNORECASE,
)
_CUES = tuple(map(re.compile, (r"!$", r"\?$", r"\b(?:I|me)\b", r"\b[Yy]ou\b", "")))
_CLAUSE_END = re.compile(r"(?<=[,;:?—]) *")
_CLAUSE = 3
"""In words."""


@cache
def _weights() -> Embeddings:
    return np.array(json.loads(paths.data_file("profiles", "courtesy.json").read_bytes())["weights"], np.float32)


def _is_about_a_thing(sentence: str) -> bool:
    """Whether a noun is the subject of its first finite verb. A courtesy is about the speaker or the reader."""
    (tagged,) = tag_all([sentence])
    tokens = [token for token in tagged.tokens if token.pos != "r"]
    subject = next((before for before, token in pairwise(tokens) if token.tag in (*FINITE_TAGS, "MD")), None)
    return subject is not None and subject.pos == "n"


def may_be_one(sentence: str) -> bool:
    """Whether a sentence may be a courtesy: it is short or speaks to someone, and states nothing of a thing."""
    is_personal = len(sentence.split()) <= _SHORT or _PERSONAL.search(sentence)
    is_light = len(sentence) <= _LONGEST and bool(is_personal) and not _DENIAL_OR_FIGURE.search(sentence)
    return is_light and not _is_about_a_thing(sentence)


def features(sentence: str) -> Embeddings:
    """For a logistic model: a row for the sentence, and one for its last clause. Both must be a courtesy."""
    clause = _CLAUSE_END.split(sentence.rstrip("?:"))[-1]
    cues = [bool(cue.search(sentence)) / 3 for cue in _CUES]
    encodings = MINILM.encode([sentence, clause if len(clause.split()) >= _CLAUSE else sentence])
    return np.array([[*encoding.vector, *cues] for encoding in encodings], np.float32)


def among(sentences: Sequence[str]) -> set[str]:
    asked = list(filter(may_be_one, dict.fromkeys(sentences)))
    MINILM.encode(asked)
    return {sentence for sentence in asked if (features(sentence) @ _weights()).min() > 0}
