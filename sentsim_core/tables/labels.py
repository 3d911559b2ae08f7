"""What the values in a label column mean."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sentsim_core.exceptions import unknown
from sentsim_core.tables.inputs import Question, ReadOptions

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
_UNLABELLED = "-1"
_STRAYS = 0.02
"""Up to this share of the numbers may be slips, or codes such as 99."""


def tidy(value: str) -> str:
    """A label as it is compared: lower case, and empty if it stands for a missing one."""
    text = unicodedata.normalize("NFKC", value).strip().casefold().replace("−", "-")
    text = text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")
    return "" if text in _MISSING else text


def number(text: str) -> float | None:
    """The number in a text, with a decimal point or comma."""
    match = re.fullmatch(r"([+-]?(?:\d{1,15}[.,]?\d*|[.,]\d+)(?:e[+-]?\d\d?)?) ?(%?)", text)
    return float(match[1].replace(",", ".")) / (100 if match[2] else 1) if match else None


def binary(text: str) -> bool | None:
    value = number(text)
    if value is None:
        return _WORDS.get(re.sub(r"[\s_.-]|meaning$", "", text))
    return {1.0: True, 0.0: False, -1.0: False}.get(value)


def is_value(text: str) -> bool:
    """A number, a yes or a no, or a mark for none of them."""
    tidied = tidy(text)
    return not tidied or number(tidied) is not None or binary(tidied) is not None


@dataclass(frozen=True)
class Scheme:
    """Either each class with its meaning, or a `cutoff` for grades."""

    classes: Mapping[str, bool] = field(default_factory=dict)
    cutoff: float | None = None
    top: float = math.inf
    """A grade above this is off the scale."""
    names: Mapping[str, str] = field(default_factory=dict)
    """What the file calls each class."""
    unlabelled: frozenset[str] = frozenset()

    def is_missing(self, value: str) -> bool:
        return not tidy(value) or tidy(value) in self.unlabelled

    def read(self, value: str) -> bool | None:
        if self.cutoff is None:
            return self.classes.get(tidy(value))
        grade = number(tidy(value))
        return None if grade is None or grade > self.top or self.is_missing(value) else grade >= self.cutoff

    def _listed(self, similar: bool) -> str:
        values = [value for value, means in self.classes.items() if means is similar]
        return ", ".join(f"{one} ({self.names[one]})" if one in self.names else one for one in values) or "nothing"

    def describe(self) -> str:
        parts = [f"{_UNLABELLED} is no label"] if self.unlabelled else []
        if self.cutoff is not None:
            parts.insert(0, f"graded; {self.cutoff:g} or more is similar")
        elif self.classes:
            parts.insert(0, f"{self._listed(True)} is similar; {self._listed(False)} is not")
        return "; ".join(parts) or "none"


def _spelling(name: str) -> float | str:
    """One spelling for 1, 1.0, true and yes."""
    value = number(name)
    return {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}.get(name, name) if value is None else value


def _unlabelled(counts: Counter[str], wanted: Collection[str]) -> frozenset[str]:
    """-1 marks a pair with no label, unless it is the "no" of 1 and -1, or a grade among other negative ones."""
    numbers = {value for name in counts if (value := number(name)) is not None}
    if numbers == {1, -1} or any(-1 != value < 0 for value in numbers) or -1 in map(number, wanted):
        return frozenset()
    return frozenset(name for name in counts if number(name) == -1)


def _chosen(counts: Counter[str], names: Mapping[str, str], column: str, wanted: Sequence[str]) -> Scheme:
    spellings = {value: {_spelling(value), names.get(value, value)} for value in counts}
    for name in wanted:
        if not any(_spelling(name) in known for known in spellings.values()):
            raise unknown(f"class of “{column}”", name, [names.get(one, one) for one in counts][:_MOST_CLASSES])
    return Scheme({value: not known.isdisjoint(map(_spelling, wanted)) for value, known in spellings.items()})


def _graded(numbers: Mapping[str, float], counts: Counter[str], column: str) -> Scheme:
    def fits(top: float) -> bool:
        return sum(counts[name] for name, value in numbers.items() if value > top) <= _STRAYS * counts.total()

    top = next(filter(fits, _TOPS), max(numbers.values()))
    highest = max(value for value in numbers.values() if value <= top)
    if highest == 4:
        top = 4
    if highest < 0.8 * top:
        question = f"The grades in “{column}” go up to {highest:g}. From which grade is a pair similar?"
        raise Question(question, "--cutoff", f"{0.8 * highest:g}")
    return Scheme(cutoff=round(0.8 * top, 6), top=top)


def _inferred(counts: Counter[str], names: Mapping[str, str], column: str) -> Scheme:
    """The scheme that fits the values. A few that fit nothing are left for their rows to report."""
    known = {value: means for value in counts if (means := binary(names.get(value, value))) is not None}
    numbers = {value: found for value in counts if value not in names and (found := number(value)) is not None}
    levels, enough = set(numbers.values()), 0.95 * counts.total()
    strays = sum(counts[value] for value in numbers if value not in known)
    if strays <= _STRAYS * counts.total() and sum(counts[value] for value in known) >= enough:
        if not _OPPOSITE.search(column) or names:
            return Scheme(known)
        negative = next((value for value, means in known.items() if not means), next(iter(known)))
        raise Question(f"“{column}” may mark the pairs that differ. Which count as similar?", "--positive", negative)
    are_grades = len(levels) > 3 or max(levels, default=0) > 3 or any(level % 1 for level in levels)
    if are_grades and sum(counts[value] for value in numbers) >= enough:
        return _graded(numbers, counts, column)
    listed = [names.get(value, value) for value, _ in counts.most_common(_MOST_CLASSES)]
    question = (
        f"The column “{column}” has the values {', '.join(one[:30] for one in listed[:8])}. Which count as similar?"
    )
    raise Question(question, "--positive", next(filter(binary, listed), listed[0]))


def scheme(counts: Counter[str], names: Mapping[str, str], column: str, options: ReadOptions) -> Scheme:
    """How a column's labels are read, from how often each tidied value occurs and what the file calls it."""
    wanted = list(map(tidy, options.positive or ()))
    unlabelled = _unlabelled(counts, wanted)
    counts = Counter({value: count for value, count in counts.items() if value not in unlabelled})
    if not counts:
        scheme = Scheme()
    elif wanted:
        scheme = _chosen(counts, names, column, wanted)
    elif options.cutoff is not None:
        scheme = Scheme(cutoff=options.cutoff)
    else:
        scheme = _inferred(counts, names, column)
    return replace(scheme, names=names, unlabelled=unlabelled)
