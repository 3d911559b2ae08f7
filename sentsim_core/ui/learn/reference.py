"""Every measure and word similarity, with its formula."""

from sentsim_core.lexicon.methods import METHODS
from sentsim_core.measures.definition import Measure
from sentsim_core.models import words
from sentsim_core.render.html import Child, details, el, heading, link, table
from sentsim_core.render.scoreboard import by_family
from sentsim_core.settings import VECTORS
from sentsim_core.ui import launch, params, show
from sentsim_core.ui.view import View

_SYMBOLS = (
    "A and B are the sets of content words, and |a| and |b| their counts with repeats. best(w) is a word's highest "
    "similarity in the other sentence. tf is a word's count in a sentence, df the number of sentences that have it, "
    "N the number of sentences, and IDF is ln(N ÷ df)."
)


def _measure_row(view: View, measure: Measure) -> list[Child]:
    name = link("a", view.link({params.MEASURE: measure.id, params.COMPARE_TAB: None}, ""), el("b", measure.title))
    order = None if measure.symmetric else " The order of A and B matters."
    return [
        [name, el("div.ss-muted", measure.id)],
        f"{measure.threshold:g}",
        [el("div", measure.summary, order), el("div.ss-muted", measure.formula)],
    ]


def render(view: View) -> None:
    families: list[Child] = []
    for family, members in by_family(list(launch.measures().available.values())).items():
        rows = [_measure_row(view, measure) for measure in members]
        families.append(heading(family, "; ".join(dict.fromkeys(measure.citation for measure in members))))
        families.append(el("div.ss-reference", table(["Measure", "Threshold", "What it does"], rows, [1], "reasons")))
    methods = [
        [
            link("a", view.link({params.BY_METHOD: method.id}, "words"), el("b", method.title)),
            el("span.ss-muted", method.formula),
            method.summary,
        ]
        for method in METHODS.values()
    ]
    vectors = link("a", view.link({params.BY_METHOD: VECTORS}, "words"), el("b", "Vectors"))
    methods.append([vectors, el("span.ss-muted", "max(0, cosine)"), words.ABOUT])
    show.block(
        "lesson",
        el("div.ss-title", "Every measure"),
        details("The symbols", el("p", _SYMBOLS)),
        families,
        heading("Word similarities"),
        table(["Method", "Formula", "What it does"], methods, look="reasons"),
    )
