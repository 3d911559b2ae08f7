"""Arithmetic, read as one thing, so that a moved bracket shows. Two formulas differ for certain if their values do."""

import re
from collections.abc import Sequence

from sentsim_core.differences.exact.amounts import units
from sentsim_core.differences.exact.items import NAME, Item, item
from sentsim_core.differences.exact.line import SearchableText
from sentsim_core.text.sentence import Token

_OPERAND = r"\({0,4} (?:(?:0|[1-9]\d{0,8})(?:\.\d{1,9})? | [a-z]) \){0,4}"
_FORMULA = re.compile(rf"(?<![\w.,$€£]) {_OPERAND} (?: \s?[-+*/×÷]\s? {_OPERAND} ){{1,24}} (?!\w|[.,]\d)", re.VERBOSE)
_SURELY_ARITHMETIC = re.compile(r"[+*×÷]|\s/\s|[-/]\s?\(|\)\s?[-/]")
"""A dash or a slash alone may make a range, a score or a date."""


def _formula(match: re.Match[str], tokens: Sequence[Token]) -> list[Item]:
    written = match[0].replace("×", "*").replace("÷", "/")
    if not _SURELY_ARITHMETIC.search(written) or written.count("(") != written.count(")"):
        return []
    # Each letter stands for a number of its own, with no simple relation to another's.
    in_numbers = re.sub(r"[a-z]", lambda letter: f"{ord(letter[0]) ** 0.37:.9f}", written)
    try:
        return [item(tokens, NAME, f"={float(units().parse_expression(in_numbers)):.9g}")]
    except (ArithmeticError, TypeError, ValueError, SyntaxError):
        return []


def read(line: SearchableText) -> list[Item]:
    return line.read(_FORMULA, _formula)
