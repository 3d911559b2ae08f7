"""Words: why two words score what they do."""

from sentsim_core.exceptions import SentSimError
from sentsim_core.lexicon import explanation
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.models import words
from sentsim_core.render import glossary
from sentsim_core.render.html import card, el
from sentsim_core.settings import VECTORS
from sentsim_core.ui import models, params, show
from sentsim_core.ui import words as sections
from sentsim_core.ui.view import View


def render(view: View) -> None:
    sections.ask(view)
    first, second, settings = view[params.FIRST_WORD], view[params.SECOND_WORD], params.settings(view)
    chosen, both = view[params.BY_METHOD], explanation.word_pair(first, second, view[params.POS])
    by_method = {method: explanation.explain(both, method, settings) for method in METHODS}
    scores = {method: found.score for method, found in by_method.items()}
    reasons = {method: found.reason for method, found in by_method.items()}
    if models.has_the_encoder():
        scores[VECTORS], reasons[VECTORS] = sections.by_vectors(both, settings)
    elif chosen == VECTORS:
        raise SentSimError("Vectors need the sentence encoder, which is not here yet.")

    # Beside a WordNet method stand the vectors, and beside them Lin.
    answer = f"“{first}” and “{second}” score {scores[chosen]:.2f} by {sections.TITLES[chosen]}: {reasons[chosen]}."
    beside = "lin" if chosen == VECTORS else VECTORS
    if beside in scores:
        answer += f" By {sections.TITLES[beside]} they score {scores[beside]:.2f}."
    explained = by_method.get(chosen, by_method["lin"])
    remarks = [words.ABOUT, sections.VECTORS_REMARK] if chosen == VECTORS else explanation.remarks(explained, settings)
    senses = sections.senses(explained, by_method["path"], settings.ic)
    show.block(
        "answer",
        sections.finding(first, second, chosen, scores[chosen]),
        el("p.ss-notice.answer", glossary.explained(answer)),
        el("p", glossary.explained(" ".join(remarks))) if remarks else None,
        el("div.ss-columns.wide-first", card(senses), card(sections.methods(view, scores))),
    )


if __name__ == "__main__":
    from pages import main

    main()
