import csv
import re
import shlex

import pytest
from own_pairs import with_cosines

from sentsim_core import load_dataset
from sentsim_core.workspace.keeping import Kept


def test_the_advice_goes_along_and_the_command_takes_a_name_with_a_dash(tab, sentsim, tmp_path, monkeypatch):
    text = "\n".join(["a;b;label", *(f"{one.a};{one.b};{one.label:d}" for one in load_dataset("examples").examples)])
    page = tab("your_data", precision=50)
    page.give("-my pairs.csv", text, "cp1252")
    page.press("Score 64 pairs")
    page.wait()
    measure, threshold = re.search(r"\((\w+)\) above ([\d.]*\d)", page.texts(".ss-promise")[0]).groups()
    page.sees(f"{measure}: accept above {threshold},")
    page.press("Open in Benchmarks")
    words = shlex.split(page.all("code.command")[0].text)[1:]
    assert f"{measure}={threshold}" in words
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-my pairs.csv").write_text(text, encoding="cp1252")
    assert page.download("JSON") == sentsim(*words, "--format", "json")[1]


def test_cancel(tab):
    page = tab("your_data")
    page.give("long.csv", "a,b\n" + "".join(f"Order {n} boxes today.,Send {n} red crates.\n" for n in range(6_000)))
    page.press("Score 6,000 pairs")
    page.sees("of 6,000 pairs")
    for name in ("Words", "Your data", "Cancel"):
        page.press(name)
    page.sees("Scoring long.csv was cancelled")


def test_choices_survive_labelling(tab):
    page = tab("your_data")
    page.set("Rows from a spreadsheet", "Ice melts fast.\tIce melts fast.\nOwls hunt.\tTaxes rose.")
    page.press("Score 2 pairs")
    page.set("Accept above", "0.8")
    similar = next(button for button in page.all("button") if button.text == "Similar")
    page.click(similar)
    page.click(similar)
    page.sees("1 labelled")
    page.press("Not similar")
    page.sees("I need this precision")
    page.sees(": accept above 0.8")


def test_roles_can_change_after_scoring(tab):
    page = tab("your_data")
    page.give("mine.csv", "Q1;Q2;Seen\nIce melts.;Ice melts.;yes\nOwls hunt.;Café taxes rose.;no", "cp1252")
    page.sees("Which column holds the labels: Seen, or none?")
    page.sees("Owls hunt.")
    page.set("Column of labels", "none")
    page.sees("which gives “Café”")
    page.press("Score 2 pairs")
    page.press("Not similar")
    page.sees("1 labelled")
    page.set("Column of labels", "3")
    page.sees("Open in Errors")
    page.set("Column of labels", "none")
    page.sees("1 labelled")


def test_few_labels_and_my_own(tab):
    page = tab("your_data", precision=100)
    page.give("few.csv", with_cosines()[:90].assign(label=[1, 0, 1, *[""] * 87]).to_csv(index=False))
    page.press("Score 90 pairs")
    page.sees("3 labelled")
    skipped = page.texts(".ss-picker .ss-text")
    page.press("Skip")
    page.press("Undo")
    assert page.texts(".ss-picker .ss-text") == skipped
    for done in range(4, 24):
        page.press("Similar" if done % 3 else "Not similar")
        page.sees(f"{done} labelled")
    for text in ("too few to choose among the measures", "cannot be had", "Check your 20 labels"):
        page.sees(text)
    page.press("Change")
    rows = list(csv.DictReader(page.download("Download CSV").splitlines()))
    assert [row["verdict"] == "accept" for row in rows] == [row["your_label"] == "1" for row in rows]
    assert [row["your_label"] for row in rows].count("0") == 6 + 1
    page.sees("Open in Errors")
    page.sees("Train a measure on your labels")


def test_models_that_are_trained_in_one_tab_outlast_the_others_changes(tab):
    first = tab("your_data")
    first.give("two tabs.csv", with_cosines()[:40].to_csv(index=False))
    first.press("Score 40 pairs")
    first.press("Keep this work")
    second = tab("your_data", work="two tabs")
    for name in ("模型", "守卫"):
        first.set("Its name", name)
        first.press("Train")
        first.sees(f"It is now the measure “model_{name}”")
    second.set("Accept above", "0.77")
    kept = Kept(first.visit.store, "two tabs")
    assert list(kept.models()) == ["model_模型", "model_守卫"] and "0.77" in kept.choices().values()
    first.draw()
    first.press("Show the saved choices")
    first.sees("accept above 0.77")
    second.press("Delete two tabs")
    second.press("Yes, delete")
    first.draw()
    first.sees("“two tabs” was deleted")
    first.press("Forget this file")
    first.sees("Your trained models go with it")


