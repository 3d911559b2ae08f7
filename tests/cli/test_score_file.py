import csv
import io
import sys
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from sentsim_core import Scorer, SentSimError, evaluate, read_pairs

pytestmark = pytest.mark.usefixtures("language")

TABLE = (
    "id,q1,q2,label\n007,=1+1 is the sum,+44 is the code,0\n008,Order two boxes.,Order six "
    "boxes.,0\n009,,Blank,1\n010,Zanzibar hums.,Zanzibar hums.,1\n"
)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "my pairs.csv").write_text(TABLE, encoding="utf-8")
    return tmp_path / "my pairs.csv"


def test_score_keeps_every_row_and_column(sentsim, file):
    code, out, messages = sentsim("score", file, "-m", "jaccard", "--threshold", "0.4")
    header, *rows = csv.reader(io.StringIO(out))
    assert (code, header) == (0, ["id", "q1", "q2", "label", "jaccard", "jaccard_verdict"])
    assert rows[0][:3] == ["007", "'=1+1 is the sum", "'+44 is the code"]
    assert [row[4:] for row in rows[1:]] == [["0.5", "similar"], ["", ""], ["1.0", "similar"]]
    assert "Line 4: Sentence A is blank" in messages
    assert "007,=1+1" in sentsim("score", file, "--raw")[1]


def test_excel_holds_no_formula(sentsim, file):
    out = file.with_suffix(".xlsx")
    sentsim("score", file, "-m", "jaccard", "-o", out)
    cells = list(openpyxl.load_workbook(out)["Scores"].rows)
    assert [(cell.value, cell.data_type) for cell in cells[1][:2]] == [("007", "s"), ("=1+1 is the sum", "s")]
    assert cells[2][4].value == 0.5 and list(read_pairs(out)) == list(read_pairs(file))


def test_an_interrupted_score_leaves_the_old_file(sentsim, file, monkeypatch):
    def interrupt(*arguments, **named):
        raise KeyboardInterrupt

    monkeypatch.setattr(Scorer, "score_batch", interrupt)
    (old := file.with_name("old.csv")).write_bytes(b"whole")
    assert sentsim("score", file, "-o", old)[0] == 130
    assert old.read_bytes() == b"whole" and set(file.parent.iterdir()) == {file, old}


def test_the_output_never_costs_the_input_a_link_or_permissions(sentsim, file):
    for command in ("score", "train"):
        assert "would be lost" in sentsim(command, file, "-o", file)[2]
        assert "is a folder" in sentsim(command, file, "-o", file.parent)[2]
    assert file.read_text(encoding="utf-8") == TABLE
    (target := file.with_name("target.csv")).touch(0o600)
    (link := file.with_name("link.csv")).symlink_to(target)
    sentsim("score", file, "-m", "jaccard", "-o", link)
    assert link.is_symlink() and b"jaccard" in target.read_bytes() and target.stat().st_mode & 0o777 == 0o600


def test_a_frame_keeps_its_rows_and_is_not_taken_for_pairs():
    frame = pd.DataFrame({"q1": ["A cat.", None, "A dog."], "q2": ["A cat.", None, "A hen."]})
    scorer = Scorer(measures=["jaccard"])
    assert scorer.score(read_pairs(frame))["jaccard"] == pytest.approx([1, np.nan, 0], nan_ok=True)
    with pytest.raises(SentSimError, match="read_pairs"):
        scorer.score(frame)


def test_the_signature_covers_the_labels(file):
    signatures = {evaluate(read_pairs(file, positive=one), measures=["jaccard"]).signature for one in (0, 1)}
    assert len(signatures) == 2


def test_evaluate_a_file_and_leave_nothing_on_disk(sentsim, file, home):
    before = set(home.rglob("*"))
    row = next(csv.DictReader(io.StringIO(sentsim("evaluate", file, "-m", "jaccard", "--format", "csv")[1])))
    assert (row["n"], row["tp"], row["tn"]) == ("3", "1", "2")
    assert "cannot be had" in sentsim("evaluate", file, "--precision", "0.98")[1]
    assert set(home.rglob("*")) == before
    assert sentsim("evaluate", file, "--label", "none")[0] == sentsim("evaluate", "absent.csv")[0] == 2


def test_a_workbook_comes_back_with_its_types_and_its_empty_rows(sentsim, tmp_path):
    rows = [
        ("q1", "q2", "when", "seen", "code", "ratio"),
        ("Go on.", "Go.", datetime(2024, 2, 29, 13, 5), True, "123", "#N/A"),
        (None,) * 6,
        ("Stop.", "Halt.", datetime(2024, 3, 1), False, 123, 0.25),
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    sentsim("score", tmp_path / "in.xlsx", "-m", "jaccard", "-o", tmp_path / "out.xlsx")
    back = [row[:6] for row in openpyxl.load_workbook(tmp_path / "out.xlsx")["Scores"].values]
    assert back == rows and back[1][3] is True


def test_too_many_columns_for_excel(sentsim, tmp_path):
    (tmp_path / "wide.csv").write_text(f"a,b{',x' * 16_382}\nGo on.,Go.{',1' * 16_382}\n", encoding="utf-8")
    code, _, messages = sentsim("score", tmp_path / "wide.csv", "-m", "jaccard", "-o", tmp_path / "out.xlsx")
    assert code == 2 and "16,384 columns" in messages and not (tmp_path / "out.xlsx").exists()


def test_a_terminal_gets_no_control_character(sentsim, file, monkeypatch):
    file.write_text("a,b,label\nGo \x1b[2J on.,Go.,\x9b1mx\nStop.,Halt.,y\x1b]0;\n", encoding="utf-8")
    assert "\x1b[2J" in sentsim("score", file, "-m", "jaccard")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = "".join(sentsim("score", file, "-m", "jaccard")[1:] + sentsim("evaluate", file)[1:])
    assert "Go  [2J on." in shown and "--positive" in shown and not {"\x1b", "\x9b"} & set(shown)


def test_the_users_ids_are_in_the_errors(sentsim, file):
    out = sentsim("errors", file, "-m", "jaccard", "--threshold", "0.4", "--search", "008", "--format", "csv")[1]
    assert [(row["id"], row["your_id"]) for row in csv.DictReader(io.StringIO(out))] == [("3", "008")]
