"""The verdict on two sentences, in three layers: what is exact, entailment both ways, and the words that carry it."""

from collections.abc import Sequence
from dataclasses import replace

from sentsim_core.differences import entailment, marks, relation
from sentsim_core.differences.entailment import BothWays, ScreenedAnswers
from sentsim_core.differences.exact.equality import are_equal, differ_in_a_value
from sentsim_core.differences.exact.reader import readings
from sentsim_core.differences.finding import Finding
from sentsim_core.differences.kinds import HARMLESS
from sentsim_core.differences.profiles import probability, profile
from sentsim_core.differences.relation import CLOSE, CONFLICT, DIFFERENT, SAME, SAYS_MORE
from sentsim_core.differences.result import Diff, Difference, Working
from sentsim_core.differences.rules import RuleFindings, apply_rules
from sentsim_core.models.protocol import Probabilities
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.text import markup
from sentsim_core.text.english import foreign_sides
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
    texts = markup.without_markup(*pair.texts)
    plain = pair if texts == pair.texts else pair.of(*texts)
    return plain.swapped() if is_swapped(pair) else plain


def is_swapped(pair: Pair) -> bool:
    return pair.texts[0] > pair.texts[1]


@once_per_pair
def question(plain: Pair) -> entailment.Question | None:
    """What to ask the models. None if the exact layer settles it: the two are equal, or only a value differs."""
    is_settled = are_equal(*readings(plain)) or differ_in_a_value(*readings(plain))
    return None if is_settled else entailment.as_the_model_reads(readings(plain))


def _ask(plain_pairs: Sequence[Pair]) -> list[ScreenedAnswers]:
    """The answers on those of the pairs that are not settled. The models remember them."""
    models = plain_pairs[0].entailment
    questions = list(filter(None, map(question, plain_pairs)))
    return entailment.both_ways(models, questions, profile(models.profile).implied_above)


def _that_matter(findings: RuleFindings, standing: list[Finding], how: str) -> list[Finding]:
    """The conflicts and the marked runs that carry this relation. There is one at least, if any word differs."""
    a, b = findings.links.sentences
    written = marks.as_written(a, b, [])
    if marks.differ_slightly(a, b):
        return standing or written
    if how not in SAYS_MORE:
        return standing or marks.unmatched(findings, [0, 1]) or written
    if marks.only_inserts(a, b):
        return written
    side = SAYS_MORE.index(how)
    own = [mark for mark in standing if mark.sides[side]]
    return [mark for mark in own if not mark.sides[1 - side]] or own or marks.unmatched(findings, [side]) or written


def _harmless(findings: RuleFindings, standing: list[Finding], how: str) -> list[Finding]:
    """Other words are called a rewording only where the sentences are the same, or where a rule has linked them."""
    if how != SAME:
        return list(findings.harmless)
    a, b = findings.links.sentences
    rest = (
        marks.as_written(a, b, findings.harmless)
        if marks.differ_slightly(a, b)
        else [one for one in standing if one.a and one.b]
    )
    return [*findings.harmless, *(one._replace(kind="rewording") for one in rest if one.kind != "roles")]


def _difference(plain: Pair, conflict: Finding, cost: float = 0.0) -> Difference:
    in_a, in_b = (tuple(token.position for token in tokens) for tokens in conflict.sides)
    return Difference(
        conflict.kind,
        _text(plain.a, conflict.a),
        _text(plain.b, conflict.b),
        in_a,
        in_b,
        conflict.kind not in HARMLESS,
        cost,
    )


def _differences(plain: Pair, standing: list[Finding], how: str, score: float) -> tuple[Difference, ...]:
    findings = apply_rules(plain)
    mattering = [] if how == SAME else _that_matter(findings, standing, how)
    words = sum(len(one.a + one.b) for one in mattering)
    costed = [_difference(plain, one, (1 - score) * len(one.a + one.b) / words) for one in mattering]
    marked = {token for one in mattering for token in one.tokens_by_side}
    harmless = [one for one in _harmless(findings, standing, how) if not one.tokens_by_side <= marked]
    return (*costed, *(_difference(plain, one) for one in harmless))


def _relation(plain: Pair, standing: list[Finding], both: BothWays, obstacle: str) -> str:
    findings = apply_rules(plain)
    if question(plain) is None:
        return CONFLICT
    if obstacle:
        return DIFFERENT if relation.is_unrelated(findings) else CLOSE
    return relation.decide(findings, standing, both, profile(plain.entailment.profile))


def _judge(plain: Pair, answers: ScreenedAnswers | None, both: BothWays | None, obstacle: str) -> Diff:
    """The score is by the `answers`. The relation is by `both`, which may have one way more decided."""
    findings, fitted = apply_rules(plain), profile(plain.entailment.profile)
    links = tuple(findings.word_links)
    if are_equal(*readings(plain)):
        forms = tuple(_difference(plain, one._replace(kind="form")) for one in findings.harmless)
        return Diff(SAME, 1.0, False, forms, links, plain.sides, plain.texts, Working())
    assumed = _UNKNOWN if question(plain) else _CONTRADICTED
    standing = marks.find(findings, both or assumed, fitted.marks)
    how = _relation(plain, standing, both or assumed, obstacle)

    features = relation.likeness_features(findings, answers or ScreenedAnswers(assumed, assumed))
    likeness = probability(fitted.likeness, features)
    score = ((how == SAME) + likeness) / 2
    terms = tuple((name, float(features[name]), weight * features[name]) for name, weight in fitted.likeness.items())
    vetoes = relation.vetoes(findings, () if obstacle else fitted.rules) if question(plain) else standing
    screened = answers.screened if answers and plain.entailment.second else None
    working = Working(both, screened, tuple(_difference(plain, veto) for veto in vetoes), terms, likeness)

    unrelated = how == DIFFERENT and relation.is_unrelated(findings)
    listed = () if unrelated else _differences(plain, standing, how, score)
    return Diff(how, score, unrelated, listed, links, plain.sides, plain.texts, working, obstacle)


def _as_given(pair: Pair, verdict: Diff) -> Diff:
    return replace(verdict.swapped() if is_swapped(pair) else verdict, texts=pair.texts)


def language_obstacle(pair: Pair) -> str:
    return FOR_ENGLISH if foreign_sides(*pair.texts) else ""


def warm(pairs: Sequence[Pair]) -> None:
    """Has the models read a batch at once."""
    if pairs:
        texts = [text for pair in pairs for text in plain_pair(pair).texts]
        tag_all(texts)
        pairs[0].encoder.encode(texts)
        _ask(list(map(plain_pair, pairs)))


@once_per_pair
def of_sentences(pair: Pair, *implied_sides: int) -> Diff:
    """The verdict on two sentences. It raises ModelUnavailableError if a model that it needs cannot be had.

    Whether each of the `implied_sides` follows from the other is decided in any case, and not only screened.
    """
    plain = plain_pair(pair)
    asked = question(plain)
    if asked is None:
        return _as_given(pair, _judge(plain, None, None, language_obstacle(pair)))
    (answers,) = _ask([plain])
    ways = [answers.final.b_to_a, answers.final.a_to_b]
    for side in (side ^ is_swapped(pair) for side in implied_sides):
        (ways[side],) = entailment.implications(plain.entailment, [asked if side else asked[::-1]])
    return _as_given(pair, _judge(plain, answers, BothWays(ways[1], ways[0]), language_obstacle(pair)))


def without_the_model(pair: Pair, why: str) -> Diff:
    """What the exact layer can say alone. Only texts that are equal are then the same."""
    return _as_given(pair, _judge(plain_pair(pair), None, None, why))
