"""The pair on Compare: typed, swapped or picked, with any tags that the user overrode."""

import random

import streamlit as st

from sentsim_core.datasets.dataset import Dataset
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.text import overrides
from sentsim_core.text.sentence import PUNCTUATION
from sentsim_core.text.tags import TAG_NAMES
from sentsim_core.ui import data, show, state
from sentsim_core.ui.draw import sentences
from sentsim_core.ui.draw.html import el, link, table

REFERENCE = "reference"
A = state.text("a", "A doctor bought a large car.", always=True)
B = state.text("b", "The nurse purchased a big truck.", always=True)
TAGS = state.Param("tags", "", lambda written: overrides.write(*overrides.parse(written)))
IDF = data.choice("idf", REFERENCE)
DATA_SET = data.choice("data", "examples", scope="compare")
VIEW = (A, B, TAGS, IDF, DATA_SET)
_PICKING = state.flag("picking")
_SEARCH = state.text("search", scope="compare")
_LISTED = 8


def _forget_tags() -> None:
    TAGS.set("")


def _swap() -> None:
    a, b = A.value, B.value
    A.set(b)
    B.set(a)
    TAGS.set(overrides.write(*reversed(overrides.parse(TAGS.value))))


def _choice(dataset: Dataset, row: int) -> dict[str, str]:
    """The view of a pair from a data set, which is then its IDF corpus too, as it is in the data set's table."""
    example = dataset.examples[row]
    idf = REFERENCE if dataset.corpus.name == REFERENCE else dataset.name
    return {"a": example.a, "b": example.b, "tags": "", "data": dataset.name, "idf": idf}


def _random() -> None:
    if DATA_SET.value not in data.titles() or not data.is_present(DATA_SET.value):
        _PICKING.set(True)
        return
    dataset = data.load(DATA_SET.value)
    rows = dataset.search(_SEARCH.value if _PICKING.value else "") or range(len(dataset))
    state.follow(state.here(**_choice(dataset, random.choice(rows))))


def _gold() -> str | None:
    if DATA_SET.value not in data.titles() or not data.is_present(DATA_SET.value):
        return None
    dataset = data.load(DATA_SET.value)
    found = next((one for one in dataset.examples if one.a == A.value and one.b == B.value), None)
    kind = "Model-labelled" if dataset.name == "examples" else "Gold label"
    return None if found is None else f"{kind}: {dataset.gold(found)} · {dataset.title}, id {found.id}"


def _picker() -> None:
    left, right = st.columns([1, 2])
    with left:
        data.picker(DATA_SET)
    right.text_input("Search by words or id", placeholder="Such as: negation", **_SEARCH.widget())
    dataset = data.load_or_offer(DATA_SET.value)
    if dataset is None:
        return
    rows = dataset.search(_SEARCH.value)
    if not rows:
        show.notice(f"No pair in {dataset.title} has that id or all of those words. Try fewer words.")
        return
    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        page = st.pagination(-(-len(rows) // _LISTED), key=f"picker_{dataset.name}_{_SEARCH.value}")
        show.hint(f"{len(rows):,} pairs. {data.about(dataset)}")
    listed = [
        [
            one.id,
            link("a", state.here(**_choice(dataset, row)), el("div", one.a), el("div", one.b)),
            dataset.gold(one),
            one.group,
        ]
        for row in rows[(page - 1) * _LISTED : page * _LISTED]
        for one in [dataset.examples[row]]
    ]
    with place:
        show.linked("picked", table(["Id", "Pair (click to score it)", "Label", ""], listed))


def render() -> None:
    for column, side, param in zip(st.columns(2), "AB", (A, B), strict=True):
        column.text_area(f"Sentence {side}", height="content", **param.widget(_forget_tags))
    with st.container(horizontal=True, vertical_alignment="center", key="pair_controls"):
        st.button("Compare", type="primary", help="Or press Ctrl+Enter in a sentence.")
        st.button("Swap", icon=":material/swap_horiz:", on_click=_swap)
        st.button("Random pair", icon=":material/casino:", on_click=_random)
        st.toggle("Pick from a data set", **_PICKING.widget())
        with show.messages():
            if gold := _gold():
                show.html(el("span.ss-chip.strong", gold))
    with st.container(border=_PICKING.value, key="picker"):
        if _PICKING.value:
            _picker()


def tag_editor(comparison: Comparison) -> None:
    """Let the user override a tag, for this pair only."""
    pair = comparison.pair
    show.html(sentences.tagged(pair))
    tokens = {
        f"{side}{t.position}": t
        for side, one in zip("ab", (pair.a, pair.b), strict=True)
        for t in one.tokens
        if t.dropped != PUNCTUATION
    }
    left, right = st.columns(2)
    chosen = left.selectbox(
        "Word", list(tokens), format_func=lambda at: f"{at[0].upper()}, word {int(at[1:]) + 1}: {tokens[at].text}"
    )

    def retag(tag: str | None) -> None:
        if tag:
            TAGS.set(TAGS.parse(f"{TAGS.value},{chosen}:{tag}"))

    now = tokens[chosen].tag if tokens[chosen].tag in TAG_NAMES else None
    right.selectbox(
        "Its tag",
        list(TAG_NAMES),
        index=None,
        format_func=lambda tag: f"{tag}: {TAG_NAMES[tag]}",
        **state.tied("new_tag", now, retag),
    )
    st.button("Use the tagger's tags", on_click=_forget_tags, disabled=not TAGS.value)
