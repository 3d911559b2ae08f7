"""Edits to a sentence's structure. Each takes a parsed sentence, and gives None if it has no safe way to do it."""

from collections.abc import Iterator
from typing import Any

from sentsim_core.differences.exact.roles import MUTUAL
from sentsim_core.lexicon.index import wordnet

_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_FULL_FORMS = {"ca": "can", "wo": "will", "sha": "shall"}
_NEGATIVE = frozenset(
    "no never nobody nothing none neither nor hardly any anyone anything ever yet either anymore longer until".split()
)
_ODD_UNDER_NOT = frozenset(
    "some someone something still already every everyone everybody everything all little least quite sorry far".split()
)
_WITH_A_SCOPE = frozenset("only just also even too but both almost nearly rarely seldom barely rather unless".split())
_BEFORE_NOT = frozenset("probably definitely certainly clearly apparently now currently therefore sometimes".split())
_ACTORS = frozenset({"person.n.01", "animal.n.01", "social_group.n.01", "people.n.01"})
_MOVABLE = frozenset("during after before because although when while".split())
_TAKE_RANK = frozenset("arrest fine fire sack hire promote raise sentence sell buy".split())
"""Verbs that are nonsense the other way round."""
_POINTING_BACK = frozenset("his her their its himself herself themselves itself".split())
_CLAUSE = ", as my sister pointed out in a message"
"""It can follow a statement on any subject."""


def _child(token: Any, *deps: str) -> Any:
    return next((child for child in token.children if child.dep_ in deps), None)


def _statement(doc: Any) -> tuple[Any, Any, Any] | None:
    """The main verb, its subject and the finite verb, if this is one plain statement."""
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1 or "?" in doc.text:
        return None
    root = roots[0]
    subject, finite = _child(root, "expl", "nsubj", "nsubjpass"), _child(root, "aux", "auxpass") or root
    return (root, subject, finite) if subject and subject.i < finite.i and finite.tag_ in (*_DO, "MD") else None


def _body(doc: Any) -> int:
    """How many tokens come before the final punctuation."""
    return int(len(doc) - (doc[-1].text in (".", "!")))


def _phrase(token: Any) -> Any:
    return token.doc[token.left_edge.i : token.right_edge.i + 1]


def _inside(span: Any) -> str:
    """The words as they stand inside a sentence."""
    keeps_capital = (
        span.start
        or span[0].tag_.startswith("NNP")
        or span[0].ent_type_ == "NORP"
        or span[0].text == "I"
        or (span[0].pos_ == "NOUN" and span[0].ent_type_)
        or span[0].text[1:2].isupper()
    )
    return str(span.text if keeps_capital else span.text[0].lower() + span.text[1:])


def _opening(doc: Any, text: str) -> str:
    return text[0].upper() + text[1:] if not doc.text[0].islower() else text


def _exchanged(doc: Any, first: Any, second: Any) -> str | None:
    if first.end > second.start or any(
        token.is_punct and token.text != "-" for span in (first, second) for token in span
    ):
        return None
    text = doc.text
    parts = (
        text[: first.start_char],
        _inside(second),
        text[first.end_char : second.start_char],
        _inside(first),
        text[second.end_char :],
    )
    return _opening(doc, "".join(parts))


def negate(doc: Any) -> str | None:
    """Adds "not" to the main verb, or takes it away."""
    statement = _statement(doc)
    if not statement or any(token.lower_ in _NEGATIVE | _ODD_UNDER_NOT | _WITH_A_SCOPE for token in doc):
        return None
    root, _, finite = statement
    if finite.lemma_ == "get" and finite != root:
        return None
    if (said := _child(root, "ccomp")) and said.i < root.i:
        return None  # "It rained, she did not say."
    is_denied_elsewhere = any(token.lower_ in ("not", "n't") and token != _child(root, "neg") for token in doc)
    if is_denied_elsewhere or doc[finite.i - 1].pos_ == "ADV" or doc[finite.i + 1 : finite.i + 2].text in _BEFORE_NOT:
        return None
    text, start, end = doc.text, finite.idx, finite.idx + len(finite)
    if denial := _child(root, "neg"):
        if denial.i != finite.i + 1 or finite.lower_ in ("ai", "must"):
            return None
        return str(text[:start] + _FULL_FORMS.get(finite.lower_, finite.text) + text[denial.idx + len(denial) :])
    if finite.i == root.i and not doc[-1].is_punct and root.tag_ != "VBZ":
        return None  # In a headline it may be a participle, or a noun.
    if finite.i != root.i or root.lemma_ == "be":
        return f"{text[:end]}{'not' if finite.lower_ == 'can' else ' not'}{text[end:]}"
    return None if _child(root, "conj") else f"{text[:start]}{_DO.get(root.tag_, 'do')} not {root.lemma_}{text[end:]}"


def _is_plural(noun: Any) -> bool:
    return noun.tag_ in ("NNS", "NNPS") or _child(noun, "conj") is not None


def _can_act(noun: Any) -> bool:
    """Whether it is a person, an animal or a body of people, by its commonest sense."""
    index = wordnet()
    kinds = {index.names[kind] for sense in index.senses(noun.lower_, "n")[:1] for kind in index.ancestors(sense)}
    return noun.ent_type_ in ("PERSON", "ORG", "GPE") or not kinds.isdisjoint(_ACTORS)


