"""What hid the likeness in a false negative. It goes by the words, and needs no model."""

from collections import Counter

from rapidfuzz.distance import LCSseq

from sentsim_core.diagnosis.causes import Cause
from sentsim_core.diagnosis.differing import stretch
from sentsim_core.differences import marks
from sentsim_core.differences.exact.items import QUANTITY, TIME
from sentsim_core.differences.exact.reader import readings
from sentsim_core.pair import Pair

_STEM = 4


def _of_equal_values(pair: Pair) -> set[str]:
    """The words of amounts and times that both sides have, as "2 kg" and "2000 g"."""
    in_a, in_b = (reading.of_sort(QUANTITY, TIME) for reading in readings(pair))
    return {token.word for a in in_a for b in in_b if a.agrees_with(b) for token in a.tokens + b.tokens}


def disguise_in(pair: Pair) -> Cause:
    """The cause of a false negative: the kind of rewording that accounts for the most words."""
    in_a, in_b = ([token.word for token in sentence.words] for sentence in pair.sides)
    only = [Counter(in_a) - Counter(in_b), Counter(in_b) - Counter(in_a)]
    stems = {word[:_STEM] for word in only[0]} & {word[:_STEM] for word in only[1]}
    values = _of_equal_values(pair)
    forms = [word for side in only for word in side.elements() if word[:_STEM] in stems or word in values]
    fewer, more = sorted(([word for word in side.elements() if word not in forms] for side in only), key=len)
    moved = len(in_a) - only[0].total() - LCSseq.similarity(in_a, in_b)
    counts = {"synonyms": 2 * len(fewer), "length": len(more) - len(fewer), "form": len(forms), "order": 2 * moved}
    name = max(counts, key=counts.__getitem__) if any(counts.values()) else "identical"
    telling = {"synonyms": fewer + more, "length": more, "form": forms}.get(name, [])
    blamed = [
        (stretch(pair.a, [token.position for token in a]), stretch(pair.b, [token.position for token in b]))
        for a, b in marks.edits(*pair.sides)
        if name == "order" or any(token.word in telling for token in a + b)
    ]
    return Cause(name, (pair.a.text, pair.b.text), tuple(blamed))
