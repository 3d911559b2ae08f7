def test_a_split_parts_every_member_and_is_undone_at_once(tab):
    page = tab("lists")
    page.set("Your texts, one a line", "I cannot wind the clock\nI can't wind the clock\nI cannot wind the clock!")
    page.sees("2 of 3 rows would go")
    page.press("Split the group")
    page.sees("No duplicates among 3 rows")
    page.press("Undo")
    page.sees("2 of 3 rows would go")


def test_any_two_rows_can_be_joined_and_the_edit_belongs_to_its_list(tab):
    lines = "Owls hunt at night\nWind the clock\nFeed the cat"
    page = tab("lists")
    page.set("Your texts, one a line", lines)
    page.set("Name", "Chores")
    page.press("Keep this list")
    other = tab("lists", list="Chores")
    for one, words in ((page, "clock"), (other, "cat")):
        one.press("Find and move rows")
        one.set("Find a row", words)
        one.press("Pick")
        one.set("Find a row", "owls")
        one.press("Move the picked here")
    tab("lists", list="Chores").sees("2 of 3 rows would go")
    page.press("Give another")
    page.set("Your texts, one a line", lines)
    page.sees("No duplicates among 3 rows")


def test_a_group_has_the_number_that_it_has_in_the_download(tab):
    page = tab("lists")
    page.set("Your texts, one a line", "Owls hunt at night\nWind the clock\nWind the clock!")
    page.sees("group 2, 2 rows")
    assert "Wind the clock!,2," in page.download("Download all rows as CSV")


def test_matching(tab):
    page = tab("lists")
    page.press("Try it on an example: Match against a FAQ")
    page.sees("Of 18 rows")
    page.sees("(opposite)")
    before = page.texts(".ss-tabs a")
    page.press("Accept")
    assert page.texts(".ss-tabs a") != before


def test_the_limit_and_cancel(tab):
    page = tab("lists")
    page.give("long.csv", "text\n" + "Owls hunt.\n" * 50_001)
    page.sees("over 50,000 rows")
    page.sees("sentsim dedupe")
    page.press("Give another")
    page.give("long.csv", "text\n" + "".join(f"Order {n} boxes.\n" for n in range(20_000)))
    page.press("Cancel")
    page.sees("Searching was cancelled")


def test_each_job_and_measure_keeps_its_own_threshold(tab):
    page = tab("lists", m="embedding")
    page.press("Try it on an example")
    page.set("The same above", "0.61")
    page.press("Keep this list")
    page.set("Judged by", "jaccard")
    page.set("The same above", "0.32")
    page.press("Match against a FAQ")
    assert page.value("The same above") != "0.32"
    page = tab("lists", list="The pasted list")
    page.press("Find duplicates")
    assert page.value("The same above") == "0.32"
    page.set("Judged by", "embedding")
    assert page.value("The same above") == "0.61"
