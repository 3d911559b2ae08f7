"""The verdict on two sentences, in three layers: what is exact, entailment both ways, and the words that carry it."""

from collections.abc import Sequence
from dataclasses import replace

from sentsim_core.differences import doubt, entailment, marks, relation, weights
from sentsim_core.differences.entailment import BothWays
from sentsim_core.differences.exact.equality import are_equal
from sentsim_core.differences.exact.reader import readings
from sentsim_core.differences.finding import Finding
from sentsim_core.differences.kinds import HARMLESS
from sentsim_core.differences.relation import SAME, SAYS_MORE
from sentsim_core.differences.result import Diff, Difference, Working
from sentsim_core.differences.rules import RuleFindings, apply_rules
from sentsim_core.models.protocol import Probabilities
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text import markup
from sentsim_core.text.english import looks_foreign
from sentsim_core.text.sentence import Sentence, Token
from sentsim_core.text.tagger import tag_all

THRESHOLD = 0.5
FOR_ENGLISH = "it is for English, and this text does not look like English"
_UNKNOWN = BothWays(Probabilities(0.01, 0.98, 0.01), Probabilities(0.01, 0.98, 0.01))
_CONTRADICTED = BothWays(Probabilities(0.0, 0.0, 1.0), Probabilities(0.0, 0.0, 1.0))


def _text(sentence: Sentence, tokens: Sequence[Token]) -> str:
    """The user's own words, with "…" for a gap. A contraction is shown whole."""
    stretches: list[list[int]] = []
    for token in tokens:
        start, end = token.start, token.start + len(token.text)
        while start > 0 and sentence.text[start - 1].isalpha() and token.text.lower() != token.word:
            start -= 1
        if sentence.text[end : end + 3].lower() in ("n't", "n’t"):
            end += 3
        if stretches and len(sentence.text[stretches[-1][1] : start].split()) <= 1:
            stretches[-1][1] = end
        else:
            stretches.append([start, end])
    return " … ".join(sentence.text[start:end] for start, end in stretches)


@once_per_pair
def plain_pair(pair: Pair) -> Pair:
    """The pair without its markup, and in alphabetical order, so that exchanging A and B changes nothing."""
    texts = tuple(map(markup.without_bullets, markup.without_markup(*pair.texts)))
    plain = pair if texts == pair.texts else pair.of(*texts)
    return plain.swapped() if is_swapped(pair) else plain


def is_swapped(pair: Pair) -> bool:
    return pair.texts[0] > pair.texts[1]


def _is_settled(plain: Pair) -> bool:
    """Whether the exact layer leaves the model nothing to decide: the two are equal, or only a value differs."""
    if are_equal(*readings(plain)):
        return True
    found = apply_rules(plain)
    return not found.unlinked and any(one.is_certain for one in found.conflicts)


def questions(pair: Pair) -> list[tuple[str, str]]:
    """The premises and hypotheses that the verdict asks the model about."""
    plain = plain_pair(pair)
    if _is_settled(plain):
        return []
    a, b = entailment.as_the_model_reads(readings(plain))
    # Within a sentence the model takes many a related word for a synonym. Asked of the two words alone, it seldom does.
    words = doubt.replaced_word(apply_rules(plain))
    return [(a, b), (b, a), words, words[::-1]] if words else [(a, b), (b, a)]


def _that_matter(found: RuleFindings, standing: list[Finding], how: str) -> list[Finding]:
    """The conflicts and the marked runs that carry this relation. There is one at least, if any word differs."""
    a, b = found.links.sentences
    if how in SAYS_MORE and marks.only_inserts(a, b):
        return marks.as_written(a, b, [])
    if how in SAYS_MORE:
        side = SAYS_MORE.index(how)
        own = [one for one in standing if one.sides[side]]
        standing = [one for one in own if not one.sides[1 - side]] or own
    elif marks.differ_slightly(a, b):
        # Of a word and its replacement, only one may be marked. As written, they are one difference.
        standing = [one for one in standing if one.kind != "extra"]
    if marks.differ_slightly(a, b) or not standing:
        standing = standing + marks.as_written(a, b, [*standing, *found.harmless])
    sides = [SAYS_MORE.index(how)] if how in SAYS_MORE else [0, 1]
    return standing or marks.unmatched(found, sides) or marks.as_written(a, b, [])


