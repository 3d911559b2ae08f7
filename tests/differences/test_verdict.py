import csv
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentsim_core import Scorer, SentSimError, compare, diff, load_dataset, load_model
from sentsim_core.diagnosis.disagreements import disagreements
from sentsim_core.differences.kinds import KINDS
from sentsim_core.differences.texts import judge

pytestmark = pytest.mark.usefixtures("language", "encoder")

DIFFERENT = [
    ("opposite", "Turn the hall light on.", "Turn off the hall light.", "on", "off"),
    ("opposite", "Enable the backups.", "Disable the backups.", "Enable", "Disable"),
    ("opposite", "Switch the heater on.", "Switch the heater off.", "on", "off"),
    ("opposite", "How do I lock the screen?", "How do I unlock the screen?", "lock", "unlock"),
    ("negation", "The seats are transferable.", "The seats are non-transferable.", "transferable", "non-transferable"),
    ("negation", "If it rains, we won't go.", "If it rains, we will go.", "won't", ""),
    ("quantity", "Pour in 20 ml of oil.", "Pour in 20 litres of oil.", "20 ml", "20 litres"),
    ("quantity", "Bring at least two pens.", "Bring at most two pens.", "at least", "at most"),
    ("time", "The bus goes at 8 am.", "The bus goes at 8 pm.", "8 am", "8 pm"),
    ("time", "They repaired the lift.", "They will repair the lift.", "repaired", "will"),
    ("name", "Install release 5.1.2 first.", "Install release 5.1.3 first.", "5.1.2", "5.1.3"),
    ("roles", "The coach thanked the player.", "The player thanked the coach.", "coach … player", "player … coach"),
    ("question", "Where is the exam?", "When is the exam?", "Where", "When"),
    ("force", "Guests may sign the book.", "Guests must sign the book.", "may", "must"),
    ("other", "Put the box in the garage.", "Put the box in the attic.", "garage", "attic"),
    ("other", "A man is peeling a potato.", "A man is slicing a potato.", "peeling", "slicing"),
    ("name", "Mr Lee signed it.", "Mrs Lee signed it.", "Mr", "Mrs"),
    ("extra", "Entry is free.", "Entry is free for children.", "", "for children"),
]
SAME = [
    ("rewording", "How do I disable cookies?", "How do I turn cookies off?"),
    ("form", "The parcel weighs 2 kg.", "The parcel weighs 2000 g."),
    ("form", "We apologise for the delay.", "We apologize for the delay."),
    ("rewording", "The shop is not open.", "The shop is closed."),
    ("rewording", "The plank is longer than the shelf.", "The shelf is shorter than the plank."),
    ("rewording", "She began the essay.", "She started the essay."),
]


@pytest.mark.parametrize(("kind", "a", "b", "in_a", "in_b"), DIFFERENT)
def test_a_difference_is_named_and_marked(default_models, kind, a, b, in_a, in_b):
    found = diff(a, b)
    assert found.verdict == "different" and found.score <= 0.5
    assert (kind, in_a, in_b) in [(one.kind, one.a, one.b) for one in found.mattering]


@pytest.mark.parametrize(("kind", "a", "b"), SAME)
def test_a_harmless_difference_is_quiet(default_models, kind, a, b):
    found = diff(a, b)
    assert found.same and found.score > 0.5 and not found.mattering
    assert kind in [one.kind for one in found.differences]


@pytest.mark.parametrize(("word", "other"), [("arm", "alarm"), ("morning", "mourning"), ("filing", "filling")])
def test_a_real_word_is_no_slip_or_abbreviation(word, other):
    assert "form" not in [one.kind for one in diff(f"The {word} is here.", f"The {other} is here.").differences]


def test_what_both_sides_say_is_not_marked():
    found = diff("The pool opens at 7 am.", "You can swim from seven in the morning, when the pool opens.")
    assert [(one.a, one.b) for one in found.mattering] == [("", "swim")]
    assert "name" not in [one.kind for one in diff("Mr Lee signed it.", "Tom Lee signed it.").differences]


def test_every_kind_is_tested():
    assert {case[0] for case in DIFFERENT + SAME} == set(KINDS)


def test_the_json_has_a_reason_for_each_difference():
    found = diff("Eat before noon.", "Do not eat after noon.").to_dict()
    assert {"verdict", "score", "summary", "differences", "links"} <= found.keys()
    assert all({"kind", "a", "b", "matters", "why"} <= one.keys() for one in found["differences"])
    assert diff("Eat before noon.", "Eat after noon.").differences[0].why == "“before” and “after” are opposites."
    assert diff("Eat now.", "Do not eat now.").mattering[0].why == "Only B says “not”, which denies something."


def test_summaries():
    assert diff("Eat before noon.", "Eat after noon.").summary == "Different: before ↔ after (opposite)"
    assert diff("She began the essay.", "She started the essay.").summary == ("Same meaning, reworded: began ↔ started")
    unrelated = diff("Owls hunt at night.", "The senate raised the tax on imported steel.")
    assert (unrelated.verdict, unrelated.summary, unrelated.differences) == ("different", "Unrelated", ())


