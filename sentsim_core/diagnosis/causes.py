"""The causes of false positives and of false negatives, and the words that one blames."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sentsim_core.differences.kinds import KINDS
from sentsim_core.differences.relation import SAYS_MORE
from sentsim_core.models.protocol import Offsets
from sentsim_core.storage.notes import CAUSE_TAG, Mark

Blame = tuple[Offsets | None, Offsets | None]
"""A stretch of A and the stretch of B that stands for it. One side may have none."""
JUDGED_TAG = "judged: "
"""Starts a tag with the cause that someone gave a pair without seeing ours."""


class Description(NamedTuple):
    title: str
    about: str
    when: str
    """It ends the sentence "It is fooled most when…"."""


_CONFLICTS = {
    "opposite": "a word turns into its opposite",
    "negation": "one sentence denies the other",
    "quantity": "a number differs",
    "time": "a time differs",
    "name": "a name differs",
    "roles": "roles are exchanged",
    "question": "another thing is asked",
    "force": "it is said more or less strongly",
    "other": "another word stands in one place",
}
DIFFERENCES = {
    "a_says_more": Description("A says more", "A has a fact that B lacks.", "A says more"),
    "b_says_more": Description("B says more", "B has a fact that A lacks.", "B says more"),
    "each_adds": Description("Each adds something", "Each has a fact that the other lacks.", "each adds something"),
    **{kind: Description(KINDS[kind].title, KINDS[kind].about, when) for kind, when in _CONFLICTS.items()},
    "unrelated": Description("Unrelated", "They have next to nothing in common.", "they are unrelated"),
    "none": Description("No difference found", "None that matters, so the label is worth a second look.", ""),
}
"""The causes of a false positive."""
DISGUISES = {
    "synonyms": Description("Other words", "The same is said in other words.", "other words say the same"),
    "order": Description("Another order", "The same words stand in another order.", "the order differs"),
    "form": Description("Another form", "Words are inflected, spelled or written otherwise.", "only the form differs"),
    "length": Description("Length", "One sentence has many more words.", "one sentence is longer"),
    "identical": Description("Nothing found", "The words are the same, in the same order.", ""),
}
"""The causes of a false negative."""
CAUSES = DISGUISES | DIFFERENCES


class Cause(NamedTuple):
    name: str
    texts: tuple[str, str]
    """Without their markup."""
    blamed: tuple[Blame, ...] = ()
    kinds: tuple[str, ...] = ()
    """Of all the differences in the pair, the cause's among them."""
    corrected_from: str = ""
    """If the user has corrected it, the name of the cause that we found."""

    @staticmethod
    def from_json(data: Sequence[Any]) -> "Cause":
        name, (a, b), blamed, kinds, corrected_from = data
        stretches = tuple((in_a and tuple(in_a), in_b and tuple(in_b)) for in_a, in_b in blamed)
        return Cause(name, (a, b), stretches, tuple(kinds), corrected_from)

    @property
    def title(self) -> str:
        title = CAUSES[self.name].title
        return f"{title} (corrected from {CAUSES[self.corrected_from].title})" if self.corrected_from else title

    def said(self, blame: Blame) -> list[str]:
        return [text[slice(*stretch)] for text, stretch in zip(self.texts, blame, strict=True) if stretch]

    @property
    def words(self) -> str:
        return "; ".join(" ↔ ".join(self.said(blame)) for blame in self.blamed)

    def pieces(self, side: int) -> Iterator[tuple[str, Blame | None]]:
        """One text in stretches, each with the blame that it is part of."""
        text, reached = self.texts[side], 0
        for (start, end), blame in sorted((stretch, one) for one in self.blamed if (stretch := one[side])):
            yield text[reached:start], None
            yield text[max(start, reached) : end], blame
            reached = max(end, reached)
        yield text[reached:], None


def causes_for(cell: str) -> dict[str, Description]:
    return DISGUISES if cell == "fn" else DIFFERENCES


def kind_of(cause: str) -> str:
    """The kind of difference that a veto must name to stop the pairs with this cause."""
    return "extra" if cause in (*SAYS_MORE, "each_adds") else cause


def is_of_a_cause(tag: str) -> bool:
    """A correction or a judgement is kept as a tag, so it is exported and merged with the user's other notes."""
    return any(tag.startswith(start) and tag.removeprefix(start) in CAUSES for start in (CAUSE_TAG, JUDGED_TAG))


def tagged(mark: Mark, among: dict[str, Description], start: str = CAUSE_TAG) -> str:
    """The user's latest correction, or judgement, that is one of these causes."""
    return next((name for tag in reversed(mark.tags) for name in among if tag == start + name), "")
