"""One measure's score, with all its evidence."""

from sentsim_core.evidence import Note, Terms
from sentsim_core.render import differences, evidence, formula, glossary, pictures, sentences
from sentsim_core.render.html import Child, Html, el, join
from sentsim_core.render.scoreboard import ABSENT
from sentsim_core.scoring.comparison import MeasureResult

_COSINES = ("tf_cosine", "tfidf_cosine", "ssv", "word_vectors", "embedding")


def working(
    result: MeasureResult,
    threshold: float,
    word_link: evidence.WordLink = evidence.no_links,
    word_by_word: Child = None,
    *,
    picture_first: bool = False,
    remark: Child = None,
) -> Html:
    measure, pair = result.measure, result.pair
    is_similar = measure.scale.is_similar(result.score, threshold)
    no = "" if is_similar else "not "
    title: Child = [
        f"{measure.title}: {result.score:.3f}",
        el("span.ss-muted", f"{no}similar: {no}{measure.scale.past} the threshold of {threshold:g}"),
    ]
    calculation = next((item for item in result.evidence if isinstance(item, Terms) and item.formula), None)
    rest = [item for item in result.evidence if item is not calculation]
    picture = next(filter(evidence.is_picture, rest), None) if picture_first else None
    if picture:
        rest.remove(picture)
    verdict = measure.verdict(pair) if measure.verdict else None
    return join(
        el("h2.ss-title", f"{measure.title}: {ABSENT}" if result.is_absent else title),
        el("p", glossary.explained(measure.summary)),
        remark,
        differences.linked(verdict) if verdict and not verdict.working.is_by_parts else None,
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
