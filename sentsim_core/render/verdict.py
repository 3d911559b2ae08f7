"""The verdict on a pair, in plain words."""

from sentsim_core.differences.relation import CLOSE, CONFLICT, SAME, SAYS_MORE
from sentsim_core.differences.result import CAUTION, Diff
from sentsim_core.render import differences, parts
from sentsim_core.render.html import Child, Html, el, headline, hint

QUESTION = "Do they mean the same?"
_ANSWERS = {
    SAME: "Yes, they mean the same",
    CLOSE: "Close, but maybe not the same",
    SAYS_MORE[0]: "No, A says more",
    SAYS_MORE[1]: "No, B says more",
    CONFLICT: "No, they disagree",
}
COLOURS = {"same": "right", "different": "wrong", "unsure": "unsure"}
_LONGEST_AT_SIZE = {"pair": 70, "lead": 150}
"""In characters. Longer texts have the size of the body."""
_LONGEST_REASON = 140


def answer(judged: Diff) -> str:
    if judged.obstacle and judged.relation != CONFLICT:
        return "No verdict"
    if judged.unrelated:
        return "No, they are unrelated"
    return _ANSWERS.get(judged.relation, "No, they say different things")


def reason(judged: Diff) -> str:
    """One sentence on the main difference."""
    if judged.obstacle or not judged.mattering:
        return "" if judged.unrelated and not judged.obstacle else f"{judged.summary.rstrip('.')}."
    if judged.working.is_by_parts:
        return ""
    why = judged.mattering[0].why
    return why if len(why) <= _LONGEST_REASON else "The marked words differ."


def verdict(judged: Diff, how: Child = None, href: parts.Href = lambda part: None, caution: str = CAUTION) -> Html:
    """`how` leads to the working, and `href` opens a part of a longer text."""
    if judged.working.is_by_parts:
        texts = parts.side_by_side(judged, href)
    else:
        longest = max(len(sentence.text) for sentence in judged.sentences)
        size = next((size for size, most in _LONGEST_AT_SIZE.items() if longest <= most), "body")
        texts = el(f"div.ss-texts.size-{size}", differences.marked_pair(judged), tabindex="0")
    return el(
        "div.ss-answer",
        hint(QUESTION),
        headline(el(f"span.{COLOURS[judged.verdict]}", answer(judged))),
        texts,
        el("p", reason(judged), " ", how),
        el("div.ss-foot.ss-muted", caution),
    )
