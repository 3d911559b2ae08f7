"""Which column is taken for what, in the files of people who evaluate models."""

import datetime
import tempfile

import openpyxl
import pandas as pd
import pytest

from sentsim_core import SentSimError, read_pairs
from sentsim_core.tables import writing

ASKED = ["Who fixed the gate?", "When does the ferry leave?", "Where are the keys?"]
ANSWERS = ["Omar fixed the gate.", "It leaves at noon.", "They are on the desk."]
REFERENCES = ["The gate was fixed by Omar.", "It leaves at two.", "On the desk."]


@pytest.mark.parametrize("heading", ["ground_truth", "target", "gold", "label", "notes"])
def test_three_columns_of_sentences_are_asked_about(heading):
    frame = pd.DataFrame({"question": ASKED, "answer": ANSWERS, heading: REFERENCES})
    with pytest.raises(SentSimError, match=f"Which two columns.*question, answer, {heading}.*--a 2"):
        read_pairs(frame)
    pairs = read_pairs(frame, a="answer", b=heading)
    assert list(pairs) == list(zip(ANSWERS, REFERENCES, strict=True)) and not pairs.is_labelled


def test_a_reference_of_one_word_is_not_passed_over():
    with pytest.raises(SentSimError, match="--a 2 --b 3"):
        read_pairs(pd.DataFrame({"question": ASKED, "answer": ANSWERS, "ground_truth": ["Omar", "two", "desk"]}))


@pytest.mark.parametrize("heading", ["similar", "match", "paraphrase", "score", "id"])
def test_a_column_of_sentences_is_one_whatever_its_heading(heading):
    pairs = read_pairs(pd.DataFrame({"origin": ANSWERS, heading: REFERENCES}))
    assert (pairs.detected["B"], pairs.is_labelled, pairs.own_ids) == (heading, False, None)


def test_a_score_beside_a_label_is_offered_and_a_grade_is_named():
    frame = pd.DataFrame({"a": ANSWERS, "b": REFERENCES, "label": [1, 0, 1], "similarity": [0.7, 0.9, 0.8]})
    pairs = read_pairs(frame)
    assert not pairs.is_graded and "--scores similarity" in pairs.warnings[0]
    assert not read_pairs(frame, scores="similarity").warnings
    graded = read_pairs(frame.rename(columns={"similarity": "rating"}).assign(label_text=["same", "different", "same"]))
    assert (graded.detected["grades"], graded.detected["names of the labels"]) == ("rating", "label_text")


@pytest.mark.usefixtures("language")
def test_number_formats_go_from_excel_to_excel(sentsim, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "a", "b", "share", "day", "price"])
    book.active.append([7, ANSWERS[0], REFERENCES[0], 0.25, datetime.date(2024, 3, 1), 12.5])
    formats = {"A2": "00000", "D2": "0%", "E2": "d mmm yyyy", "F2": '#,##0.00 "€"'}
    for place, pattern in formats.items():
        book.active[place].number_format = pattern
    book.save(tmp_path / "in.xlsx")
    assert sentsim("score", tmp_path / "in.xlsx", "-m", "jaccard", "-o", tmp_path / "out.xlsx")[0] == 0
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert {place: sheet[place].number_format for place in formats} == formats
    assert [sheet[place].value for place in formats] == [7, 0.25, datetime.datetime(2024, 3, 1), 12.5]
    assert read_pairs(tmp_path / "in.xlsx").own_ids.values == ["00007"]


def test_a_failed_excel_export_leaves_no_rows_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(SentSimError, match="too long for Excel"):
        writing.write_excel(None, [["a"], ["secret"], ["x" * 40_000]], {}, in_memory=False, from_text=False)
    assert not list(tmp_path.iterdir())
