"""Slight changes that the entailment model tends to overlook. Where it says "same" of one, the pair is only close."""

from sentsim_core.differences import marks
from sentsim_core.differences.exact.items import QUANTITY, TIME, WORD, Item
from sentsim_core.differences.linking import AFTER, SAME, ItemLinks, is_light, share_a_neighbour
from sentsim_core.differences.rules import RuleFindings
from sentsim_core.lexicon import relations

_WITH_A_SCOPE = frozenset({"only", "if", "because"})


def replaced_word(found: RuleFindings) -> tuple[str, str] | None:
    """The two words, if all that differs is one word for another, and WordNet does not relate them."""
    links = found.links
    in_a, in_b = links.free(0, WORD), links.free(1, WORD)
    if len(in_a) != 1 or len(in_b) != 1 or not marks.differ_slightly(*(one.sentence for one in links.readings)):
        return None
    both_ways = ((in_a[0].key, in_b[0].key), (in_b[0].key, in_a[0].key))
    tests = (relations.are_near_synonyms, relations.is_a_kind_of, relations.helps_to_define)
    is_related = any(test(*words) for test in tests for words in both_ways)
    return None if is_related or is_light(in_a[0]) or is_light(in_b[0]) else both_ways[0]


def _has_another_preposition(links: ItemLinks) -> bool:
    """Whether just one preposition has changed, before a time or after a verb that it belongs to."""
    a, b = (reading.sentence for reading in links.readings)
    edits = marks.edits(a, b)
    if len(edits) != 1 or any(len(words) != 1 or words[0].tag not in ("IN", "TO", "RP") for words in edits[0]):
        return False
    for reading, (word,) in zip(links.readings, edits[0], strict=True):
        item = reading.item_at[word]
        if item in links.of and links.of[item].kind != SAME:
            return False
        following = next((one for one in reading.items if one.start >= item.end), None)
        verb = relations.verb_base(reading.sentence.tokens[word.position - 1].word)
        if (following and following.sort in (TIME, QUANTITY)) or relations.senses(f"{verb}_{word.word}"):
            return True
    return False


def _is_a_noun(one: Item) -> bool:
    return one.sort == WORD and one.tokens[0].pos == "n"


def _has_another_order(links: ItemLinks) -> bool:
    """Whether the same words are ordered so that "only" or "if" governs another, or a compound is turned around."""
    if not links.is_all_linked:
        return False
    items = links.readings[0].items
    is_reordered = marks.have_the_same_words(*(reading.sentence for reading in links.readings))
    for one, after in zip(items, [*items[1:], None], strict=True):
        partner, next_partner = links.partner(one), after and links.partner(after)
        if is_reordered and partner and one.key in _WITH_A_SCOPE and not share_a_neighbour(links, one, partner, AFTER):
            return True
        is_a_compound = after and after.start == one.end and _is_a_noun(one) and _is_a_noun(after)
        if is_a_compound and partner and next_partner and next_partner.end == partner.start:
            return True
    return False


def is_easily_overlooked(found: RuleFindings) -> bool:
    """Whether the pair has an opposite, exchanged roles, another preposition or a telling change of order."""
    is_turned = any(one.kind in ("opposite", "roles") for one in found.conflicts)
    return is_turned or _has_another_preposition(found.links) or _has_another_order(found.links)
