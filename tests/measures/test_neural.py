"""The neural measures, on the real models."""

import pytest

from sentsim_core import compare, evaluate
from sentsim_core.edits import what_if
from sentsim_core.measures import neural, registry

pytestmark = pytest.mark.usefixtures("language")

needs_extra = pytest.mark.skipif(not neural.is_installed(), reason="the neural extra is not installed: make neural")


def test_without_the_extra_it_says_how_to_add_it(sentsim, monkeypatch):
    monkeypatch.setattr(neural, "is_installed", lambda: False)
    code, _, messages = sentsim("compare", "Rain fell.", "It rained.", "-m", "embedding")
    assert code == 2 and ".[neural]" in messages


@needs_extra
def test_embedding_equals_the_library_and_loads_from_a_folder(tmp_path, monkeypatch):
    from sentence_transformers import SentenceTransformer

    model, pair = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2"), ("Rain fell.", "It rained.")
    expected = float(model.similarity(*model.encode(list(pair))))
    assert compare(*pair, measures=["embedding"]).scores["embedding"] == pytest.approx(expected, abs=1e-5)
    model.save(str(tmp_path / "mine"))
    monkeypatch.setenv("SENTSIM_EMBEDDING_MODEL", str(tmp_path / "mine"))
    comparison = compare(*pair, measures=["embedding"])
    assert (
        comparison.scores["embedding"] == pytest.approx(expected, abs=1e-5)
        and "embedding:mine-" in comparison.signature
    )
    monkeypatch.setenv("SENTSIM_EMBEDDING_MODEL", str(tmp_path / "no/such/folder"))
    assert "Could not load" in compare(*pair, measures=["embedding", "sem"]).failures["embedding"]


@needs_extra
def test_embedding_on_stsb(benchmark):
    assert evaluate(benchmark("stsb"), measures=["embedding"])["embedding"]["spearman"] == pytest.approx(0.82, abs=0.01)


@needs_extra
def test_nli_has_a_direction_and_works_in_what_if(sentsim):
    forward, backward = (
        compare(a, b, measures=["nli"])
        for a, b in (("A dog runs.", "An animal runs."), ("An animal runs.", "A dog runs."))
    )
    assert forward.scores["nli"] > 0.5 > backward.scores["nli"]
    denied = compare("The shop is open.", "The shop is not open.", measures=["nli"])
    assert what_if.leave_one_out(denied.pair, registry.from_environment().find("nli"))[1, 3] < -0.5
    assert sentsim("errors", "examples", "-m", "nli")[0] == 0
