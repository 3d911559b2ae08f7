"""Sentences drawn word by word."""

import difflib
from collections.abc import Callable, Iterable, Mapping, Sequence

from sentsim_core.edits.leave_one_out import Omission
from sentsim_core.evidence import Span, Spans
from sentsim_core.pair import Pair
from sentsim_core.render.html import Child, Html, el, heading, hint, join, notice
from sentsim_core.text.chunker import NOUN_PHRASE, VERB_PHRASE
from sentsim_core.text.sentence import ASPECTS, PUNCTUATION, Sentence, Token
from sentsim_core.text.tags import TAG_NAMES

_PHRASE_CLASSES = {NOUN_PHRASE: "np", VERB_PHRASE: "vp"}


def two_lines(pair: Pair, draw: Callable[[int, Sentence], Child]) -> Html:
    return join(
        el("div.ss-line", el("span.ss-side", "AB"[side]), el("div.ss-words", draw(side, sentence)))
        for side, sentence in enumerate(pair.sides)
    )


def legend(entries: Mapping[str, str]) -> Html:
    return el("div.ss-legend", [el(f"span.ss-key.{kind}", text) for kind, text in entries.items()])


def tagged(pair: Pair, reads: str = "content") -> Html:
    """Every word with its tag: the shared ones lit, the dropped ones struck out with the reason."""
    counted = [sentence.words if reads == "all" else sentence.content for sentence in pair.sides]
    shared = {token.word for token in counted[0]} & {token.word for token in counted[1]}

    def word(side: int, token: Token) -> Html:
        name = TAG_NAMES.get(token.tag, "punctuation")
        if token.dropped == PUNCTUATION:
            return el("span.ss-token.punctuation", el("s", token.text), title="Dropped: punctuation")
        if token.dropped and reads != "all":
            return el(
                "span.ss-token.dropped", el("s", token.text), el("small", token.dropped), title=f"Dropped ({token.tag})"
            )
        kind = "shared" if token.word in shared else "kept"
        return el(
            f"span.ss-token.{kind}",
            el("b", token.text),
            el("small", name.partition(",")[0]),
            title=f"{token.tag}: {name}",
        )

    aside = "shared words are lit" + ("" if reads == "all" else "; struck words are dropped, for the reason beneath")
    return join(
        heading("The words that count", aside),
        two_lines(pair, lambda side, sentence: [word(side, token) for token in sentence.tokens]),
    )


def line(side: int, *children: Child) -> Html:
    return el("div.ss-line", el("span.ss-side", "AB"[side]), el("span.ss-text", children))


def _phrased(sentence: Sentence, spans: Sequence[Span]) -> Iterable[Html]:
    aspect_at = {span.start: span.label for span in spans if span.label in ASPECTS}
    phrases = {span.start: span for span in spans if span.label not in ASPECTS}

    def word(token: Token) -> Html:
        aspect = aspect_at.get(token.position)
        return el(f"span.ss-word.{aspect}" if aspect else "span.ss-word", token.text, title=aspect)

    at = 0
    while at < len(sentence.tokens):
        if span := phrases.get(at):
            words = el("span", [word(token) for token in sentence.tokens[at : span.end]])
            yield el(f"span.ss-phrase.{_PHRASE_CLASSES.get(span.label, 'other')}", words, el("small", span.label))
            at = max(span.end, at + 1)
        else:
            yield el("span.ss-phrase.none", word(sentence.tokens[at]))
            at += 1


def spans(item: Spans, pair: Pair) -> Html:
    """Both sentences with their phrases boxed, and any objects, properties and behaviors underlined."""
    if not item.spans:
        return heading(item.title, "there are none")
    aspects = {name: name for name in ASPECTS if any(span.label == name for span in item.spans)}
    return join(
        heading(item.title),
        two_lines(pair, lambda side, sentence: _phrased(sentence, [span for span in item.spans if span.side == side])),
        legend(aspects) if aspects else None,
    )


def carried(pair: Pair, trials: Sequence[Omission]) -> Html:
    """Each word, or run of words, with what the score does when it is left out."""
    most = max((abs(trial.fall) for trial in trials), default=0) or 1

    def words(sentence: Sentence, trial: Omission) -> Html:
        text = sentence.stretch(trial.words[0].position, trial.words[-1].position + 1)
        if abs(trial.fall) < 0.005:
            return el("span.ss-token.dropped", text, el("small", "0"))
        colour, strength = "blue" if trial.fall > 0 else "orange", 8 + 32 * abs(trial.fall) / most
        tint = f"color-mix(in srgb, var(--ss-{colour}) {strength:.0f}%, transparent)"
        return el("span.ss-token", el("b", text), el("span", f"{-trial.fall:+.2f}"), style=f"background:{tint}")

    def tried(side: int, sentence: Sentence) -> Child:
        return [words(sentence, trial) for trial in trials if trial.side == side] or sentence.text

    at_once = max((len(trial.words) for trial in trials), default=1)
    return join(
        heading("What the score does when a word is left out"),
        two_lines(pair, tried),
        hint(
            "Without a blue word the score falls, and without an orange one it rises. This shows cause, but the "
            "changes do not add up to the score. The other words keep their tags."
        ),
        notice(f"The sentences are long, so up to {at_once} words were left out at a time.") if at_once > 1 else None,
    )


def changed_words(before: str, after: str) -> Html:
    """The new text, with what is new in it marked."""
    old, new = before.split(), after.split()
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    parts = [(kind, " ".join(new[start:end])) for kind, _, _, start, end in blocks if end > start]
    return el("span.ss-text", [[text if kind == "equal" else el("mark.differs", text), " "] for kind, text in parts])
