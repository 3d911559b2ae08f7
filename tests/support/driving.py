"""What a visitor does in the browser."""

from playwright.sync_api import expect


def type_into(page, label, text):
    box = page.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.blur()


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()


def press(page, name):
    page.get_by_text(name, exact=True).first.click()


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def score(page, measure):
    return page.locator(f"[data-measure={measure}] .value")
