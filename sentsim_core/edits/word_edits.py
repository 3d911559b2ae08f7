"""Edits that replace one word. Each takes a parsed sentence, and gives None if it has no safe way to do it."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from sentsim_core.corpus.reference import reference
from sentsim_core.edits.inflection import article, inflect
from sentsim_core.lexicon import relations
from sentsim_core.lexicon.index import wordnet
from sentsim_core.models.encoder import MINILM
from sentsim_core.models.words import static_vectors
from sentsim_core.resources import hub
from sentsim_core.text.tags import AUXILIARIES, WORDNET_POS

_COMMON = 8
"""A replacement must be in this many sentences of the reference corpus."""
_NAMES = {"PERSON": ("Okafor", "Lindqvist"), "ORG": ("Halvorsen", "Toyota")}
_PLACES = {"country.n.02": ("Norway", "Peru"), "municipality.n.01": ("Bergen", "Lima")}
_SWITCHES = {"on": "off", "off": "on"}
_SWITCHING = ("turn", "switch")
_FORCES = {"must": "may", "may": "must"}
_NOBODY_CHOOSES = ("need", "rain", "snow", "cause", "want", "happen", "vary")
_NO_PERMISSION = re.compile(
    r"(?i)\b(any\w*|all|each|every|as it may|at least|up to|(less|more) than|have to|under|by)\b"
)
"""With a bound or a rule for all, a permission says nothing: "each bag may weigh less than 10 kg"."""
_REASONING = frozenset("but so because thanks thank although never".split())
"""Words that give a reason or a result, which an opposite would make nonsense of."""
_OPPOSED = {
    "a": """large:small big:small cheap:expensive hot:cold clean:dirty easy:difficult
        fast:slow strong:weak safe:dangerous happy:unhappy loud:quiet noisy:quiet wide:narrow thick:thin
        high:low rich:poor legal:illegal public:private possible:impossible available:unavailable early:late
        positive:negative best:worst popular:unpopular successful:unsuccessful correct:incorrect""",
    "v": "increase:reduce accept:reject approve:reject open:close love:hate include:exclude import:export",
    "r": "quickly:slowly loudly:quietly",
}
"""WordNet's opposites often suit only one sense: an old car is no young one. These suit any use of the word."""
_OPPOSITES = {
    (word, pos): other
    for pos, listed in _OPPOSED.items()
    for first, second in (pair.split(":") for pair in reversed(listed.split()))
    for word, other in ((first, second), (second, first))
}
_CLOSE_ALONE, _CLOSE_IN_PLACE = 0.72, 0.96
"""The cosines of a synonym with its word, and of the sentence with the edited one."""


def _replaced(doc: Any, start: int, end: int, new: str) -> str:
    """The sentence with other words for some tokens, and "a" or "an" to suit."""
    before, old = doc.text[: doc[start].idx], doc[start:end]
    if start and doc[start - 1].lower_ in ("a", "an"):
        before = doc.text[: doc[start - 1].idx] + doc[start - 1].text[0] + article(new)[1:] + " "
    return str(before + (new[0].upper() + new[1:] if old.text[0].isupper() else new) + doc.text[old.end_char :])


def _is_a_common_word(word: str) -> bool:
    """Whether it is a word such as "pat", which has a capital only because it starts the sentence."""
    index = wordnet()
    spellings = {member for pos in "nv" for sense in index.senses(word, pos) for member in index.members(sense)}
    return word in spellings and word.capitalize() not in spellings


def _other_names(entity: Any) -> tuple[str, ...]:
    """Names of the same kind. WordNet knows towns from countries, and from people, better than the parser does."""
    index = wordnet()
    senses = index.senses(entity.text.lower().replace(" ", "_"), "n")
    kinds = {index.names[kind] for sense in senses for kind in index.ancestors(sense)}
    if entity.label_ == "GPE":
        return next((names for kind, names in _PLACES.items() if kind in kinds), ())
    return _NAMES.get(entity.label_, ()) if kinds.isdisjoint(_PLACES) else ()


def name(doc: Any) -> str | None:
    for entity in doc.ents:
        alone = entity.root.dep_ != "compound" and not any(child.dep_ == "det" for child in entity.root.children)
        alone = alone and doc[entity.end : entity.end + 1].text not in ("'", "-")
        may_be_a_word = entity.start == 0 and len(entity) == 1 and _is_a_common_word(entity.root.lower_)
        other = next((one for one in _other_names(entity) if one not in doc.text), None)
        if other and not may_be_a_word and alone and all(token.tag_ == "NNP" for token in entity):
            return _replaced(doc, entity.start, entity.end, other)
    return None