def _swap_ends(doc: Any) -> str | None:
    """As in "from Leeds to York", where the two are of one kind."""
    for start in (token for token in doc if token.lower_ == "from"):
        end: Any = next((token for token in doc[start.i :] if token.lower_ == "to" and token.dep_ == "prep"), None)
        first, second = _child(start, "pobj"), end and _child(end, "pobj")
        if first and second and first.ent_type_ == second.ent_type_ and first.ent_type_ in ("GPE", "PERSON"):
            return _exchanged(doc, doc[start.i + 1 : first.i + 1], doc[end.i + 1 : second.i + 1])
    return None


def swap_roles(doc: Any) -> str | None:
    return _swap_actors(doc) or _swap_ends(doc)


def _swap_actors(doc: Any) -> str | None:
    if not (statement := _statement(doc)):
        return None
    root, subject, finite = statement
    target = _child(root, "dobj") or ((agent := _child(root, "agent")) and _child(agent, "pobj"))
    if not target or not all(noun.tag_.startswith("NN") and _can_act(noun) for noun in (subject, target)):
        return None
    if root.lemma_ in (*MUTUAL, *_TAKE_RANK, "have") or (not doc[-1].is_punct and finite.i == root.i):
        return None
    if _child(root, "dative", "ccomp", "conj", "oprd") or any(token.text in ("-", "but", "each") for token in doc):
        return None
    # The parser often hangs the verb's own phrase on its object, as in "emailed the supplier about the boxes".
    has_a_phrase = any(child.dep_ == "prep" and child.lower_ != "of" for child in target.children)
    if has_a_phrase or _child(root, "prt") or any(token.lower_ in _POINTING_BACK for token in doc):
        return None
    any_number = finite.tag_ == "MD" or (finite.tag_ == "VBD" and finite.lemma_ != "be")
    if not any_number and _is_plural(subject) != _is_plural(target):
        return None
    return _exchanged(doc, _phrase(subject), _phrase(target))


def _is_a_time(span: Any) -> bool:
    return any(token.ent_type_ in ("DATE", "TIME") for token in span)


def _may_move(root: Any, phrase: Any) -> bool:
    """Only around one plain clause, so that it cannot come to describe another verb."""
    rest = [token for token in root.doc if not phrase.start <= token.i < phrase.end and token != root]
    commas = sum(token.text == "," for token in root.doc)
    if (
        root.lemma_ == "be"
        or commas > 1
        or any(token.pos_ == "VERB" or token.dep_ in ("neg", "appos", "ccomp") for token in rest)
    ):
        return False
    if phrase[0].lower_ in ("on", "in", "at", "near"):
        is_a_span = phrase[0].lower_ == "in" and phrase[-1].tag_ == "NNS"  # "the first in nine years"
        return _is_a_time(phrase[:3]) and not is_a_span and root.lemma_ not in ("turn", "switch")
    is_a_clause = phrase.root.dep_ == "advcl"
    return phrase[0].lower_ in _MOVABLE and (is_a_clause or all(token.tag_ != "PRP" for token in phrase))


def shuffle(doc: Any) -> str | None:
    """Moves a phrase of time, place or reason to the other end, or exchanges two things joined by "and"."""
    if not (statement := _statement(doc)) or '"' in doc.text:
        return None
    root, end = statement[0], _body(doc)
    for phrase in (_phrase(child) for child in root.children if child.dep_ in ("prep", "advcl")):
        if not _may_move(root, phrase) or doc[phrase.start - 1].lower_ in ("late", "early"):
            continue
        is_a_clause = phrase.root.dep_ == "advcl"
        # Straight after its verb, a phrase may belong to it, as in "rely on".
        is_free = is_a_clause or phrase.start > root.i + 1 or phrase.root.lower_ in ("during", "after", "before")
        if phrase.end == end and is_free and statement[1].left_edge.i == 0:
            return _opening(doc, f"{phrase.text}, {_inside(doc[: phrase.start]).rstrip(' ,')}{doc[end:].text}")
        # At the end, a place could be taken to describe the last noun.
        if phrase.start == 0 and (is_a_clause or _is_a_time(phrase)) and not _is_a_time(doc[phrase.end :]):
            return _opening(doc, f"{doc[phrase.end : end].text.lstrip(', ')} {_inside(phrase)}{doc[end:].text}")
    return next(filter(None, (_exchanged(doc, *nouns) for nouns in _joined_nouns(doc))), None)


def _joined_nouns(doc: Any) -> Iterator[tuple[Any, Any]]:
    """Two bare nouns around "and". Any word that describes one of them might describe both."""
    for joint in (token for token in doc[2:-2] if token.lower_ == "and" and not token.ent_type_):
        before, first, _, second, after = doc[joint.i - 2 : joint.i + 3]
        are_alike = first.tag_ == second.tag_ and first.tag_.startswith("NN") and second.head == first
        is_opened = before.pos_ in ("ADP", "VERB") and before.lower_ not in ("from", "between")
        is_closed = after.is_punct or after.pos_ in ("AUX", "VERB")
        if are_alike and is_opened and is_closed and after.text != "-" and not list(second.children):
            yield doc[first.i : joint.i], doc[second.i : after.i]


def add_clause(doc: Any) -> str | None:
    end = _body(doc)
    if not _statement(doc) or doc[end - 1].is_punct or doc[0].pos_ == "INTJ":
        return None
    return f"{doc[:end].text}{_CLAUSE}{doc[end:].text}"
