"""Slight changes that the entailment model tends to overlook. Where it says "same" of one, the pair is only close."""

from itertools import pairwise

from sentsim_core.differences import marks
from sentsim_core.differences.exact.items import QUANTITY, TIME, WORD, Item
from sentsim_core.differences.linking import AFTER, SAME, ItemLinks, is_light, share_a_neighbour
from sentsim_core.differences.rules import RuleFindings
from sentsim_core.lexicon import relations
from sentsim_core.text.sentence import Sentence
from sentsim_core.text.tags import AUXILIARIES, BE

_WITH_A_SCOPE = frozenset({"only", "if", "because"})
_PARTICLES = frozenset({"in", "on", "up", "out", "off", "down"})
_OF_A_ROLE = frozenset({"for", "as", "by", "from"})
"""Put another preposition in the place of one of these, and its object plays another part."""
_MAKING_A_PASSIVE = BE | {"get", "gets", "got", "getting"}
_PERSONS = frozenset({"i", "we", "you", "he", "she", "they"})
_CHANGED_BY_TO = frozenset({"stop", "forget", "remember"})
"""To stop smoking is not to stop to smoke."""
_SYNONYMS_COSINE = 0.7


def _with_its_particle(sentence: Sentence, one: Item) -> str:
    """As "sign in", which "sign" alone does not mean."""
    for after in sentence.tokens[one.end : one.end + 1]:
        if after.tag == "RP" or (after.word in _PARTICLES and relations.senses(f"{one.key}_{after.word}")):
            return f"{one.key} {after.word}"
    return one.key


def replaced_word(found: RuleFindings) -> tuple[str, str] | None:
    """The two words, if all that differs is one word for another, and WordNet does not relate them."""
    links = found.links
    in_a, in_b = links.free(0, WORD), links.free(1, WORD)
    if len(in_a) != 1 or len(in_b) != 1 or not marks.differ_slightly(*links.sentences):
        return None
    both_ways = ((in_a[0].key, in_b[0].key), (in_b[0].key, in_a[0].key))
    tests = (relations.are_near_synonyms, relations.is_a_kind_of, relations.helps_to_define)
    is_related = any(test(*words) for test in tests for words in both_ways)
    if is_related or is_light(in_a[0]) or is_light(in_b[0]):
        return None
    a, b = links.sentences
    return _with_its_particle(a, in_a[0]), _with_its_particle(b, in_b[0])


def _has_another_preposition(links: ItemLinks) -> bool:
    """Whether just one preposition has changed: one of a role, one before a time, or one that belongs to its verb."""
    a, b = links.sentences
    edits = marks.edits(a, b)
    if len(edits) != 1 or any(len(words) != 1 or words[0].tag not in ("IN", "TO", "RP") for words in edits[0]):
        return False
    for reading, (word,) in zip(links.readings, edits[0], strict=True):
        item = reading.item_at[word]
        if item in links.of and links.of[item].kind != SAME:
            return False
        following = next((one for one in reading.items if one.start >= item.end), None)
        verb = relations.verb_base(reading.sentence.tokens[word.position - 1].word)
        is_before_a_value = following and following.sort in (TIME, QUANTITY)
        if word.word in _OF_A_ROLE or is_before_a_value or relations.senses(f"{verb}_{word.word}"):
            return True
    return False


def _is_a_noun(one: Item) -> bool:
    return one.sort == WORD and one.tokens[0].pos == "n"


def _has_another_order(links: ItemLinks) -> bool:
    """Whether the same words are ordered so that "only" or "if" governs another, or a compound is turned around."""
    if not links.is_all_linked:
        return False
    items = links.readings[0].items
    is_reordered = marks.have_the_same_words(*links.sentences)
    for one, after in zip(items, [*items[1:], None], strict=True):
        partner, next_partner = links.partner(one), after and links.partner(after)
        if is_reordered and partner and one.key in _WITH_A_SCOPE and not share_a_neighbour(links, one, partner, AFTER):
            return True
        is_a_compound = after and after.start == one.end and _is_a_noun(one) and _is_a_noun(after)
        if is_a_compound and partner and next_partner and next_partner.end == partner.start:
            return True
    return False


def _mood(sentence: Sentence) -> str:
    """Either "question", if it asks for a yes or no, or "order", or empty. "Can you" may open either."""
    first = sentence.words[0]
    if "?" in sentence.text:
        return "question" if first.word in AUXILIARIES else ""
    return "order" if first.tag == "VB" or first.word == "please" else ""


def _voices(sentence: Sentence) -> dict[tuple[str, str], str]:
    """For each subject and verb: "passive", "continuous" or "active"."""
    words, voices = sentence.words, {}
    for at, verb in enumerate(words):
        if verb.pos not in ("v", "a") or verb.word in AUXILIARIES | _MAKING_A_PASSIVE:
            continue
        before = reversed(words[:at])
        subject = next((one.word for one in before if one.pos not in ("v", "r") and one.tag not in ("MD", "TO")), "")
        is_helped = any(one.word in _MAKING_A_PASSIVE for one in words[max(0, at - 2) : at])
        is_a_participle = verb.tag in ("VBN", "VBD") or verb.word.endswith("ed")
        voice = "passive" if is_helped and is_a_participle else "active"
        voices[subject, relations.verb_base(verb.word)] = "continuous" if verb.word.endswith("ing") else voice
    return voices


def _has_another_voice(a: Sentence, b: Sentence) -> bool:
    """As "I pay" and "I get paid", or "is bored" and "is boring". But a parcel that ships is shipped."""
    in_a, in_b = _voices(a), _voices(b)
    for subject, verb in in_a.keys() & in_b.keys():
        voices = {in_a[subject, verb], in_b[subject, verb]}
        if voices == {"passive", "continuous"} or (voices == {"passive", "active"} and subject in _PERSONS):
            return True
    return False


def _complements(sentence: Sentence) -> set[str]:
    """Whether "stop" and its like are followed by "to" or by "-ing"."""
    following = (after for one, after in pairwise(sentence.words) if relations.verb_base(one.word) in _CHANGED_BY_TO)
    return {"to" if one.word == "to" else one.word[-3:] for one in following} & {"to", "ing"}


def _has_another_grammar(a: Sentence, b: Sentence) -> bool:
    in_a, in_b = _complements(a), _complements(b)
    has_another_complement = bool(in_a and in_b and in_a != in_b)
    return {_mood(a), _mood(b)} == {"question", "order"} or has_another_complement or _has_another_voice(a, b)


def is_easily_overlooked(found: RuleFindings) -> bool:
    """Whether the pair has an opposite, exchanged roles, a far-off word, or a telling change of grammar or order."""
    links = found.links
    if any(one.kind in ("opposite", "roles") for one in found.conflicts):
        return True
    if links.alignment.sentence_cosine < _SYNONYMS_COSINE and replaced_word(found):
        return True
    return _has_another_preposition(links) or _has_another_order(links) or _has_another_grammar(*links.sentences)