def switch(doc: Any) -> str | None:
    """The sentence with "on" and "off" exchanged, where that is the state of a switch."""
    for token in (token for token in doc if token.lower_ in _SWITCHES):
        is_a_particle = token.head.lemma_.lower() in _SWITCHING and (token.dep_ == "prt" or not list(token.children))
        is_a_state = token.head.lemma_ == "be" and all(later.is_punct for later in doc[token.i + 1 :])
        if (is_a_particle or is_a_state) and not {"on", "off"} <= {one.lower_ for one in doc}:
            return _replaced(doc, token.i, token.i + 1, _SWITCHES[token.lower_])
    return None


def force(doc: Any) -> str | None:
    """The sentence with another force. None under a negation, where "may not" can mean "must not"."""
    for token in (token for token in doc if token.tag_ == "MD" and token.lower_ in _FORCES):
        is_plain = all(child.dep_ != "neg" for child in token.head.children) and "?" not in doc.text
        is_plain = is_plain and token.head.lemma_ not in _NOBODY_CHOOSES and not _NO_PERMISSION.search(doc.text)
        if is_plain and token.text.islower() and doc[token.i + 1 : token.i + 2].text not in ("well", "as", "or"):
            return _replaced(doc, token.i, token.i + 1, _FORCES[token.lower_])
    return None


def _is_in_a_term(token: Any) -> bool:
    """Whether it is part of a fixed term, as "hard" is in "hard drive"."""
    around = token.doc[max(0, token.i - 1) : token.i + 2]
    return any(relations.senses(f"{first.lower_}_{second.lemma_.lower()}") for first, second in pairwise(around))


def _can_be_replaced(token: Any) -> bool:
    """Not part of a compound or a phrasal verb, and not a noun whose article depends on whether it can be counted."""
    deps = {child.dep_ for child in token.children}
    hyphenated = any(near.text == "-" for near in token.doc[max(0, token.i - 1) : token.i + 2])
    if (
        hyphenated
        or _is_in_a_term(token)
        or token.ent_type_
        or token.dep_ == "compound"
        or deps & {"compound", "prt", "npadvmod"}
        or token.lower_ in AUXILIARIES
        or any(child.lower_ in ("more", "most") for child in token.children)
    ):
        return False
    if token.tag_.startswith("VB"):
        return bool(deps & {"dobj", "nsubjpass"} and not deps & {"ccomp", "xcomp", "dative"})
    if token.tag_ in ("NN", "NNS"):
        return bool(deps & {"det", "poss"}) or token.tag_ == "NNS"
    return (token.dep_ in ("amod", "acomp") and not token.is_stop and not deps & {"prep", "xcomp", "ccomp"}) or (
        token.tag_ == "RB" and token.text.endswith("ly") and not token.is_stop
    )


class Swap(NamedTuple):
    word: str
    new_word: str
    text: str


def _swaps(doc: Any, others: Callable[[str, str], Iterator[str]]) -> Iterator[Swap]:
    """The new word must be common in just the form that is needed."""
    df = reference().frequencies.df
    for token in sorted(filter(_can_be_replaced, doc), key=lambda token: token.tag_ != "JJ"):
        lemma, pos = token.lemma_.lower(), WORDNET_POS.get(token.tag_, "")
        if lemma not in wordnet().base_forms(token.lower_, pos):
            continue
        usable = [word for word in others(lemma, pos) if word.isalpha() and word.islower() and word[:3] != lemma[:3]]
        for word in sorted(usable, key=lambda word: -df.get(word, 0)):
            form = inflect(word, token.tag_)
            if (
                form
                and len(word) > 2
                and not word.startswith("some")
                and df.get(form, 0) >= _COMMON
                and form not in doc.text.lower()
            ):
                yield Swap(token.lower_, form, _replaced(doc, token.i, token.i + 1, form))


def _synonyms(lemma: str, pos: str) -> Iterator[str]:
    """Words whose first sense is this word's first sense."""
    index = wordnet()
    sense = index.lemma_senses(lemma, pos)[0]
    return (word for word in index.members(sense) if index.senses(word, pos)[:1] == (sense,))


def _antonyms(lemma: str, pos: str) -> Iterator[str]:
    return iter([_OPPOSITES[lemma, pos]] if (lemma, pos) in _OPPOSITES else [])


def _fits(doc: Any, swap: Swap) -> bool:
    word, new_word = static_vectors(MINILM, [swap.word, swap.new_word])
    if word @ new_word < _CLOSE_ALONE:
        return False
    before, after = MINILM.encode([doc.text, swap.text])
    return bool(before.vector @ after.vector >= _CLOSE_IN_PLACE)


def synonym(doc: Any) -> str | None:
    """The sentence with a synonym. It needs the encoder, to tell whether the word fits its place."""
    if not hub.ENCODER.is_present():
        return None
    return next((swap.text for swap in _swaps(doc, _synonyms) if _fits(doc, swap)), None)


def antonym(doc: Any) -> str | None:
    if any(token.lower_ in _REASONING for token in doc):
        return None
    # What "is closed" is open, and not "opened".
    return next((swap.text for swap in _swaps(doc, _antonyms) if swap.new_word != "opened"), None)
