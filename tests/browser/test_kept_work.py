import json

import pytest
from driving import choose, give, go, menu, press, score, sees, settle, slow_server, type_into
from own_pairs import with_cosines
from playwright.sync_api import expect
from serving import serve

from sentsim_core.ui.data import FILE_IS_GONE


@pytest.fixture
def pairs(encoder):
    frame = with_cosines()[:60]
    return frame.assign(gap=(100 - 100 * frame.cosine).round(2)).drop(columns="cosine")


def test_from_a_column_to_a_guard_that_is_there_after_a_kill(visit, pairs, home):
    with serve() as first:
        page = visit("your_data", server=first.url, precision=70)
        give(page, "cache.csv", pairs.to_csv(index=False), "utf-8")
        choose(page, "Column gap", "lower")
        press(page, "Score 60 pairs")
        type_into(page, "Its name", "gate")
        page.get_by_role("button", name="Keep this work").dblclick()
        sees(page, "Kept as “cache”")
        press(page, "Train")
        sees(page, "At 70% precision you keep")
        sees(page, "a verdict by gate")
        sees(page, "--scores gap:lower -m gate.json --require 'precision>=0.7'")
        settle(page)
        with page.expect_download() as started, slow_server(page):
            page.get_by_role("slider", name="Accept above").fill("0.875")
            press(page, "Download the model")
        downloaded = json.loads(started.value.path().read_bytes())
        sees(page, "It accepts a pair above 0.875")
        assert (downloaded["own_score"], downloaded["threshold"]) == ("gap", 0.875)
        choose(page, "Measure", "gap")
        expect(page.get_by_role("slider", name="Accept below")).to_be_enabled()
        with slow_server(page):
            page.get_by_role("slider", name="Accept below").fill("12")
            press(page, "Open in Errors")
        sees(page, f"{((pairs.gap < 12) & (pairs.label == 0)).sum()} false positives")
        page.reload()
        expect(page.get_by_role("slider", name="gap: similar below")).to_be_attached()
        page.locator(".ss-case").first.click()
        press(page, "Open in Compare")
        expect(score(page, "gate")).to_be_visible()
        type_into(page, "Sentence B", "Owls hunt.")
        expect(score(page, "gap")).to_have_count(0)

    page, other = visit("your_data"), visit("your_data", work="cache")
    page.get_by_role("button", name="Open cache").click()
    other.get_by_role("slider", name="Reject from").fill("40")
    sees(other, "reject at 40")
    other.close()
    sees(page, "gap: accept below 12")
    choose(page, "Measure", "gate")
    sees(page, "It accepts a pair above 0.875")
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
    page.get_by_role("button", name="Forget this file").dblclick()
    sees(page, "Your trained models go with it: gate")
    press(page, "Yes, forget")
    go(page, "Errors")
    expect(menu(page, "Measure")).to_have_value("sem")


def test_an_unkept_file_survives_a_reload_for_its_browser_and_my_threshold_is_kept(visit, browser, pairs):
    page = visit("your_data")
    give(page, "mine.csv", pairs[:14].to_csv(index=False), "utf-8")
    choose(page, "Column gap", "lower")
    settle(page)
    page.reload()
    press(page, "Score 14 pairs")
    choose(page, "Measure", "jaccard")
    press(page, "The false positives of gap")
    sees(page, "Drag the")
    page.get_by_role("slider").fill("12")
    sees(page, "gap at 12")
    page.reload()
    sees(page, "gap at 12")
    stranger = browser.new_page()
    stranger.goto(page.url)
    expect(stranger.locator(".ss-notice.warning")).to_have_text([FILE_IS_GONE])
    stranger.close()
    go(page, "Your data")
    press(page, "Keep this work")
    sees(page, "Kept as “mine”")
    page = visit("your_data")
    page.get_by_role("button", name="Open mine").click()
    press(page, "The false positives of gap")
    sees(page, "gap at 12")
