"""Words: why two words score what they do."""

from collections.abc import Mapping

from sentsim_core.lexicon import explanation
from sentsim_core.lexicon.explanation import Explanation
from sentsim_core.lexicon.index import POS_NAMES
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.ui import params, show
from sentsim_core.ui.draw import evidence, formula, taxonomy
from sentsim_core.ui.draw.html import Child, Html, bar, chip, el, heading, link, notice
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, settings_panel

_EXAMPLES = (("cat", "man"), ("increase", "decrease"), ("laptop", "computer"), ("doctor", "nurse"), ("huge", "tiny"))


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
    words = found.words
    parts: list[Child] = []
    # Where a missing count leaves the method no route, the shortest path shows what it lacks.
    if (route := found.route or by_path.route) and words.first_pos in "nv":
        parts += [heading("Up to the common ancestor"), taxonomy.tree(found, route, ic)]
    if found.calculation:
        parts += [formula.worked(found.calculation, found.score), evidence.glossary(found.calculation)]
    first = taxonomy.senses(words.first, words.first_pos, found.route.first if found.route else None, ic)
    second = taxonomy.senses(words.second, words.second_pos, found.route.second if found.route else None, ic)
    return [parts, el("div.ss-pair", el("div", first), el("div", second))]


def _methods(view: View, by_method: Mapping[str, Explanation]) -> Child:
    method = METHODS[view[params.BY_METHOD]]

    def row(name: str, score: float) -> Html:
        cells = (el("span.name", METHODS[name].title), bar(score), el("span.value", f"{score:.3f}"))
        chosen = "true" if name == method.id else None
        return link(
            "a.ss-score.plain", view.link({params.BY_METHOD: name}), cells, data_measure=name, aria_current=chosen
        )

    return [
        heading("Every method", "click one for its working"),
        [row(name, found.score) for name, found in by_method.items()],
        el("p.ss-muted", f"{method.title}: {method.summary}"),
        chip(view.link({params.WORD_METHOD: method.id}, ""), f"Use {method.title} in the sentence measures"),
    ]


def render(view: View) -> None:
    _ask(view)
    first, second, settings = view[params.FIRST_WORD], view[params.SECOND_WORD], params.settings(view)
    words = explanation.word_pair(first, second, view[params.POS])
    by_method = {method: explanation.explain(words, method, settings) for method in METHODS}
    found, title = by_method[view[params.BY_METHOD]], METHODS[view[params.BY_METHOD]].title
    remarks = explanation.remarks(found, settings)
    show.block(
        "answer",
        notice(f"“{first}” and “{second}” score {found.score:.2f} by {title}: {found.reason}.", "answer"),
        notice(" ".join(remarks)) if remarks else None,
        el(
            "div.ss-columns.wide-first",
            el("div", _senses(found, by_method["path"], settings.ic)),
            el("div", _methods(view, by_method)),
        ),
    )
