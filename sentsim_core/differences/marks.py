"""Which words carry a difference. A logistic model, fitted to ETPC's annotations, judges each content word."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product

from rapidfuzz.distance import Indel

from sentsim_core.differences.entailment import BothWays
from sentsim_core.differences.exact.items import NAME, QUANTITY, TIME
from sentsim_core.differences.finding import Finding
from sentsim_core.differences.linking import is_light
from sentsim_core.differences.profiles import Weights, log_odds, probability
from sentsim_core.differences.rules import RuleFindings
from sentsim_core.text.sentence import PUNCTUATION, Sentence, Token

MARKED_ABOVE = 0.4
_ADJOINING_ABOVE = 0.25
_REPORTING = frozenset({"say", "tell", "add", "report", "accord", "state"})
_LEAST_AFFINITY = 0.25
_SLIGHT = 2
_CLAUSE = 3
"""From this many marked content words, a run is a clause. A number or a "not" in it is no separate difference."""

Run = tuple[Token, ...]


def word_features(findings: RuleFindings, side: int, implied: float) -> dict[Token, dict[str, float]]:
    """The features of a side's content words. `implied` is the probability that the other side implies it."""
    reading, agreeing = findings.links.readings[side], findings.agreeing[side]
    words = reading.sentence.content
    features = {}
    for at, token in enumerate(words):
        item = reading.item_at.get(token)
        neighbours = [words[other] not in agreeing for other in (at - 1, at + 1) if 0 <= other < len(words)]
        is_unmatched = token not in agreeing
        features[token] = {
            "always": 1.0,
            "unmatched": is_unmatched,
            "neighbours_unmatched": sum(neighbours) / max(1, len(neighbours)),
            "best_cosine": float(findings.links.alignment.best_cosines[side][token.position]),
            "unmatched_value": is_unmatched and item is not None and item.sort in (QUANTITY, TIME, NAME),
            "light": bool(item and (is_light(item) or item.readings & _REPORTING)),
            "side_implied": log_odds(implied),
        }
    return features


def _runs(tokens: Sequence[Token], marked: set[Token], taken: set[Token]) -> list[Run]:
    """Marked words that stand together, with the small words between them."""
    runs: list[list[Token]] = [[]]
    between: list[Token] = []
    for token in tokens:
        if token in marked and token not in taken:
            runs[-1] += [*between, token] if runs[-1] else [token]
            between = []
        elif token in taken or not token.dropped:
            runs.append([])
        elif token.dropped != PUNCTUATION:
            between.append(token)
    return [tuple(run) for run in runs if run]


def size(run: Run) -> int:
    """Its number of content words."""
    return sum(not token.dropped for token in run)


def _is_inside_a_clause(conflict: Finding, runs: Sequence[Sequence[Run]]) -> bool:
    """Whether, on some side, it is only a part of a longer stretch that the other side lacks."""
    if conflict.is_in_place or conflict.kind == "roles":
        return False
    others_needed = _CLAUSE if conflict.a and conflict.b else _CLAUSE - 1
    return any(
        run[0].position - 1 <= tokens[0].position <= run[-1].position + 1
        and size(tuple(token for token in run if token not in tokens)) >= others_needed
        for tokens, of_side in zip(conflict.sides, runs, strict=True)
        for run in (of_side if tokens else ())
    )


def _paired(findings: RuleFindings, runs: Sequence[Sequence[Run]], longest: float) -> Iterator[Finding]:
    """Two runs that stand for each other, and are not too long, are other words. A run with no partner is extra."""
    affinity = findings.links.alignment.affinity
    placed: set[tuple[int, Run]] = set()
    for a, b in sorted(product(*runs), key=lambda both: -affinity(*both)):
        shorter, longer = sorted((size(a), size(b)))
        are_alike = longer <= min(2 * shorter + 1, longest) and affinity(a, b) > _LEAST_AFFINITY
        if are_alike and placed.isdisjoint({(0, a), (1, b)}):
            placed |= {(0, a), (1, b)}
            yield Finding("other", a, b)
    yield from (Finding("extra", run, ()) for run in runs[0] if (0, run) not in placed)
    yield from (Finding("extra", (), run) for run in runs[1] if (1, run) not in placed)


def _marked(likely: Mapping[Token, float], bar: float) -> set[Token]:
    """The likely words, and the fairly likely ones that adjoin them, so that a clause is marked whole."""
    stretches = [list(run) for is_in, run in groupby(likely, lambda token: likely[token] > _ADJOINING_ABOVE) if is_in]
    return {token for run in stretches if max(map(likely.__getitem__, run)) > bar for token in run}


