"""Tables as plain text, CSV, JSON and LaTeX. Text stays text in each."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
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
        return self.notes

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
        about = {"title": self.title, "signature": self.signature, "command": self.command, "notes": list(self.notes)}
        return json.dumps(about | {"rows": self.rows}, indent=2, ensure_ascii=False, allow_nan=False) + "\n"

    def to_latex(self) -> str:
        """A table for the booktabs package, shrunk to the line if it is wider."""

        def line(cells: Iterable[str]) -> str:
            return " & ".join(map(latex_text, cells)) + r" \\"

        return "\n".join([
            f"% Needs \\usepackage{{booktabs,graphicx}}. Repeat with: {' '.join(self.command.splitlines())}",
            f"% Signature: {self.signature}",
            r"\begin{table}",
            r"\centering\small\setlength{\tabcolsep}{3pt}",
            f"\\caption{{{latex_text(' '.join([f'{self.title}.', *self.notes]))}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            f"\\begin{{tabular}}{{{''.join('l' if self.is_text(key) else 'r' for key in self.headings)}}}",
            r"\toprule",
            line(self.headings.values()),
            r"\midrule",
            *(line(written(row.get(key), "–") for key in self.headings) for row in self.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            "\\end{table}\n",
        ])  # fmt: skip
