"""What the rules find in a pair, with no entailment model: which items agree, and which conflict."""

from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.differences import conflicts, reversals
from sentsim_core.differences.alignment import align
from sentsim_core.differences.exact.items import CONTENT, FILLER, NEGATION, PRONOUN, tokens_of
from sentsim_core.differences.exact.reader import readings
from sentsim_core.differences.finding import Finding, finding
from sentsim_core.differences.kinds import HARMLESS
from sentsim_core.differences.linking import SAME, ItemLinks, link
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text.sentence import Token


class RuleFindings(NamedTuple):
    links: ItemLinks
    harmless: Sequence[Finding]
    conflicts: Sequence[Finding]
    coverage: float
    """How well the content of each sentence is matched in the other, from 0 to 1."""
    unlinked: int
    """How many items of both sentences nothing accounts for, not even a conflict."""
    agreeing: tuple[frozenset[Token], frozenset[Token]]
    """Of each side, the tokens that say what something on the other side says."""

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
        1.0 if item in links.of else max(0.0, float(links.alignment.best_cosines[side][item.start]))
        for side, reading in enumerate(links.readings)
        for item in reading.of_sort(*CONTENT) or reading.items
    ]
    return sum(shares) / len(shares)


def _is_a_pronoun_in_its_place(conflict: Finding) -> bool:
    """The same words in the same order have not changed roles if one is a pronoun, which may stand for the other."""
    in_a, in_b = ([token.word for token in side] for side in conflict.sides)
    return conflict.kind == "roles" and in_a == in_b and any(token.word in ("it", "i", "them") for token in conflict.a)


@once_per_pair
def apply_rules(pair: Pair) -> RuleFindings:
    """What the rules find. Each links the items that it accounts for, so the next sees only what is left."""
    links = link(readings(pair), align(pair))
    coverage = _coverage(links)
    findings = [finding(one.kind, one.a, one.b) for one in links.all if one.kind in HARMLESS]
    for rule in (reversals.find, conflicts.values, conflicts.levels, conflicts.tense):
        findings += rule(links)
    # A speed is two items, a distance and a rate, in the same words.
    findings = [one for one in dict.fromkeys(findings) if not _is_a_pronoun_in_its_place(one)]
    unlinked = sum(one.sort not in (FILLER, NEGATION, PRONOUN) for side in (0, 1) for one in links.free(side))
    harmless = [one for one in findings if one.kind in HARMLESS]
    agreed = [finding(one.kind, one.a, one.b) for one in links.all if one.kind == SAME] + harmless
    in_a, in_b = (frozenset(token for one in agreed for token in one.sides[side]) for side in (0, 1))
    return RuleFindings(
        links, harmless, [one for one in findings if one not in harmless], coverage, unlinked, (in_a, in_b)
    )
