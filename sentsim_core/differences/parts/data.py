"""Two JSON texts, compared as data: value by value, whatever their layout and the order of their keys."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sentsim_core.text import markup

Leaves = dict[str, str]
"""Each value as JSON writes it, by its path."""
_FENCED = re.compile(r"\s*(?:```\w*\s*)?([\[{].*[\]}])\s*(?:```\s*)?", re.DOTALL)


def _number(written: str) -> int | float:
    return int(float(written)) if float(written).is_integer() else float(written)


def _leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}.{key}" if key.isidentifier() else f"{path}[{json.dumps(key)}]")
    elif isinstance(value, list) and value:
        for at, inner in enumerate(value):
            yield from _leaves(inner, f"{path}[{at}]")
    else:
        yield path.removeprefix("."), json.dumps(value, ensure_ascii=False)


def leaves(text: str) -> Leaves | None:
    """The values of a JSON object or array, bare or in a code fence. None for any other text."""
    bare = _FENCED.fullmatch(markup.without_reasoning(text))
    try:
        return bare and dict(_leaves(json.loads(bare[1], parse_float=_number), ""))
    except (ValueError, OverflowError, RecursionError):
        return None
