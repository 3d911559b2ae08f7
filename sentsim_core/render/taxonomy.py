"""WordNet drawn: two senses under their common ancestor, and a word's senses."""

from collections.abc import Sequence

from sentsim_core.evidence import counted
from sentsim_core.lexicon.explanation import Explanation
from sentsim_core.lexicon.index import POS_NAMES, wordnet
from sentsim_core.lexicon.similarity import Route
from sentsim_core.render.html import Html, details, el, heading, join

_FIRST_SENSES = 5


def _facts(synset: int, content: Sequence[float]) -> str:
    return f"IC {content[synset]:.2f}" if content[synset] >= 0 else "no count"


def tree(explanation: Explanation, route: Route, ic: str) -> Html:
    """The root at the top, then the common ancestor, then a branch down to each sense."""
    index = wordnet()
    content = index.information_content(ic)

    def facts(synset: int) -> str:
        """What the method's formula takes from this node."""
        if explanation.similarity.content:
            return _facts(synset, content)
        steps = index.ancestors(synset)[route.ancestor]
        return f"{counted(steps, 'step')} down" if steps else f"depth {explanation.similarity.of_ancestor[synset]}"

    def node(synset: int, kind: str = "plain", word: str = "") -> Html:
        name = index.members(synset)[0]
        label = name if not word or word == name else f"{word} ({name})"
        gloss = el("span", index.definition(synset)) if kind != "plain" else None
        return el(
            f"div.ss-node.{kind}",
            el("b", label),
            el("small", facts(synset)),
            gloss,
            title=f"{index.names[synset]}: {index.definition(synset)}",
        )

    def branch(sense: int, word: str) -> Html:
        steps = index.path_up(sense, route.ancestor)[-2::-1]
        if not steps:
            return el("div.branch", el("div.ss-node.leaf", el("b", word), el("small", "is the ancestor itself")))
        return el("div.branch", map(node, steps[:-1]), node(sense, "leaf", word))

    longest = explanation.similarity.method.uses == "greatest depth"
    above = [route.ancestor]
    while parents := index.parents[above[-1]]:
        above.append(max(parents, key=lambda one: index.greatest_depth[one] if longest else -index.least_depth[one]))
    trunk = " › ".join(index.members(one)[0] for one in above[:0:-1])
    words = explanation.words.first.replace("_", " "), explanation.words.second.replace("_", " ")
    return el(
        "div.ss-tree",
        el("div.ss-muted", trunk or "the top of its tree"),
        node(route.ancestor, "ancestor"),
        el("div.fork", branch(route.first, words[0]), branch(route.second, words[1])),
    )


def senses(word: str, pos: str, winner: int | None, ic: str) -> Html:
    index = wordnet()
    senses = index.senses(word, pos)
    content = index.information_content(ic)

    def sense(synset: int) -> Html:
        facts = f" · {_facts(synset, content)}" if pos in "nv" else ""
        return el(
            "div.ss-sense.winner" if synset == winner else "div.ss-sense",
            el("b", f"{index.sense_number(word, pos, synset)}. {', '.join(index.members(synset))}"),
            el("span.ss-label", "used") if synset == winner else None,
            el("div", index.definition(synset), el("span.ss-muted", facts)),
        )

    shown = [one for at, one in enumerate(senses) if at < _FIRST_SENSES or one == winner]
    rest = [one for one in senses if one not in shown]
    others = [POS_NAMES[other] for other in index.parts_of_speech(word) if other != pos]
    hint = counted(len(senses), f"{POS_NAMES[pos]} sense")
    if others:
        hint += f"; also in WordNet as {', '.join(others)}"
    return join(
        heading(word.replace("_", " "), hint),
        map(sense, shown),
        details(f"{len(rest)} more", map(sense, rest)) if rest else None,
    )
