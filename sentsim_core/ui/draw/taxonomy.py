"""WordNet drawn: two senses under their common ancestor, and a word's senses."""

from collections.abc import Sequence

from sentsim_core.lexicon.explanation import Explanation
from sentsim_core.lexicon.index import POS_NAMES, wordnet
from sentsim_core.lexicon.similarity import Route
from sentsim_core.ui.draw.html import Html, details, el, heading, join

_FIRST_SENSES = 5


def _facts(synset: int, content: Sequence[float]) -> str:
    information = f"IC {content[synset]:.2f}" if content[synset] >= 0 else "no count"
    return f"depth {wordnet().least_depth[synset]} · {information}"


def tree(found: Explanation, route: Route, ic: str) -> Html:
    """The root at the top, then the common ancestor, then a branch down to each sense."""
    index = wordnet()
    content = index.information_content(ic)

    def node(synset: int, kind: str = "plain", word: str = "") -> Html:
        name = index.members(synset)[0]
        label = name if not word or word == name else f"{word} ({name})"
        gloss = el("span", index.definition(synset)) if kind != "plain" else None
        return el(
            f"div.ss-node.{kind}",
            el("b", label),
            el("small", _facts(synset, content)),
            gloss,
            title=f"{index.names[synset]}: {index.definition(synset)}",
        )

    def branch(sense: int, word: str) -> Html:
        steps = index.path_up(sense, route.ancestor)[-2::-1]
        if not steps:
            return el("div.branch", el("div.ss-node.leaf", el("b", word), el("small", "is this very sense")))
        return el("div.branch", map(node, steps[:-1]), node(sense, "leaf", word))

    above = index.ancestors(route.ancestor)
    root = min(above, key=lambda one: (index.least_depth[one], above[one]))
    trunk = " › ".join(index.members(one)[0] for one in index.path_up(route.ancestor, root)[:0:-1])
    words = found.words.first.replace("_", " "), found.words.second.replace("_", " ")
    return el(
        "div.ss-tree",
        el("div.ss-muted", trunk or "the top of its tree"),
        node(route.ancestor, "ancestor"),
        el("div.fork", branch(route.first, words[0]), branch(route.second, words[1])),
    )


def senses(word: str, pos: str, winner: int | None, ic: str) -> Html:
    index = wordnet()
    found = index.senses(word, pos)
    content = index.information_content(ic)

    def sense(synset: int) -> Html:
        facts = f" · {_facts(synset, content)}" if pos in "nv" else ""
        return el(
            "div.ss-sense.winner" if synset == winner else "div.ss-sense",
            el("b", f"{index.sense_number(word, pos, synset)}. {', '.join(index.members(synset))}"),
            el("span.ss-chip.strong", "used") if synset == winner else None,
            el("div", index.definition(synset), el("span.ss-muted", facts)),
        )

    shown = [one for at, one in enumerate(found) if at < _FIRST_SENSES or one == winner]
    rest = [one for one in found if one not in shown]
    others = [POS_NAMES[other] for other in index.parts_of_speech(word) if other != pos]
    hint = f"{len(found)} {POS_NAMES[pos]} sense{'s' * (len(found) != 1)}" + (
        f"; also in WordNet as {', '.join(others)}" if others else ""
    )
    return join(
        heading(word.replace("_", " "), hint),
        map(sense, shown),
        details(f"{len(rest)} more", map(sense, rest)) if rest else None,
    )
