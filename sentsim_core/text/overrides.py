"""Overridden tags as they stand in a link: "a2:VBP,b0:NN"."""

import difflib
import re
from collections.abc import Mapping

from sentsim_core.exceptions import InputError, unknown
from sentsim_core.text.sentence import Sentence
from sentsim_core.text.tags import TAG_NAMES


def parse(written: str) -> tuple[dict[int, str], dict[int, str]]:
    """The tags by token position, for A and for B."""
    sides: dict[str, dict[int, str]] = {"a": {}, "b": {}}
    for item in filter(None, written.split(",")):
        match = re.fullmatch(r"([ab])(\d{1,4}):(.+)", item)
        if not match:
            raise InputError(f"Cannot read the tag “{item[:40]}”. Write it as in a2:VBP.")
        if match[3] not in TAG_NAMES:
            raise unknown("tag", match[3], TAG_NAMES)
        sides[match[1]][int(match[2])] = match[3]
    return sides["a"], sides["b"]


def carried(tags: Mapping[int, str], before: Sentence, after: Sentence) -> dict[int, str]:
    """The tags of the words that an edit left alone, at their new positions."""
    old, new = ([token.word for token in sentence.tokens] for sentence in (before, after))
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    moved = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    return {moved[position]: tag for position, tag in tags.items() if position in moved}


def write(a: Mapping[int, str], b: Mapping[int, str]) -> str:
    return ",".join(f"{side}{at}:{tag}" for side, tags in (("a", a), ("b", b)) for at, tag in sorted(tags.items()))
