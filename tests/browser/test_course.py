from pathlib import Path

from driving import settle, slow_server
from playwright.sync_api import expect

from sentsim_core.lessons import blind_spots, families


def test_the_course_works_from_a_folder(visit, sentsim, tmp_path, monkeypatch):
    monkeypatch.setattr(blind_spots, "SENTENCES", 12)
    monkeypatch.setattr(blind_spots, "of_a_benchmark", blind_spots.of_a_benchmark.__wrapped__)
    monkeypatch.setattr(families, "PAIRS_OF_A_KIND", 2)
    monkeypatch.setattr(families, "everyday_pairs", families.everyday_pairs.__wrapped__)
    lessons = Path(__file__).parents[2] / "data/lessons"
    (tmp_path / "mine").mkdir()
    mine = (lessons / "1-overlap.toml").read_text(encoding="utf-8").replace("The dog barks.", "<b>The</b> dog barks.")
    (tmp_path / "mine/my lesson.toml").write_text(mine, encoding="utf-8")
    assert sentsim("course", "-o", tmp_path / "site", "--lessons", tmp_path / "mine")[0] == 0
    page, requests = visit(), []
    page.goto("about:blank")
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "site/index.html").as_uri())
    page.get_by_role("link", name="13. Entailment").click()
    shown = page.locator(".exercise:visible")
    shown.get_by_text("It does not follow", exact=True).click()
    expect(shown.get_by_text("The answer is")).to_be_hidden()
    shown.get_by_text("Reveal", exact=True).click()
    expect(shown.locator(".ss-notice.answer")).to_contain_text(
        "Not quite. The answer is “It follows, but", use_inner_text=True
    )
    page.get_by_text("The other way").click()
    expect(shown).to_contain_text("A and B have changed places")
    page.get_by_text("Present").click()
    expect(page.locator("html")).to_have_css("font-size", "19.5px")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("html")).to_have_css("font-size", "19.5px")
    expect(shown.get_by_text("purchased 0.14")).to_be_hidden()
    shown.get_by_role("combobox").select_option("bought")
    expect(shown.get_by_text("bought 0.33")).to_be_visible()
    page.locator("label", has=page.locator("#pair-2")).click()
    expect(shown).to_contain_text("<b>The</b> dog barks.")
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("columnheader", name="Negate")).to_be_visible()
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator(".ss-path .done b")).to_have_text(["13. Entailment"])
    assert len(requests) == 5 and all(url.startswith("file:") for url in requests)


def test_a_lessons_picture_answers_before_the_server_does(visit):
    page = visit("learn", lesson="order")
    settle(page)
    with slow_server(page):
        for piece in ("the manager", "the manager", "praised"):
            page.get_by_role("button", name=piece).click()
        expect(page.locator(".name.current:visible")).to_have_text(["1.00", "1.00"])
    settle(page)
    page.reload()
    expect(page.locator(".ss-line button:visible")).to_have_text(["The manager", "praised", "the young worker"])
