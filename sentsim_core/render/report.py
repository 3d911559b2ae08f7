"""An error analysis as one HTML file that needs nothing else."""

import base64

from sentsim_core.diagnosis.analysis import CONTRASTS
from sentsim_core.diagnosis.selection import Listing
from sentsim_core.diagnosis.slices import slices
from sentsim_core.evaluation import overview
from sentsim_core.render import cases, charts, tables
from sentsim_core.render.html import Html, el, heading, notice, stylesheet
from sentsim_core.stats.metrics import CELLS
from sentsim_core.storage.surrogates import encodable

_PAGE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:62rem;margin:2rem auto;padding:0 1rem;color-scheme:light}"
    "img{width:30rem;max-width:100%}article{border-top:2px solid var(--ss-line);margin-top:1.5rem}"
    ".ss-notice{white-space:pre-wrap}"
)


def _picture(chart: charts.Chart) -> Html:
    source = base64.b64encode(chart.to_svg().encode()).decode()
    return el("img", src=f"data:image/svg+xml;base64,{source}", alt=chart.title)


def report(listing: Listing, count: int) -> str:
    """Its examples are every pair with a tag or a note, and the first `count` of the listing."""
    analysis, marks = listing.analysis, listing.marks or {}
    noted = [case for case in range(len(analysis.scores)) if analysis.mark(case, marks).is_noted]
    chosen = dict.fromkeys(noted + listing.cases[:count])
    scored, measure, verdicts = analysis.scored.only(analysis.measure), analysis.measure, analysis.verdicts
    dataset, rates = scored.dataset, analysis.cue_rates(*CONTRASTS[listing.selection.kind or "fp"])
    title = f"Errors of {analysis.title} on {dataset.title}"

    def example(case: int) -> Html:
        one = analysis.example(case)
        mark = analysis.mark(case, marks)
        return el(
            "article",
            heading(
                f"{dataset.name_of(scored.rows[case])}: score {analysis.scores[case]:.3f}",
                f"among the {CELLS[analysis.kind(case)]}; gold: {dataset.gold(one)}",
            ),
            cases.case(scored.compare(int(scored.rows[case])), measure),
            el("div.ss-chips", [el("span.ss-chip.strong", tag) for tag in mark.tags]),
            notice(mark.note) if mark.note else None,
        )

    body = el(
        "body.ss",
        el("h1", title),
        el("p", f"Threshold {verdicts.threshold:g}. {rates.notes[0]}"),
        tables.matrix(verdicts.counts, dataset.positive, dataset.negative, lambda kind: None),
        el("h2", rates.title),
        el("p", "These are differences, not causes."),
        cases.cue_rates(rates, lambda cue, side: None),
        el("h2", "Where the errors lie"),
        _picture(charts.distribution(overview.distribution(scored, measure), verdicts.threshold)),
        [_picture(charts.error_rates(name, points)) for name, points in slices(analysis).items()],
        el("h2", "Examples"),
        map(example, chosen),
        el("h2", "Signature"),
        el("p", el("code", rates.signature)),
        el("p", el("code", rates.command)),
    )
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f"{el('title', title)}<style>{stylesheet()}{_PAGE}</style>"
    return encodable(f'<!doctype html><html lang="en"><head>{head}</head>{body}</html>')
