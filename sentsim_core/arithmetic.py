"""Numbers and formulas as plain text."""

import re
from collections.abc import Mapping


def number(value: float) -> str:
    """Whole numbers as they are, others to four decimals."""
    return f"{value:z.4f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    """As in "1 word" and "2 words"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def filled(formula: str, values: Mapping[str, float]) -> str:
    """The formula as plain text, with the numbers put in."""
    text = re.sub(r"[A-Za-z_]\w*", lambda m: number(values[m[0]]) if m[0] in values else m[0], formula)
    return text.replace("*", "×").replace("--", "")
