"""Compiles our LaTeX."""

import shutil
import subprocess

import pandas as pd
import pytest

from sentsim_core import evaluate
from sentsim_core.papers import paper_2008, paper_2009
from sentsim_core.tables.exports import Table, latex_text

AWKWARD = [
    "50% & $4_a #1 {x} ~^\\end{table}",
    "[1] *a* <b> | “q” α−θ † f₁ ↔ … — ‘€’ → ≥ ≤",
    "café ß ø Łódź 今日 👍",
    "two\nlines ð þ « ´ ħ ĸ ŉ ſ",
]


def test_the_signs_in_a_table_of_causes_are_kept():
    assert latex_text("on ↔ off …") == r"on $\leftrightarrow$ off \ldots{}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_exports_compile(encoder, sentsim, tmp_path):
    long = "The council approved the plan for 50% of the $4 tickets & the new_bridge after a very long debate"
    pd.DataFrame({"a": [f"{long}."], "b": [f"{long} {{on}} Monday."], "label": [0]}).to_csv(
        tmp_path / "a.csv", index=False
    )
    examples = sentsim("errors", tmp_path / "a.csv", "-m", "jaccard", "--format", "latex")[1]
    assert r"Monday}" in examples and "B says more" in examples
    awkward = Table(AWKWARD[0], pd.DataFrame({"a": AWKWARD}), {"a": AWKWARD[1]}, "sig", "sentsim\n\\bad", AWKWARD)
    tables = [
        awkward,
        evaluate("examples"),
        paper_2009.samples(),
        paper_2008.Reproduction({"msrp": None}).results("msrp"),
    ]
    body = examples + "".join(table.to_latex() for table in tables)
    packages = "array,booktabs,graphicx,longtable"
    document = rf"\documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "all.tex").write_text(document, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout[-1000:]
    assert "Overfull \\hbox" not in done.stdout
