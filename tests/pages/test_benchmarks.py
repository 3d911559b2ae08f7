def test_a_slider_moves_one_measures_threshold(tab):
    page = tab("benchmarks", data="examples", tab="measure", m="jaccard")
    page.sees("Jaccard above 0.5")
    page.set("Jaccard: similar above", "1")
    page.sees("Jaccard above 1")
    assert page.texts("[data-kind=tp] b") == ["0"]
    page.set("Measure", "overlap")
    page.sees("Simple overlap above 0.5")
    page.press("All measures")
    assert "--threshold jaccard=1.0" in page.download("LaTeX")


def test_adopt_the_tuned_weights_and_open_a_sample(tab, benchmark):
    benchmark("msrp:train")
    page = tab("benchmarks", tab="2009", part="samples")
    page.press("198581/198842")
    page.sees("Gold label: paraphrase")
    page.sees("Aspects overall:")
    page = tab("benchmarks", tab="2009", part="training")
    page.sees("Adopt a =")
    eta = next(text for text in page.texts("button") if text.startswith("Adopt")).rpartition("η = ")[2]
    page.press("Adopt a =")
    page.sees("preset: paper")
    page.press("Compare")
    page.sees(f"the threshold of {eta}")
    assert eta != "0.4" and f"&t=aspects%3D{eta}&" in page.address


def test_scoring_survives_a_change_of_page_and_can_be_cancelled(tab):
    page, other = (tab("benchmarks", data="rte2", theta=0.123) for _ in range(2))
    other.sees("Scoring RTE2 test")
    page.press("Cancel")
    page.sees("was cancelled")
    other.press("Words")
    other.sees("both are kinds of “motor vehicle”")
    page.press("Start again")
    page.sees("has the highest accuracy")
    other.press("Benchmarks")
    assert "has the highest accuracy" in other.text


def test_opening_the_page_scores_only_the_papers_measures_and_the_sorted_column_is_marked(tab):
    page = tab("benchmarks", data="rte1", sort="recall")
    page.wait()
    assert len(page.all(".ss-table.results tbody tr")) == 20 + 1 and "Score the slower measures too" in page.text
    assert page.texts("th.sorted") == ["Recall"] and len(page.all("h1")) == 1
