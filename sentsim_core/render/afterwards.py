"""The pages after the lessons: the blind spots, the closing picture and the reference."""

import math
from collections.abc import Callable, Iterable, Sequence

from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.differences.kinds import HARMLESS, KINDS, MATTERING
from sentsim_core.edits.what_if import EDITS
from sentsim_core.lessons import families
from sentsim_core.lessons.blind_spots import FLATTERED, BlindSpots
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.measures.definition import Measure
from sentsim_core.models import words
from sentsim_core.render import sentences, tables
from sentsim_core.render.html import Child, Target, card, details, el, heading, headline, hint, link, notice, table
from sentsim_core.settings import VECTORS
from sentsim_core.tables.exports import Table

ToPair = Callable[[Example], Target | None]
BLIND_SPOTS = [
    headline("Which edits does each measure miss?"),
    el("p", "Each sentence is scored against an edited copy of itself."),
]
CLOSING = [
    headline("Which differences fool which family?"),
    el("p", "The percentage of pairs that it judges wrongly. More colour is worse."),
]
_IN_HUNDREDTHS = "In hundredths. In brackets is the number of sentences that allow the edit: a small one proves little."
_SYMBOLS = (
    "A and B are the sets of content words, and |a| and |b| their counts with repeats. best(w) is a word's highest "
    "similarity in the other sentence. tf is a word's count in a sentence, df the number of sentences that have it, "
    "N the number of sentences, and IDF is ln(N ÷ df)."
)


def _examples(titled: Iterable[tuple[str, Example]], href: ToPair) -> Child:
    rows = [
        [title, [hint(one.a), link("a", href(one), sentences.changed_words(one.a, one.b))]] for title, one in titled
    ]
    return details("An example of each kind", table(["Kind", "An example"], rows, look="reasons"))


def _failures(result: Table) -> Child:
    return [notice(failure, "warning") for failure in result.failures]


def blind_spots(result: BlindSpots, edited: Dataset, shown: str, href: ToPair = lambda example: None) -> Child:
    highest = max(1e-9, *(row[shown] for row in result.rows))
    columns = {row["edit"]: f"{EDITS[row['edit']].title} ({row['n']})" for row in result.rows}
    rows: dict[str, dict[str, tables.Cell]] = {}
    for row in result.rows:
        cell = tables.Cell(f"{100 * row[shown]:z.0f}", math.sqrt(max(0.0, row[shown]) / highest))
        rows.setdefault(result.titles[row["measure"]], {})[columns[row["edit"]]] = cell
    changing, harmless = ([columns[name] for name in columns if EDITS[name].harmless == flag] for flag in (False, True))
    halves = [
        tables.Half("The meaning changes: blue is good", changing, dark_is_good=True),
        tables.Half("It stays: orange is bad", harmless),
    ]
    first = {one.group: one for one in reversed(edited.examples)}
    examples = _examples(((EDITS[name].title, first[name]) for name in columns), href)
    return card(_failures(result), tables.halves(halves, rows), hint(f"{result.title}. {_IN_HUNDREDTHS}"), examples)


def closing_picture(result: Table, measures: Sequence[Measure], href: ToPair = lambda example: None) -> Child:
    flattered = next((measure.family for measure in measures if measure.id == FLATTERED), None)
    rows: dict[str, dict[str, tables.Cell]] = {}
    for row in result.rows:
        title = f"{row['family']} *" if row["family"] == flattered else row["family"]
        rows.setdefault(title, {})[KINDS[row["kind"]].title] = tables.Cell(f"{100 * row['wrong']:.0f}", row["wrong"])
    halves = [
        tables.Half("Different, yet called similar", [KINDS[kind].title for kind in MATTERING]),
        tables.Half("The same, yet turned down", [KINDS[kind].title for kind in HARMLESS]),
    ]
    one_of_each = {KINDS[one.group].title: one for one in families.everyday_pairs().examples}
    return card(
        _failures(result),
        tables.halves(halves, rows, "poster"),
        hint("* Flattered: its rules were tuned on these pairs.") if flattered else None,
        _examples(one_of_each.items(), href),
    )


def reference(
    measures: Iterable[Measure],
    to_measure: Callable[[Measure], Target | None] = lambda measure: None,
    to_method: Callable[[str], Target | None] = lambda method: None,
) -> Child:
    def row(measure: Measure) -> list[Child]:
        order = None if measure.symmetric else " The order of A and B matters."
        return [
            [link("a", to_measure(measure), el("b", measure.title)), hint(measure.id)],
            f"{measure.threshold:g}",
            [el("div", measure.summary, order), hint(measure.formula)],
        ]

    def family(name: str, members: Sequence[Measure]) -> Child:
        citations = "; ".join(dict.fromkeys(measure.citation for measure in members))
        listed = table(["Measure", "Threshold", "What it does"], map(row, members), [1], "reasons")
        return el("section.ss-card.ss-reference.spaced", heading(name, citations), listed)

    by_family: dict[str, list[Measure]] = {}
    for measure in measures:
        by_family.setdefault(measure.family, []).append(measure)
    methods = {one.id: (one.title, one.formula, one.summary) for one in METHODS.values()}
    methods[VECTORS] = ("Vectors", "max(0, cosine)", words.ABOUT)
    method_rows: list[list[Child]] = [
        [link("a", to_method(name), el("b", title)), hint(formula), summary]
        for name, (title, formula, summary) in methods.items()
    ]
    return [
        headline("Every measure, and its formula"),
        details("The symbols", el("p", _SYMBOLS)),
        [family(*one) for one in by_family.items()],
        card(heading("Word similarities"), table(["Method", "Formula", "What it does"], method_rows, look="reasons")),
    ]
