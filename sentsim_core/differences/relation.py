"""How two sentences stand to each other, from the entailment model and what the rules found."""

from collections.abc import Sequence

from sentsim_core.differences import marks, weights
from sentsim_core.differences.entailment import BothWays
from sentsim_core.differences.exact.items import CONTENT, WORD
from sentsim_core.differences.finding import Finding
from sentsim_core.differences.linking import is_light
from sentsim_core.differences.rules import RuleFindings
from sentsim_core.lexicon import relations

SAME, CLOSE, CONFLICT, DIFFERENT = "same", "close", "conflict", "different"
SAYS_MORE = ("a_says_more", "b_says_more")
VERDICTS = {SAME: "same", CLOSE: "unsure", **dict.fromkeys((*SAYS_MORE, CONFLICT, DIFFERENT), "different")}
"""For each relation."""

LIKELY = 0.5
_POSSIBLE, _NO_CONTRADICTION = 0.15, 0.1
"""Where the rules find no conflict, a weaker entailment will do for a pair that is alike, and not contradicted."""
_UNRELATED_COSINE, _UNRELATED_COVERAGE = 0.35, 0.5
_SOME_GROUND, _SHARED_GROUND = 0.45, 0.54
"""Of the mean of the cosine and the share of the content that is matched."""
_CLOSE_COSINE = 0.7
_LITTLE_ELSE = 3
"""So many unlinked items, in both sentences together."""
_OF_VALUES = ("quantity", "time")
OF_WORDING = ("opposite", "roles", "force", "question")


def is_unrelated(found: RuleFindings) -> bool:
    return found.links.alignment.sentence_cosine < _UNRELATED_COSINE and found.coverage < _UNRELATED_COVERAGE


def _share_ground(found: RuleFindings, standing: Sequence[Finding]) -> bool:
    """The model calls any two unrelated sentences a contradiction, so a conflict needs this too."""
    ground = (found.links.alignment.sentence_cosine + found.coverage) / 2
    has_two_values = any(one.a and one.b and one.kind in (*_OF_VALUES, "name") for one in standing)
    return ground > (_SOME_GROUND if has_two_values else _SHARED_GROUND)


def vetoes(found: RuleFindings, standing: Sequence[Finding]) -> list[Finding]:
    """The conflicts that hold whatever the model says. `standing` are those that are not inside an added clause."""
    kinds = (*_OF_VALUES, *OF_WORDING) if found.unlinked <= _LITTLE_ELSE else _OF_VALUES
    has_ground = _share_ground(found, standing)
    return [one for one in standing if one.is_certain or (has_ground and one.a and one.b and one.kind in kinds)]


def likeness_features(found: RuleFindings, both: BothWays) -> dict[str, float]:
    return {
        weights.ALWAYS: 1.0,
        "log odds of the weaker entailment": weights.log_odds(min(both.implied)),
        "log odds of the stronger entailment": weights.log_odds(max(both.implied)),
        "log odds of a contradiction": weights.log_odds(max(both.contradictions)),
        "cosine of the sentences": found.links.alignment.sentence_cosine,
        "share of the content that is matched": found.coverage,
        "roles are exchanged": any(one.kind == "roles" for one in found.conflicts),
    }


def _implies_both_ways(found: RuleFindings, both: BothWays) -> bool:
    if min(both.implied) > LIKELY:
        return True
    is_unopposed = not found.conflicts and max(both.contradictions) < _NO_CONTRADICTION
    is_longer = marks.only_inserts(*found.links.sentences)
    is_nearly = min(both.implied) > _POSSIBLE and max(both.implied) > LIKELY
    is_alike = weights.probability("likeness", likeness_features(found, both)) > LIKELY
    return is_unopposed and not is_longer and is_nearly and is_alike


def _adds(found: RuleFindings, side: int) -> bool:
    """Whether a side has more content of its own than the other, or a more exact word."""
    mine, theirs = (
        [
            one
            for one in found.links.readings[of].items
            if found.agreeing[of].isdisjoint(one.tokens) and one.sort in CONTENT and not is_light(one)
        ]
        for of in (side, 1 - side)
    )
    is_more_exact = any(
        relations.is_a_kind_of(one.key, other.key) for one in mine for other in theirs if one.sort == WORD
    )
    has_a_qualifier = any(one.sides[side] and not one.sides[1 - side] for one in found.conflicts)
    return len(mine) > len(theirs) or is_more_exact or has_a_qualifier


def relation(found: RuleFindings, standing: Sequence[Finding], both: BothWays) -> str:
    """`standing` has the rules' conflicts and the marked runs of words."""
    if vetoes(found, standing):
        return CONFLICT
    if _implies_both_ways(found, both) and not is_unrelated(found):
        return SAME
    side = int(both.implied[0] > both.implied[1])
    is_one_way, is_contradicted = max(both.implied) > LIKELY, max(both.contradictions) > LIKELY
    has_a_conflict = any(one.kind not in ("other", "extra") for one in standing)
    additions = {int(not one.a) for one in standing if one.kind == "extra" and marks.size(one.a + one.b) > 1}
    if is_one_way and not is_contradicted and (_adds(found, side) or additions == {side}):
        return SAYS_MORE[side]
    if has_a_conflict or is_contradicted:
        return CONFLICT if _share_ground(found, standing) else DIFFERENT
    is_much_the_same = found.links.alignment.sentence_cosine > _CLOSE_COSINE and not additions
    return CLOSE if is_one_way or is_much_the_same else DIFFERENT


def without_a_model(found: RuleFindings, standing: Sequence[Finding]) -> str:
    """Never the same."""
    if vetoes(found, standing):
        return CONFLICT
    return DIFFERENT if is_unrelated(found) else CLOSE