def _harmless(found: RuleFindings, standing: list[Finding], how: str) -> list[Finding]:
    """Other words are called a rewording only where the sentences are the same, or where a rule has linked them."""
    if how != SAME:
        return list(found.harmless)
    a, b = found.links.sentences
    rest = (
        marks.as_written(a, b, found.harmless)
        if marks.differ_slightly(a, b)
        else [one for one in standing if one.a and one.b]
    )
    return [*found.harmless, *(one._replace(kind="rewording") for one in rest if one.kind != "roles")]


def _difference(plain: Pair, one: Finding, cost: float = 0.0) -> Difference:
    in_a, in_b = (tuple(token.position for token in tokens) for tokens in one.sides)
    return Difference(
        one.kind, _text(plain.a, one.a), _text(plain.b, one.b), in_a, in_b, one.kind not in HARMLESS, cost
    )


def _differences(plain: Pair, standing: list[Finding], how: str, score: float) -> tuple[Difference, ...]:
    found = apply_rules(plain)
    mattering = [] if how == SAME else _that_matter(found, standing, how)
    words = sum(len(one.a + one.b) for one in mattering)
    costed = [_difference(plain, one, (1 - score) * len(one.a + one.b) / words) for one in mattering]
    marked = {token for one in mattering for token in one.tokens_by_side}
    harmless = [one for one in _harmless(found, standing, how) if not one.tokens_by_side <= marked]
    return (*costed, *(_difference(plain, one) for one in harmless))


def _judge(plain: Pair, answers: Sequence[Probabilities], obstacle: str) -> Diff:
    found = apply_rules(plain)
    links = tuple(found.word_links)
    if are_equal(*readings(plain)):
        forms = tuple(_difference(plain, one._replace(kind="form")) for one in found.harmless)
        return Diff(SAME, 1.0, False, forms, links, plain.sides, plain.texts, Working())
    asked = BothWays(*answers[:2]) if answers else None
    both = asked or (_CONTRADICTED if _is_settled(plain) else _UNKNOWN)
    standing = marks.find(found, both)
    how = relation.without_a_model(found, standing) if obstacle else relation.relation(found, standing, both)
    is_another_word = any(one.entailment <= relation.LIKELY for one in answers[2:])
    if how == SAME and (is_another_word or doubt.is_easily_overlooked(found)):
        how = relation.CLOSE

    features = relation.likeness_features(found, both)
    likeness = weights.probability("likeness", features)
    score = ((how == SAME) + likeness) / 2
    terms = tuple((name, float(value), weights.WEIGHTS["likeness"][name] * value) for name, value in features.items())
    vetoes = tuple(_difference(plain, one) for one in relation.vetoes(found, standing))

    unrelated = how == relation.DIFFERENT and relation.is_unrelated(found)
    listed = () if unrelated else _differences(plain, standing, how, score)
    working = Working(asked, vetoes, terms, likeness)
    return Diff(how, score, unrelated, listed, links, plain.sides, plain.texts, working, obstacle)


def _as_given(pair: Pair, found: Diff) -> Diff:
    return replace(found.swapped() if is_swapped(pair) else found, texts=pair.texts)


def language_obstacle(pair: Pair) -> str:
    return FOR_ENGLISH if any(map(looks_foreign, pair.texts)) else ""


def warm(pairs: Sequence[Pair]) -> None:
    """Has both models read a batch at once."""
    if pairs:
        texts = [text for pair in pairs for text in plain_pair(pair).texts]
        tag_all(texts)
        pairs[0].encoder.encode(texts)
        pairs[0].entailment.predict([question for pair in pairs for question in questions(pair)])


@once_per_pair
def of_sentences(pair: Pair) -> Diff:
    """The verdict on two sentences. It raises ModelUnavailableError if a model that it needs cannot be had."""
    answers = pair.entailment.predict(questions(pair))
    return _as_given(pair, _judge(plain_pair(pair), answers, language_obstacle(pair)))


def without_the_model(pair: Pair, why: str) -> Diff:
    """What the exact layer and the rules can say alone. Only texts that are equal are then the same."""
    return _as_given(pair, _judge(plain_pair(pair), [], why))