def test_the_check_puts_the_failing_rows_first(tab):
    page = tab("your_data")
    both = "The pool opens at 7 am. Towels cost $2."
    rows = [f"When?\t{both}\t{answer}" for answer in (both, "The pool opens at 7 am.")]
    page.set("Rows from a spreadsheet", "\n".join(["user_input\treference\tresponse", *rows]))
    assert page.texts("th")[1:] == ["Reference", "Answer"] and not page.all("progress")
    page.press("says just what the reference says")
    page.sees("1 of 2 rows failOf those, 1 with something missing.")
    (fault,) = page.texts(".ss-part")
    assert "missing" in fault.lower() and "Towels cost $2." in fault
    assert ",passed,score,relation,missing" in page.download("Download the check as CSV")
    page.set("What each answer must do", "missing")
    page.sees("All 2 rows pass")


def test_the_checks_line_for_ci_runs(tab, sentsim, tmp_path, monkeypatch):
    text = "a,b,label,mine\n" + "".join(f"Owls hunt {n} mice.,Owls hunt {n} mice.,1,0.{n}\n" for n in (2, 4, 7))
    page = tab("your_data", check="same", job="audit")
    page.give("ci.csv", text)
    page.set("Column mine", "higher")
    page.press("Do these answers hold?")
    page.sees("All 3 rows pass")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ci.csv").write_text(text)
    assert sentsim(*shlex.split(page.all("code.command")[0].text)[1:])[0] == 0


def test_settings_and_the_check_are_kept(tab):
    page = tab("your_data", alpha=0.3, check="missing")
    page.give("settings.csv", "reference,response\nIce melts. Owls hunt.,Ice melts.")
    page.press("Keep this work")
    page.press("Settings")
    page.set("Preset", "paper")
    page = tab("your_data", work="settings")
    for text in ("alpha: 0.3", "preset: paper", "All 1 rows pass", "Changes are saved as you go"):
        page.sees(text)


def test_training_outlasts_a_reload_and_a_failure_is_said_once_where_it_was_asked_for(tab):
    page = tab("your_data")
    page.give("training.csv", with_cosines()[:50].to_csv(index=False))
    page.press("Score 50 pairs")
    page.press("Keep this work")
    page.press("Train")
    page = page.reloaded()
    page.sees("It is now the measure “my_model”")
    page.set("Its name", "second")
    page.set("The order of A and B matters, as in entailment", "1")
    page.press("Train")
    assert "Download the model" in page.app.session_state["downloads"]
    page.press("Cancel")
    page.sees("Training was cancelled")
    assert '"id": "my_model"' in page.download("Download the model")
    page.press("Words")
    assert "Training" not in page.text


def test_a_label_for_a_blank_row_leaves_the_advice_and_a_precision_may_be_a_share(tab):
    frame = with_cosines()[100:].astype({"label": object})
    frame["mine"] = frame.label + frame.cosine / 10
    frame.iloc[100:, frame.columns.get_loc("label")] = ""
    page = tab("your_data", m="mine")
    page.give("blanks.csv", frame.to_csv(index=False))
    page.set("Column mine", "higher")
    page.press("Score 140 pairs")
    page.sees("Cross-validated on 100 distinct pairs")
    page.press("Not similar")
    page.sees("Cross-validated on 101 distinct pairs")
    page.set("I need this precision (%)", "0.8")
    page.set("I need this precision (%)", "800")
    assert page.value("I need this precision (%)") == "80" and "left as it was" in page.text


@pytest.mark.parametrize(
    ("job", "finding"),
    [
        ("Which threshold", r"Use .* above 0\.\d+|No threshold.*"),
        ("Where does", r".*my_score.*"),
        ("Do these", ". of 5 .*"),
    ],
)
def test_each_job_has_an_example_that_ends_in_a_result(tab, job, finding):
    page = tab("your_data")
    page.click(page.all(f"button[aria-label^='Try it on an example: {job}']")[0])
    page.wait()
    assert re.fullmatch(finding, *page.texts("h1"))
    page.press("Forget this file")
    assert len(page.all(".ss-job")) == 3


def test_back_puts_an_example_away_but_not_what_was_made_of_it(tab):
    page = tab("your_data")
    empty = page.visit.view.picture()
    for is_edited in (False, True):
        page.press("Try it on an example: Do these answers hold?")
        if is_edited:
            page.set("Rows from a spreadsheet", "reference\tanswer\nOwls hunt.\tOwls hunt.")
        page.act({"restore": empty})
        assert bool(page.all(".ss-job")) != is_edited
