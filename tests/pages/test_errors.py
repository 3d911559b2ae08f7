def verdicts(page):
    return {row.get("data-measure"): [cell.text for cell in row[-2:]] for row in page.all(".ss-score")}


def test_errors_opens_on_the_kinds_and_a_kind_filters_and_vetoes(tab):
    page = tab("errors", data="examples")
    page.press("Roles")
    assert page.value("Difference") == "roles"
    assert all("Roles" in card for card in page.texts(".ss-card")) and page.all(".ss-card mark.matters")
    page.press("Try a fix")
    page.press("Roles")
    page.press("Quantity")
    assert len(page.all("[aria-pressed=true].toggle")) == 2 and "veto_kinds=quantity+roles" in page.address
    page.sees("The veto fixes")


def test_compare_gives_the_same_verdicts(tab):
    page = tab("errors", data="rte3", m="sem", t="tuned", q="710")
    page.wait(lambda: page.all(".ss-notice .ss-chip, .ss-card"))
    page.click(page.all(".ss-notice .ss-chip, .ss-card")[0])
    page.sees("id 710")
    on_errors = verdicts(page)
    page.press("Open in Compare")
    assert verdicts(page).items() >= on_errors.items()  # Errors may still be waiting for the slower measures.
    assert {verdict for _, verdict in on_errors.values()} == {"yes", "no"}


def test_a_filter_on_pairs_does_not_hide_what_a_fix_breaks(tab):
    page = tab("errors", data="examples", veto="negation")
    page.set("Cue", "roles")
    page.press("Try a fix")
    page.press("The pairs that it breaks")
    assert "not" in page.texts(".ss-card")[0]
    page.press("Pairs")
    assert page.value("Cue") == "roles"


def test_the_controls_show_the_view_on_another_page(tab):
    page = tab("errors", data="examples", m="ssv", t=0.6)
    for title, text in (("Benchmarks", "has the highest"), ("Errors", "False positive:")):
        page.press(title)
        page.sees(text)
        assert page.value("Data set") == "examples" and page.texts(".ss-segments [aria-current]") == ["One for all"]


def test_a_second_model_goes_head_to_head(tab, neural_extra):
    page = tab("errors", data="examples", m="embedding", tab="duel")
    page.set("Settings", "1")
    page.set("Add an embedding model", "/no/such/folder")
    page.sees("Could not load the model /no/such/folder")
    page.set("Add an embedding model", "intfloat/e5-small-v2")
    page.sees("e5-small-v2 ×")
    page.set("Against", "embedding_e5_small_v2")
    page.sees("Going from Sentence embedding above 0.5 to e5-small-v2 above 0.8")
    page.press("e5-small-v2 ×")
    page.sees("to Jaccard above 0.5")
