"""A cell that lists several references, any of which will do."""

import ast
import json
import warnings
from contextlib import suppress
from itertools import product

from sentsim_core.text.cleaning import MAX_CHARACTERS, has_word, pair_problem

_LONGEST_CELL = 1_000_000


class References(str):
    """The cell as it was written, with the `texts` that it lists."""

    texts: tuple[str, ...]


def listed_in(cell: str) -> tuple[str, ...]:
    """The texts of a JSON or Python list. There are none if the cell is anything else."""
    if not (cell.startswith("[") and cell.endswith("]") and len(cell) <= _LONGEST_CELL):
        return ()
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            listed = parse(cell)
            if isinstance(listed, list) and all(isinstance(one, str) for one in listed):
                return tuple(one.strip() for one in listed if has_word(one))
    return ()


def _read(cell: str, texts: tuple[str, ...]) -> str:
    if not texts[1:]:
        return texts[0] if texts else cell
    references = References(cell)
    references.texts = texts
    return references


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
