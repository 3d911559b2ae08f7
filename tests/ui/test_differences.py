from driving import menu, press, sees, type_into
from playwright.sync_api import expect


def test_compare_leads_with_what_differs(visit):
    page = visit(a="Rest one hour before meals.", b="Rest one hour <b>after</b> meals.")
    expect(page.locator(".ss-linked b", has_text="after")).to_have_count(0)
    type_into(page, "Sentence B", "Rest 60 minutes after meals.")
    sees(page, "Different: before ↔ after (opposite)")
    expect(page.locator(".ss-linked mark.matters")).to_have_text(["before", "after"])
    page.get_by_text("Why?").click()
    page.locator(".ss-why", has_text="Dropped").get_by_role("link", name="Best match with IDF").click()
    sees(page, "Best match with IDF: 0.")
    type_into(page, "Sentence B", "Rest 60 minutes before meals.")
    sees(page, "Same meaning, written another way")


def test_errors_opens_on_the_kinds_and_a_kind_filters_and_vetoes(visit):
    page = visit("errors", data="examples")
    page.locator(".ss-table.kinds").get_by_role("link", name="Roles").click()
    expect(menu(page, "Difference")).to_have_value("roles")
    expect(page.locator(".ss-card").filter(has_not_text="Roles")).to_have_count(0)
    expect(page.locator(".ss-card mark.matters").first).to_be_visible()
    press(page, "Try a fix")
    page.get_by_role("button", name="Roles").dblclick()
    page.get_by_role("button", name="Quantity").click()
    expect(page.locator("[aria-pressed=true]")).to_have_count(2)
    page.reload()
    expect(page.locator("[aria-pressed=true]")).to_have_count(2)
    sees(page, "The veto fixes")
