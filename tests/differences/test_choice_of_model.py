"""Which entailment models give the verdict, and what happens without the large one."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from sentsim_core import Scorer, Settings, compare, diff, train
from sentsim_core.differences.entailment import both_ways
from sentsim_core.models.choice import Entailment
from sentsim_core.models.entailment import LARGE, SMALL
from sentsim_core.models.protocol import Probabilities

REWORDED = ("We ran out of tea.", "There is no tea left.")


class Scripted:
    def __init__(self, **entailments):
        """Each keyword is a premise's letter and a hypothesis's."""
        self.entailments, self.asked = entailments, []

    def predict(self, questions):
        self.asked += ["".join(question) for question in questions]
        return [Probabilities(self.entailments["".join(question)], 0, 0) for question in questions]


@pytest.mark.parametrize(
    ("screened", "decided", "asked", "implied"),
    [
        ({"ab": 0.9, "ba": 0.001}, {}, [], (0.001, 0.9)),
        ({"ab": 0.9, "ba": 0.1}, {"ba": 0.3}, ["ba"], (0.3, 0.9)),
        ({"ab": 0.1, "ba": 0.9}, {"ab": 0.95, "ba": 0.2}, ["ab", "ba"], (0.2, 0.95)),
    ],
)
def test_the_large_model_is_asked_only_what_can_change_the_verdict(screened, decided, asked, implied):
    large = Scripted(**decided)
    (answers,) = both_ways(Entailment("auto", Scripted(**screened), large), [("a", "b")], 0.8)
    assert (large.asked, answers.final.implied) == (asked, implied)


@pytest.mark.parametrize(
    ("setting", "named", "models"),
    [
        ("auto", "", [SMALL, LARGE]),
        ("small", "", [SMALL]),
        ("large", "", [LARGE]),
        ("auto", LARGE.files.name, [LARGE]),
    ],
)
def test_the_signature_names_the_models_that_answered(default_models, monkeypatch, setting, named, models):
    monkeypatch.setenv("SENTSIM_NLI_MODEL", named)
    found = diff(*REWORDED, settings=Settings(entailment_model=setting))
    assert found.signature.endswith("|entailment:" + "+".join(model.name for model in models))
    assert found.working.entailment.a_to_b == models[-1].predict([REWORDED])[0] and not found.warnings


def test_a_named_model_decides_the_verdict(encoder, monkeypatch):
    class Doubter(Scripted):
        name = "doubter"

        def predict(self, questions):
            return [Probabilities(0.01, 0.98, 0.01)] * len(questions)

        def is_cut(self, premise, hypothesis):
            return False

    pair = ("She began the essay.", "She started the essay.")
    assert diff(*pair).same
    monkeypatch.setenv("SENTSIM_NLI_MODEL", "some/model")
    monkeypatch.setattr("sentsim_core.models.named.cross_encoder", lambda name: Doubter())
    assert not diff(*pair).same and diff(*pair).signature.endswith("entailment:doubter")


def test_a_guard_and_a_learned_measure_never_ask_the_large_model(default_models, monkeypatch):
    monkeypatch.setattr(LARGE, "predict", lambda questions: pytest.fail("It was asked."))
    things = "parcel invoice ticket router account printer report contract booking order".split()
    rows = [(f"Where is my {thing}?", f"Where can I find my {thing}?", 1, 0.9) for thing in things]
    rows += [(f"Who sent the {thing}?", f"Who lost the {thing}?", 0, 0.8) for thing in things]
    guard = train(pd.DataFrame(rows, columns=["a", "b", "label", "mine"]), scores="mine")
    assert guard.decide("Where is my refund?", "Where can I find my refund?", score=0.9)
    assert compare(*REWORDED, measures=["learned_aligned"]).signature.endswith(f"entailment:{SMALL.name}")


def test_the_packed_model_gives_what_pytorch_gives(default_models, neural_extra):
    import torch
    from transformers import AutoConfig, AutoModelForSequenceClassification, PreTrainedTokenizerFast

    folder = LARGE.files.folder()
    shape = {"hidden_size": 1024, "intermediate_size": 4096, "num_attention_heads": 16, "num_hidden_layers": 24}
    positions = {"position_buckets": 256, "pos_att_type": ["p2c", "c2p"], "norm_rel_ebd": "layer_norm"}
    switches = {"relative_attention": True, "share_att_key": True, "position_biased_input": False}
    config = AutoConfig.for_model("deberta-v2", num_labels=3, pooler_hidden_size=1024, **shape, **positions, **switches)
    model = AutoModelForSequenceClassification.from_pretrained(folder, config=config, dtype=torch.float32)
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    pairs = [REWORDED, ("The shop is open.", "The shop is shut."), ("A dog ran.", "A brown dog ran home.")]
    with torch.no_grad():
        expected = [model(torch.tensor([tokenizer(*pair).input_ids])).logits.softmax(1)[0].tolist() for pair in pairs]
    assert np.array(LARGE.predict(pairs)) == pytest.approx(np.array(expected), abs=0.02)


def test_workers_give_the_same_scores(default_models):
    pairs = [(f"Room {number} has no heating.", f"There is no heating in room {number}.") for number in range(3)]
    scorer = Scorer(measures=["meaning"])
    assert list(scorer.score(pairs, jobs=2)["meaning"]) == list(scorer.score(pairs)["meaning"])


@pytest.fixture
def without_the_large_model(encoder, home, empty_home, file_server, monkeypatch):
    """Runs a command where the hub refuses it."""
    empty_home.mkdir()
    for name in ("language", "encoder", "entailment"):
        (empty_home / name).symlink_to(home / name)
    monkeypatch.delenv("SENTSIM_NLI_MODEL")
    monkeypatch.setenv("HF_ENDPOINT", file_server.url)
    monkeypatch.setenv("HF_HUB_CACHE", str(empty_home / "hub"))
    file_server.refusals = [(403, {})] * 9

    def sentsim(*arguments):
        command = [sys.executable, "-m", "sentsim_core", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return sentsim


def test_without_the_large_model_diff_answers_and_says_so(without_the_large_model):
    answer = json.loads(without_the_large_model("diff", *REWORDED, "--format", "json").stdout)
    assert answer["signature"].endswith(f"entailment:{SMALL.name}") and "small one's verdict" in answer["warnings"][0]


def test_without_the_large_model_a_gate_refuses_unless_the_small_one_is_chosen(without_the_large_model, tmp_path):
    (file := tmp_path / "answers.csv").write_text("reference,answer\nShe began the essay.,She started the essay.\n")
    for gate in (["check", file], ["diff", "--check", *REWORDED]):
        refused = without_the_large_model(*gate)
        assert refused.returncode == 2
        assert "sentsim setup" in refused.stderr and "--set entailment_model=small" in refused.stderr
    assert without_the_large_model("check", file, "--set", "entailment_model=small").returncode == 0
