import pandas as pd

from sentsim_core.tables.exports import Table


def test_text_stays_text_in_exports():
    table = Table(
        "50% & more_", pd.DataFrame({"a": ["=1+1", "<b>$4 \\x{}\r"], "b": [-3.5, None]}), {"a": "A", "b": "B"}
    )
    assert table.to_csv() == 'a,b,signature,command\n\'=1+1,-3.5,,\n"<b>$4 \\x{}\r",,,\n'
    assert r"\textless{}b\textgreater{}\$4 \textbackslash{}x\{\}  & -- \\" in table.to_latex()
    assert r"\caption{50\% \& more\_.}" in table.to_latex()
