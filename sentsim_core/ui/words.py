"""The sections of Words."""

from collections.abc import Mapping

from sentsim_core.lexicon.explanation import Explanation, WordPair
from sentsim_core.lexicon.index import POS_NAMES
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.models import words
from sentsim_core.models.encoder import MINILM
from sentsim_core.render import evidence, formula, taxonomy
from sentsim_core.render.html import Child, Html, bar, details, el, heading, headline, link, text_link
from sentsim_core.settings import VECTORS, Settings
from sentsim_core.ui import params, show
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, settings_panel

_EXAMPLES = (("car", "truck"), ("cat", "man"), ("increase", "decrease"), ("laptop", "computer"), ("huge", "tiny"))
TITLES = {name: method.title for name, method in METHODS.items()} | {VECTORS: "Vectors"}
VECTORS_REMARK = "Words that are used in the same places get close vectors, and opposites are. Below is WordNet's view."


def ask(view: View) -> None:
    parts = {name: params.PARTS_OF_SPEECH[name] for name in ("", *POS_NAMES, view[params.POS])}
    examples = [
        text_link(
            view.link({params.FIRST_WORD: first, params.SECOND_WORD: second, params.POS: None}), f"{first} / {second}"
        )
        for first, second in _EXAMPLES
    ]
    show.block(
        "words",
        controls.sentence(
            "How alike are",
            controls.text(view, params.FIRST_WORD, "First word"),
            "and",
            controls.text(view, params.SECOND_WORD, "Second word"),
            "?",
            controls.options(
                controls.select(view, params.POS, "Part of speech", parts),
                settings_panel.sense_controls(view),
            ),
        ),
        el("div.ss-links", el("span.ss-muted", "Try"), examples),
    )


def finding(first: str, second: str, method: str, score: float) -> Html:
    grade = (
        "match fully" if score == 1 else "are close" if score > 0.5 else "are far apart" if score else "do not match"
    )
    return headline(
        f"By {TITLES[method]}'s method, " * (method not in ("lin", VECTORS)), f"“{first}” and “{second}” {grade}"
    )


def senses(explanation: Explanation, by_path: Explanation, ic: str) -> Child:
    both = explanation.words
    parts: list[Child] = []
    # Where a missing count leaves the method no route, the shortest path shows what it lacks.
    if (route := explanation.route or by_path.route) and both.first_pos in "nv":
        parts += [heading("Up to the common ancestor"), taxonomy.tree(explanation, route, ic)]
    if explanation.calculation:
        parts += [
            formula.worked(explanation.calculation, explanation.score),
            evidence.glossary(explanation.calculation),
        ]
    first = taxonomy.senses(both.first, both.first_pos, explanation.route.first if explanation.route else None, ic)
    second = taxonomy.senses(both.second, both.second_pos, explanation.route.second if explanation.route else None, ic)
    return [
        parts,
        details("Each word's senses", el("div.ss-pair", el("div", first), el("div", second)), is_open=not parts),
    ]


def methods(view: View, scores: Mapping[str, float]) -> Child:
    chosen = view[params.BY_METHOD]

    def row(name: str, score: float) -> Html:
        cells = (el("span.name", TITLES[name]), bar(score), el("span.value", f"{score:.3f}"))
        current = "true" if name == chosen else None
        return link(
            "a.ss-score.plain", view.link({params.BY_METHOD: name}), cells, data_measure=name, aria_current=current
        )

    return [
        heading("Every method", "click one for its working"),
        [row(name, score) for name, score in scores.items()],
        el("p.ss-muted", f"{TITLES[chosen]}: {words.ABOUT if chosen == VECTORS else METHODS[chosen].summary}"),
        text_link(view.link({params.WORD_METHOD: chosen}, ""), f"Use {TITLES[chosen]} in the sentence measures"),
    ]


def by_vectors(both: WordPair, settings: Settings) -> tuple[float, str]:
    similarity = words.vector_similarity(MINILM, settings.min_word_similarity)
    first, second = both.first.replace("_", " "), both.second.replace("_", " ")
    score = 1.0 if first == second else similarity.scores(first, "", [second])[0]
    return score, similarity.reason(first, "", second, "")
