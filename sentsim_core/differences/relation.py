"""How two sentences stand to each other. This is the one place that decides it."""

from collections.abc import Sequence

from sentsim_core.differences import marks
from sentsim_core.differences.entailment import BothWays, ScreenedAnswers
from sentsim_core.differences.exact.items import CONTENT, WORD
from sentsim_core.differences.finding import Finding
from sentsim_core.differences.linking import is_light
from sentsim_core.differences.profiles import Profile, log_odds
from sentsim_core.differences.rules import RuleFindings
from sentsim_core.lexicon import relations

SAME, CLOSE, CONFLICT, DIFFERENT = "same", "close", "conflict", "different"
SAYS_MORE = ("a_says_more", "b_says_more")
VERDICTS = {SAME: "same", CLOSE: "unsure", **dict.fromkeys((*SAYS_MORE, CONFLICT, DIFFERENT), "different")}
"""The verdict for each relation."""
MEASURED = "measured"
"""The rule that two amounts with units, dates, times or paths conflict. Every other rule is named by its kind."""

LIKELY = 0.5
_UNRELATED_COSINE, _UNRELATED_COVERAGE = 0.35, 0.5
_SOME_GROUND, _SHARED_GROUND = 0.45, 0.54
"""Of the mean of the cosine and the share of the content that is matched."""
_CLOSE_COSINE = 0.7
_LITTLE_ELSE = 3
"""The most unlinked items, in both sentences together, that count as few."""


def is_unrelated(findings: RuleFindings) -> bool:
    return findings.links.alignment.sentence_cosine < _UNRELATED_COSINE and findings.coverage < _UNRELATED_COVERAGE


def _share_ground(findings: RuleFindings, standing: Sequence[Finding]) -> bool:
    """Whether the sentences are on one subject. The model calls any two unrelated ones a contradiction."""
    ground = (findings.links.alignment.sentence_cosine + findings.coverage) / 2
    has_two_values = any(mark.a and mark.b and mark.kind in ("quantity", "time", "name") for mark in standing)
    return ground > (_SOME_GROUND if has_two_values else _SHARED_GROUND)


def vetoes(findings: RuleFindings, rules: Sequence[str]) -> list[Finding]:
    """The conflicts that these rules hold against the model."""
    kinds = rules if findings.unlinked <= _LITTLE_ELSE else ()
    return [
        conflict
        for conflict in findings.conflicts
        if (conflict.kind in kinds and conflict.a and conflict.b) or (conflict.is_measured and MEASURED in rules)
    ]


def _of_answers(both: BothWays, prefix: str = "") -> dict[str, float]:
    extremes = {"weaker": min(both.implied), "stronger": max(both.implied), "contradiction": max(both.contradictions)}
    return {prefix + name: log_odds(probability) for name, probability in extremes.items()}


def likeness_features(findings: RuleFindings, answers: ScreenedAnswers) -> dict[str, float]:
    """The features of the score. Each model's profile weighs some of them."""
    return {
        "always": 1.0,
        **_of_answers(answers.final),
        **_of_answers(answers.screened, "screened_"),
        "cosine": findings.links.alignment.sentence_cosine,
        "coverage": findings.coverage,
        "roles": any(conflict.kind == "roles" for conflict in findings.conflicts),
    }


def _adds(findings: RuleFindings, side: int) -> bool:
    """Whether a side has more content of its own than the other, or a more exact word."""
    mine, theirs = (
        [
            item
            for item in findings.links.readings[of].items
            if findings.agreeing[of].isdisjoint(item.tokens) and item.sort in CONTENT and not is_light(item)
        ]
        for of in (side, 1 - side)
    )
    is_more_exact = any(
        relations.is_a_kind_of(item.key, other.key) for item in mine for other in theirs if item.sort == WORD
    )
    has_a_qualifier = any(conflict.sides[side] and not conflict.sides[1 - side] for conflict in findings.conflicts)
    return len(mine) > len(theirs) or is_more_exact or has_a_qualifier


def decide(findings: RuleFindings, standing: Sequence[Finding], both: BothWays, profile: Profile) -> str:
    """`standing` has the rules' conflicts and the marked runs of words. They tell apart only what is not the same."""
    if vetoes(findings, profile.rules):
        return CONFLICT
    if min(both.implied) > profile.implied_above:
        return SAME
    side = int(both.implied[0] > both.implied[1])
    is_one_way, is_contradicted = max(both.implied) > LIKELY, max(both.contradictions) > LIKELY
    additions = {int(not mark.a) for mark in standing if mark.kind == "extra" and marks.size(mark.a + mark.b) > 1}
    if is_one_way and not is_contradicted and (_adds(findings, side) or additions == {side}):
        return SAYS_MORE[side]
    if is_contradicted or any(mark.kind not in ("other", "extra") for mark in standing):
        return CONFLICT if _share_ground(findings, standing) else DIFFERENT
    is_much_the_same = findings.links.alignment.sentence_cosine > _CLOSE_COSINE and not additions
    return CLOSE if is_one_way or is_much_the_same else DIFFERENT
