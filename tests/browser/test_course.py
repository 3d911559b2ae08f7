from pathlib import Path

from playwright.sync_api import expect


def test_the_course_works_from_a_folder(visit, sentsim, tmp_path):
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
    shown.get_by_text("Reveal").click()
    expect(shown.locator(".ss-notice.answer")).to_contain_text(
        "Not quite. The answer is “It follows, but", use_inner_text=True
    )
    page.get_by_text("The other way").click()
    expect(shown).to_contain_text("A and B have changed places")
    page.get_by_text("Present").click()
    expect(page.locator("html")).to_have_css("font-size", "19.5px")
    page.get_by_role("link", name="Next").click()
    page.locator("label", has=page.locator("#pair-2")).click()
    expect(shown).to_contain_text("<b>The</b> dog barks.")
    assert len(requests) == 3 and all(url.startswith("file:") for url in requests)
