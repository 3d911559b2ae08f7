"""The measures that need the neural extra, on the real models."""

import json
import re

import pytest

from sentsim_core import Alignment, Note, compare
from sentsim_core.edits.leave_one_out import leave_out
from sentsim_core.measures import embeddings
from sentsim_core.measures.learned.model import model_id
from sentsim_core.models import named

pytestmark = pytest.mark.usefixtures("language")
PAIR = ("Rain fell on the town.", "It rained.")


def test_without_the_extra_it_says_how_to_add_it(sentsim, monkeypatch):
    monkeypatch.setattr(named, "is_installed", lambda: False)
    code, _, messages = sentsim("compare", *PAIR, "-m", "embedding:some/model")
    assert code == 2 and ".[neural]" in messages
    code, _, messages = sentsim("--nli-model", "some/model", "compare", *PAIR, "-m", "nli")
    assert code == 2 and ".[neural]" in messages


@pytest.mark.parametrize("pooling", ["mean", "cls"])
def test_a_named_model_has_its_own_pooling_and_prompt(neural_extra, tmp_path, monkeypatch, sentsim, pooling):
    from sentence_transformers import SentenceTransformer

    monkeypatch.setattr("sentsim_core.measures.calibration._PAIRS", 10)
    folder = tmp_path / "mine"
    prompts = {"prompts": {"query": "query: "}, "default_prompt_name": "query"}
    SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", **prompts).save(str(folder))
    config = folder / "1_Pooling/config.json"
    config.write_text(config.read_text(encoding="utf-8").replace('"mean"', f'"{pooling}"'), encoding="utf-8")
    model = SentenceTransformer(str(folder))
    expected = float(model.similarity(*model.encode(list(PAIR))))

    beside = json.loads(
        sentsim("compare", *PAIR, "-m", "embedding", "-m", f"embedding:{folder}", "--format", "json")[1]
    )
    assert beside["scores"]["embedding_mine"] == pytest.approx(expected, abs=1e-5)
    assert beside["scores"]["embedding"] != pytest.approx(expected, abs=1e-3)

    monkeypatch.setenv("SENTSIM_EMBEDDING_MODEL", str(folder))
    comparison = compare(*PAIR, measures=["embedding"])
    assert comparison.scores["embedding"] == pytest.approx(expected, abs=1e-5)
    assert "embedding:mine-" in comparison.signature
    evidence = comparison.results["embedding"].evidence
    if pooling == "mean":
        (shares,) = (item for item in evidence if isinstance(item, Alignment))
        assert shares.grid.rows == (0, 1, 2, 3, 4, -1)
        assert sum(map(sum, shares.grid.scores)) == pytest.approx(expected, abs=1e-5)
    else:
        assert any(isinstance(item, Note) and "cannot be split" in item.text for item in evidence)
    assert "did not read the last" in compare("go " * 600, "Go.", measures=["embedding"]).warnings[0]


def test_nli_has_a_direction_and_leans_on_words(encoder):
    specific, general = "A dog runs.", "An animal runs."
    forward, backward = compare(specific, general, measures=["nli"]), compare(general, specific, measures=["nli"])
    assert forward.scores["nli"] > 0.5 > backward.scores["nli"]
    denied = compare("The shop is open.", "The shop is not open.", measures=["nli"])
    falls = {trial.words[0].word: trial.fall for trial in leave_out(denied.pair, denied.measures[0])}
    assert falls["not"] < -0.5
    assert "past the model's length" in compare("go " * 300, "go " * 300, measures=["nli"]).warnings[0]


def test_a_named_model_gets_its_own_threshold_prompt_and_revision(neural_extra, encoder):
    from sentence_transformers import SentenceTransformer

    name = "intfloat/e5-small-v2"
    unrelated = compare("The ferry leaves at noon.", "Owls hunt mice.", measures=[f"embedding:{name}"])
    reworded = compare(*PAIR, measures=[f"embedding:{name}"])
    (measure,), model = unrelated.measures, SentenceTransformer(name)
    assert 0.5 < unrelated.scores[measure.id] < measure.threshold < reworded.scores[measure.id]
    assert measure.threshold < measure.list_threshold < 1
    expected = float(model.similarity(*model.encode([f"query: {text}" for text in PAIR])))
    assert reworded.scores[measure.id] == pytest.approx(expected, abs=1e-5)
    assert re.search(f"{name}@[0-9a-f]{{10}}", reworded.signature)


def test_models_whose_names_end_alike_get_ids_of_their_own():
    chosen = {}
    for model in ("a/best", "b/best", "a/best", "b-best"):
        measure = embeddings.another(model, chosen)
        chosen[measure.id] = measure
    assert [measure.title for measure in chosen.values()] == ["best", "b/best", "b-best 2"]
    assert len({model_id(name) for name in ("模型", "守卫")}) == 2
