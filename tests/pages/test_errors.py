import json

from sentsim_core.measures import registry


def verdicts(page):
    return {row.get("data-measure"): [cell.text for cell in row[-2:]] for row in page.all(".ss-score")}


def test_errors_opens_on_the_causes_and_a_cause_filters_and_vetoes(tab):
    page = tab("errors", data="examples")
    page.wait()
    page.press("Roles")
    assert page.value("Cause") == "roles"
    assert all("Roles" in card for card in page.texts(".ss-case")) and page.all(".ss-case mark.matters")
    page.press("Try a fix")
    page.press("Roles")
    page.press("Quantity")
    assert len(page.all("[aria-pressed=true]")) == 2 and "veto_kinds=quantity+roles" in page.address
    page.sees("The veto on")


def test_compare_gives_the_same_verdicts(tab, monkeypatch):
    monkeypatch.setattr(registry.Registry, "shown", property(lambda known: registry.CLASSICAL))
    page = tab("errors", data="rte3", m="sem", t="tuned", q="710")
    page.wait(lambda: page.all(".ss-notice .ss-link, .ss-case"))
    page.click(page.all(".ss-notice .ss-link, .ss-case")[0])
    page.click(page.all(".ss-case")[0])
    page.sees("id 710")
    page.wait(lambda: len(verdicts(page)) >= 20)
    on_errors = verdicts(page)
    page.press("Open in Compare")
    assert verdicts(page).items() >= on_errors.items()  # Errors may still be waiting for the slower measures.
    assert {verdict for _, verdict in on_errors.values()} == {"yes", "no"}


def test_a_filter_on_pairs_does_not_hide_what_a_fix_breaks(tab):
    page = tab("errors", data="examples", veto_kinds="negation")
    page.set("Cause", "roles")
    page.press("Try a fix")
    page.sees("The veto on")
    page.press("The pairs that it breaks")
    assert not page.value("Cause") and "No pair passes" not in page.text
    page.press("Causes")
    assert page.value("Cause") == "roles"


def test_the_controls_show_the_view_on_another_page(tab):
    page = tab("errors", data="examples", m="ssv", t=0.6)
    for title, text in (("Benchmarks", "has the highest"), ("Errors", "most confident")):
        page.press(title)
        page.sees(text)
        assert page.value("Data set") == "examples" and page.texts(".ss-segments [aria-current]") == ["One for all"]


def test_a_second_model_goes_head_to_head(tab, neural_extra):
    page = tab("errors", data="examples", m="embedding", tab="duel")
    page.press("Settings")
    page.set("Add an embedding model", "/no/such/folder")
    page.sees("Could not load the model /no/such/folder")
    page.set("Add an embedding model", "intfloat/e5-small-v2")
    page.sees("e5-small-v2 ×")
    page.set("Against", "embedding_e5_small_v2")
    page.sees("Going from Sentence embedding above 0.5 to e5-small-v2 above 0.8")
    page.press("e5-small-v2 ×")
    page.sees("to Jaccard above 0.5")


def accepted_in(rate):
    return int(rate[-1][0].tail.split()[0])


def count_in(link):
    return int(link.text_content().split("·")[0])


def test_a_click_on_a_count_lists_that_many_pairs_whatever_was_filtered(tab):
    page = tab("errors", data="examples", q="postman", differs="roles", kind="tp")
    page.wait()
    last = page.all("a.ss-rate")[-1]
    page.click(last)
    page.sees(f"of {accepted_in(last)}, most confident")

    page = tab("errors", data="examples", tab="slices", by="length", list_q="postman")
    page.set("Add a measure", "jaccard")
    page.sees("Errors of Jaccard")
    last = page.all(".ss-table.slices a.ss-added")[-1]
    page.click(last)
    page.sees("The errors of Jaccard on")
    page.sees(f"of {count_in(last)}, most confident")


def test_a_corrected_cause_is_recounted_and_can_be_taken_back(tab):
    def count_of_roles():
        return next(accepted_in(rate) for rate in page.all("a.ss-rate") if rate[0].text == "Roles")

    page = tab("errors", data="examples", m="jaccard", cause="roles")
    page.wait()
    before = count_of_roles()
    page.click(page.all(".ss-case")[0])
    opened = page.texts("#case .ss-title")
    page.set("Its cause (you can correct it)", "question")
    assert page.texts("#case .ss-title")[0] == opened[0] and "not in the list now" in page.text
    page.sees("Causes that you corrected: 1.")
    assert count_of_roles() == before - 1
    page.set("Cause", "corrected")
    assert len(page.all(".ss-case")) == 1 and "Question (corrected from Roles)" in page.text
    page.click(page.all(".ss-case")[0])
    page.set("Its cause (you can correct it)", "")
    assert count_of_roles() == before and "you corrected:" not in page.text


def test_a_large_benchmark_is_explained_only_when_asked(tab):
    page = tab("errors", data="rte1", m="jaccard", t=0.05)
    page.wait()
    assert "Find the causes" in page.text and page.all(".ss-case") and not page.all(".ss-rate")
    page.press("Use 0.")
    assert "nearly everything" not in page.text
    page.press("Report")
    page.press("Find the causes")
    assert page.all("progress") and "Report as HTML" not in page.app.session_state["downloads"]
    assert "Your notes" in page.text


def test_the_report_has_what_was_tried(tab):
    page = tab("errors", data="examples", tab="export", veto_kinds="roles", by="cause", **{"with": "jaccard"})
    report = page.download("Report as HTML")
    for text in ("The false negatives", "Errors by cause", "The veto on roles", "Jaccard above 0.5", "Wilson", "Cost"):
        assert text in report
    assert "Head to head" not in report and "a_says_more" not in report
    page.press("Head to head")
    page.press("Put it in the report")
    page.press("Report")
    assert "--against=jaccard" in page.download("Report as HTML")


def test_the_causes_are_checked_blind_in_the_app_and_on_a_sheet(tab):
    page = tab("errors", data="examples", m="jaccard", tab="check", sample=2)
    page.wait()
    assert len(page.all(".ss-case")) == 2 and not page.all("mark")
    for at in (0, 1):
        assert "Kappa" not in page.text
        page.act(json.loads(page.all(".ss-case select")[at].get("data-act")) | {"value": "unrelated"})
    page.sees("Disagreements: 2")
    header, *rows = page.download("Download the sheet as CSV").splitlines()
    page.give("ann.csv", "\n".join([header, *(f"{row}unrelated" for row in rows)]))
    assert page.texts(".ss-table.results tbody tr")[2].startswith("ann.csvYou21.000")


def test_downloads_have_the_notes_of_another_tab_and_of_an_import(tab):
    page = tab("errors", data="examples", m="overlap", tab="export")
    other = tab("errors", data="examples", m="overlap")
    other.click(other.all(".ss-case")[0])
    other.set("Note", "From the second tab")
    assert "From the second tab" in page.download("CSV") and "From the second tab" in page.download("Report as HTML")
    page.give("notes.json", page.download("Export notes").replace("From the second tab", "From a colleague"))
    assert "From a colleague" in page.download("CSV")
