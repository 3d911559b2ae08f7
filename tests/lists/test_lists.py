import csv

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors

from sentsim_core import SentSimError, dedupe, match, measure, read_pairs
from sentsim_core.lists import neighbours
from sentsim_core.progress import quiet

pytestmark = pytest.mark.usefixtures("encoder")
FAQ = pd.DataFrame(
    {"question": ["How do I turn alerts on?", "How do I turn alerts off?", "Where is my invoice?"], "intent": [*"xyz"]}
)


def test_groups_never_chain():
    @measure
    def one_step(pair):
        a, b = (text.count("very") for text in pair.texts)
        return float(abs(a - b) <= 1)

    found = dedupe([f"The parcel is {'very ' * n}late." for n in range(4)], measure=one_step)
    assert found.group.tolist() == [1, 1, 2, 2]


def test_many_variants_make_one_group_and_many_copies_are_quick():
    variants = [f"Where is my parcel{'?' * (n % 6)}{'!' * (n // 6)}" for n in range(18)]
    assert dedupe(["Where is my parcel", *variants]).group.nunique() == 1
    assert dedupe(["Owls hunt."] * 50_000).group.nunique() == 1
    assert dedupe(["Owls hunt."]).representative.tolist() == ["Owls hunt."]


def test_every_row_stays_with_its_cells(sentsim, tmp_path):
    lines = [
        "id,title",
        "1,Turn alerts on",
        "",
        "3,",
        f"4,{'long ' * 500}",
        "5,=Turn alerts off",
        "6,Turn the alerts on",
    ]
    (tmp_path / "list.csv").write_text("\n".join(lines))
    code, out, said = sentsim("dedupe", tmp_path / "list.csv", "--pairs", tmp_path / "pairs.csv")
    rows = list(csv.DictReader(out.splitlines()))
    assert code == 0 and list(rows[0]) == ["id", "title", "group", "representative", "score", "differences"]
    assert [row["group"] for row in rows] == ["1", "2", "3", "4", "5", "1"]
    assert rows[4]["title"] == "'=Turn alerts off" and rows[5]["representative"] == "Turn alerts on"
    assert all(f"Line {line}: Its text" in said for line in (3, 4, 5))
    assert len(read_pairs(tmp_path / "pairs.csv", scores="cosine")) == 3


def test_a_frame_keeps_its_index_and_types():
    frame = pd.DataFrame({"n": [7, 8], "text": ["Owls hunt mice.", None]}, index=["p", "q"])
    found = dedupe(frame)
    assert found[["n", "text"]].equals(frame) and found.group.tolist() == [1, 2]


def test_matches_and_their_verdicts():
    found = match(["How can I switch the alerts off?", "Where is my old invoice?", "Owls hunt mice.", ""], FAQ[1:])
    assert found.verdict.tolist()[::2] == ["accept", "none"] and found.match_answer.tolist() == ["y", "z", "", ""]
    (opposite,) = match(["How do I turn alerts on?"], FAQ[1:]).to_dict("records")
    assert (opposite["match"], opposite["verdict"]) == ("How do I turn alerts off?", "review")
    assert (opposite["differences"], opposite["runner_up"]) == ("on ↔ off (opposite)", "Where is my invoice?")
    for empty in ([], [""]):
        with pytest.raises(SentSimError, match=r"empty|no rows|no text"):
            match(["Owls hunt."], empty)


def test_precision_against_coverage(sentsim, tmp_path):
    FAQ.to_csv(tmp_path / "faq.csv", index=False)
    FAQ.assign(intent=[*"xyy"]).to_csv(tmp_path / "asked.csv", index=False)
    given = ["match", tmp_path / "asked.csv", "--against", tmp_path / "faq.csv"]
    code, out, said = sentsim(*given)
    assert code == 0 and "right answer for 66.7% of 3 rows" in said and "3 accepted" in said
    assert out.startswith("question,intent,match,score,verdict,differences,runner_up,runner_up_score")
    assert "0 accepted" in sentsim(*given, "--precision", "0.9")[2]


@pytest.mark.parametrize("most_exact", [1000, 0])
def test_the_nearest_are_scikit_learns(monkeypatch, most_exact):
    monkeypatch.setattr(neighbours, "MOST_EXACT", most_exact)
    vectors = np.random.default_rng(0).normal(size=(600, 8)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    earlier = neighbours.nearest_earlier(vectors, 3, quiet).entries
    for row in (3, 256, 599):
        expected = NearestNeighbors().fit(vectors[:row]).kneighbors(vectors[[row]], 3, return_distance=False)
        assert earlier[row].tolist() == expected[0].tolist()


def test_of_two_likely_columns_neither_is_taken_unasked():
    frame = pd.DataFrame({"Subject": ["No login"], "Description": ["I have tried to log in three times since Monday."]})
    with pytest.raises(SentSimError, match="Which column"):
        dedupe(frame)


def test_the_plain_cosine_does_not_take_a_topic_for_a_duplicate():
    texts = ["How do I activate my new card?", "How do I cancel my card?", "Why was my card declined?"]
    assert dedupe([*texts, "How can I activate my new card?"], measure="embedding")["group"].tolist() == [1, 2, 3, 1]


@pytest.mark.parametrize("judge", ["embedding", "bertscore"])
def test_texts_that_differ_past_the_encoders_length_stay_apart(judge):
    start = "Our shop sells garden tools, seeds and soil, and delivers them to every town in the region. " * 14
    ends = [
        "My invoice shows the wrong amount, and I want a refund. " * 9,
        "Owls hunt mice in old barns at night. " * 13,
    ]
    texts = [start + ends[0], start + ends[1], f"{start}{ends[0]}Thanks."]
    assert dedupe(texts, measure=judge).group.tolist() == [1, 2, 1]
