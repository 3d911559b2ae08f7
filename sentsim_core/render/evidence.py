"""One renderer for each type of evidence, so that any measure can be drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from sentsim_core.evidence import (
    NO_WORD,
    SAME_WORD,
    SHARES,
    Alignment,
    Evidence,
    Link,
    Note,
    Spans,
    Term,
    Terms,
    Vectors,
    number,
)
from sentsim_core.pair import Pair
from sentsim_core.render import sentences
from sentsim_core.render.formula import symbol
from sentsim_core.render.glossary import explained
from sentsim_core.render.html import (
    Child,
    Html,
    Target,
    bar,
    details,
    el,
    heading,
    join,
    link,
    notice,
    scrolling,
    shade,
    table,
)
from sentsim_core.text.sentence import Token

WordLink = Callable[[str, str, str, str], Target | None]
"""The link that explains two words, given them, their part of speech and the method."""
MOST_WORDS = 40
_FIRST_ROWS = 12


def no_links(word: str, other: str, pos: str, method: str) -> None:
    return None


def vectors(item: Vectors) -> Html:
    highest = max([*map(abs, item.a), *map(abs, item.b)], default=0) or 1

    def cell(value: float) -> Html:
        return el(
            "span.ss-cell", f"{value:.0f}" if value == int(value) else f"{value:.2f}", style=shade(abs(value) / highest)
        )

    entries = [
        el("span.ss-entry", el("b", label), cell(a), cell(b))
        for label, a, b in zip(item.labels, item.a, item.b, strict=True)
    ]
    sides = el("span.ss-entry.sides", el("b", "\u00a0"), el("span", "A"), el("span", "B"))
    return join(heading(item.title), el("div.ss-vectors", sides, entries))


def _heat_cell(value: float, highest: float | None) -> tuple[str, str]:
    """Its text and style. Shares are small, so they are in hundredths, and shaded against the `highest`."""
    if highest is None:
        return {0.0: "·", 1.0: "1"}.get(value, f"{value:.2f}".removeprefix("0")), shade(value)
    return f"{100 * value:z.1f}" if value else "·", shade(max(0.0, value) / highest)


def heat_map(item: Alignment, pair: Pair, word_link: WordLink) -> Html | None:
    grid = item.grid
    if grid is None:
        return None
    rows, columns = (
        [at for at, place in enumerate(side) if at < MOST_WORDS or place == NO_WORD]
        for side in (grid.rows, grid.columns)
    )
    best = {
        (one.partner_position, one.position) if one.side else (one.position, one.partner_position) for one in item.links
    }
    highest = max(1e-9, *map(max, grid.scores)) if item.method == SHARES else None

    def label(side: int, position: int) -> str:
        return "(no word)" if position == NO_WORD else pair.sides[side].tokens[position].text

    def cell(in_a: int, in_b: int, value: float) -> Html:
        first, second = pair.a.tokens[in_a], pair.b.tokens[in_b]
        title, target = f"{label(0, in_a)} and {label(1, in_b)}: {value:.3f}", None
        if first.pos and second.pos:
            if value or first.pos == second.pos:
                target = word_link(first.word, second.word, first.pos + second.pos, item.method)
            else:
                title += " (different parts of speech)"
        text, style = _heat_cell(value, highest)
        inside = link("a", target, text, title=title)
        return el("td.ss-cell.best" if (in_a, in_b) in best else "td.ss-cell", inside, style=style)

    def line(row: int) -> Html:
        cells = [cell(grid.rows[row], grid.columns[column], grid.scores[row][column]) for column in columns]
        return el("tr", el("th", label(0, grid.rows[row])), cells)

    labels = [el("th", el("span", label(1, grid.columns[column]))) for column in columns]
    top = el("tr.tall" if len(columns) > 8 else "tr", el("th.ss-muted", "A \\ B"), labels)
    is_cut = len(rows) < len(grid.rows) or len(columns) < len(grid.columns)
    return join(
        scrolling(el("table.ss-heat", el("thead", top), el("tbody", map(line, rows)))),
        el("div.ss-muted", f"The map shows each sentence's first {MOST_WORDS} words.") if is_cut else None,
    )


def _compared_with(link: Link, item: Alignment, pair: Pair) -> Token | None:
    """A word's match. For a word with none, the first that it could have matched, or else the first of any kind."""
    tokens = pair.sides[1 - link.side].tokens
    if link.partner_position is not None:
        return tokens[link.partner_position]
    if item.grid is None:
        return None
    others = [tokens[at] for at in (item.grid.rows if link.side else item.grid.columns) if tokens[at].pos]
    return min(others, key=lambda other: other.pos != link.pos, default=None)


