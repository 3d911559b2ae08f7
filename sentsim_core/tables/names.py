"""The usual headings of sentence and label columns."""

import re
import unicodedata
from collections.abc import Sequence

_STEMS = ("sentence", "sent", "text", "question", "string", "phrase", "query", "word", "title", "q", "s", "t")
_SIDES = (("1", "2"), ("a", "b"), ("one", "two"), ("first", "second"), ("left", "right"), ("source", "target"))
_SENTENCES = (
    *((stem + x, stem + y) for stem in _STEMS for x, y in _SIDES),
    *((x + stem, y + stem) for stem in _STEMS[:-3] for x, y in _SIDES),
    *(("premise", "hypothesis"), ("text", "hypothesis"), ("original", "paraphrase"), ("reference", "candidate")),
    *(("source", "target"), ("src", "tgt"), ("left", "right"), ("first", "second"), ("a", "b"), ("t", "h")),
)
LABELS = (
    *("label", "goldlabel", "labels", "isduplicate", "duplicate", "quality", "isparaphrase", "paraphrase", "similar"),
    *("issimilar", "same", "match", "ismatch", "entailmentjudgment", "entailmentlabel", "entailment", "gold", "class"),
    "target",
)
IDS = ("id", "idx", "index", "pairid", "rowid", "uid", "uuid", "key")
GRADES = (
    "relatednessscore",
    "relatedness",
    "similarityscore",
    "similarity",
    "score",
    "goldscore",
    "grade",
    "rating",
    "sim",
)


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading[:200]).casefold())


def sentence_columns(headings: Sequence[str]) -> tuple[int, int] | None:
    names = [plain(heading) for heading in headings]
    found = set(names)
    return next(((names.index(a), names.index(b)) for a, b in _SENTENCES if a in found and b in found), None)
