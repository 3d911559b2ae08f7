"""A dictionary form in the inflection of the word that it replaces, or None where that is not certain."""

import re
from functools import cache

from sentsim_core.lexicon.index import wordnet

_SAME_IN_THE_PAST = frozenset(
    (
        "bet bid broadcast burst cast cost cut forecast hit hurt let put quit read set shed shut split spread "
        "thrust upset"
    ).split()
)
_NO_PLAIN_PLURAL = ("s", "man", "people", "sheep", "fish", "deer", "craft", "o")


@cache
def _irregular() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for form, bases in wordnet().exceptions.items():
        for base in bases:
            forms.setdefault(form[0] + base, []).append(form[1:])
    return forms


def _with_s(lemma: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", lemma) + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def inflect(lemma: str, tag: str) -> str | None:
    if lemma in ("be", "have", "do"):
        return None
    irregular = _irregular().get(("n" if tag.startswith("NN") else "v") + lemma, [])
    match tag:
        case "NN" | "VB" | "VBP" | "JJ" | "RB":
            return lemma
        case "NNS":
            return None if irregular or lemma.endswith(_NO_PLAIN_PLURAL) else _with_s(lemma)
        case "VBZ":
            return _with_s(lemma)
        case "VBG":
            return next(
                (form for form in irregular if form.endswith("ing")), re.sub(r"(?<=[^eyo])e$", "", lemma) + "ing"
            )
        case "VBD" | "VBN" if lemma not in _SAME_IN_THE_PAST:
            pasts = [form for form in irregular if not form.endswith(("ing", "s"))]
            if pasts:
                return pasts[0] if len(pasts) == 1 and pasts[0].endswith(("ed", "ought", "aught")) else None
            return re.sub(r"(?<=[^aeiou])y$", "i", lemma.removesuffix("e")) + "ed"
    return None


def article(word: str) -> str:
    return "an" if re.match(r"(?!uni|us[eu]|eu|one|uti)[aeiou]|hour|honest|hono|heir", word.lower()) else "a"
