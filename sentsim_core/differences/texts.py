"""The verdict on two texts. Those of one sentence each go to `verdict.py`, and others are read in context."""

from collections.abc import Sequence
from dataclasses import replace

from sentsim_core.differences import verdict
from sentsim_core.differences.entailment import spaced
from sentsim_core.differences.parts import assembly, data
from sentsim_core.differences.parts.claims import claims, is_one_sentence
from sentsim_core.differences.parts.matching import ClaimMatching
from sentsim_core.differences.parts.qualifiers import CONDITION
from sentsim_core.differences.parts.support import FULL, Support, likeness
from sentsim_core.differences.relation import CONFLICT, LIKELY
from sentsim_core.differences.result import Diff, Part
from sentsim_core.pair import Pair, once_per_pair
from sentsim_core.progress import Progress, quiet
from sentsim_core.text import markup

_LONGEST_QUESTION = 400
"""In characters. Of a longer question, such as a whole prompt, the end is read."""


@once_per_pair
def has_one_sentence_each(pair: Pair) -> bool:
    return all(map(is_one_sentence, markup.lines_of_both(*pair.texts))) and not all(map(data.leaves, pair.texts))


def _support(judged: Diff, side: int) -> Support:
    """Whether the other sentence implies this side. It does not if this only drops its condition."""
    both, (own, other) = judged.working.entailment, (judged.sentences[at].text for at in (side, 1 - side))
    if not both:
        return FULL if judged.same else Support(False, likeness(0, own, other))
    says_less = both.implied[side] > max(both.implied[1 - side], LIKELY) and judged.relation != CONFLICT
    marked = " ".join(difference.b if side == 0 else difference.a for difference in judged.mattering)
    drops_a_condition = CONDITION.search(marked) and not CONDITION.search(own)
    is_implied = judged.same or (says_less and not judged.obstacle and not drops_a_condition)
    return Support(is_implied, likeness(both.implied[side], own, other))


def _of_sentences(pair: Pair, obstacle: str, implied_sides: Sequence[int]) -> Diff:
    judged = verdict.without_the_model(pair, obstacle) if obstacle else verdict.of_sentences(pair, *implied_sides)
    a, b = (sentence.text for sentence in judged.sentences)
    scores = _support(judged, 0).score, _support(judged, 1).score
    part = Part(a, b, scores, judged.differences, (((0, len(a)),), ((0, len(b)),)), judged.relation)
    return replace(judged, parts=(part,))


def in_context(
    pair: Pair, obstacle: str = "", progress: Progress = quiet, implied_sides: Sequence[int] = (), question: str = ""
) -> Diff:
    """The verdict, part by part. The arguments are those of `judge`."""
    in_a, in_b = map(data.leaves, pair.texts)
    if in_a and in_b:
        return assembly.of_data(pair, in_a, in_b)
    if verdict.is_swapped(pair):
        mirrored = [1 - side for side in implied_sides]
        return in_context(pair.of(*pair.texts[::-1]), obstacle, progress, mirrored, question).swapped()
    obstacle = obstacle or verdict.language_obstacle(pair)
    texts = list(map(claims, markup.lines_of_both(*pair.texts)))
    matching = ClaimMatching(pair, texts, spaced(question)[-_LONGEST_QUESTION:], implied_sides or (0, 1))
    matching.run(obstacle, progress)
    return assembly.of_claims(matching, [text.text for text in texts], obstacle)


def judge(
    pair: Pair, obstacle: str = "", progress: Progress = quiet, implied_sides: Sequence[int] = (), question: str = ""
) -> Diff:
    """The verdict. With an `obstacle`, which says why, no entailment is asked, and only equals are the same.

    Give the `implied_sides` if all that matters is whether these follow from the other, and the `question` that both
    texts answer.
    """
    if has_one_sentence_each(pair) and not question:
        return _of_sentences(pair, obstacle, implied_sides)
    return in_context(pair, obstacle, progress, implied_sides, question)


@once_per_pair
def diff(pair: Pair) -> Diff:
    """The verdict. It raises ModelUnavailableError if it needs a model that cannot be had."""
    return judge(pair)
