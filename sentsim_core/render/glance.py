"""What the two papers are about, at a glance: the semantic vectors, the word-order vectors and the aspects."""

import textwrap
from collections.abc import Sequence

from sentsim_core.evidence import Vectors, number
from sentsim_core.render.html import Child, Html, el, hint, link
from sentsim_core.render.scoreboard import ABSENT, Href
from sentsim_core.scoring.comparison import Comparison, MeasureResult
from sentsim_core.text.sentence import ASPECTS

_CARDS = {
    "ssv": ("Semantic vectors", "Does each word, or a related one, occur?"),
    "word_order": ("Word-order vectors", "In which place does each word stand?"),
    "aspects": ("Objects, properties, behaviors", "What things, of what kind, doing what?"),
}
_MOST_ENTRIES = 5
_LONGEST_CELL = 24


def _table(labels: Sequence[str], a: Child, b: Child) -> Html:
    head = el("tr", el("td"), [el("th", label, scope="col", title=label) for label in labels])
    return el("table", head, [el("tr", el("th", side, scope="row"), row) for side, row in (("A", a), ("B", b))])


def _vectors(result: MeasureResult) -> Child:
    """Of long vectors, the entries that differ most."""
    vectors = next((item for item in result.evidence if isinstance(item, Vectors)), None)
    if vectors is None:
        return hint("There are no words to compare.")
    gaps = [abs(a - b) for a, b in zip(vectors.a, vectors.b, strict=True)]
    shown = list(range(len(gaps)))
    if shown[_MOST_ENTRIES:]:
        shown = sorted(shown, key=lambda at: -gaps[at])[:_MOST_ENTRIES]
    a, b = (
        [el("td.differs" if gaps[at] > 0.005 else "td", number(round(row[at], 2))) for at in shown]
        for row in (vectors.a, vectors.b)
    )
    cut = hint(f"The {len(shown)} of {len(gaps)} entries that differ most.") if len(shown) < len(gaps) else None
    return [_table([vectors.labels[at] for at in shown], a, b), cut]


def _aspects(result: MeasureResult) -> Child:
    pair = result.pair
    rows: list[list[Html]] = [[], []]
    for name in ASPECTS:
        both = [list(dict.fromkeys(token.word for token in sentence.aspects[name])) for sentence in pair.sides]
        if not any(both):
            rows[0].append(el("td.absent", ABSENT, rowspan="2"))
            continue
        for row, words, others in zip(rows, both, both[::-1], strict=True):
            listed = ", ".join(sorted(words, key=others.__contains__)) or "none"
            short = textwrap.shorten(listed, _LONGEST_CELL, placeholder=" …")
            row.append(el("td" if set(words) == set(others) else "td.differs", short, title=listed))
    is_rescaled = pair.settings.preset == "standard" and 0 < len(rows[1]) < len(ASPECTS)
    return [
        _table(list(ASPECTS), *rows),
        hint("The other weights are rescaled to add up to 1.") if is_rescaled else None,
    ]


def cards(comparison: Comparison, href: Href = lambda measure: None) -> Html:
    def card(result: MeasureResult) -> Html:
        title, about = _CARDS[result.measure.id]
        target = href(result.measure)
        name = link("a", target, title, " ›" * bool(target), data_opens="detail")
        picture = _aspects(result) if result.measure.id == "aspects" else _vectors(result)
        return el("section.ss-card.ss-glance", el("h2", name, f"{result.score:.2f}"), hint(about), picture)

    return el("div.ss-columns.even", [card(comparison.results[name]) for name in _CARDS if name in comparison.results])
