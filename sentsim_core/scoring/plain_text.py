"""Evidence, as lines that a person can read in a terminal."""

from collections.abc import Iterable, Iterator, Mapping

from sentsim_core.evidence import (
    SAME_WORD,
    Alignment,
    Evidence,
    Link,
    Note,
    Result,
    Spans,
    Terms,
    Vectors,
    filled,
    number,
)
from sentsim_core.measures.definition import Measure
from sentsim_core.pair import Pair

IN_FULL_UP_TO = 3
"""With more measures than this, each gets only its arithmetic, and the word matches are given once."""
_MOST_ROWS = 12


def _arithmetic(item: Terms) -> str:
    numbers = filled(item.formula, {term.symbol: term.value for term in item.terms})
    return " = ".join(dict.fromkeys([filled(item.formula, {}), numbers]))


def _link(link: Link) -> str:
    words = f"{link.word} ~ {link.partner}" if link.partner else link.word
    return f"{words}: {link.score:.2f}"


def _links(links: Iterable[Link]) -> Iterator[str]:
    ranked = sorted(links, key=lambda link: -link.added)
    others = [link for link in ranked if link.reason != SAME_WORD]
    for link in others[:_MOST_ROWS]:
        yield f"  {'AB'[link.side]} {_link(link)}, adds {link.added:.3f} ({link.reason})"
    if rest := others[_MOST_ROWS:]:
        yield f"  {len(rest)} more words add {sum(link.added for link in rest):.3f}"
    if same := [link for link in ranked if link.reason == SAME_WORD]:
        words = ", ".join(dict.fromkeys(link.word for link in same))
        yield f"  in both: {words}, which add {sum(link.added for link in same):.3f}"


def _item(item: Evidence, pair: Pair) -> Iterator[str]:
    match item:
        case Note():
            yield item.text
        case Terms() if item.formula:
            yield _arithmetic(item)
            yield from (f"  {term.symbol} = {number(term.value)}: {term.label}" for term in item.terms)
        case Terms():
            yield item.title
            yield from (f"  {term.value:+.3f}  {term.label}" for term in item.terms)
        case Vectors():
            entries = zip(item.labels, item.a, item.b, strict=True)
            yield f"{item.title} (A, B): " + "; ".join(f"{label} {a:.3g}, {b:.3g}" for label, a, b in entries)
        case Alignment():
            yield item.title
            yield from _links(item.links)
        case Spans() if item.spans:
            yield item.title
            for side, sentence in enumerate(pair.sides):
                mine = [
                    f"{sentence.stretch(span.start, span.end)} ({span.label})"
                    for span in item.spans
                    if span.side == side
                ]
                yield f"  {'AB'[side]}: {'; '.join(mine)}"


def briefly(results: Mapping[str, Result], pair: Pair) -> Iterator[str]:
    matches: dict[str, dict[frozenset[str | None], str]] = {}
    whose_note: dict[str, list[str]] = {}
    yield ""
    for name, result in results.items():
        steps = [_arithmetic(item) for item in result.evidence if isinstance(item, Terms) and item.formula]
        yield f"{name} = {result.score:.4f}" + (f": {steps[0]}" if steps else "")
        for item in result.evidence:
            if isinstance(item, Note):
                whose_note.setdefault(item.text, []).append(name)
            elif isinstance(item, Alignment) and item.method and item.grid:
                for link in (link for link in item.links if link.pos and link.reason != SAME_WORD and link.partner):
                    of_method = matches.setdefault(item.method, {})
                    of_method.setdefault(frozenset((link.word, link.partner)), f"{_link(link)} ({link.reason})")
    yield ""
    yield f"Content words in both: {', '.join(pair.shared) or 'none'}"
    for side, sentence in zip("AB", pair.sides, strict=True):
        yield f"Only in {side}: {', '.join(word for word in sentence.counts if word not in pair.shared) or 'none'}"
    for method, of_method in matches.items():
        yield f"Matches by {method}:"
        yield from (f"  {match}" for match in list(of_method.values())[:_MOST_ROWS])
    yield ""
    yield from (f"{', '.join(names)}: {note}" for note, names in whose_note.items())
    yield "For one measure's evidence in full, add -m and its id."


def in_full(result: Result, measure: Measure, pair: Pair) -> Iterator[str]:
    yield f"{measure.id} = {result.score:.4f}. {measure.summary}"
    yield from (f"  {line}" for item in result.evidence for line in _item(item, pair))
