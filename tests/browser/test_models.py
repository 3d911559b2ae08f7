from driving import press, score, sees, type_into
from playwright.sync_api import expect
from serving import serve

from sentsim_core.resources import hub


def test_the_classical_scores_do_not_wait_for_the_encoder(visit, file_server, home, tmp_path):
    (tmp_path / "language").symlink_to(home / "language")
    (tmp_path / "entailment").symlink_to(home / "entailment")
    (tmp_path / "encoder").mkdir()
    (tmp_path / "encoder/tokenizer.json").write_bytes((hub.ENCODER.folder() / "tokenizer.json").read_bytes())
    file_server.content = (hub.ENCODER.folder() / "onnx/model.onnx").read_bytes()
    file_server.refusals = [(404, {})]
    with serve(SENTSIM_HOME=str(tmp_path), HF_ENDPOINT=file_server.url) as app:
        page = visit("", app.url, a="A doctor bought a large car.", b="The nurse purchased a big truck.")
        expect(score(page, "sem")).to_have_text("0.934")
        sees(page, "the server answered 404")
        expect(score(page, "embedding")).to_have_count(0)
        type_into(page, "Sentence B", "A doctor bought a large car.")
        press(page, "Try again")
        expect(score(page, "embedding")).to_have_text("1.000")
