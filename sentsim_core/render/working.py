"""One measure's score, with all its evidence."""

from sentsim_core.evidence import Note, Terms
from sentsim_core.render import evidence, formula, pictures, sentences
from sentsim_core.render.html import Child, Html, el, join
from sentsim_core.render.scoreboard import verdict
from sentsim_core.scoring.comparison import MeasureResult

_COSINES = ("tf_cosine", "tfidf_cosine", "ssv", "word_vectors", "embedding")


def working(
    result: MeasureResult,
    threshold: float,
    word_link: evidence.WordLink = evidence.no_links,
    word_by_word: Child = None,
    *,
    picture_first: bool = False,
) -> Html:
    measure, pair = result.measure, result.pair
    similar = bool(measure.scale.is_similar(result.score, threshold))
    against = f"{'' if similar else 'not '}{measure.scale.past} the threshold of {threshold:g}"
    calculation = next((item for item in result.evidence if isinstance(item, Terms) and item.formula), None)
    rest = [item for item in result.evidence if item is not calculation]
    picture = next(filter(evidence.is_picture, rest), None) if picture_first else None
    if picture:
        rest.remove(picture)
    return join(
        el("div.ss-title", f"{measure.title}: {result.score:.3f}", verdict(similar), el("span.ss-muted", against)),
        el("div", measure.summary),
        evidence.draw(picture, pair, word_link) if picture else None,
        [formula.worked(calculation, result.score), evidence.glossary(calculation)] if calculation else None,
        pictures.angle(result.score) if measure.id in _COSINES else None,
        evidence.among_others(result.score, measure.typical) if measure.typical else None,
        [evidence.draw(item, pair) for item in rest if isinstance(item, Note)],
        word_by_word,
        sentences.tagged(pair, measure.reads) if measure.reads in ("content", "all") else None,
        [evidence.draw(item, pair, word_link) for item in rest if not isinstance(item, Note)],
        el("div.ss-muted", el("code", measure.id), f" = {measure.formula}. {measure.citation}."),
    )
