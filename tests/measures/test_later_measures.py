"""Each later measure against the library that its field uses."""

import subprocess
import sys
import warnings

import numpy as np
import pytest
import sacrebleu
from nltk.translate.meteor_score import single_meteor_score
from rouge_score.rouge_scorer import RougeScorer

from sentsim_core import Alignment, Note, Scorer, Settings, compare, evaluate, load_dataset
from sentsim_core.datasets.dataset import Dataset
from sentsim_core.measures.calibration import LIU_MIX
from sentsim_core.models.encoder import MINILM

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def pairs(language):
    odd = [("Go.", "Go on, then!"), ("Café  naïve\tthé", "CAFE naive"), ("It costs $4.50.", "It's 4,50 €")]
    return [*load_dataset("examples"), *list(load_dataset("rte3"))[:20], *odd]


@pytest.fixture(scope="module")
def library(neural_extra, encoder):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MODEL)


def ours(measure, pairs):
    return Scorer(measures=[measure]).score(pairs)[measure].tolist()


def words(pairs, kind):
    tagged = [compare(a, b, measures=["jaccard"]).pair for a, b in pairs]
    return [[[token.word for token in getattr(sentence, kind)] for sentence in pair.sides] for pair in tagged]


def test_bleu_and_chrf_equal_sacrebleu(pairs):
    assert ours("bleu", pairs) == pytest.approx([sacrebleu.sentence_bleu(b, [a]).score / 100 for a, b in pairs])
    assert ours("chrf", pairs) == pytest.approx([sacrebleu.sentence_chrf(b, [a]).score / 100 for a, b in pairs])


def test_rouge_l_equals_rouge_score(pairs):
    assert ours("rouge_l", pairs) == pytest.approx(
        [RougeScorer(["rougeL"]).score(*pair)["rougeL"].fmeasure for pair in pairs]
    )


def test_meteor_equals_nltk_on_its_own_reader(pairs, nltk_wordnet):
    expected = [single_meteor_score(a, b, wordnet=nltk_wordnet[0]) for a, b in words(pairs, "tokens")]
    assert ours("meteor", pairs) == pytest.approx(expected)
    result = compare("The big dogs ran.", "The large dog ran.", measures=["meteor"]).results["meteor"]
    (linked,) = (item for item in result.evidence if isinstance(item, Alignment))
    assert {link.word: link.reason for link in linked.links}["dog"] == "the same stem"


def test_liu2008_by_hand(language):
    # Liu's similarity of doctor and nurse is 0.7571. Each borrows the other's place, so the order is the same.
    score = compare("The doctor slept.", "The nurse slept.", measures=["liu2008"]).scores["liu2008"]
    assert score == pytest.approx(LIU_MIX * (0.7571 + 1) / 2 + (1 - LIU_MIX), abs=1e-4)


def test_embedding_equals_sentence_transformers(pairs, library):
    longer = [*pairs, ("many words " * 180, "many other words " * 110)]
    expected = [max(0, float(library.similarity(*library.encode(list(pair))))) for pair in longer]
    assert ours("embedding", longer) == pytest.approx(expected, abs=1e-5)


def test_word_vectors_equal_numpy_and_wmd_equals_pot(pairs, library):
    import ot

    vectors = [[library.encode(side).astype(float) for side in both] for both in words(pairs, "content")]
    means = [(a.mean(axis=0), b.mean(axis=0)) for a, b in vectors]
    cosines = [a @ b / np.linalg.norm(a) / np.linalg.norm(b) for a, b in means]
    distances = [ot.emd2([], [], np.linalg.norm(a[:, None] - b, axis=2)) for a, b in vectors]
    assert ours("word_vectors", pairs) == pytest.approx(cosines, abs=1e-5)
    assert ours("wmd", pairs) == pytest.approx([1 - distance / 2 for distance in distances], abs=1e-5)


def test_bertscore_equals_bert_score(pairs, library):
    import bert_score

    references, candidates = map(list, zip(*pairs, strict=True))
    with warnings.catch_warnings(action="ignore"):
        _, _, f1 = bert_score.score(candidates, references, model_type=MODEL, num_layers=6, batch_size=1)
    assert ours("bertscore", pairs) == pytest.approx(f1.tolist(), abs=1e-5)


def test_the_vectors_method_matches_across_parts_of_speech(library):
    expected = float(library.similarity(*library.encode(["payment", "paid"])))
    comparison = compare("The payment", "He paid", measures=["sem"], settings=Settings(word_method="vectors"))
    assert comparison.scores["sem"] == pytest.approx(expected, abs=1e-5)
    assert "encoder:" in comparison.signature


def test_embedding_on_stsb(benchmark, encoder):
    """The publisher gives 0.82 for the whole. On 276 pairs, that has a standard error of about 0.02."""
    whole = benchmark("stsb")
    sample = Dataset("sample", "A fifth of STS-B", whole.examples[::5])
    assert evaluate(sample, measures=["embedding"])["embedding"]["spearman"] == pytest.approx(0.82, abs=0.04)


def test_text_past_the_models_length_is_reported(encoder, sentsim, tmp_path):
    # Each "go" is one piece, and 254 fit between the two special tokens.
    a, b = "go " * 254 + "left", "go " * 254 + "to the right"
    comparison = compare(a, b, measures=["embedding", "bertscore"])
    unread = "did not read the last 5 characters of A or the last 13 characters of B"
    assert [unread in warning for warning in comparison.warnings] == [True]
    assert any(isinstance(item, Note) and unread in item.text for item in comparison.results["embedding"].evidence)
    (tmp_path / "long.csv").write_text(f"a,b,label\n{a},{b},0\nGo on.,Go.,1\n", encoding="utf-8")
    for command in ("score", "evaluate", "errors"):
        assert "did not read 1 of the pairs" in "".join(sentsim(command, tmp_path / "long.csv", "-m", "embedding")[1:])


def test_an_encoder_is_passed_in_and_asked_once_for_a_sentence(encoder, monkeypatch):
    asked, encode = [], MINILM._encodings._compute
    monkeypatch.setattr(MINILM._encodings, "_compute", lambda texts: asked.extend(texts) or encode(texts))
    Scorer(measures=["embedding", "bertscore"]).score([("Once only.", "And this."), ("Once only.", "Or that.")])
    assert asked == ["Once only.", "And this.", "Or that."]

    class Constant:
        name = "constant"

        def encode(self, texts, remember=True):
            return MINILM.encode(["the same"] * len(texts))

    scorer = Scorer(measures=["embedding"], encoder=Constant())
    assert scorer.score([("Rain.", "Taxes.")])["embedding"][0] == 1
    assert "encoder:constant" in scorer.signature


def test_they_wait_for_no_tagger_and_no_torch(encoder, tmp_path):
    (tmp_path / "x.csv").write_text(
        "a,b\n" + "".join(f"Cat {n} sat.,Dog {n} ran.\n" for n in range(150)), encoding="utf-8"
    )
    measures = ["-m", "embedding", "-m", "bertscore", "-m", "bleu"]
    command = [sys.executable, "-X", "importtime", "-m", "sentsim_core", "score", tmp_path / "x.csv", *measures]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"spacy", "torch", "nltk"}


def test_meteor_says_why_it_leaves_two_synonyms_apart():
    notes = [
        one.text
        for one in compare("Buy!", "Purchase?", measures=["meteor"]).results["meteor"].evidence
        if isinstance(one, Note)
    ]
    assert "“buy” and “purchase” are synonyms in WordNet" in notes[0]
