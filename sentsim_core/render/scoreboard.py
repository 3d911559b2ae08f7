"""All of a pair's scores at a glance."""

from collections.abc import Callable, Mapping, Sequence

from sentsim_core.measures.definition import Measure
from sentsim_core.render.html import Html, Target, bar, el, link

_FAMILIES = {
    "Word overlap": "counts shared words",
    "TF-IDF": "rare shared words count more",
    "WordNet and word order": "related words too",
    "Aspects": "things, qualities, actions",
    "Baselines of 2009": "that paper's rivals",
    "N-grams": "counts shared runs of words",
    "Vectors": "embeddings: the same subject?",
    "Learned": "trained on labelled pairs",
    "Entailment": "does one follow from the other?",
}


def by_family(measures: Sequence[Measure]) -> dict[str, list[Measure]]:
    families: dict[str, list[Measure]] = {}
    for measure in measures:
        families.setdefault(measure.family, []).append(measure)
    return families


def verdict(similar: bool) -> Html:
    return el("span.ss-verdict.yes", "similar") if similar else el("span.ss-verdict.no", "not similar")


def scoreboard(
    measures: Sequence[Measure],
    scores: Mapping[str, float],
    thresholds: Mapping[str, float],
    href: Callable[[Measure], Target | None],
    chosen: str = "",
) -> Html:
    """A bar a measure, by family, with the threshold marked, and whether it says similar."""

    def row(measure: Measure) -> Html:
        score, threshold = scores[measure.id], thresholds[measure.id]
        similar = bool(measure.scale.is_similar(score, threshold))
        return link(
            "a.ss-score",
            href(measure),
            el("span.name", measure.title),
            bar(measure.scale.share(score), "on" if similar else "off", measure.scale.share(threshold)),
            el("span.value", f"{score:.3f}"),
            el("span.ss-verdict.yes", "yes") if similar else el("span.ss-verdict.no", "no"),
            title=f"{measure.id}: {measure.summary} Threshold {threshold:g}.",
            data_measure=measure.id,
            data_opens="detail",
            aria_current="true" if measure.id == chosen else None,
        )

    families = by_family([measure for measure in measures if measure.id in scores])
    return el(
        "div.ss-board",
        [
            el("section", el("div.ss-family", name, el("span", _FAMILIES.get(name))), map(row, members))
            for name, members in families.items()
        ],
    )
