import pytest
from driving import box, choose, go, press, score, sees, settle, type_into
from playwright.sync_api import expect
from serving import serve

from sentsim_core.resources import hub


def test_every_family_shows_without_scrolling_and_embedding_is_explained(visit):
    page = visit(m="embedding")
    for text in ("Each word pair's share of the cosine", "when a word is left out", "Most paraphrases"):
        sees(page, text)
    for row in page.locator(".ss-score").all():
        expect(row).to_be_in_viewport()
    go(page, "Words")
    press(page, "laptop / computer")
    sees(page, "By Vectors they score 0.")


def test_the_classical_scores_do_not_wait_for_the_encoder(visit, file_server, home, tmp_path):
    (tmp_path / "language").symlink_to(home / "language")
    (tmp_path / "encoder").mkdir()
    (tmp_path / "encoder/tokenizer.json").write_bytes((hub.ENCODER.folder() / "tokenizer.json").read_bytes())
    file_server.content = (hub.ENCODER.folder() / "onnx/model.onnx").read_bytes()
    file_server.refusals = [(404, {})]
    with serve(SENTSIM_HOME=str(tmp_path), HF_ENDPOINT=file_server.url) as app:
        page = visit("", app.url)
        expect(score(page, "sem")).to_have_text("0.934")
        sees(page, "the server answered 404")
        expect(score(page, "embedding")).to_have_count(0)
        type_into(page, "Sentence B", "A doctor bought a large car.")
        press(page, "Try again")
        expect(score(page, "embedding")).to_have_text("1.000")


@pytest.mark.usefixtures("neural_extra")
def test_a_second_model_goes_head_to_head(visit):
    with serve() as own:
        page = visit("errors", own.url, data="examples", m="embedding", tab="duel")
        press(page, "Settings")
        type_into(page, "Add an embedding model", "/no/such/folder")
        box(page, "Add an embedding model").press("Enter")
        sees(page, "Could not load the model /no/such/folder")
        type_into(page, "Add an embedding model", "sentence-transformers/all-MiniLM-L12-v2")
        box(page, "Add an embedding model").press("Enter")
        sees(page, "all-MiniLM-L12-v2 ×")
        choose(page, "Against", "embedding_all_minilm_l12_v2")
        sees(page, "Going from Sentence embedding above 0.5 to all-MiniLM-L12-v2 above 0.5")
        settle(page)
        press(page, "all-MiniLM-L12-v2 ×")
        sees(page, "to Jaccard above 0.5")
