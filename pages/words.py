"""Words: why two words score what they do."""

import streamlit as st

from sentsim_core.lexicon import explanation as lexicon
from sentsim_core.lexicon.index import POS_NAMES
from sentsim_core.lexicon.methods import METHODS
from sentsim_core.ui import settings_panel, shell, show, state
from sentsim_core.ui.compare import pair_input
from sentsim_core.ui.draw import evidence, taxonomy
from sentsim_core.ui.draw.html import bar, el, heading, link, notice
from sentsim_core.ui.widgets import explanation

_PARTS = {"": "The likeliest", **POS_NAMES} | {
    a + b: f"{POS_NAMES[a]} and {POS_NAMES[b]}" for a in POS_NAMES for b in POS_NAMES if a != b
}
FIRST = state.text("w1", "cat", always=True)
SECOND = state.text("w2", "man", always=True)
POS = state.choice("pos", "", "part of speech", lambda: _PARTS)
BY = state.choice("by", "lin", "word similarity method", lambda: METHODS)
_EXAMPLES = ("cat man", "increase decrease", "laptop computer", "doctor nurse", "huge tiny")


def render() -> None:
    shell.open_page("words", "Why do two words match?", [FIRST, SECOND, POS, BY])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("First word", **FIRST.widget(lambda: POS.set("")))
        st.text_input("Second word", **SECOND.widget(lambda: POS.set("")))
        st.selectbox(
            "Part of speech",
            list(dict.fromkeys(["", *POS_NAMES, POS.value])),
            format_func=_PARTS.__getitem__,
            **POS.widget(),
        )
        settings_panel.sense_controls("page")
    settings, words = settings_panel.current(), lexicon.word_pair(FIRST.value, SECOND.value, POS.value)
    by_method = {method: lexicon.explain(words, method, settings) for method in METHODS}
    found, method = by_method[BY.value], METHODS[BY.value]
    examples = [link("a.ss-chip", state.here(w1=a, w2=b, pos=""), f"{a} / {b}") for a, b in map(str.split, _EXAMPLES)]
    show.linked(
        "answer",
        el("div.ss-chips", el("span.ss-muted", "Try"), examples),
        notice(
            f"“{FIRST.value}” and “{SECOND.value}” score {found.score:.2f} by {method.title}: {found.reason}.", "answer"
        ),
        notice(" ".join(remarks)) if (remarks := lexicon.remarks(found, settings)) else None,
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        # Where a missing count leaves the method no route, the shortest path shows what it lacks.
        if (route := found.route or by_method["path"].route) and words.first_pos in "nv":
            show.html(heading("Up to the common ancestor"), taxonomy.tree(found, route, settings.ic))
        if found.calculation:
            explanation.formula(found.calculation, found.score)
            show.html(evidence.glossary(found.calculation))
        winners = found.route[1:3] if found.route else (None, None)
        for column, word, pos, winner in zip(st.columns(2), words[::2], words[1::2], winners, strict=True):
            with column:
                show.html(taxonomy.senses(word, pos, winner, settings.ic))
    with right:
        rows = [
            link(
                "a.ss-score.plain",
                state.here(by=name),
                el("span.name", METHODS[name].title),
                bar(one.score),
                el("span.value", f"{one.score:.3f}"),
                data_measure=name,
                aria_current="true" if name == BY.value else None,
            )
            for name, one in by_method.items()
        ]
        use = link(
            "a.ss-chip",
            settings_panel.link_to("", word_method=method.id, **state.written(pair_input.VIEW)),
            f"Use {method.title} in the sentence measures",
        )
        show.linked(
            "methods",
            heading("Every method", "click one for its working"),
            rows,
            el("p.ss-muted", f"{method.title}: {method.summary}"),
            use,
        )


if __name__ == "__main__":
    from app import main

    main()
