"""Overriding a word's tag, for one pair."""

from sentsim_core.render import sentences
from sentsim_core.render.html import Html, join
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.text import overrides
from sentsim_core.text.cleaning import problem
from sentsim_core.text.tagger import tag_all
from sentsim_core.text.tags import TAG_NAMES
from sentsim_core.ui import actions, params
from sentsim_core.ui.view import View
from sentsim_core.ui.widgets import controls


def usable_tags(view: View) -> tuple[dict[int, str], dict[int, str]]:
    """The overridden tags of A and B. One for a word that is not there is named and dropped."""
    both = overrides.parse(view[params.TAGS])
    for side, text, tags in zip("ab", (view[params.A], view[params.B]), both, strict=True):
        if not tags or problem(text, side):
            continue
        length = len(tag_all([text])[0].tokens)
        if beyond := [f"{side}{position}:{tags.pop(position)}" for position in list(tags) if position >= length]:
            cause = f"Sentence {side.upper()} has only {length} tokens, so the tag {', '.join(beyond)} was dropped."
            actions.correct(view, {params.TAGS: overrides.write(*both)}, cause)
    return both


@actions.action
def retag(view: View, word: str, tag: str) -> None:
    view.change({params.TAGS: f"{view[params.TAGS]},{word}:{tag}"})


def editor(view: View, comparison: Comparison) -> Html:
    pair = comparison.pair
    tokens = {
        f"{side}{token.position}": token
        for side, sentence in zip("ab", pair.sides, strict=True)
        for token in sentence.words
    }
    words = {name: f"{name[0].upper()}, word {token.position + 1}: {token.text}" for name, token in tokens.items()}
    word = controls.chosen_tab(view, params.WORD_TO_TAG, words)
    tags = {tag: f"{tag}: {name}" for tag, name in TAG_NAMES.items()}
    forget = controls.button("Use the tagger's tags", view.link({params.TAGS: None}).act)
    return join(
        sentences.tagged(pair),
        controls.row(
            controls.select_for(controls.setting(params.WORD_TO_TAG), "word", "Word", word, words),
            controls.select_for(actions.call(retag, word), "tag", "Its tag", tokens[word].tag, tags),
            forget if view[params.TAGS] else None,
        ),
    )
