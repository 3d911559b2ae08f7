"""Tables as plain text, CSV, JSON and LaTeX. Text stays text in each."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

import pandas as pd

from sentsim_core.tables.plain_text import aligned, as_text
from sentsim_core.tables.writing import csv_text

Row = Mapping[str, Any]
_LATEX = {
    **{char: "\\" + char for char in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "\n": " ", "\r": " "},
    **{"₁": "$_1$", "α": r"$\alpha$", "θ": r"$\theta$", "η": r"$\eta$", "−": "$-$", "†": r"$\dagger$", "–": "--"},
    **{"“": "``", "”": "''", "‘": "`", "’": "'", "—": "---", "…": r"\ldots{}", "€": r"\texteuro{}"},
    **{"↔": r"$\leftrightarrow$", "→": r"$\rightarrow$", "≥": r"$\geq$", "≤": r"$\leq$"},
}
_IN_THE_FONTS = re.compile("(?![«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ])[ -~¡-ſ]")


def latex_text(text: str) -> str:
    """Escaped for pdfLaTeX. A character that its default fonts lack becomes a question mark."""
    return "".join(_LATEX.get(char, char if _IN_THE_FONTS.match(char) else "?") for char in text)


def written(value: Any, undefined: str = "undefined") -> str:
    """A cell for people to read."""
    if value is None:
        return undefined
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if type(value) is int else str(value)


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """A frame of results, with what it takes to make them again."""

    title: str
    frame: pd.DataFrame
    headings: Mapping[str, str]
    """The columns that a reader is shown, by name. CSV and JSON have all the columns."""
    signature: str = ""
    command: str = ""
    notes: Sequence[str] = ()
    failures: Sequence[str] = field(default=(), kw_only=True)
    """Why a measure that was asked for has no row."""

    @cached_property
    def rows(self) -> list[Row]:
        """Plain Python values, with None for what is undefined."""
        plain = self.frame.astype(object).where(self.frame.notna(), None)
        return cast(list[Row], plain.to_dict("records"))

    def is_text(self, column: str) -> bool:
        return any(isinstance(row[column], str) for row in self.rows)

    def sorted_by(self, column: str) -> "Table":
        """Text from A to Z, and numbers from the highest."""
        return replace(self, frame=self.frame.sort_values(column, ascending=self.is_text(column), kind="stable"))

    @property
    def remarks(self) -> Sequence[str]:
        return [*self.failures, *self.notes]

    def __repr__(self) -> str:
        cells = ([written(row.get(key), "-") for key in self.headings] for row in self.rows)
        lines = [self.title, "", *aligned(list(self.headings.values()), cells), "", *filter(None, self.remarks)]
        if self.signature:
            lines.append(f"Signature: {self.signature}")
        if self.command:
            lines.append(f"Repeat with: {self.command}")
        return as_text(lines)

    def to_frame(self) -> pd.DataFrame:
        return self.frame.copy()

    def to_csv(self) -> str:
        """Undefined values are empty. The signature and the command are the last two columns."""
        body = ([*row.values(), self.signature, self.command] for row in self.rows)
        return csv_text([[*self.frame.columns, "signature", "command"], *body])

    def to_json(self) -> str:
        notes = [*self.failures, *self.notes]
        about = {"title": self.title, "signature": self.signature, "command": self.command, "notes": notes}
        return json.dumps(about | {"rows": self.rows}, indent=2, ensure_ascii=False, allow_nan=False) + "\n"

    def _latex(self, packages: str, begin: Sequence[str], rows: Iterable[Sequence[str]], end: Sequence[str]) -> str:
        """The first row is the headings. Its cells are LaTeX already."""
        headings, *body = (" & ".join(cells) + r" \\" for cells in rows)
        comments = [f"% Needs \\usepackage{{{packages}}}. Repeat with: {' '.join(self.command.splitlines())}"]
        comments.append(f"% Signature: {self.signature}")
        return "\n".join([*comments, *begin, r"\toprule", headings, r"\midrule", *body, r"\bottomrule", *end, ""])

    @property
    def _caption(self) -> str:
        return f"\\caption{{{latex_text(' '.join([f'{self.title}.', *self.notes]))}}}"

    def to_latex(self) -> str:
        """A table for the booktabs package, shrunk to the line if it is wider."""
        begin = [
            r"\begin{table}",
            r"\centering\small\setlength{\tabcolsep}{3pt}",
            self._caption,
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            f"\\begin{{tabular}}{{{''.join('l' if self.is_text(key) else 'r' for key in self.headings)}}}",
        ]
        cells = [self.headings.values(), *([written(row.get(key), "–") for key in self.headings] for row in self.rows)]
        rows = (list(map(latex_text, row)) for row in cells)
        return self._latex("booktabs,graphicx", begin, rows, [r"\end{tabular}}", r"\end{table}"])

    def long_latex(self, widths: Mapping[str, float], rows: Iterable[Sequence[str]]) -> str:
        """A table whose cells wrap. `widths` has each column's share of the line, by its heading."""
        columns = "".join(rf">{{\raggedright\arraybackslash}}p{{{width}\linewidth}}" for width in widths.values())
        begin = [r"{\small\setlength{\tabcolsep}{3pt}\renewcommand{\arraystretch}{1.4}"]
        begin += [rf"\begin{{longtable}}{{{columns}}}", rf"{self._caption} \\"]
        return self._latex("array,booktabs,longtable", begin, [list(widths), *rows], [r"\end{longtable}}"])
