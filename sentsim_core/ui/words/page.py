"""Words: why two words score what they do."""

from collections.abc import Mapping

from sentsim_core.encoder import words
from sentsim_core.encoder.minilm import MINILM
from sentsim_core.errors import SentSimError
from sentsim_core.lexicon import explanation
from sentsim_core.lexicon.explanation import Explanation, WordPair
from sentsim_core.lexicon.index import POS_NAMES
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.settings import VECTORS, Settings
from sentsim_core.ui import models, params, show
from sentsim_core.ui.draw import evidence, formula, taxonomy
from sentsim_core.ui.draw.html import Child, Html, bar, chip, el, heading, link, notice
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, settings_panel

_EXAMPLES = (("cat", "man"), ("increase", "decrease"), ("laptop", "computer"), ("doctor", "nurse"), ("huge", "tiny"))
_TITLES = {name: method.title for name, method in METHODS.items()} | {VECTORS: "Vectors"}
_VECTORS_REMARK = (
    "Words that are used in the same places get close vectors, and opposites are. Below is WordNet's view."
)


def _ask(view: View) -> None:
    parts = {name: params.PARTS_OF_SPEECH[name] for name in ("", *POS_NAMES, view[params.POS])}
    examples = [
        chip(view.link({params.FIRST_WORD: first, params.SECOND_WORD: second, params.POS: None}), f"{first} / {second}")
        for first, second in _EXAMPLES
    ]
    show.block(
        "words",
        el("div.ss-title", "Why do two words match?"),
        controls.row(
            controls.text(view, params.FIRST_WORD, "First word"),
            controls.text(view, params.SECOND_WORD, "Second word"),
            controls.select(view, params.POS, "Part of speech", parts),
            settings_panel.sense_controls(view),
        ),
        el("div.ss-chips", el("span.ss-muted", "Try"), examples),
    )


def _senses(found: Explanation, by_path: Explanation, ic: str) -> Child:
    both = found.words
    parts: list[Child] = []
    # Where a missing count leaves the method no route, the shortest path shows what it lacks.
    if (route := found.route or by_path.route) and both.first_pos in "nv":
        parts += [heading("Up to the common ancestor"), taxonomy.tree(found, route, ic)]
    if found.calculation:
        parts += [formula.worked(found.calculation, found.score), evidence.glossary(found.calculation)]
    first = taxonomy.senses(both.first, both.first_pos, found.route.first if found.route else None, ic)
    second = taxonomy.senses(both.second, both.second_pos, found.route.second if found.route else None, ic)
    return [parts, el("div.ss-pair", el("div", first), el("div", second))]


def _methods(view: View, scores: Mapping[str, float]) -> Child:
    chosen = view[params.BY_METHOD]

    def row(name: str, score: float) -> Html:
        cells = (el("span.name", _TITLES[name]), bar(score), el("span.value", f"{score:.3f}"))
        current = "true" if name == chosen else None
        return link(
            "a.ss-score.plain", view.link({params.BY_METHOD: name}), cells, data_measure=name, aria_current=current
        )

    return [
        heading("Every method", "click one for its working"),
        [row(name, score) for name, score in scores.items()],
        el("p.ss-muted", f"{_TITLES[chosen]}: {words.ABOUT if chosen == VECTORS else METHODS[chosen].summary}"),
        chip(view.link({params.WORD_METHOD: chosen}, ""), f"Use {_TITLES[chosen]} in the sentence measures"),
    ]


def _by_vectors(both: WordPair, settings: Settings) -> tuple[float, str]:
    similarity = words.vector_similarity(MINILM, settings.min_word_similarity)
    first, second = both.first.replace("_", " "), both.second.replace("_", " ")
    score = 1.0 if first == second else similarity.scores(first, "", [second])[0]
    return score, similarity.reason(first, "", second, "")


def render(view: View) -> None:
    _ask(view)
    first, second, settings = view[params.FIRST_WORD], view[params.SECOND_WORD], params.settings(view)
    chosen, both = view[params.BY_METHOD], explanation.word_pair(first, second, view[params.POS])
    by_method = {method: explanation.explain(both, method, settings) for method in METHODS}
    scores = {method: found.score for method, found in by_method.items()}
    reasons = {method: found.reason for method, found in by_method.items()}
    if models.has_the_encoder():
        scores[VECTORS], reasons[VECTORS] = _by_vectors(both, settings)
    elif chosen == VECTORS:
        raise SentSimError("Vectors need the sentence encoder, which is not here yet.")

    # Beside a WordNet method stand the vectors, and beside them Lin.
    answer = f"“{first}” and “{second}” score {scores[chosen]:.2f} by {_TITLES[chosen]}: {reasons[chosen]}."
    beside = "lin" if chosen == VECTORS else VECTORS
    if beside in scores:
        answer += f" By {_TITLES[beside]} they score {scores[beside]:.2f}."
    found = by_method.get(chosen, by_method["lin"])
    remarks = [words.ABOUT, _VECTORS_REMARK] if chosen == VECTORS else explanation.remarks(found, settings)
    senses = _senses(found, by_method["path"], settings.ic)
    show.block(
        "answer",
        notice(answer, "answer"),
        notice(" ".join(remarks)) if remarks else None,
        el("div.ss-columns.wide-first", el("div", senses), el("div", _methods(view, scores))),
    )
