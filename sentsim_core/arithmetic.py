"""Write a formula such as "tanh(points / (a + b))" with symbols or with numbers, as text or as LaTeX."""

import ast
import re
from collections.abc import Mapping

_GREEK = {"alpha", "beta", "theta", "delta"}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: r"\times"}


def number(value: float) -> str:
    """Whole numbers as they are, others to four decimals."""
    return f"{value:z.4f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    """As in "1 word" and "2 words"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def filled(formula: str, values: Mapping[str, float]) -> str:
    """The formula as plain text, with the numbers put in."""
    text = re.sub(r"[A-Za-z_]\w*", lambda m: number(values[m[0]]) if m[0] in values else m[0], formula)
    return text.replace("*", "×").replace("--", "")


def latex(formula: str, values: Mapping[str, float] | None = None) -> str:
    """The formula as LaTeX, with any `values` in place of their symbols. Raises ValueError if it is not arithmetic."""
    try:
        return _write(ast.parse(formula, mode="eval").body, values or {})
    except SyntaxError as error:
        raise ValueError(f"Not arithmetic: {formula}") from error


def _write(node: ast.expr, values: Mapping[str, float]) -> str:
    def write(part: ast.expr, *, tight: bool = False) -> str:
        text = _write(part, values)
        loose = isinstance(part, ast.BinOp) and isinstance(part.op, ast.Add | ast.Sub)
        return rf"\left({text}\right)" if tight and (loose or text.startswith("-")) else text

    match node:
        case ast.Constant(value=int() | float() as value):
            return number(value)
        case ast.Name(id=name) if name in values:
            return number(values[name])
        case ast.Name(id=name):
            return f"\\{name}" if name in _GREEK else rf"\text{{{name.replace('_', ' ')}}}"
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return f"-{write(operand, tight=True)}"
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            return rf"\frac{{{write(left)}}}{{{write(right)}}}"
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() | ast.Mult() as op, right=right):
            left_text = write(left, tight=isinstance(op, ast.Mult))
            return f"{left_text} {_SIGNS[type(op)]} {write(right, tight=not isinstance(op, ast.Add))}"
        case ast.Call(func=ast.Name(id="sqrt"), args=[argument]):
            return rf"\sqrt{{{write(argument)}}}"
        case ast.Call(func=ast.Name(id="exp"), args=[argument]):
            return f"e^{{{write(argument)}}}"
        case ast.Call(func=ast.Name(id="tanh" | "ln" | "min" | "max" as name), args=arguments):
            return rf"\{name}\left({', '.join(map(write, arguments))}\right)"
    raise ValueError(f"Not arithmetic: {ast.unparse(node)}")
