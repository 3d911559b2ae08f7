"""One list matched against another."""

from sentsim_core.lists.candidates import USUAL_MEASURE
from sentsim_core.lists.matches import ACCEPT, NONE, REVIEW, BestMatches
from sentsim_core.render.html import Child, details, el, heading, headline, hint, text_link
from sentsim_core.render.tables import results
from sentsim_core.ui import params, show
from sentsim_core.ui.lists import pairs
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls, exports

_TITLES = {REVIEW: "To review", ACCEPT: "Accepted", NONE: "No match"}
_ABOUT = "A is your text, and B its best entry. The closest come first."
_NO_ANSWERS = "To get answers too, give the FAQ a column headed “answer”."


def _match(view: View, matching: BestMatches, text: str) -> Child:
    candidates, (best, *others) = matching.search.candidates, matching.search.ranked[text]
    verdict = matching.verdicts[text]
    changes: Child = [
        pairs.labelling("Accept", candidates, best, True) if verdict != ACCEPT else None,
        pairs.labelling("Reject", candidates, best, False) if verdict != NONE else None,
    ]
    if best in matching.labels:
        said = "the same" if matching.labels[best] else "not the same"
        changes = [el("b", f"You said: {said}"), pairs.labelling("Undo", candidates, best, None)]
    return [
        pairs.both(view, candidates, best),
        el("div", el("b", "Its answer: "), matching.answer(best)) if matching.answers else None,
        pairs.facts(
            view,
            candidates,
            best,
            changes,
            threshold=None if candidates.measure.id == USUAL_MEASURE else matching.threshold,
        ),
        hint(f"Runner-up: {candidates.pairs[others[0]][1]}") if others else None,
    ]


def _coverage(view: View, matching: BestMatches) -> Child:
    table = matching.coverage()
    if table is None:
        return None
    threshold, advice = matching.for_precision(view[params.LIST_PRECISION] / 100)
    wanted = controls.number(view, params.LIST_PRECISION, "I need this precision (%)", max="100", step="any")
    param = params.LIST_THRESHOLDS["match"]
    moved = view.link({param: view[param].with_own({matching.search.candidates.measure.id: threshold})})
    use = text_link(moved, "Use that threshold", data_derived="") if threshold < 1 else None
    return [
        heading(table.title),
        controls.row(wanted, el("span", advice), use),
        details("Precision against coverage", results(table), map(hint, table.notes)),
    ]


def render(view: View, matching: BestMatches, controls_row: Child) -> None:
    candidates = matching.search.candidates
    titles = {verdict: f"{title} ({matching.counts[verdict]:,})" for verdict, title in _TITLES.items()}
    shown = controls.chosen_tab(view, params.LIST_TAB, titles)
    texts = [text for text, verdict in matching.verdicts.items() if verdict == shown]
    texts.sort(key=lambda text: -candidates.cosines[matching.best(text)])
    show.block(
        "matches",
        headline(matching.summary),
        map(hint, candidates.warnings),
        controls_row,
        el("div", _coverage(view, matching)),
        controls.tabs(view, params.LIST_TAB, titles),
        hint(_ABOUT if matching.answers else f"{_ABOUT} {_NO_ANSWERS}"),
        el("div", pairs.paged(view, texts, lambda text: _match(view, matching, text), "There are none.")),
        pairs.onward(lambda: candidates.as_pairs(matching.best_matches())),
        heading("Take the result", "your rows, each with its match, verdict and runner-up"),
    )
    rule = {"Rule": f"{candidates.measure.id} above {matching.threshold:g}", "Signature": candidates.signature}
    exports.of_rows("matches", matching.listed.sheet, matching.rows, rule)
