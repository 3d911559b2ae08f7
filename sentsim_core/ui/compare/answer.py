"""The answer that Compare leads with."""

from collections.abc import Sequence
from functools import partial

from sentsim_core.differences.result import CAUTION, Diff, Part
from sentsim_core.exceptions import InputError
from sentsim_core.measures.definition import Measure
from sentsim_core.render import sentences
from sentsim_core.render.dots import dots
from sentsim_core.render.html import Child, Html, Target, el, headline, hint, notice, text_link
from sentsim_core.render.scoreboard import ScoreRow
from sentsim_core.render.sharing import Shared
from sentsim_core.render.verdict import QUESTION, verdict
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.text.cleaning import MAX_CHARACTERS, MAX_TEXT_CHARACTERS, pair_problem
from sentsim_core.ui import models, params, show, work
from sentsim_core.ui.compare import pair_input, scoring, share
from sentsim_core.ui.view import View

_LONG_TEXTS = ("texts",)
_BY_THE_SMALL_MODEL = "By the small model, until the large one is here."


def to_working(view: View, measure: Measure) -> Target:
    return view.link({params.MEASURE: measure.id, params.COMPARE_TAB: None})


def _to_part(view: View, part: Part) -> Target:
    return view.link({params.A: part.a, params.B: part.b, **dict.fromkeys((params.A_ROW, params.B_ROW, params.TAGS))})


def warnings(view: View, problems: Sequence[str]) -> Child:
    """The notices above the verdict, less that on the small model, which the verdict gives itself."""
    return [notice(text, "warning") for text in dict.fromkeys(problems) if text != models.entailment(view).warning]


def is_long(view: View) -> bool:
    return max(len(view[params.A]), len(view[params.B])) > MAX_CHARACTERS


def stop_what_is_off_screen(view: View) -> None:
    """Nobody waits for a comparison once its page or its texts have gone."""
    is_on_compare = view.page == ""
    if not (is_on_compare and is_long(view)):
        work.stop(_LONG_TEXTS)
    if not is_on_compare or is_long(view):
        work.discard(scoring.PURPOSE)


def on_long_texts(view: View) -> None:
    """The verdict alone, for texts that are past the measures' limit."""
    a, b = view[params.A], view[params.B]
    if problem := pair_problem(a, b, MAX_TEXT_CHARACTERS):
        raise InputError(problem)
    if not models.can_judge(view):
        show.notice("Texts this long need the sentence encoder and the entailment model, which are not both here yet.")
        return
    scorer = Scorer(params.settings(view), measures=["meaning"])
    with work.shown():
        asked = repr((a, b, scorer.signature))
        judged = work.result("Comparing", _LONG_TEXTS, asked, lambda runner: scorer.diff(a, b, runner.progress))
        if view[params.SHARING]:
            share.render(view, Shared((a, b), judged))
        limit = f"The other measures take up to {MAX_CHARACTERS:,} characters a side. Open a part to see them."
        show.block("answer", warnings(view, judged.warnings), el("section.ss-card", _verdict(view, judged, limit)))


def _caution(judged: Diff, label: bool | None, is_directed: bool) -> str:
    if label is None or judged.obstacle:
        return CAUTION
    if not is_directed:
        return (
            f"The label says otherwise. {CAUTION}" if judged.verdict != "unsure" and label != judged.same else CAUTION
        )
    said = f"The label says that A {'implies' if label else 'does not imply'} B"
    is_implied = all(part.support[1] > 0.5 for part in judged.parts)
    return f"{said}, and the verdict {'agrees' if is_implied == label else 'says otherwise'}. {CAUTION}"


def _verdict(view: View, judged: Diff, how: Child) -> Html:
    caution = _caution(judged, pair_input.label(view), pair_input.is_directed(view))
    if models.entailment(view).warning and not judged.obstacle:
        caution = f"{_BY_THE_SMALL_MODEL} {caution}"
    return verdict(judged, how, partial(_to_part, view), caution)


def answer(view: View, comparison: Comparison, judged: Diff | None, listed: Sequence[ScoreRow]) -> Html:
    """The verdict beside the measures."""
    if judged is None:
        state = "Reading…" if models.has_the_encoder() else "No verdict until its models are here"
        pair = [sentences.line(*side) for side in enumerate(comparison.pair.texts)]
        said = el("div.ss-answer.waiting", hint(QUESTION), headline(state), el("div.ss-texts.size-lead", pair))
    else:
        meaning = comparison.results.get("meaning")
        how = text_link(to_working(view, meaning.measure), "How do we know?", data_opens="detail") if meaning else None
        said = _verdict(view, judged, how)
    more = ["Click one, or ", el("a", "read every score", href="#scores", data_skips="scores"), "."]
    return el("section.ss-card.ss-finding", said, dots(listed, partial(to_working, view), more))
