"""A formula such as "tanh(points / (a + b))", set as it would be on paper."""

import ast
from collections.abc import Mapping

from sentsim_core.evidence import Terms, filled, number
from sentsim_core.render.html import Child, Html, el, join

_GREEK = {"alpha": "α", "beta": "β", "theta": "θ", "delta": "δ"}
_SIGNS = {ast.Add: " + ", ast.Sub: " − ", ast.Mult: " × "}


def symbol(name: str) -> str:
    return _GREEK.get(name, name.replace("_", " "))


def _typeset(node: ast.expr, values: Mapping[str, float]) -> Html:
    def part(inner: ast.expr, *, bound: bool = False) -> Child:
        """A sum or a negative number that is `bound` to its neighbour gets brackets."""
        text = _typeset(inner, values)
        is_sum = isinstance(inner, ast.BinOp) and isinstance(inner.op, ast.Add | ast.Sub)
        return el("span.brackets", text) if bound and (is_sum or text.startswith("−")) else text

    match node:
        case ast.Constant(value=int() | float() as value):
            return join(number(value))
        case ast.Name(id=name) if name in values:
            return join(number(values[name]).replace("-", "−"))
        case ast.Name(id=name):
            return el("i", symbol(name))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return join("−", part(operand, bound=True))
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            return el("span.fraction", el("span", part(left)), el("span", part(right)))
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() | ast.Mult() as op, right=right):
            first = part(left, bound=isinstance(op, ast.Mult))
            return join(first, _SIGNS[type(op)], part(right, bound=not isinstance(op, ast.Add)))
        case ast.Call(func=ast.Name(id="sqrt"), args=[argument]):
            return join("√", el("span.root", part(argument)))
        case ast.Call(func=ast.Name(id=name), args=[first_argument, *others]):
            return join(name, el("span.brackets", part(first_argument), [[", ", part(other)] for other in others]))
    raise SyntaxError(f"Not arithmetic: {ast.unparse(node)}")


def worked(terms: Terms, score: float) -> Html | None:
    """The formula with its symbols, then with this pair's numbers, then its value."""
    values = {term.symbol: term.value for term in terms.terms}
    if not values:
        return None
    try:
        tree = ast.parse(terms.formula, mode="eval").body
        first, *steps = dict.fromkeys([_typeset(tree, {}), _typeset(tree, values), join(number(score))])
    except (SyntaxError, ValueError):  # A plug-in may write its formula in any way.
        return el("p", f"{terms.formula} = {filled(terms.formula, values)}")
    return el("div.ss-formula", el("span", first), [el("span", "= ", step) for step in steps], role="math")
