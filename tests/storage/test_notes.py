import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sentsim_core import SentSimError
from sentsim_core.storage.notes import Mark, Notebook, key

pytestmark = pytest.mark.usefixtures("empty_home")
STORED = Path(__file__).parents[1] / "stored"
PAIR = ("Rain fell.", "It rained.")
MARK = Mark(("odd",), "Café?", True, *PAIR)


def run_sql(script):
    Notebook().path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(Notebook().path)) as store:
        store.executescript(script)


def test_format_1_opens_whole():
    run_sql((STORED / "notes-1.sql").read_text(encoding="utf-8"))
    Notebook("other").merge((STORED / "notes-1.json").read_bytes())
    assert Notebook().marks() == Notebook("other").marks() == {key("Rain  fell. ", "It rained."): MARK}


def test_owners_stay_apart_and_an_import_loses_nothing():
    mine, yours = Notebook("me"), Notebook("you")
    mine.change(*PAIR, private=False, note="mine", tags=("x",))
    assert yours.marks() == {}
    yours.change(*PAIR, private=False, note="yours", label=False)
    for _ in range(2):
        yours.merge(mine.export().encode())
    assert yours.marks()[key(*PAIR)] == Mark(("x",), "yours\n\nmine", False, *PAIR)


@pytest.mark.parametrize("notes", [("not a paraphrase", "a paraphrase"), ("a paraphrase", "not a paraphrase")])
def test_a_note_inside_another_is_kept(notes):
    assert Mark(note=notes[0]).merged(Mark(note=notes[1])).note == "\n\n".join(notes)
    assert Mark(note=notes[0]).merged(Mark(note=notes[0])).note == notes[0]


@pytest.mark.parametrize("tags", ["[oops", "null", "[1]"])
def test_a_damaged_tag_list_gets_a_message(tags):
    Notebook().change(*PAIR, private=False, note="x")
    run_sql(f"UPDATE marks SET tags = '{tags}'")
    with pytest.raises(SentSimError, match="tags is damaged"):
        Notebook().marks()


def test_a_private_pairs_text_is_not_stored():
    Notebook().change(*PAIR, private=True, label=True)
    assert Notebook().marks()[key(*PAIR)].label is True
    assert b"Rain" not in Notebook().path.read_bytes()


def test_a_kill_in_mid_write_keeps_the_old_note():
    Notebook().change(*PAIR, private=False, note="old")
    script = """
import os
from sentsim_core.storage.notes import Notebook
write = Notebook._write
Notebook._write = lambda *arguments: (write(*arguments), os._exit(9))
Notebook().change("Rain fell.", "It rained.", private=False, note="new" * 3_000_000)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert Notebook().marks()[key(*PAIR)].note == "old"


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff", b'{"format": "sentsim-notes", "version": 1, "marks": [1]}'])
def test_a_wrong_file_is_refused(content):
    with pytest.raises(SentSimError, match="not a notes file"):
        Notebook().merge(content)


def test_a_newer_or_damaged_store_is_left_alone():
    run_sql("PRAGMA user_version = 99")
    with pytest.raises(SentSimError, match="newer SentSim"):
        Notebook().change(*PAIR, private=False, note="x")
    Notebook().path.write_bytes(b"damaged" * 100)
    with pytest.raises(SentSimError, match="Nothing in it was changed"):
        Notebook().change(*PAIR, private=False, note="x")
    assert Notebook().path.read_bytes() == b"damaged" * 100


def test_a_save_keeps_what_another_tab_added(empty_home):
    notebook = Notebook()

    def typed(old, new):
        notebook.edit_note("a", "b", old, new, private=False)
        return next(iter(notebook.marks().values())).note

    assert typed("", "one") == "one"
    assert typed("", "t") == "t\n\none"
    assert typed("t", "two") == "two\n\none"  # The second tab has not yet shown the first one's text.
    assert typed("one", "one more") == typed("one", "one more") == "two\n\none more"
    assert typed("two\n\none more", "both\n") == "both\n"
    assert typed("both\n", "both\n\n") == "both\n\n"
    for tag, wanted in (("x", True), ("y", True), ("x", False)):
        notebook.set_tag("a", "b", tag, wanted=wanted, private=False)
    assert next(iter(notebook.marks().values()))[:2] == (("y",), "both\n\n")
    assert notebook.merge(notebook.export().encode()) == 0


def test_edits_in_two_tabs_in_turn_multiply_nothing():
    notebook, fields = Notebook(), ["The label is odd."] * 2
    notebook.edit_note("a", "b", "", fields[0], private=False)
    for turn, word in enumerate(["One.", "Two.", "Three.", "Four."]):
        notebook.edit_note("a", "b", fields[turn % 2], f"{fields[turn % 2]} {word}", private=False)
        fields[turn % 2] = notebook.marks()[key("a", "b")].note
    assert sorted(fields[1].split()) == sorted("The label is odd. One. Two. Three. Four.".split())
    notebook.edit_note("a", "b", fields[0], fields[0].replace("odd", "wrong"), private=False)
    assert notebook.marks()[key("a", "b")].note == fields[1].replace("odd", "wrong")


def test_an_import_leaves_my_corrected_cause():
    theirs = Mark(("cause: time", "odd"))
    assert Mark(("cause: roles",)).merged(theirs).tags == ("cause: roles", "odd")
    assert Mark().merged(theirs) == theirs
