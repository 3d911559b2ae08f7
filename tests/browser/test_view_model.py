"""Seeded random visits, checked against a plain model of what the visitor has set."""

import random

from driving import box, choose, go, menu, score, settle, type_into
from playwright.sync_api import expect

START = {
    "page": "Compare",
    "Sentence A": "Rain fell.",
    "Sentence B": "Snow fell.",
    "measure": "sem",
    "First word": "car",
    "method": "lin",
    "Thresholds": "Default",
    "Search": "",
    "Cause": "",
}
WORDS = ["dog", "the", "café", "a&b=c", "100%", "<i>"]
MEASURES = ["jaccard", "ssv", "sem", "aspects"]


def typing(label):
    def act(page, draw):
        text = f"{draw.choice(WORDS)} {draw.randrange(10**6)}"
        type_into(page, label, text)
        return {label: text}

    return act


def choosing(key, label, values):
    def act(page, draw):
        choose(page, label, value := draw.choice(values))
        return {key: value}

    return act


def clicking_a_score(key, values):
    def act(page, draw):
        score(page, value := draw.choice(values)).click()
        return {key: value}

    return act


def unfold(page, text):
    page.locator("details", has_text=text).evaluate("fold => fold.open = true")


def filtering(act):
    return lambda page, draw: unfold(page, "One that you corrected") or act(page, draw)


def choosing_a_rule(page, draw):
    unfold(page, "One for all")
    page.get_by_role("link", name=(rule := draw.choice(["Default", "Tuned", "One for all"])), exact=True).click()
    return {"Thresholds": rule}


def changing_page(page, draw):
    go(page, title := draw.choice(list(ACTS)))
    return {"page": title}


ACTS = {
    "Compare": [typing("Sentence A"), typing("Sentence B"), clicking_a_score("measure", MEASURES)],
    "Words": [typing("First word"), clicking_a_score("method", ["lin", "path", "wup"])],
    "Benchmarks": [choosing_a_rule],
    "Errors": [
        filtering(typing("Search")),
        filtering(choosing("Cause", "Cause", ["", "roles"])),
        choosing("measure", "Measure", MEASURES),
        choosing_a_rule,
    ],
}


def check(page, model):
    settle(page)
    expect(page.locator("[aria-current=page]")).to_have_text(model["page"])
    if model["page"] == "Errors":
        unfold(page, "One that you corrected")
    typed = {"Compare": ["Sentence A", "Sentence B"], "Words": ["First word"], "Errors": ["Search"]}
    for label in typed.get(model["page"], []):
        expect(box(page, label)).to_have_value(model[label])
    if model["page"] in ("Compare", "Words"):
        chosen = model["measure" if model["page"] == "Compare" else "method"]
        expect(page.locator(".ss-score[aria-current]")).to_have_attribute("data-measure", chosen)
    else:
        expect(page.locator(".ss-segments [aria-current]")).to_have_text(model["Thresholds"])
    if model["page"] == "Errors":
        expect(menu(page, "Cause")).to_have_value(model["Cause"])
        expect(menu(page, "Measure")).to_have_value(model["measure"])


def remember(history, changes):
    """Each change is one entry, but typing on in the same field adds none."""
    view, last_changes = history[-1]
    goes_on_typing = changes.keys() == last_changes.keys() <= {"Sentence A", "Sentence B", "First word", "Search"}
    if view | changes == view:
        return
    if goes_on_typing:
        history.pop()
    history.append((view | changes, changes))


def test_a_random_visit(visit):
    page = visit("benchmarks", data="examples")
    go(page, "Compare")
    for label in ("Sentence A", "Sentence B"):
        type_into(page, label, START[label])
    score(page, "sem").click()
    settle(page)
    page.reload()
    draw, history = random.Random(0), [(START, {})]
    for _ in range(22):
        check(page, history[-1][0])
        move = draw.random()
        if move < 0.2 and len(history) > 1:
            page.go_back()
            history[-2:] = [(history[-2][0], {})]
        elif move < 0.3:
            page.reload()
            history[-1] = (history[-1][0], {})
        else:
            # The second act does not wait for the first.
            for _ in range(draw.choice([1, 2])):
                act = draw.choice([*ACTS[history[-1][0]["page"]], changing_page, changing_page])
                remember(history, act(page, draw))
    check(page, history[-1][0])
