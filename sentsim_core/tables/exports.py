"""Tables as CSV, JSON and LaTeX. Text stays text in each."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

Row = Mapping[str, Any]
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d+)*|[.,]\d+)([eE][+-]?\d+)?%?|-")
_LATEX = {
    **{char: "\\" + char for char in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "\n": " ", "\r": " "},
    **{"₁": "$_1$", "α": r"$\alpha$", "θ": r"$\theta$", "η": r"$\eta$", "−": "$-$", "†": r"$\dagger$", "–": "--"},
    **{"“": "``", "”": "''", "’": "'"},
}


def inert(cell: Any) -> Any:
    """A CSV cell that no spreadsheet takes for a formula: text that would start one gets an apostrophe first."""
    risky = (
        isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell.strip())
    )
    return f"'{cell}" if risky else cell


def csv_text(rows: Iterable[Sequence[Any]], *, raw: bool = False) -> str:
    out = io.StringIO()
    # With this terminator the writer quotes a cell that holds either kind of line end.
    writer = csv.writer(out, lineterminator="\r\n")
    for row in rows:
        writer.writerow(row if raw else map(inert, row))
        out.seek(out.tell() - 2)
        out.write("\n")
        out.truncate()
    return out.getvalue()


def latex_text(text: str) -> str:
    """Escaped for pdfLaTeX, which knows no letters past Latin Extended-A."""
    return "".join(_LATEX.get(char, char if " " <= char < "\u0180" else "?") for char in text)


def written(value: Any, undefined: str = "undefined") -> str:
    """A cell for people to read."""
    if value is None:
        return undefined
    return f"{value:.3f}" if isinstance(value, float) else f"{value:,}" if type(value) is int else str(value)


@dataclass(frozen=True)
class Table:
    """Rows of results, with what it takes to make them again."""

    title: str
    rows: Sequence[Row]
    headings: Mapping[str, str]
    """The columns that a reader is shown, by key. CSV and JSON have all the keys."""
    signature: str = ""
    command: str = ""
    notes: Sequence[str] = field(default=())

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(key for row in self.rows for key in row)) or list(self.headings)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(list(self.rows), columns=self.keys)

    def to_csv(self) -> str:
        """Undefined values are empty. The signature and the command are the last two columns."""
        keys = self.keys
        body = ([*(row.get(key) for key in keys), self.signature, self.command] for row in self.rows)
        return csv_text([[*keys, "signature", "command"], *body])

    def to_json(self) -> str:
        about = {"title": self.title, "signature": self.signature, "command": self.command, "notes": list(self.notes)}
        return json.dumps(about | {"rows": list(self.rows)}, indent=2, ensure_ascii=False, allow_nan=False) + "\n"

    def to_latex(self) -> str:
        """A table for the booktabs package, shrunk to the line if it is wider."""

        def line(cells: Iterable[str]) -> str:
            return " & ".join(map(latex_text, cells)) + r" \\"

        text_columns = {key for row in self.rows for key, value in row.items() if isinstance(value, str)}
        return "\n".join([
            f"% Needs \\usepackage{{booktabs,graphicx}}. Repeat with: {' '.join(self.command.splitlines())}",
            f"% Signature: {self.signature}",
            r"\begin{table}",
            r"\centering\small\setlength{\tabcolsep}{3pt}",
            f"\\caption{{{latex_text(' '.join([f'{self.title}.', *self.notes]))}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            f"\\begin{{tabular}}{{{''.join('l' if key in text_columns else 'r' for key in self.headings)}}}",
            r"\toprule",
            line(self.headings.values()),
            r"\midrule",
            *(line(written(row.get(key), "–") for key in self.headings) for row in self.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            "\\end{table}\n",
        ])  # fmt: skip
