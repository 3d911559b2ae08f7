"""Everything that differs in a pair, and how well its sentences cover each other."""

from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.differences import conflicts, leftovers, reversals
from sentsim_core.differences.alignment import align
from sentsim_core.differences.finding import Finding, finding
from sentsim_core.differences.kinds import HARMLESS
from sentsim_core.differences.leftovers import Leftover
from sentsim_core.differences.linking import ItemLinks, link
from sentsim_core.differences.reading.items import CONTENT, FILLER, NEGATION, PRONOUN, tokens_of
from sentsim_core.differences.reading.reader import readings
from sentsim_core.pair import Pair, once_per_pair


class Survey(NamedTuple):
    links: ItemLinks
    findings: Sequence[Finding]
    leftovers: Sequence[Leftover]
    coverage: float
    changes: int
    """How many words were replaced, added or dropped, outside the longest such stretch."""

    @property
    def word_links(self) -> list[tuple[int, int]]:
        """The positions of tokens that stand for each other. The rules' links of single words overrule the vectors'."""
        by_rules = [
            (link.a[0].start, link.b[0].start)
            for link in self.links.all
            if link.kind and len(tokens_of(link.a)) == len(tokens_of(link.b)) == 1 and link.a[0].sort in CONTENT
        ]
        in_a, in_b = {a for a, _ in by_rules}, {b for _, b in by_rules}
        return sorted(by_rules + [(a, b) for a, b in self.links.alignment.links if a not in in_a and b not in in_b])


def _coverage(links: ItemLinks) -> float:
    """A linked word is covered wholly, and another as far as its closest word is like it."""
    shares = [
        1.0 if one in links.of else max(0.0, float(links.alignment.best_cosines[side][one.start]))
        for side, reading in enumerate(links.readings)
        for one in reading.of_sort(*CONTENT) or reading.items
    ]
    return sum(shares) / len(shares)


@once_per_pair
def survey(pair: Pair) -> Survey:
    """Each step links the items that it accounts for, so the next sees only what is left."""
    links = link(readings(pair), align(pair))
    coverage = _coverage(links)
    free = [one for side in (0, 1) for one in links.free(side) if one.sort not in (FILLER, NEGATION, PRONOUN)]
    findings = [finding(one.kind, one.a, one.b, 0.0) for one in links.all if one.kind in HARMLESS]
    findings += reversals.find(links)
    findings += conflicts.values(links)
    findings += conflicts.levels(links)
    findings += conflicts.tense(links)
    left = list(leftovers.find(links))
    longest = max((len(one.a + one.b) for one in left), default=0)
    return Survey(links, findings + [one.weighed() for one in left], left, coverage, len(free) - longest)
