"""The usual headings, in the form that `plain` gives."""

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
    "label goldlabel labels isduplicate duplicate quality isparaphrase paraphrase similar issimilar same issame match "
    "ismatch entailmentjudgment entailmentlabel entailment gold groundtruth class target"
).split()
CLASS_NAMES = ("labeltext", "labelname")
GRADES = (
    "relatednessscore relatedness similarityscore similarity score scores goldscore grade rating ratings sim".split()
)
GRADES_BY_PEOPLE = "relatednessscore relatedness goldscore grade rating ratings".split()
"""Beside a label, a column with another of those headings is as likely to be a model's score."""
REPLIES = (
    "reference references groundtruth gold expected expectedoutput expectedanswer target answer response output "
    "actualoutput prediction candidate"
).split()
"""What a model answered, and what it should have."""
REFERENCES = (
    "reference references groundtruth groundtruths expectedoutput expectedanswer expected referenceanswer ideal gold "
    "goldanswer target answers"
).split()
CONTEXTS = "retrievedcontexts retrievalcontext contexts context referencecontexts source".split()
"""What an answer was made from. A list of them is one source, in pieces."""
OUTPUTS = "response actualoutput output prediction candidate completion answer summary".split()
"""Beside one of the others, an "answer" or a "summary" is the right one, and not the model's."""
QUESTIONS = "userinput input question query prompt".split()
IDS = "id idx index pairid rowid uid uuid key".split()
TEXTS = "text question query sentence utterance title subject message summary description".split()
"""Of a list."""
ANSWERS = "intent category answer label class response".split()
_OTHERS = "original rewrite reference candidate source prompt cached faq input output name comment ticket".split()
KNOWN = frozenset((*LABELS, *GRADES, *IDS, *TEXTS, *ANSWERS, *_OTHERS, *(f"{name}s" for name in TEXTS)))


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading[:200]).casefold())


def sentence_columns(headings: Sequence[str]) -> tuple[int, int] | None:
    names = [plain(heading) for heading in headings]
    wanted = set(names)
    return next(((names.index(a), names.index(b)) for a, b in _SENTENCES if a in wanted and b in wanted), None)