@pytest.mark.parametrize(
    ("relation", "a", "b"),
    [
        ("same", "You can pay by card.", "Card payments are accepted."),
        ("b_says_more", "The museum opens at nine.", "The museum opens at nine, and children get in free."),
        ("conflict", "Yes, the lift is working.", "No, the lift is not working."),
        ("different", "Owls hunt at night.", "The senate raised the tax on imported steel."),
    ],
)
def test_the_relation_and_its_mirror(default_models, relation, a, b):
    assert diff(a, b).relation == relation
    assert diff(b, a).relation == relation.replace("b_says", "a_says")


def test_an_added_clause_is_one_mark_with_nothing_found_inside_it():
    found = diff("The train left on time.", "The train left on time, although 3 of the doors did not close.")
    assert [(one.kind, one.a) for one in found.mattering] == [("extra", "")]
    assert found.summary.startswith("B says more: ") and "3 of the doors did not close" in found.summary


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Use version 2.10 of the driver.", "Use version 2.1 of the driver."),
        ("The fee rose by 8%.", "The fee rose by 8."),
        ("Mix them at 2:3.", "Mix them at 3:2."),
        ("Run ls -r there.", "Run ls -R there."),
        ("We will pay for the postage.", "You will pay for the postage."),
        ("The invoice is for $2,000.", "The invoice is for $2,010."),
        ("Tickets cost up to $25.", "Tickets cost $25."),
        ("The tank holds 10⁴ litres.", "The tank holds 104 litres."),
        ("Work out (8 - 3) * 2.", "Work out 8 - (3 * 2)."),
        ("Delete /var/cache/app.", "Delete /var/cache/apps."),
        ("Delete ./build first.", "Delete /build first."),
        ("Open ../notes.txt now.", "Open ./notes.txt now."),
        ("The cost is O(n^2).", "The cost is O(2^n)."),
        ("It runs while x < 10.", "It runs while x > 10."),
        ("Logs are written to /var/log/app.", "You will find the logs in /var/log/apps."),
        ("Uploads are limited to 10 MB per file.", "Each file you upload can be at most 10 Mb."),
    ],
)
def test_what_is_exact_is_never_the_same(default_models, a, b):
    found = diff(a, b)
    assert not found.same and found.mattering


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Pour in 500 ml of stock.", "Pour in half a litre of stock."),
        ("They billed me twice for the same meal.", "I was double billed for a single meal."),
    ],
)
def test_the_exact_layer_is_silent_where_it_is_not_certain(default_models, a, b):
    assert diff(a, b).same


@pytest.mark.parametrize(
    ("template", "old", "new"),
    [
        ("The clerk {} my claim.", "approved", "ignored"),
        ("My {} was stolen last night.", "bicycle", "wallet"),
        ("We {} work on Sundays.", "always", "never"),
        ("The soup was {}.", "salty", "cold"),
        ("{} wrote the minutes.", "Priya", "Tomas"),
        ("Please {} the contract today.", "sign", "shred"),
    ],
)
def test_one_changed_word_is_one_mark(template, old, new):
    found = diff(template.format(old), template.format(new))
    assert [(mark.a, mark.b) for mark in found.differences] == [(old, new)]


def test_texts_are_not_equal_for_a_value_that_is_only_a_part_of_a_word():
    assert diff("Send the code ab%5 now.", "Send the code 5%ab now.").score < 1


def test_says_more_quotes_the_side_that_says_more(default_models):
    found = diff("A young woman is playing the violin in a park.", "Somebody plays an instrument.")
    quoted = found.summary.split("“")[1:]
    assert found.relation == "a_says_more" and quoted
    assert all(words.partition("”")[0] in found.texts[0] for words in quoted)


def test_an_answer_that_conflicts_does_not_give_the_reference(default_models):
    assert [part.status for part in diff("Lisbon", "The capital of Portugal is Porto.").parts] == ["changed"]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Quiero cancelar mi pedido.", "Quiero confirmar mi pedido."),
        ("Je peux payer demain.", "Je dois payer demain."),
        ("Barang sudah sampai.", "Barang belum sampai."),
    ],
)
def test_another_language_is_not_the_same_for_the_verdict_or_a_guard(a, b):
    guard = load_model(Path(__file__).parents[1] / "stored/model-2.json")
    assert "English" in diff(a, b).summary and not diff(a, b).same
    assert not guard.decide(a, b, score=0.99) and guard.decide(a, a, score=0.99)


@pytest.mark.parametrize("written", ["The **ﬁnal** report is due.", "<p>The <b>final</b> report is due.</p>"])
def test_markup_and_ligatures_are_form_and_need_no_model(written):
    found = diff("The final report is due.", written)
    assert (found.score, found.working.entailment) == (1, None)


