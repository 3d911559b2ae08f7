"""A cell that lists several references, any of which will do."""

import ast
import json
import re
import warnings
from contextlib import suppress
from itertools import product

from sentsim_core.text.cleaning import MAX_CHARACTERS, has_word, pair_problem

Groups = tuple[tuple[str, ...], ...]
_LONGEST_CELL = 1_000_000
_QUOTED = re.compile("|".join(rf"{mark}(?:[^{mark}\\]|\\.)*+{mark}" for mark in "'\""), re.DOTALL)
_PRINTED_LIST = re.compile(rf"\[\s*+(?:(?:np\.str_\()?(?:{_QUOTED.pattern})\)?[\s,]*+)*+\]", re.DOTALL)


class References(str):
    """The cell as it was written, with what it lists. `check` wants one text of each of the `groups` met."""

    groups: Groups

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(text for group in self.groups for text in group)


def _parsed(cell: str) -> object:
    """NumPy prints a list with no commas, and Python would join its strings. So each string is read alone."""
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
        return list(map(ast.literal_eval, _QUOTED.findall(cell))) if _PRINTED_LIST.fullmatch(cell) else None
    return None


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(text, str) for text in value)


def listed_in(cell: str) -> Groups:
    """The texts of a list, or of a list of lists. There are none if the cell is anything else."""
    listed = _parsed(cell) if cell.startswith("[") and cell.endswith("]") and len(cell) <= _LONGEST_CELL else None
    groups = [listed] if _are_texts(listed) else listed
    if not (isinstance(groups, list) and all(map(_are_texts, groups))):
        return ()
    return tuple(filter(None, (tuple(text.strip() for text in group if has_word(text)) for group in groups)))


def _read(cell: str, groups: Groups) -> str:
    references = References(cell)
    references.groups = groups
    return references if references.texts[1:] else next(iter(references.texts), cell)


def read(a: str, b: str) -> tuple[str, str]:
    """Two cells as texts or references. Two lists are compared as the text that they are."""
    in_a, in_b = listed_in(a), listed_in(b)
    return (a, b) if in_a and in_b else (_read(a, in_a), _read(b, in_b))


def alternatives(a: str, b: str) -> list[tuple[str, str]]:
    """The pairs of plain texts that two cells stand for."""
    in_a, in_b = (one.texts if isinstance(one, References) else (one,) for one in (a, b))
    return list(product(in_a, in_b))


def problem(a: str, b: str, limit: int = MAX_CHARACTERS) -> str | None:
    """Why these cells cannot be scored, if they cannot."""
    return next(filter(None, (pair_problem(*pair, limit) for pair in alternatives(a, b))), None)
