import csv
import json
import sys

import pytest
from driving import box, choose, download, give, go, menu, press, score, sees, settle, type_into
from own_pairs import with_cosines
from playwright.sync_api import expect
from serving import serve

from sentsim_core.ui.data import FILE_IS_GONE

# The app takes an address that it does not know for a shared one, and this one is still loopback.
SHARED = (sys.executable, "-m", "sentsim_core", "--host", "127.1", "--no-browser", "--port")


@pytest.fixture
def pairs(encoder):
    frame = with_cosines()[:90]
    return frame.assign(gap=(100 - 100 * frame.cosine).round(2)).drop(columns="cosine")


def test_from_a_column_to_a_guard_that_is_there_after_a_kill(visit, pairs, home):
    with serve() as first:
        page = visit("your_data", server=first.url)
        give(page, "cache.csv", pairs.to_csv(index=False), "utf-8")
        choose(page, "Column gap", "lower")
        press(page, "Score 90 pairs")
        choose(page, "Measure", "gap")
        page.get_by_role("slider", name="Accept below").fill("12")
        type_into(page, "Its name", "gate")
        page.get_by_role("button", name="Keep this work").dblclick()
        sees(page, "Kept as “cache”")
        press(page, "Train")
        sees(page, "At 90% precision you keep")
        assert json.loads(download(page, "Download the model"))["own_score"] == "gap"
        press(page, "Open in Errors")
        sees(page, f"{((pairs.gap < 12) & (pairs.label == 0)).sum()} false positives")
        page.reload()
        sees(page, "gap: similar below")
        press(page, "Open in Compare")
        expect(score(page, "gate")).to_be_visible()
        type_into(page, "Sentence B", "Owls hunt.")
        expect(score(page, "gap")).to_have_count(0)

    page = visit("your_data")
    page.get_by_role("button", name="Open cache").click()
    sees(page, "gap: accept below 12")
    sees(page, "At 90% precision you keep")
    choose(page, "Measure", "gate")
    sees(page, "gate was trained on these pairs")
    page.get_by_role("switch", name="The order of A and B matters").check()
    sees(page, "trained with other options")
    page.get_by_role("button", name="Delete the model gate").dblclick()
    press(page, "No, keep it")
    expect(page.get_by_role("button", name="Delete the model gate")).to_be_visible()
    page.get_by_role("button", name="Delete cache").dblclick()
    press(page, "Yes, delete")
    sees(page, "Keep this work")
    assert pairs.a.iloc[0].encode() not in (home / "work.sqlite").read_bytes()
    press(page, "Forget this file")
    go(page, "Errors")
    expect(menu(page, "Measure")).to_have_value("sem")


def test_my_threshold_is_kept_and_an_unkept_file_is_not_lost_unasked(visit, pairs):
    page, questions = visit("your_data"), []
    page.on("dialog", lambda dialog: questions.append(dialog.type) or dialog.accept())
    for keeps in (False, True):
        give(page, "mine.csv", pairs[:24].to_csv(index=False), "utf-8")
        choose(page, "Column gap", "lower")
        press(page, "Score 24 pairs")
        choose(page, "Measure", "jaccard")
        if keeps:
            press(page, "Keep this work")
        press(page, "The false positives of gap")
        sees(page, "Set the threshold that your system uses")
        page.get_by_role("slider").fill("12")
        sees(page, "gap at 12")
        page.reload()
        if not keeps:
            expect(page.locator(".ss-notice.warning")).to_have_text([FILE_IS_GONE])
            go(page, "Your data")
    assert questions == ["beforeunload"]
    page = visit("your_data")
    page.get_by_role("button", name="Open mine").click()
    press(page, "The false positives of gap")
    sees(page, "gap at 12")


def test_few_labels_and_my_own(visit, pairs):
    page = visit("your_data", precision=100)
    few = pairs.assign(label=[1, 0, 1, *[""] * 87])
    give(page, "few.csv", few.to_csv(index=False), "utf-8")
    press(page, "Score 90 pairs")
    sees(page, "3 labelled")
    asked = page.locator(".ss-picker .ss-text").first
    skipped = asked.inner_text()
    press(page, "Skip")
    press(page, "Undo")
    settle(page)
    expect(asked).to_have_text(skipped)
    for done in range(4, 24):
        page.get_by_role("button", name="Similar" if done % 3 else "Not similar", exact=True).click()
        sees(page, f"{done} labelled")
    sees(page, "too few to choose among the measures")
    sees(page, "cannot be had")
    press(page, "Check your 20 labels")
    page.get_by_role("button", name="Change", exact=True).first.click()
    rows = list(csv.DictReader(download(page, "Download CSV").splitlines()))
    assert [row["verdict"] == "accept" for row in rows] == [row["your_label"] == "1" for row in rows]
    assert [row["your_label"] for row in rows].count("0") == 6 + 1
    sees(page, "Open in Errors")
    sees(page, "Train a measure on your labels")


def test_on_a_shared_server_kept_work_is_the_visitors_own(visit):
    with serve(SHARED) as shared:
        mine = visit("your_data", server=shared.url)
        give(mine, "secret.csv", "a,b\nOwls hunt mice.,Owls eat mice.")
        press(mine, "Score 1 pairs")
        press(mine, "Keep this work")
        sees(mine, "For this browser alone: 0.0 of 50 MB")
        theirs = visit("your_data", server=shared.url, work="secret")
        sees(theirs, "You have no kept work called “secret”")
        mine.reload()
        sees(mine, "secret.csv: 1 of 1 rows")
        expect(box(theirs, "Or paste rows from a spreadsheet")).to_be_visible()