def test_nothing_is_the_same_without_the_model_or_outside_english():
    pair = compare("She began the essay.", "She started the essay.", measures=["embedding"]).pair
    found = judge(pair, "it is missing")
    assert not found.same and found.summary.startswith("No verdict: it is missing")
    found = diff("Der Zug fährt heute um acht Uhr nach Köln ab.", "Der Zug fährt heute um acht Uhr nach Köln los.")
    assert not found.same and "English" in found.summary


def test_a_score_does_not_depend_on_its_batch(default_models):
    pairs = [case[1:3] for case in DIFFERENT + SAME]
    together = Scorer(measures=["meaning"]).score(pairs)["meaning"]
    assert list(together) == pytest.approx([diff(a, b).score for a, b in pairs], abs=1e-5)


def test_the_graph_gives_what_pytorch_gives(neural_extra):
    from sentence_transformers import CrossEncoder

    pairs = [case[1:3] for case in DIFFERENT[:4] + SAME[:2]] + [("It rained. " * 60, "The ground is wet.")]
    model = CrossEncoder("cross-encoder/nli-deberta-v3-xsmall")
    expected = model.predict(pairs, apply_softmax=True)[:, model.config.label2id["entailment"]]
    assert list(Scorer(measures=["nli"]).score(pairs)["nli"]) == pytest.approx(list(expected), abs=1e-4)


def test_the_shared_samples(default_models):
    path = Path(os.environ.get("SENTSIM_DATASETS", "")).parent / "inputs/differences.tsv"
    if not path.is_file():
        pytest.skip("The sample pairs lie beside the data sets of SENTSIM_DATASETS.")
    rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    assert [row for row in rows if diff(row["a"], row["b"]).same != (row["label"] == "1")] == []


SENTENCES = st.sampled_from([text for case in DIFFERENT + SAME for text in case[1:3]] + ["?! 7", "not", "👍 a", "the"])


@given(SENTENCES, SENTENCES, SENTENCES)
def test_exchanging_the_sentences_only_exchanges_the_sides(first, second, third):
    a, b = f"{first} {second}", f"{third} {second}"
    there, back = diff(a, b), diff(b, a)
    assert there.score == back.score and there.same == (there.score > 0.5)
    assert diff(a, a).score == 1 and not diff(a, a).differences
    if a != b:
        assert there.differences == tuple(one.swapped() for one in back.differences)


def test_real_text_is_the_same_as_itself():
    texts = [text for pair in list(load_dataset("rte3"))[::40] for text in pair]
    assert set(Scorer(measures=["meaning"]).score((text, text) for text in texts)["meaning"]) == {1}


def test_bad_input():
    with pytest.raises(SentSimError, match="Sentence B"):
        diff("Yes.", "  ")
    assert "not look like English" in diff("今日は晴れです。", "It is sunny.").warnings[0]


def test_why_measures_were_fooled():
    def reasons(a, b):
        comparison = compare(a, b, measures=["jaccard", "sem", "meaning"])
        found = disagreements(comparison, comparison.diff(), {"jaccard": 0.4, "sem": 0.5})
        return {measure.id: reason for reason, measures in found.items() for measure in measures}

    assert reasons("Eat before lunch.", "Eat after lunch.")["jaccard"].startswith("Dropped")
    by_measure = reasons("The old cat slept badly.", "The old horse slept badly.")
    assert by_measure["sem"].startswith("Matched") and by_measure["jaccard"].startswith("Outweighed")


def test_the_command(sentsim):
    status, text, _ = sentsim("diff", "--", "-7 is the limit.", "7 is the limit.")
    assert status == 0 and "Different: -7 ↔ 7 (quantity)" in text and "A: [-7] is the limit." in text
    data = json.loads(sentsim("diff", "Eat before noon.", "Eat after noon.", "--format", "json")[1])
    assert data == json.loads(json.dumps(diff("Eat before noon.", "Eat after noon.").to_dict()))
    status, _, error = sentsim("diff", "-7 is the limit.", "7 is the limit.")
    assert status == 2 and "then --, then A and B" in error


def test_errors_by_kind(sentsim, tmp_path):
    rows = ["a,b,label", *[f"Turn the {it} on.,Turn the {it} off.,0" for it in ("fan", "lamp")]]
    rows += ["Order two red boxes now.,Order six red boxes now.,0", "The big dog ran home.,The large dog ran home.,1"]
    (tmp_path / "pairs.csv").write_text("\n".join(rows))

    def listed(*options):
        _, text, _ = sentsim("errors", tmp_path / "pairs.csv", "-m", "jaccard", "--format", "csv", *options)
        return list(csv.DictReader(text.splitlines()))

    assert [row["b"] for row in listed("--differs", "quantity")] == ["Order six red boxes now."]
    assert len(listed("--veto-kind", "quantity", "--veto-kind", "opposite")) == 3


def test_words_that_hold_two_values_are_listed_once():
    found = diff("Winds reached 149 m.p.h. on Friday.", "Winds reached 149 mph on Friday.")
    assert found.same and [(one.a, one.b) for one in found.differences] == [("149 m.p.h.", "149 mph")]
