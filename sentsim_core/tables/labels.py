"""What the values in a label column mean."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from sentsim_core.errors import unknown
from sentsim_core.tables.inputs import Ambiguous, ReadOptions

_YES = "true t yes y similar same duplicate paraphrase match entailment entails entailed positive pos equivalent"
_NO = "false f no n dissimilar different neutral contradiction negative neg mismatch unrelated"
_WORDS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_WORDS |= {f"{prefix}{word}": False for word in _YES.split()[4:] for prefix in ("not", "non", "no", "nota")}
# What spreadsheets in other languages write for TRUE and FALSE.
_WORDS |= dict.fromkeys("wahr vrai verdadero vero waar verdadeiro ja oui ✓ ✔".split(), True)
_WORDS |= dict.fromkeys("falsch faux falso onwaar nein nee non ✗ ✘".split(), False)
_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "?", "\\n"})
_MISSING |= {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_OPPOSITE = re.compile(r"(?i)differ|dissim|distinct|mismatch|contradict|unrelated|(?<![a-z])no[nt](?!e)")
_MOST_CLASSES = 30
_TOPS = (1, 5, 10, 100)
_STRAYS = 0.02
"""Up to this share of the numbers may be slips, or codes such as 99."""


def tidy(value: str) -> str:
    """A label as it is compared: lower case, and empty if it stands for a missing one."""
    text = unicodedata.normalize("NFKC", value).strip().casefold().replace("−", "-")
    text = text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")
    return "" if text in _MISSING else text


def number(text: str) -> float | None:
    """With a decimal point or comma."""
    found = re.fullmatch(r"([+-]?(?:\d{1,15}[.,]?\d*|[.,]\d+)(?:e[+-]?\d\d?)?) ?(%?)", text)
    return float(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else None


def binary(text: str) -> bool | None:
    value = number(text)
    return (
        _WORDS.get(re.sub(r"[\s_.-]", "", text)) if value is None else {1.0: True, 0.0: False, -1.0: False}.get(value)
    )


@dataclass(frozen=True)
class Scheme:
    """Either each class with its meaning, or a `cutoff` for grades."""

    classes: Mapping[str, bool] = field(default_factory=dict)
    cutoff: float | None = None
    top: float = math.inf
    """A grade above this is off the scale."""

    def read(self, value: str) -> bool | None:
        if self.cutoff is None:
            return self.classes.get(tidy(value))
        grade = number(tidy(value))
        return None if grade is None or grade > self.top else grade >= self.cutoff

    def describe(self) -> str:
        if self.cutoff is not None:
            return f"graded; {self.cutoff:g} or more is similar"
        yes, no = (
            ", ".join(name for name, means in self.classes.items() if means is side) or "nothing"
            for side in (True, False)
        )
        return f"{yes} is similar; {no} is not"


def _spelling(name: str) -> float | str:
    """One for 1, 1.0, true and yes."""
    value = number(name)
    return {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}.get(name, name) if value is None else value


def _graded(numbers: Mapping[str, float], counts: Counter[str], column: str) -> Scheme:
    def fits(top: float) -> bool:
        return sum(counts[name] for name, value in numbers.items() if value > top) <= _STRAYS * counts.total()

    top = next(filter(fits, _TOPS), max(numbers.values()))
    highest = max(value for value in numbers.values() if value <= top)
    if highest < 0.8 * top:
        question = f"The grades in “{column}” go up to {highest:g}. From which grade is a pair similar?"
        raise Ambiguous(question, "cutoff", f"{0.8 * highest:g}")
    return Scheme(cutoff=round(0.8 * top, 6), top=top)


def scheme(counts: Counter[str], column: str, choices: ReadOptions) -> Scheme:
    """From how often each tidied value occurs. A few values that fit nothing are left for their rows to report."""
    if choices.positive is not None:
        wanted = [tidy(name) for name in choices.positive]
        for name in wanted:
            if _spelling(name) not in map(_spelling, counts):
                raise unknown(f"class of “{column}”", name, list(counts)[:_MOST_CLASSES])
        return Scheme({name: _spelling(name) in map(_spelling, wanted) for name in counts})
    if choices.cutoff is not None:
        return Scheme(cutoff=choices.cutoff)
    known = {name: means for name in counts if (means := binary(name)) is not None}
    numbers = {name: value for name in counts if (value := number(name)) is not None}
    values, enough = set(numbers.values()), 0.95 * counts.total()
    strays = sum(counts[name] for name in numbers if name not in known)
    if strays <= _STRAYS * counts.total():
        if not values >= {0, -1} and sum(counts[name] for name in known) >= enough:
            if _OPPOSITE.search(column):
                raise Ambiguous(f"“{column}” may mark the pairs that differ. Which count as similar?", "positive", "no")
            return Scheme(known)
    elif sum(counts[name] for name in numbers) >= enough and (
        len(values) > 3 or max(values) > 3 or any(value % 1 for value in values)
    ):
        return _graded(numbers, counts, column)
    listed = [name for name, _ in counts.most_common(_MOST_CLASSES)]
    raise Ambiguous(
        f"The column “{column}” has the values {', '.join(name[:30] for name in listed[:8])}. Which count as similar?",
        "positive",
        f'"{next(filter(binary, listed), listed[0])[:30]}"',
    )
