"""The word similarity formulas, each from 0 to 1.

Each takes a fact about the common ancestor, the sum of a fact about the two senses, and the taxonomy's
greatest value of the first. All fall as the sum grows, so the best sense under an ancestor is the least.
"""

from collections.abc import Callable
from math import exp, log, tanh
from typing import Literal, NamedTuple


class Method(NamedTuple):
    id: str
    title: str
    summary: str
    uses: Literal["information content", "least depth", "greatest depth"]
    formula: str
    function: Callable[[float, float, float], float]


def lin(ancestor: float, senses: float, most: float) -> float:
    return 2 * ancestor / senses if senses else 1.0


def resnik(ancestor: float, senses: float, most: float) -> float:
    return ancestor / most


def jiang_conrath(ancestor: float, senses: float, most: float) -> float:
    return 1 / (1 + max(0.0, senses - 2 * ancestor))


def liu(depth: float, length: float, deepest: float) -> float:
    shared, apart = exp(0.25 * depth) - 1, exp(0.25 * length) - 1
    return shared / (shared + apart) if length else 1.0


def li(depth: float, length: float, deepest: float) -> float:
    return exp(-0.2 * length) * tanh(0.45 * depth)


def path(depth: float, length: float, deepest: float) -> float:
    return 1 / (1 + length)


def wu_palmer(depth: float, length: float, deepest: float) -> float:
    return 2 * (depth + 1) / (2 * (depth + 1) + length)


def leacock_chodorow(depth: float, length: float, deepest: float) -> float:
    return max(0.0, 1 - log(length + 1) / log(2 * deepest))


_ALL = (
    Method("lin", "Lin", "The share of the two senses' information that their ancestor holds.",
           "information content", "2 * IC_ancestor / (IC_1 + IC_2)", lin),
    Method("liu", "Liu", "A deep ancestor counts for the words, and a long path against them.", "least depth",
           "(exp(0.25 * depth) - 1) / (exp(0.25 * depth) + exp(0.25 * length) - 2)", liu),
    Method("li", "Li", "Falls with each step of the path, and is damped when the ancestor is general.",
           "least depth", "exp(-0.2 * length) * tanh(0.45 * depth)", li),
    Method("path", "Path", "Only the number of steps between the senses counts.", "least depth",
           "1 / (1 + length)", path),
    Method("wup", "Wu-Palmer", "The share of the way down from the root that the senses go together.",
           "greatest depth", "2 * (depth + 1) / (2 * (depth + 1) + length)", wu_palmer),
    Method("lch", "Leacock-Chodorow", "The path's length on a log scale, against the longest there could be.",
           "greatest depth", "max(0, 1 - ln(length + 1) / ln(2 * deepest))", leacock_chodorow),
    Method("resnik", "Resnik", "How specific the ancestor is, against the most specific sense there is.",
           "information content", "IC_ancestor / IC_highest", resnik),
    Method("jcn", "Jiang-Conrath", "Falls with the information that the senses do not share.",
           "information content", "1 / (1 + IC_1 + IC_2 - 2 * IC_ancestor)", jiang_conrath),
)  # fmt: skip
METHODS = {method.id: method for method in _ALL}
