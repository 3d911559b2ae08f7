"""The one main cause of a false positive, and what hid the likeness in a false negative."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from sentsim_core.datasets.dataset import Example
from sentsim_core.differences.digest import Digest
from sentsim_core.differences.kinds import KINDS, MATTERING
from sentsim_core.differences.relation import CLOSE, SAME, SAYS_MORE
from sentsim_core.differences.result import Difference
from sentsim_core.storage.notes import CAUSE_TAG, Mark
from sentsim_core.text.tagger import split_words

_STEM = 4
_CLAUSE, _SURPLUS = 3, 2
"""In words: an added clause, and how much longer one of two stretches is if it says more."""
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_OF_VALUES = ("quantity", "time", "name")


class Description(NamedTuple):
    title: str
    about: str


DIFFERENCES = {
    "a_says_more": Description("A says more", "A has a fact that B lacks."),
    "b_says_more": Description("B says more", "B has a fact that A lacks."),
    "each_adds": Description("Each adds something", "Each has a fact that the other lacks."),
    **{kind: Description(KINDS[kind].title, KINDS[kind].about) for kind in MATTERING if kind != "extra"},
    "unrelated": Description("Unrelated", "They have next to nothing in common."),
    "none": Description("No difference found", "The verdict finds none, so the label is worth a second look."),
}
"""The causes of a false positive."""
DISGUISES = {
    "synonyms": Description("Other words", "The same is said in other words."),
    "order": Description("Another order", "The same words stand in another order."),
    "form": Description("Another form", "Words are inflected, spelled or written in another way."),
    "length": Description("Length", "One sentence has many more words."),
    "identical": Description("Nothing found", "The words are the same, in the same order."),
}
"""The causes of a false negative."""
CAUSES = DISGUISES | DIFFERENCES


class Cause(NamedTuple):
    name: str
    words: str = ""
    is_corrected: bool = False


def _words(one: Difference) -> str:
    return " ↔ ".join(filter(None, (one.a, one.b)))


def _size(one: Difference) -> int:
    return len(one.a_positions + one.b_positions)


def _is_often_slight(one: Difference) -> bool:
    """Beside an added clause, such a conflict is seldom the one that people mark: "Friday" may be "today"."""
    is_between_figures = _FIGURE.search(one.a) and _FIGURE.search(one.b)
    return one.kind in ("name", "force", "roles") or (one.kind == "time" and not is_between_figures)


def _other_figures(found: Sequence[Difference]) -> str:
    """The figures of each side, if both have some that the other lacks."""
    in_a, in_b = (_FIGURE.findall(" ".join(side)) for side in zip(*((one.a, one.b) for one in found), strict=True))
    only_a, only_b = [one for one in in_a if one not in in_b], [one for one in in_b if one not in in_a]
    return f"{', '.join(only_a)} ↔ {', '.join(only_b)}" if only_a and only_b else ""


def difference_in(digest: Digest) -> Cause:
    """A conflict, or else the longest stretch that differs."""
    if digest.unrelated:
        return Cause("unrelated")
    found = digest.mattering
    if digest.relation == SAME or not found:
        return Cause("none")
    longest = max(found, key=_size)
    if digest.relation in SAYS_MORE:
        return Cause(digest.relation, _words(longest))
    conflicts = [one for one in found if one.kind not in ("extra", "other")]
    values = [one for one in conflicts if one.kind in _OF_VALUES]
    additions = [one for one in found if one.kind == "extra" or (one in values and not (one.a and one.b))]
    has_a_clause = any(_size(one) >= _CLAUSE for one in additions)
    telling = (one for one in conflicts if one not in additions and not (has_a_clause and _is_often_slight(one)))
    if conflict := next(telling, None):
        return Cause(conflict.kind, _words(conflict))
    if figures := _other_figures(found):
        return Cause("quantity", figures)
    if not additions:
        surplus = len(longest.a_positions) - len(longest.b_positions)
        return Cause(SAYS_MORE[surplus < 0] if abs(surplus) >= _SURPLUS else "other", _words(longest))
    sides = {int(not one.a) for one in additions}
    return Cause("each_adds" if len(sides) > 1 else SAYS_MORE[sides.pop()], _words(max(additions, key=_size)))


def unimplied_in(a: str, b: str, digest: Digest) -> Cause:
    """Why A does not imply B. What only A says is no cause."""
    if digest.relation in (SAME, SAYS_MORE[0]):
        return Cause("none")
    cause = difference_in(digest._replace(differences=tuple(one for one in digest.differences if one.b)))
    if cause.name == SAYS_MORE[0]:  # B has other words in that place, though fewer.
        return cause._replace(name="other")
    if cause.name == "none" and digest.relation != CLOSE:
        # B makes a claim of its own, mostly out of A's words, so none of them is marked.
        stems = {word[:_STEM] for word in split_words(a)}
        return Cause(SAYS_MORE[1], " ".join(word for word in split_words(b) if word[:_STEM] not in stems))
    return cause


def cause_of(example: Example, digest: Digest, *, directed: bool) -> Cause:
    """The cause that the pair has as a false positive. With `directed` labels, A is to imply B."""
    return unimplied_in(example.a, example.b, digest) if directed else difference_in(digest)


def disguise_of(a: str, b: str, digest: Digest) -> Cause:
    """That which accounts for the most words."""
    in_a, in_b = split_words(a), split_words(b)
    only = [Counter(in_a) - Counter(in_b), Counter(in_b) - Counter(in_a)]
    stems = {word[:_STEM] for word in only[0]} & {word[:_STEM] for word in only[1]}
    written = {word for one in digest.differences if one.kind == "form" for word in split_words(f"{one.a} {one.b}")}
    forms = [word for side in only for word in side.elements() if word[:_STEM] in stems or word in written]
    fewer, more = sorted(([word for word in side.elements() if word not in forms] for side in only), key=len)
    moved = len(in_a) - only[0].total() - LCSseq.similarity(in_a, in_b)
    counts = {"synonyms": 2 * len(fewer), "length": len(more) - len(fewer), "form": len(forms), "order": 2 * moved}
    name = max(counts, key=counts.__getitem__)
    rewording = next((_words(one) for one in digest.differences if one.a and one.b and one.kind != "form"), "")
    words = {"synonyms": rewording, "length": " ".join(more), "form": " ".join(forms), "order": ""}
    return Cause(name, words[name]) if counts[name] else Cause("identical")


def tag_for(cause: str) -> str:
    """A correction is kept as a tag, so it is exported and merged with the user's other notes."""
    return f"{CAUSE_TAG}{cause}"


def is_a_correction(tag: str) -> bool:
    return tag.startswith(CAUSE_TAG) and tag.removeprefix(CAUSE_TAG) in CAUSES


def correction(mark: Mark, among: dict[str, Description]) -> str:
    """The user's latest, if it is one of these causes."""
    return next((name for tag in reversed(mark.tags) for name in among if tag == tag_for(name)), "")
