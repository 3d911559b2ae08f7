"""The pair on Compare: typed, swapped or picked."""

import random

from sentsim_core.datasets.dataset import Dataset, Example
from sentsim_core.exceptions import SentSimError
from sentsim_core.render.html import Child, Html, el, hint, link, notice, table, text_link
from sentsim_core.text import overrides
from sentsim_core.ui import actions, data, own_texts, params, show
from sentsim_core.ui.view import Changes, View
from sentsim_core.ui.widgets import controls, pickers

_LISTED = 8
_EXAMPLES = {
    "an opposite": (params.A.default, params.B.default),
    "a rewording": ("You can pay by card.", "Card payments are accepted."),
    "an addition": ("The museum opens at nine.", "The museum opens at nine, and children get in free."),
    "related words": ("A doctor bought a large car.", "The nurse purchased a big truck."),
    "a paragraph": (
        "The pool opens at 7 am. Children must be with an adult. Towels cost $2.",
        "The pool is open from seven in the morning. A towel costs $4.",
    ),
    "the 2009 pair": ("Young people like running.", "Old people like walking."),
}


def picked(dataset: Dataset, example: Example) -> Changes:
    """A pair from a data set, which is then its IDF corpus too, as it is in the data set's table."""
    is_own_corpus = dataset.corpus.name != params.REFERENCE
    texts: Changes = {params.A: example.a, params.B: example.b, params.A_ROW: None, params.B_ROW: None}
    if not dataset.in_catalogue:
        texts = own_texts.of_pair(dataset.row_of(example.a, example.b) or 0)
    return {
        **texts,
        params.TAGS: None,
        params.PICK_FROM: dataset.name,
        params.PICKING: None,
        params.IDF: dataset.name if is_own_corpus else None,
    }


@actions.action
def swap(view: View) -> None:
    tags_a, tags_b = overrides.parse(view[params.TAGS])
    view.put({params.A: view[params.B], params.B: view[params.A], params.TAGS: overrides.write(tags_b, tags_a)})
    view.put({params.A_ROW: view[params.B_ROW], params.B_ROW: view[params.A_ROW]})


@actions.action
def pick_at_random(view: View) -> None:
    if not data.is_present(view[params.PICK_FROM]):
        view.change({params.PICKING: True})
        return
    dataset = data.load(view[params.PICK_FROM])
    rows = dataset.search(view[params.PICK_SEARCH] if view[params.PICKING] else "") or range(len(dataset))
    view.change(picked(dataset, dataset.examples[random.choice(rows)]))


def _example(view: View) -> Example | None:
    """The pair on screen, if it is in the data set that pairs are picked from."""
    example = data.find(view[params.PICK_FROM], view[params.A], view[params.B])
    return example if example and example.a == view[params.A] else None


def label(view: View) -> bool | None:
    example = _example(view)
    return example.label if example else None


def is_directed(view: View) -> bool:
    """Whether the pair's label says that A implies B."""
    return _example(view) is not None and data.load(view[params.PICK_FROM]).is_directed


def _gold(view: View) -> Html | None:
    name, example = view[params.PICK_FROM], _example(view)
    if example is None:
        return None
    dataset = data.load(name)
    kind = "Model-labelled" if name == "examples" else "Gold label"
    pair_name = dataset.name_of(dataset.row_of(example.a, example.b) or 0)
    return el("span.ss-label", f"{kind}: {dataset.gold(example)} · {dataset.title}, id {pair_name}")


def _listed(view: View, dataset: Dataset) -> Child:
    rows = dataset.search(view[params.PICK_SEARCH])
    if not rows:
        return notice(f"No pair in {dataset.title} has that id or all of those words. Try fewer words.")
    shown, pager = controls.pager(view, params.PICK_FIRST, len(rows), _LISTED)
    examples = [dataset.examples[row] for row in rows[shown]]
    listed: list[list[Child]] = [
        [
            example.id,
            link(
                "a",
                view.link(picked(dataset, example)),
                el("div", example.a),
                el("div", example.b),
                data_opens="control-a",
            ),
            dataset.gold(example),
            example.group,
        ]
        for example in examples
    ]
    return [pager, table(["Id", "Pair (click to score it)", "Label", ""], listed), hint(data.about(dataset))]


def _picker(view: View) -> Html:
    try:
        listed = _listed(view, data.load(view[params.PICK_FROM]))
    except SentSimError as error:
        listed = notice(str(error), "warning")
    search = controls.text(view, params.PICK_SEARCH, "Search by words or id", "Such as: negation")
    return el("section.ss-card.ss-picker", controls.row(pickers.data_set(view, params.PICK_FROM), search), listed)


def _examples(view: View) -> Html:
    cleared = dict.fromkeys((params.A_ROW, params.B_ROW, params.TAGS, params.IDF))
    links = [
        text_link(view.link({params.A: a, params.B: b, **cleared}), title, (a, b) == (view[params.A], view[params.B]))
        for title, (a, b) in _EXAMPLES.items()
    ]
    *first, last = links
    return el("span", "Type two texts, or try ", [[one, ", "] for one in first[:-1]], first[-1], " or ", last, ".")


def render(view: View) -> None:
    show.block(
        "pair",
        controls.pair(view, (params.A, params.B), (view[params.A], view[params.B])),
        el(
            "div.ss-row.inline.pair-controls",
            el("a.ss-button.ss-skip", "Skip to the working", href="#detail", data_skips="detail"),
            _examples(view),
            controls.button("Swap", actions.call(swap), "end"),
            controls.button("Random pair", actions.call(pick_at_random), data_repeats=""),
            controls.opener(view, params.PICKING, "Pick from a data set"),
            controls.opener(view, params.SHARING, "Share"),
        ),
        _gold(view),
        _picker(view) if view[params.PICKING] else None,
    )
    if view[params.PICKING] and not data.is_present(view[params.PICK_FROM]):
        pickers.offer(view[params.PICK_FROM])