def link_table(item: Alignment, pair: Pair, word_link: WordLink, *, sides: bool = True) -> Html:
    """Word matches with what each added to the score, and why. Those that explain come first."""
    ranked = sorted(item.links, key=lambda one: (-round(one.added, 9), -one.score))
    same = [one for one in ranked if one.reason == SAME_WORD]
    others = [one for one in ranked if one.reason != SAME_WORD]
    added_by_same = sum(one.added for one in same)
    most = max([added_by_same, *(abs(one.added) for one in others)])

    def cells(words: Child, score: float, added: float, reason: str) -> list[Child]:
        adds = [el("span.ss-added", bar(added / most), f"{added:.3f}")] if most else []
        return [words, f"{score:.2f}", *adds, el("span.ss-muted", reason)]

    def row(one: Link) -> list[Child]:
        other = _compared_with(one, item, pair) if item.method and one.pos else None
        target = word_link(one.word, other.word, one.pos + other.pos, item.method) if other else None
        words = link("a", target, el("b", one.word), [" → ", el("b", one.partner)] if one.partner else None)
        side = el("span.ss-side", "AB"[one.side]) if sides else None
        return cells([side, words], one.score, one.added, one.reason)

    def as_table(rows: Iterable[Sequence[Child]]) -> Html:
        headings = ["Word and match", "Similarity", *(["Adds"] if most else []), "Why"]
        return table(headings, rows, numeric=[1], look="reasons")

    shown = len(others) if len(others) <= _FIRST_ROWS + 3 else _FIRST_ROWS
    rows = [row(one) for one in others[:shown]]
    if same:
        rows.append(cells(", ".join(dict.fromkeys(one.word for one in same)), 1, added_by_same, SAME_WORD))
    rest = others[shown:]
    return join(as_table(rows), details(f"The other {len(rest)} words", as_table(map(row, rest))) if rest else None)


def alignment(item: Alignment, pair: Pair, word_link: WordLink) -> Html:
    aside = f"by {item.method}; a ring marks a word's best match" if item.grid else None
    if item.method == SHARES:
        aside = "in hundredths; the ringed pairs are listed below"
    return join(heading(item.title, aside), heat_map(item, pair, word_link), link_table(item, pair, word_link))


def _words_of(term: Term, pair: Pair) -> Html:
    return join(
        el(
            "span.ss-pointed",
            el("span.ss-side", side),
            " ".join(sentence.tokens[at].text for at in positions[:14]),
            "…" if len(positions) > 14 else None,
        )
        for side, sentence, positions in (("A", pair.a, term.a), ("B", pair.b, term.b))
        if positions
    )


def waterfall(item: Terms, pair: Pair) -> Html:
    """A sum, with each bar starting where the last one ended."""
    totals = [0.0]
    for term in item.terms:
        totals.append(totals[-1] + term.value)
    low, width = min(totals), (max(totals) - min(totals)) or 1

    def step(start: float, end: float, kind: str) -> Html:
        style = f"left:{(min(start, end) - low) / width:.1%};width:{abs(end - start) / width:.1%}"
        return el(
            "span.ss-bar.steps", el(f"i.fill.{kind}", style=style), el("i.tick", style=f"left:{-low / width:.1%}")
        )

    rows: list[list[Child]] = [
        [
            [term.label or term.symbol, _words_of(term, pair)],
            step(start, start + term.value, "on" if term.value >= 0 else "against"),
            f"{term.value:+.2f}",
        ]
        for term, start in zip(item.terms, totals, strict=False)
    ]
    rows.append([el("b", "Total"), step(0, totals[-1], "off"), el("b", f"{totals[-1]:+.2f}")])
    return join(heading(item.title), table(["", "", "Adds"], rows, numeric=[2]))


def among_others(score: float, typical: Mapping[str, Sequence[float]]) -> Html:
    """The middle 90% of each kind of pair's scores, with a tick at this one."""
    rows = []
    for kind, percentiles in typical.items():
        low, high = percentiles[5], percentiles[95]
        stretch = el("i.fill.off", style=f"left:{low:.1%};width:{high - low:.1%}")
        drawn = el("span.ss-bar", stretch, el("i.tick", style=f"left:{score:.1%}"))
        rows.append(
            el("div.ss-typical", el("span", f"Most {kind}"), drawn, el("span.ss-muted", f"{low:.2f} to {high:.2f}"))
        )
    return el("div.ss-typicals", rows)


def glossary(item: Terms) -> Html:
    """What each symbol in a formula stands for."""
    rows = [
        el(
            "li",
            el("b", f"{symbol(term.symbol)} = {number(term.value)}"),
            ": " if term.label else None,
            el("span.ss-muted", explained(term.label)),
        )
        for term in item.terms
    ]
    return el("ul.ss-terms", rows)


def is_picture(item: Evidence) -> bool:
    return isinstance(item, Vectors | Spans) or (isinstance(item, Alignment) and item.grid is not None)


def draw(item: Evidence, pair: Pair, word_link: WordLink = no_links) -> Html:
    match item:
        case Note():
            return notice(item.text)
        case Vectors():
            return vectors(item)
        case Spans():
            return sentences.spans(item, pair)
        case Alignment():
            return alignment(item, pair, word_link)
        case Terms():
            return glossary(item) if item.formula else waterfall(item, pair)
