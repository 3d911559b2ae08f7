import os
from pathlib import Path

import pytest

from sentsim_core import Result, Term, Terms, compare, measure
from sentsim_core.measures import registry
from sentsim_core.measures.extensions import Extensions

pytestmark = pytest.mark.usefixtures("language")

DICE = Path(__file__).parents[2] / "docs/examples/dice.py"


def test_the_plug_in_in_the_docs_and_failing_ones(sentsim, tmp_path, monkeypatch):
    (tmp_path / "typo.py").write_text("def (", encoding="utf-8")
    (tmp_path / "bad.py").write_text(
        "from sentsim_core import measure\n@measure\ndef too_big(pair): return 7\n@measure\ndef sem(pair): return 0",
        encoding="utf-8",
    )
    monkeypatch.setenv("SENTSIM_PLUGINS", os.pathsep.join(map(str, tmp_path.glob("*.py"))))
    code, out, messages = sentsim("compare", "Order two boxes.", "Order six boxes.", "--plugin", DICE, "--explain")
    assert code == 0 and "dice = 0.6667" in out and "2 × 2 / 6" in out and "jaccard" in out
    assert all(text in messages for text in ("typo.py did not load", "“too_big” failed", "“sem”, but that id is taken"))
    out = sentsim("evaluate", "examples", "--plugin", DICE)[1]
    assert "\ndice " in out and "“too_big” failed" in out
    assert DICE.read_text(encoding="utf-8") in (DICE.parent.parent / "teaching.md").read_text(encoding="utf-8")


def test_an_entry_point(tmp_path, monkeypatch):
    (tmp_path / "course-1.dist-info").mkdir()
    (tmp_path / "course-1.dist-info/METADATA").write_text("Name: course\nVersion: 1\n", encoding="utf-8")
    (tmp_path / "course-1.dist-info/entry_points.txt").write_text(
        "[sentsim.measures]\ndice = course:dice\n", encoding="utf-8"
    )
    (tmp_path / "course.py").write_bytes(DICE.read_bytes())
    monkeypatch.syspath_prepend(tmp_path)
    (dice,) = registry.Registry(Extensions()).added
    assert compare("Order two boxes.", "Order six boxes.", measures=[dice]).scores == {"dice": pytest.approx(2 / 3)}


def test_evidence_of_the_wrong_type_is_named():
    @measure
    def careless(pair):
        return Result(0.5, [Terms("Shared", (Term("shared", set(pair.shared)),))])

    failures = compare("Owls hunt.", "Owls sleep.", measures=[careless, "jaccard"]).failures
    assert "Term.value must be a float, not a set" in failures["careless"]
