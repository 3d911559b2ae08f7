"""Seeded random clicks on a kept file. After each, the scored file, Errors and the model give the same verdicts."""

import csv
import io
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from own_pairs import with_cosines

from sentsim_core import load_model
from sentsim_core.storage import paths

PRECISION = "I need this precision (%)"


class Visitor:
    """Acts on Your data, and notes which measure is `chosen` and which thresholds were `moved`."""

    def __init__(self, page, draw):
        self.page, self.draw = page, draw
        self.measures, self.chosen, self.moved = ["cosine", "jaccard"], "cosine", {}

    def chooses(self):
        self.chosen = self.draw.choice(self.measures)
        self.page.set("Measure", self.chosen)

    def moves(self):
        self.moved[self.chosen] = self.draw.randrange(11, 90) / 100
        self.page.set("Accept above", str(self.moved[self.chosen]))

    def moves_on_errors(self):
        measure = self.draw.choice(self.measures)
        self.moved[measure] = self.draw.randrange(11, 90) / 100
        self.page.press("Open in Errors")
        self.page.set("Measure", measure)
        self.page.wait(lambda: self.page.all("input[type=range]"))
        self.page.set(self.page.all("input[type=range]")[0].get("aria-label"), str(self.moved[measure]))
        self.page.press(self.draw.choice(["Tuned", "One for all", "Default"]))
        self.page.press("Your data")

    def asks_for_a_precision(self):
        self.page.set(PRECISION, self.draw.choice(sorted({"60", "70", "80"} - {self.page.value(PRECISION)})))
        self.moved.pop(self.chosen, None)

    def trains(self):
        self.chosen = self.draw.choice(["gate", "plain"])
        self.page.set("Its name", self.chosen)
        self.page.set("Score to guard", "cosine" if self.chosen == "gate" else "none")
        self.page.press("Train")
        self.page.wait()
        self.moved.pop(self.chosen, None)
        self.measures = sorted({*self.measures, self.chosen})

    def reloads(self):
        self.page = self.page.reloaded()

    def _accepted_on_errors(self):
        self.page.press("Open in Errors")
        lines = set()
        self.page.press("Report")
        for kind in ("tp", "fp"):
            self.page.set("List the", kind)
            lines |= {int(row["id"]) for row in csv.DictReader(io.StringIO(self.page.download("CSV")))}
        self.page.press("Your data")
        return lines

    def check(self, folder):
        scored = pd.read_csv(io.StringIO(self.page.download("Download CSV")))
        accepted = scored.verdict == "accept"
        threshold = float(self.page.value("Accept above"))
        assert self.page.value("Measure") == self.chosen and threshold == self.moved.get(self.chosen, threshold)
        assert accepted.tolist() == (scored[self.chosen] > threshold).tolist()
        assert self._accepted_on_errors() == set(scored.index[accepted] + 2)
        if self.chosen in ("gate", "plain"):
            (folder / "model.json").write_text(self.page.download("Download the model"), encoding="utf-8")
            model = load_model(folder / "model.json")
            assert [bool(model.decide(*row)) for row in scored[["a", "b", "cosine"]].values] == accepted.tolist()
            assert f'load_model("{self.chosen}.json")' in self.page.text
            assert self.page.value("Score to guard") == {"gate": "cosine", "plain": "none"}[self.chosen]


def test_every_page_and_download_follows_the_one_decision(tab, tmp_path):
    page = tab("your_data", m="cosine", precision=70)
    page.give("decided.csv", with_cosines()[:48].to_csv(index=False))
    page.set("Column cosine", "higher")
    page.press("Score 48 pairs")
    page.press("Keep this work")
    visitor = Visitor(page, random.Random(3))
    acts = [visitor.chooses, visitor.moves, visitor.moves_on_errors, visitor.asks_for_a_precision, visitor.trains]
    for act in [visitor.trains, *visitor.draw.sample([*acts * 3, visitor.reloads], len(acts) * 3 + 1)]:
        act()
        visitor.check(tmp_path)
    assert visitor.measures == ["cosine", "gate", "jaccard", "plain"]


def test_a_plain_model_is_trained_for_the_precision_on_screen(tab):
    page = tab("your_data", precision=70)
    page.give("plain.csv", with_cosines()[:120].to_csv(index=False))
    page.press("Score 120 pairs")
    page.press("Train")
    page.sees("In use: my_model")
    assert "70% precision" in page.texts("#advice p")[0]
    page.set(PRECISION, "80")
    page.sees("It was not trained for 80% precision")


def test_the_failure_rate_of_each_edit_is_at_my_threshold(tab):
    rows = [f"Owls hunt {n} mice.,Owls do not hunt {n} mice.,0,negate,0.9" for n in range(4)]
    rows += [f"Owls hunt {n} rats.,Owls hunt {n} rats!,1,punctuate,0.99" for n in range(4)]
    page = tab("your_data")
    page.give("edited.csv", "\n".join(["a,b,label,edit,mine", *rows, "Rain fell.,Taxes rose.,0,other,0.1"]))
    page.set("Column mine", "higher")
    page.press("Score 9 pairs")
    page.set("Measure", "mine")
    page.set("Accept above", "0.8")
    page.press("See the failure rate of each edit")
    page.sees("“negate”: 100% of 4 pairs")


@pytest.mark.parametrize(("measure", "label", "threshold"), [("gap", "below", "3"), ("guard", "above", "0.6")])
def test_stored_work_with_two_thresholds_opens_with_that_of_your_data(tab, measure, label, threshold):
    script = (Path(__file__).parents[1] / "stored/work-2-pairs.sql").read_text()
    with closing(sqlite3.connect(paths.kept_work_file())) as store:
        store.executescript(script.replace("CREATE TABLE", "CREATE TABLE IF NOT EXISTS").replace("Cache", measure))
    page = tab("errors", work=measure, data="yours", m=measure)
    assert page.value(f"{measure}: similar {label}") == str(float(threshold))
    assert "Jaccard at 0.25" in page.text and page.texts(".ss-segments [aria-current]") == ["Tuned"]
