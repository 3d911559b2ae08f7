"""A score and how it came about, in five plain types that the app can draw for any measure.

A side is 0 for sentence A and 1 for sentence B. A position is an index into that sentence's tokens.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

SAME_WORD = "the same word"
"""The reason of a link that needs no explaining."""
SHARES = "shares"
"""The method of an alignment whose grid holds parts of a whole, in place of similarities."""
NO_WORD = -1
"""In a grid, the position that stands for punctuation and special tokens."""


class Vectors(NamedTuple):
    """One row of numbers for each sentence, over the same labels."""

    title: str
    labels: tuple[str, ...]
    a: tuple[float, ...]
    b: tuple[float, ...]


class Link(NamedTuple):
    """A word and its best match in the other sentence. It adds `score * weight` to the measure."""

    side: int
    position: int
    word: str
    partner_position: int | None
    partner: str | None
    score: float
    weight: float
    reason: str
    pos: str = ""

    @property
    def added(self) -> float:
        return self.score * self.weight


class Grid(NamedTuple):
    """The similarity of the words at `rows` in A to those at `columns` in B."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    scores: tuple[tuple[float, ...], ...]


class Alignment(NamedTuple):
    """Word links. `method` names the word similarity, and is empty where only the same word matches."""

    title: str
    links: tuple[Link, ...]
    method: str = ""
    grid: Grid | None = None


class Span(NamedTuple):
    """The tokens from `start` up to, but not including, `end`."""

    side: int
    start: int
    end: int
    label: str


class Spans(NamedTuple):
    """Stretches of the sentences: shared phrases, chunks."""

    title: str
    spans: tuple[Span, ...]


class Term(NamedTuple):
    """A number, what it is, and the positions of the words behind it."""

    symbol: str
    value: float
    label: str = ""
    a: tuple[int, ...] = ()
    b: tuple[int, ...] = ()


class Terms(NamedTuple):
    """Numbers, and the arithmetic over their symbols that gives the score. With no formula they are a sum."""

    title: str
    terms: tuple[Term, ...]
    formula: str = ""


class Note(NamedTuple):
    """A convention that was applied."""

    text: str


Evidence = Vectors | Alignment | Spans | Terms | Note


class Result:
    """A score from 0 to 1 with its evidence.

    A measure may give a function that lists the evidence from the values that it has just computed.
    Batch scoring keeps only the score and never calls it.
    """

    __slots__ = ("_evidence", "score")

    def __init__(self, score: float, evidence: Iterable[Evidence] | Callable[[], Iterable[Evidence]] = ()) -> None:
        self.score = score
        self._evidence = evidence if callable(evidence) else tuple(evidence)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        evidence = self._evidence
        self._evidence = listed = tuple(evidence() if callable(evidence) else evidence)
        return listed

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self.score, self.evidence)

    def __repr__(self) -> str:
        return f"Result(score={self.score!r})"


def to_json(item: Evidence) -> dict[str, Any]:
    """A piece of evidence as plain data, with its type's name under "type"."""
    return {"type": type(item).__name__.lower(), **_plain(item)}


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: _plain(part) for name, part in value._asdict().items()}
    return [_plain(part) for part in value] if isinstance(value, tuple) else value


def number(value: float) -> str:
    """Whole numbers as they are, others to four decimals."""
    return f"{value:z.4f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in "1 word" and "2 words"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def filled(formula: str, values: Mapping[str, float]) -> str:
    """The formula as plain text, with the numbers put in."""
    text = re.sub(r"[A-Za-z_]\w*", lambda m: number(values[m[0]]) if m[0] in values else m[0], formula)
    return text.replace("*", "×").replace("--", "")