def _by_the_model(findings: RuleFindings, both: BothWays, weights: Weights) -> list[Finding]:
    """The rules' conflicts that are not part of an added clause, and then the marked runs of words, longest first."""
    tokens = [sentence.tokens for sentence in findings.links.sentences]
    features = (word_features(findings, side, both.implied[side]) for side in (0, 1))
    likely = [{token: probability(weights, of) for token, of in side.items()} for side in features]
    is_contradicted = min(both.contradictions) > 0.5 or (max(both.contradictions) > 0.5 and max(both.implied) > 0.5)
    bar = _ADJOINING_ABOVE if is_contradicted and not findings.conflicts else MARKED_ABOVE
    marked = [_marked(of_side, bar) for of_side in likely]
    whole = [_runs(tokens[side], marked[side], set()) for side in (0, 1)]
    standing = [one for one in findings.conflicts if not _is_inside_a_clause(one, whole)]
    if is_contradicted and not standing:
        # The model has seen a conflict, and this is what the rules have to show for it.
        standing = [one for one in findings.conflicts if one.a and one.b] or list(findings.conflicts)
    runs = []
    for side in (0, 1):
        absorbed = {token for one in findings.conflicts if one not in standing for token in one.sides[side]}
        taken = {token for one in standing for token in one.sides[side]}
        runs.append(_runs(tokens[side], marked[side] | absorbed, taken))
    if is_contradicted and standing:
        # Of a contradicted pair the model cannot say what else is implied, so a short run may be just a rewording.
        runs = [[run for run in of_side if size(run) > _CLAUSE] for of_side in runs]
    paired = _paired(findings, runs, 2 * _CLAUSE if is_contradicted else _CLAUSE)
    return standing + sorted(paired, key=lambda one: -size(one.a + one.b))


def find(findings: RuleFindings, both: BothWays, weights: Weights) -> list[Finding]:
    """Where only a word or two have changed, each change is one mark, and nothing else is marked."""
    a, b = findings.links.sentences
    if not differ_slightly(a, b):
        return _by_the_model(findings, both, weights)
    named: list[Finding] = []
    for edit in edits(a, b):
        changed = Finding("other", *edit).tokens_by_side
        touching = (conflict for conflict in findings.conflicts if conflict.tokens_by_side & changed)
        if conflict := next(touching, None):
            named.append(_with_its_replacement(conflict, edit))
    marked = {token for conflict in named for token in conflict.tokens_by_side}
    named += [
        conflict for conflict in filter(_needs_no_edit, findings.conflicts) if not conflict.tokens_by_side & marked
    ]
    return [*dict.fromkeys(named), *as_written(a, b, [*named, *findings.harmless])]


def _needs_no_edit(conflict: Finding) -> bool:
    """A sign, a bracket or a capital is no word, so its change is no edit."""
    return conflict.is_in_place or all(token.dropped == PUNCTUATION for token in conflict.a + conflict.b)


def _with_its_replacement(conflict: Finding, edit: tuple[Run, Run]) -> Finding:
    """A rule may have seen one side alone, as "never" where "always" stood."""
    return conflict._replace(a=conflict.a or edit[0], b=conflict.b or edit[1])


def unmatched(findings: RuleFindings, sides: Sequence[int]) -> list[Finding]:
    """The runs of content words on these sides that nothing agrees with."""
    listed = []
    for side in sides:
        sentence = findings.links.sentences[side]
        runs = _runs(sentence.tokens, set(sentence.content) - findings.agreeing[side], set())
        listed += [Finding("extra", (), run) if side else Finding("extra", run, ()) for run in runs]
    return listed


def edits(a: Sentence, b: Sentence) -> list[tuple[Run, Run]]:
    """The stretches of words in which the sentences differ as they are written."""
    steps = Indel.opcodes([token.word for token in a.words], [token.word for token in b.words])
    groups = [list(group) for is_equal, group in groupby(steps, lambda step: step.tag == "equal") if not is_equal]
    return [
        (a.words[one[0].src_start : one[-1].src_end], b.words[one[0].dest_start : one[-1].dest_end]) for one in groups
    ]


def differ_slightly(a: Sentence, b: Sentence) -> bool:
    """Whether each has at most two words that the other does not have in their place."""
    changed = edits(a, b)
    return all(sum(len(edit[side]) for edit in changed) <= _SLIGHT for side in (0, 1))


def only_inserts(a: Sentence, b: Sentence) -> bool:
    """Whether one is the other with more than two words put in."""
    changed = edits(a, b)
    return not differ_slightly(a, b) and any(not any(edit[side] for edit in changed) for side in (0, 1))


def have_the_same_words(a: Sentence, b: Sentence) -> bool:
    return sorted(token.word for token in a.words) == sorted(token.word for token in b.words)


def as_written(a: Sentence, b: Sentence, covered: Sequence[Finding]) -> list[Finding]:
    """The differences in the written words that no other finding touches."""
    touched = [{token for one in covered for token in one.sides[side]} for side in (0, 1)]
    changed = [edit for edit in edits(a, b) if touched[0].isdisjoint(edit[0]) and touched[1].isdisjoint(edit[1])]
    gone, come = (tuple(token for edit in changed for token in edit[side]) for side in (0, 1))
    if gone and sorted(token.word for token in gone) == sorted(token.word for token in come):
        return [Finding("roles", gone, come)]
    return [Finding("other" if all(edit) else "extra", *edit) for edit in changed]
