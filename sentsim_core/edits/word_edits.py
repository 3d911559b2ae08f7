"""Edits that replace one word. Each takes a parsed sentence, and gives None if it has no safe way to do it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from sentsim_core.corpus.reference import reference
from sentsim_core.edits.inflection import article, inflect
from sentsim_core.lexicon.index import wordnet
from sentsim_core.text.tags import AUXILIARIES, WORDNET_POS

_COMMON = 8
"""A replacement must be in this many sentences of the reference corpus."""
_NAMES = {"PERSON": ("Okafor", "Lindqvist"), "GPE": ("Norway", "Peru"), "ORG": ("Unilever", "Toyota")}
_COUNTS = "two three four five six seven eight nine ten eleven twelve".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()


def _replaced(doc: Any, start: int, end: int, new: str) -> str:
    """The sentence with other words for some tokens, and "a" or "an" to suit."""
    before, old = doc.text[: doc[start].idx], doc[start:end]
    if start and doc[start - 1].lower_ in ("a", "an"):
        before = doc.text[: doc[start - 1].idx] + doc[start - 1].text[0] + article(new)[1:] + " "
    return str(before + (new[0].upper() + new[1:] if old.text[0].isupper() else new) + doc.text[old.end_char :])


def number(doc: Any) -> str | None:
    for token in (token for token in doc if token.tag_ == "CD"):
        if token.lower_ in _COUNTS:
            return _replaced(doc, token.i, token.i + 1, _COUNTS[(_COUNTS.index(token.lower_) + 4) % len(_COUNTS)])
        if re.fullmatch(r"\d[\d,.]*", token.text) and token.text != "1" and doc[token.i - 1].lower_ not in ("a", "an"):
            return _replaced(doc, token.i, token.i + 1, token.text[:-1] + ("7" if token.text[-1] != "7" else "4"))
    return None


def name(doc: Any) -> str | None:
    for entity in doc.ents:
        alone = entity.root.dep_ != "compound" and not any(child.dep_ == "det" for child in entity.root.children)
        if entity.label_ in _NAMES and alone and all(token.tag_ == "NNP" for token in entity):
            return _replaced(
                doc,
                entity.start,
                entity.end,
                next((one for one in _NAMES[entity.label_] if one not in doc.text), "Chile"),
            )
    for token in (token for token in doc if token.text in _DAYS):
        return _replaced(doc, token.i, token.i + 1, _DAYS[_DAYS.index(token.text) - 3])
    return None


def _can_be_replaced(token: Any) -> bool:
    """Not part of a compound or a phrasal verb, and not a noun whose article depends on whether it can be counted."""
    deps = {child.dep_ for child in token.children}
    hyphenated = any(near.text == "-" for near in token.doc[max(0, token.i - 1) : token.i + 2])
    if hyphenated or token.dep_ == "compound" or deps & {"compound", "prt", "npadvmod"} or token.lower_ in AUXILIARIES:
        return False
    if token.tag_.startswith("VB"):
        return bool(deps & {"dobj", "nsubjpass"} and not deps & {"ccomp", "xcomp", "dative"})
    if token.tag_ in ("NN", "NNS"):
        return bool(deps & {"det", "poss"}) or token.tag_ == "NNS"
    return (token.dep_ in ("amod", "acomp") and not token.is_stop and not deps & {"prep", "xcomp", "ccomp"}) or (
        token.tag_ == "RB" and token.text.endswith("ly") and not token.is_stop
    )


def _swap_a_word(doc: Any, others: Callable[[str, str], Iterator[str]]) -> str | None:
    df = reference().frequencies.df
    for token in sorted(filter(_can_be_replaced, doc), key=lambda token: token.tag_ != "JJ"):
        lemma, pos = token.lemma_.lower(), WORDNET_POS.get(token.tag_, "")
        if lemma not in wordnet().base_forms(token.lower_, pos):
            continue
        usable = [
            word
            for word in others(lemma, pos)
            if len(word) > 2
            and word.isalpha()
            and word.islower()
            and word[:4] != lemma[:4]
            and df.get(word, 0) >= _COMMON
        ]
        for word in sorted(usable, key=lambda word: -df[word]):
            if form := inflect(word, token.tag_):
                return _replaced(doc, token.i, token.i + 1, form)
    return None


def _synonyms(lemma: str, pos: str) -> Iterator[str]:
    """Words whose first sense is this word's first sense."""
    index = wordnet()
    sense = index.lemma_senses(lemma, pos)[0]
    return (word for word in index.members(sense) if index.senses(word, pos)[:1] == (sense,))


def _antonyms(lemma: str, pos: str) -> Iterator[str]:
    return (word for word, sense in wordnet().antonyms(lemma, pos) if sense == wordnet().lemma_senses(lemma, pos)[0])


def synonym(doc: Any) -> str | None:
    return _swap_a_word(doc, _synonyms)


def antonym(doc: Any) -> str | None:
    return _swap_a_word(doc, _antonyms)
